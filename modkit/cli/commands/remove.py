"""`remove`: an entry, a field or a row."""

from argparse import ArgumentParser, Namespace

from modkit.cli import flags, printing
from modkit.cli.opening import CommandProject
from modkit.reports import Report


def declare(parser: ArgumentParser) -> None:
    flags.add_entry(parser)
    flags.add_field(parser)
    flags.add_writing_options(parser)


def run(arguments: Namespace) -> Report:
    project = CommandProject(arguments)
    return project.finish(project.remove(arguments.entry, arguments.field))


show = printing.written
