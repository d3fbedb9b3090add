"""The commands `export` and `import`: their flags, their reports and how those are printed."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import modkit
from modkit.cli import printing
from modkit.cli.commands import gathered_warnings, open_workspace, save
from modkit.reports import Report
from modkit.spreadsheets.columns import table_kind, unread_files
from modkit.spreadsheets.exporting import export_table
from modkit.spreadsheets.importing import import_table

_AddCommand = Callable[
    [str, str, Callable[[Namespace], Report], Callable[[Report], Iterable[str]]], ArgumentParser
]
_KIND = "a kind that inspect lists"


def add_spreadsheet_commands(command: _AddCommand) -> None:
    parser = command("export", "write a table for a spreadsheet", _export, _exported)
    parser.add_argument("kind", metavar="KIND", help=_KIND)
    parser.add_argument("file", type=Path, metavar="FILE", help="ending in .csv or .tsv")

    parser = command("import", "apply the changed cells of a table", _import, _imported)
    parser.add_argument("kind", metavar="KIND", help=_KIND)
    parser.add_argument("file", type=Path, metavar="FILE", help="a table saved as CSV or TSV")
    parser.add_argument("--dry-run", action="store_true", help="show the changes; write nothing")
    parser.set_defaults(output=None)


def _export(arguments: Namespace) -> Report:
    workspace = open_workspace(arguments, arguments.path)
    data, kind = workspace.data, table_kind(workspace, arguments.kind)
    return {
        "fields": export_table(data, kind, arguments.file),
        "entries": len(data.table(kind.name).entries),
        "files": [str(arguments.file)],
        "warnings": unread_files(data, kind),
    }


def _import(arguments: Namespace) -> Report:
    workspace = open_workspace(arguments, arguments.path)
    project, kind = modkit.Project(workspace), table_kind(workspace, arguments.kind)
    warnings = gathered_warnings(workspace)
    warnings += unread_files(workspace.data, kind)
    cells = [
        {"entry": cell.address.entry, "field": cell.address.field, "old": cell.old, "new": cell.new}
        for cell in import_table(workspace, kind, arguments.file)
    ]
    return {"cells": cells} | save(project, warnings, arguments)


def _exported(report: Report) -> Iterator[str]:
    yield f"Entries: {report['entries']}. Fields: {len(report['fields'])}."
    yield from printing.written(report)


def _imported(report: Report) -> Iterator[str]:
    rows = [
        [text.replace("\n", "\\n") or "(empty)" for text in cell.values()]
        for cell in report["cells"]
    ]
    if rows:
        yield from printing.columns([("Entry", "Field", "Old", "New"), *rows])
    yield from printing.written(report)
