"""`import`: the changed cells of a table."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from modkit.cli import flags, printing
from modkit.cli.opening import open_project, saved
from modkit.cli.printing import Report
from modkit.spreadsheets.importing import Preference


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a table saved as CSV or TSV")
    parser.add_argument("--kind", help="the kind of its entries, if the file leaves that open")
    parser.add_argument(
        "--prefer", choices=[*map(str, Preference)], help="for cells edited on both sides"
    )
    parser.add_argument(
        "--all-cells", action="store_true", help="also take the cells that were not edited"
    )
    flags.add_writing_options(parser)


def run(arguments: Namespace) -> Report:
    project = open_project(arguments)
    result = project.import_table(
        arguments.file, kind=arguments.kind, prefer=arguments.prefer, all_cells=arguments.all_cells
    )
    return saved(project, arguments, result)


def show(report: Report) -> Iterator[str]:
    yield from printing.changed_cells(report)
    yield from printing.written(report)
