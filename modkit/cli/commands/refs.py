"""`refs`: what uses an entry."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from modkit.api.reports import Report, origin_report
from modkit.cli import flags, printing
from modkit.cli.opening import entry_of_mod, requested_workspace
from modkit.edits.text_edits import mod_editor_of
from modkit.jobs.entry_listings import other_mentions, other_uses


def declare(parser: ArgumentParser) -> None:
    flags.add_entry(parser)


def run(arguments: Namespace) -> Report:
    workspace = requested_workspace(arguments, arguments.path)
    entry = entry_of_mod(workspace, arguments.entry)
    content, found = mod_editor_of(workspace), workspace.data.entry(entry)
    uses = content.uses_of(found)
    in_files = other_uses(content, found, uses)
    mentions = {use.place: use.field for use in in_files}
    mentions |= dict.fromkeys(other_mentions(workspace.data, entry, uses, in_files), "")
    return {
        "references": [use.address._asdict() | origin_report(use.node) for use in uses],
        "mentions": [
            {"file": str(place.file), "line": place.line} | ({"field": field} if field else {})
            for place, field in mentions.items()
        ],
    }


def show(report: Report) -> Iterator[str]:
    yield from printing.columns(
        (use["entry"], use["field"], f"{Path(use['file']).name}:{use['line']}", use["layer"])
        for use in report["references"]
    )
    if not report["references"]:
        yield "No entry uses it."
    for found in report["mentions"]:
        yield f"As {found.get('field', 'text')}: {found['file']}:{found['line']}"
