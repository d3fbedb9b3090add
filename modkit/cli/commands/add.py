"""`add`: a new entry, blank or cloned, with its text and companions."""

from argparse import ArgumentParser, Namespace

from modkit.cli import flags, printing
from modkit.cli.opening import open_project, saved
from modkit.cli.printing import Report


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
    project = open_project(arguments)
    warnings = project.add(
        arguments.kind,
        arguments.id,
        clone=arguments.clone,
        after=arguments.after,
        before=arguments.before,
        name=arguments.name,
        companions=arguments.companions or "all",
    )
    return saved(project, arguments, warnings)


show = printing.written
