"""`export`: a table, for a spreadsheet."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from modkit.api.reports import Report
from modkit.cli import flags, printing
from modkit.cli.opening import requested_workspace
from modkit.model.columns import unread_files
from modkit.spreadsheets.exporting import export_table


def declare(parser: ArgumentParser) -> None:
    flags.add_kind(parser)
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help="ending in .csv or .tsv"
    )


def run(arguments: Namespace) -> Report:
    workspace = requested_workspace(arguments, arguments.path)
    data, kind = workspace.data, workspace.data.kind(arguments.kind)
    return {
        "fields": export_table(data, kind, arguments.output),
        "entries": len(data.table(kind.name).entries),
        "files": [str(arguments.output)],
        "warnings": unread_files(data, kind),
    }


def show(report: Report) -> Iterator[str]:
    yield f"Entries: {report['entries']}. Fields: {len(report['fields'])}."
    yield from printing.written(report)
