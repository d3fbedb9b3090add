"""`refs`: what uses an entry."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from modkit.cli import flags, printing
from modkit.cli.opening import entry_of_mod, open_workspace
from modkit.reports import Report, origin_report
from modkit.workers.entry_listings import other_mentions


def declare(parser: ArgumentParser) -> None:
    flags.add_entry(parser)


def run(arguments: Namespace) -> Report:
    workspace = open_workspace(arguments, arguments.path)
    entry = entry_of_mod(workspace, arguments.entry)
    uses = workspace.data.uses(entry.entry)
    return {
        "references": [use.address._asdict() | origin_report(use.node) for use in uses],
        "mentions": [
            {"file": str(place.file), "line": place.line}
            for place in other_mentions(workspace.data, entry, uses)
        ],
    }


def show(report: Report) -> Iterator[str]:
    yield from printing.columns(
        (use["entry"], use["field"], f"{Path(use['file']).name}:{use['line']}", use["layer"])
        for use in report["references"]
    )
    if not report["references"]:
        yield "No entry uses it."
    yield from (f"As text: {found['file']}:{found['line']}" for found in report["mentions"])
