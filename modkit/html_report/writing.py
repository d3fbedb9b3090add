"""Writing the page, but never over a file of someone else's."""

from pathlib import Path
from typing import Any

from modkit.base.errors import ModkitError, Place
from modkit.diff.effects.search import find_effects
from modkit.diff.versions import ModDiff, compared_with
from modkit.html_report.page import page
from modkit.storage.exports import require_replaceable, write_output
from modkit.workspace.workspace import Workspace

_SUFFIXES = (".html", ".htm")
_MARK = b"<!DOCTYPE html> <!-- Modkit report".split()
"""How every release's report opens, up to its format's number, with any line ends."""


def write_report(diff: ModDiff, target: Path) -> dict[str, Any]:
    _require_free(target)
    effects = find_effects(diff)
    findings = [finding for finding in diff.later.findings() if not finding.is_hidden]
    written = page(diff, effects, findings)
    _require_free(target)  # A large mod has taken a while.
    write_output(target, written)
    return {
        "files": [str(target)],
        "counts": {
            "changes": len(diff.comparison.changes),
            "effects": len(effects.found),
            "saves": len(diff.comparison.saves),
            "findings": len(findings),
        },
        "warnings": list(diff.comparison.warnings),
    }


def write_report_since(workspace: Workspace, earlier: Path | str | None, target: Path) -> Path:
    write_report(compared_with(workspace, earlier), target)
    return target


def _require_free(target: Path) -> None:
    if target.suffix.lower() not in _SUFFIXES:
        raise ModkitError("a report's name has to end in .html", Place(target))
    require_replaceable(target, "report", lambda data: data.partition(b",")[0].split() == _MARK)
