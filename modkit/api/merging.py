"""Upstream's next version, into a mod that was copied from an earlier one."""

from pathlib import Path
from typing import cast

from modkit.api import results
from modkit.api.checking import as_result
from modkit.api.values import as_choice
from modkit.edits.upstream import UpstreamMerge
from modkit.merge.conflicts import Side
from modkit.workspace.workspace import Workspace


def merge(workspace: Workspace, old: Path, new: Path, prefer: str | None) -> results.Merge:
    side = as_choice(prefer, Side, "prefer")
    merging = UpstreamMerge(workspace, old, new)
    outcome = merging.outcome({}, side or Side.MINE)
    is_settled = bool(side or not outcome.conflicts)
    incoming = merging.incoming(outcome)
    conflicts = [
        {"entry": c.entry, "field": c.field, "file": c.file}
        | c.values._asdict()
        | {"kept": side and side.value}
        for c in outcome.conflicts
    ]
    result: results.Merge = {
        "conflicts": cast(list[results.Conflict], conflicts),
        "incoming": [cast(results.Change, change._asdict()) for change in incoming.changes],
        "incoming_files": dict(merging.statuses(outcome)),
        "saves": [cast(results.SaveRisk, risk._asdict()) for risk in incoming.saves],
        "new_findings": [*map(as_result, merging.new_findings(outcome) if is_settled else ())],
        "warnings": list(outcome.warnings),
    }
    if is_settled:
        merging.draft(outcome).make(workspace)
    return result
