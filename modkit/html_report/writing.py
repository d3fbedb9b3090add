"""Writing the page, but never over a file of someone else's."""

from pathlib import Path
from typing import Any

from modkit.base.errors import ModkitError, Place
from modkit.diff.effects.search import find_effects
from modkit.diff.versions import ModDiff, compared_with
from modkit.html_report.page import OPENING, page
from modkit.storage.exports import require_replaceable, write_output
from modkit.workspace.workspace import Workspace

_SUFFIXES = (".html", ".htm")
_MARK = OPENING.partition(b",")[0].split()
"""In any format of ours, and with any line ends."""


def write_report(compared: ModDiff, target: Path) -> dict[str, Any]:
    _require_free(target)
    effects = find_effects(compared)
    findings = [finding for finding in compared.later.findings() if not finding.is_hidden]
    written = page(compared, effects, findings)
    _require_free(target)  # A large mod has taken a while.
    write_output(target, written)
    return {
        "files": [str(target)],
        "counts": {
            "changes": len(compared.comparison.changes),
            "effects": len(effects.found),
            "saves": len(compared.comparison.saves),
            "findings": len(findings),
        },
        "warnings": list(compared.comparison.warnings),
    }


def write_report_since(workspace: Workspace, earlier: Path | str | None, target: Path) -> Path:
    write_report(compared_with(workspace, earlier), target)
    return target


def _require_free(target: Path) -> None:
    if target.suffix.lower() not in _SUFFIXES:
        raise ModkitError("a report's name has to end in .html", Place(target))
    require_replaceable(target, "report", lambda data: data.partition(b",")[0].split() == _MARK)
