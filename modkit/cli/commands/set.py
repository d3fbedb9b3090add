"""`set`: one edit, to a value or to the comment beside it."""

from argparse import ArgumentParser, Namespace

from modkit.base.errors import ModkitError
from modkit.cli import flags, printing
from modkit.cli.opening import open_project, saved
from modkit.cli.printing import Report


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
    project, warnings = open_project(arguments), []
    if arguments.value is not None:
        edit = arguments.entry, arguments.field, arguments.value
        warnings += project.set(*edit, keep_event_dates=arguments.keep_event_dates)
    if arguments.comment is not None:
        warnings += project.set_comment(arguments.entry, arguments.field, arguments.comment)
    return saved(project, arguments, warnings)


show = printing.written
