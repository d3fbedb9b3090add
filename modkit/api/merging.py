"""Upstream's next version, into a mod that was copied from an earlier one."""

from pathlib import Path
from typing import cast

from modkit.api import results
from modkit.api.checking import as_result
from modkit.api.values import as_choice
from modkit.edits.upstream import propose
from modkit.merge.conflicts import Side
from modkit.workspace.workspace import Workspace


def merge(workspace: Workspace, old: Path, new: Path, prefer: str | None) -> results.Merge:
    side = as_choice(prefer, Side, "prefer")
    proposal = propose(workspace, old, new, {}, side)
    if side or not proposal.conflicts:
        proposal.draft.make(workspace)
    conflicts = [
        {"entry": c.entry, "field": c.field, "file": c.file}
        | c.values._asdict()
        | {"kept": side and side.value}
        for c in proposal.conflicts
    ]
    return {
        "conflicts": cast(list[results.Conflict], conflicts),
        "incoming": [cast(results.Change, each._asdict()) for each in proposal.incoming.changes],
        "incoming_files": dict(proposal.statuses),
        "saves": [cast(results.SaveRisk, risk._asdict()) for risk in proposal.incoming.saves],
        "new_findings": [*map(as_result, proposal.findings)],
        "warnings": list(proposal.warnings),
    }
