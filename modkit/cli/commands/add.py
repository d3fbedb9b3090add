"""`add`: a new entry, blank or cloned, with its text and companions."""

from argparse import ArgumentParser, Namespace

from modkit.api.reports import Report
from modkit.cli import flags, printing
from modkit.cli.opening import CommandProject
from modkit.edits import cloning, entry_edits


def declare(parser: ArgumentParser) -> None:
    flags.add_kind(parser)
    parser.add_argument("id", metavar="ID", nargs="?", default="", help="the new identifier")
    parser.add_argument("--from", dest="clone", metavar="ENTRY", help="clone this entry")
    about = "its in-game name; with one, a clone gets its own copy of each text"
    parser.add_argument("--name", metavar="TEXT", help=about)
    parser.add_argument(
        "--with",
        dest="companions",
        action="append",
        metavar="WHAT",
        help="copy only these companions, such as class,art or none; repeatable",
    )
    place = parser.add_mutually_exclusive_group()
    place.add_argument("--after", metavar="ENTRY", help="put it after this entry")
    place.add_argument("--before", metavar="ENTRY", help="put it before this entry")
    flags.add_writing_options(parser)


def run(arguments: Namespace) -> Report:
    project = CommandProject(arguments)
    workspace = project.workspace
    data, name = workspace.data, arguments.name
    kind = data.kind(arguments.kind)
    position = entry_edits.position_beside(data, kind, arguments.after, arguments.before)
    model = entry_edits.entry_of(data, kind, arguments.clone) if arguments.clone else None
    typed = arguments.companions
    groups = typed and [word.strip().lower() for words in typed for word in words.split(",")]
    cloning.add_as_asked(workspace, kind, arguments.id, model, position, name, groups)
    if model and name is None and workspace.game.has_mods and cloning.takes_name(workspace, kind):
        project.warn(f"The clone shares each text with {model.id} until one of them is reworded.")
    return project.finish()


show = printing.written
