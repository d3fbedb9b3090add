"""`rename`: an entry, with all its uses."""

from argparse import ArgumentParser, Namespace

from modkit.api.reports import Report
from modkit.cli import flags, printing
from modkit.cli.opening import CommandProject, entry_of_mod
from modkit.edits.renaming import rename_entry


def declare(parser: ArgumentParser) -> None:
    flags.add_entry(parser)
    parser.add_argument("id", metavar="ID", help="the new identifier")
    flags.add_writing_options(parser)


def run(arguments: Namespace) -> Report:
    project = CommandProject(arguments)
    rename_entry(project.workspace, entry_of_mod(project.workspace, arguments.entry), arguments.id)
    return project.finish()


show = printing.written
