"""`export`: a table, for a spreadsheet."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from modkit.cli import flags, printing
from modkit.cli.opening import open_project
from modkit.cli.printing import Report


def declare(parser: ArgumentParser) -> None:
    flags.add_kind(parser)
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help="ending in .csv or .tsv"
    )


def run(arguments: Namespace) -> Report:
    return open_project(arguments).export_table(arguments.kind, arguments.output)


def show(report: Report) -> Iterator[str]:
    yield f"Entries: {report['entries']}. Fields: {len(report['fields'])}."
    yield from printing.written(report)
