"""`refs`: what uses an entry."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from modkit.cli import flags, printing
from modkit.cli.opening import open_project
from modkit.cli.printing import Report


def declare(parser: ArgumentParser) -> None:
    flags.add_entry(parser)


def run(arguments: Namespace) -> Report:
    return open_project(arguments).references(arguments.entry)


def show(report: Report) -> Iterator[str]:
    yield from printing.columns(
        (use["entry"], use["field"], f"{Path(use['file']).name}:{use['line']}", use["layer"])
        for use in report["references"]
    )
    if not report["references"]:
        yield "No entry uses it."
    for found in report["mentions"]:
        yield f"As {found.get('field', 'text')}: {found['file']}:{found['line']}"
