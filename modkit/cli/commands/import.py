"""`import`: the changed cells of a table."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from modkit.api.reports import Report
from modkit.cli import flags, printing
from modkit.cli.opening import CommandProject
from modkit.model.columns import unread_files
from modkit.spreadsheets.import_log import ImportLog
from modkit.spreadsheets.importing import Preference, make_import, read_import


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
    project = CommandProject(arguments)
    workspace = project.workspace
    prefer = arguments.prefer and Preference(arguments.prefer)
    table = read_import(
        workspace, arguments.file, arguments.kind, prefer, all_cells=arguments.all_cells
    )
    project.warn(*unread_files(workspace.data, table.kind), *table.warnings)
    cells = [
        {"entry": cell.address.entry, "field": cell.address.field, "old": cell.old, "new": cell.new}
        for cell in make_import(workspace, table)
    ]
    report = {"kind": table.kind.name, "cells": cells} | project.finish()
    if report["files"]:
        ImportLog(arguments.file).add(table.keys)
    return report


def show(report: Report) -> Iterator[str]:
    rows = [
        [text.replace("\n", "\\n") or "(empty)" for text in cell.values()]
        for cell in report["cells"]
    ]
    if rows:
        yield from printing.columns([("Entry", "Field", "Old", "New"), *rows])
    yield from printing.written(report)
