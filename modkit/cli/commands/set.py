"""`set`: one edit, to a value or to the comment beside it."""

from argparse import ArgumentParser, Namespace

from modkit.api.reports import Report
from modkit.base.errors import ModkitError
from modkit.cli import flags, printing
from modkit.cli.opening import CommandProject
from modkit.model.addressing import address_of


def declare(parser: ArgumentParser) -> None:
    flags.add_entry(parser)
    flags.add_field(parser)
    parser.add_argument("value", metavar="VALUE", nargs="?", help="optional with --comment")
    about = "the comment beside the field, or beside the entry; an empty one removes it"
    parser.add_argument("--comment", metavar="TEXT", help=about)
    flags.add_event_option(parser)
    flags.add_writing_options(parser)


def run(arguments: Namespace) -> Report:
    if arguments.value is None and arguments.comment is None:
        raise ModkitError("set needs a FIELD and a VALUE, or --comment")
    project, warnings = CommandProject(arguments), []
    if arguments.value is not None:
        edit = arguments.entry, arguments.field, arguments.value
        warnings = project.set(*edit, keep_event_dates=arguments.keep_event_dates)
    if arguments.comment is not None:
        _comment(project, arguments)
    return project.finish(warnings)


def _comment(project: CommandProject, arguments: Namespace) -> None:
    from modkit.edits import comment_edits  # Editing a saved game need not load the XML code.

    workspace = project.workspace
    address = address_of(workspace.data, arguments.entry, arguments.field)
    old = comment_edits.comment_at(workspace, address)
    comment_edits.set_comment(workspace, address, arguments.comment)
    if old and arguments.comment.strip() not in ("", old):
        project.warn(f"This replaces the comment: {old}")


show = printing.written
