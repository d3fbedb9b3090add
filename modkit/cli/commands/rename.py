"""`rename`: an entry, with all its uses."""

from argparse import ArgumentParser, Namespace

from modkit.cli import flags, printing
from modkit.cli.opening import open_project, saved
from modkit.cli.printing import Report


def declare(parser: ArgumentParser) -> None:
    flags.add_entry(parser)
    parser.add_argument(
        "id", metavar="ID", help="the new identifier, or in a scenario the new name"
    )
    flags.add_writing_options(parser)


def run(arguments: Namespace) -> Report:
    project = open_project(arguments)
    return saved(project, arguments, project.rename(arguments.entry, arguments.id))


show = printing.written
