"""The `diff` command, and how it prints."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

import modkit
from modkit.errors import ModkitError, Place
from modkit.game import Request
from modkit.reports import Report
from modkit.storage.revisions import turn_back
from modkit.workspace import Workspace


def diff(arguments: Namespace) -> Report:
    def opened(path: Path) -> Workspace:
        return Workspace(Request(path, arguments.base, tuple(arguments.mod), arguments.modules))

    if arguments.revision is not None and arguments.other:
        raise ModkitError("compare with OTHER or with --revision, not with both")
    first = opened(arguments.path)
    if arguments.revision is None:
        other = modkit.Project(opened(arguments.other)) if arguments.other else None
        return modkit.Project(first).diff(other)
    if not first.game.has_mods:
        raise ModkitError("--revision is for mods; name a later save instead", Place(first.path))
    warnings = turn_back(first.files, first.path, arguments.revision)
    report = modkit.Project(first).diff(modkit.Project(opened(arguments.path)))
    return report | {"warnings": [*warnings, *report["warnings"]]}


def show(report: Report) -> Iterator[str]:
    same = (
        "Nothing differs in what could be read." if report.get("warnings") else "Nothing differs."
    )
    yield from [change["text"] for change in report["changes"]] or [same]
    if report.get("saves"):
        yield from ("", "Existing saves:", *(f"  {risk['text']}" for risk in report["saves"]))
