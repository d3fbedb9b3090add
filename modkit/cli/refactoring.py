"""The commands that follow an entry to wherever it is used."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

import modkit
from modkit.cli import printing
from modkit.cli.commands import gathered_warnings, open_workspace, save
from modkit.data.address import Address
from modkit.renaming import rename_entry
from modkit.reports import Report, origin_report
from modkit.workspace import Workspace


def refs(arguments: Namespace) -> Report:
    workspace, entry = _entry(arguments)
    uses = workspace.data.uses(entry.entry)
    defined = workspace.data.entry(entry).root.children
    known = {node.place for node in (*defined, *(use.node for use in uses))}
    return {
        "uses": [use.address._asdict() | origin_report(use.node) for use in uses],
        "mentions": [
            {"file": str(place.file), "line": place.line}
            for place in workspace.data.mentions(entry.entry)
            if place not in known
        ],
    }


def show_refs(report: Report) -> Iterator[str]:
    yield from printing.columns(
        (use["entry"], use["field"], f"{Path(use['file']).name}:{use['line']}", use["layer"])
        for use in report["uses"]
    )
    if not report["uses"]:
        yield "No entry uses it."
    yield from (f"As text: {found['file']}:{found['line']}" for found in report["mentions"])


def rename(arguments: Namespace) -> Report:
    workspace, entry = _entry(arguments)
    project, warnings = modkit.Project(workspace), gathered_warnings(workspace)
    rename_entry(workspace, entry, arguments.id)
    return save(project, warnings, arguments)


def _entry(arguments: Namespace) -> tuple[Workspace, Address]:
    workspace = open_workspace(arguments, arguments.path)
    if not workspace.game.has_mods:
        raise modkit.ModkitError(
            "this command is for mods, not for saved games", workspace.data.place
        )
    return workspace, workspace.data.find(arguments.entry).address
