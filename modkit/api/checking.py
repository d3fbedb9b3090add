"""Findings, with their fixes and baselines."""

from pathlib import Path
from typing import cast

from modkit.api import results
from modkit.api.editing import unattended
from modkit.checks.accepted import not_accepted, write_baseline
from modkit.checks.fixing import fix_all
from modkit.model.findings import Finding
from modkit.workspace.excerpts import source_line
from modkit.workspace.workspace import Workspace


def as_result(finding: Finding) -> results.Finding:
    return cast(results.Finding, finding.as_json())


def check(
    workspace: Workspace,
    fix: bool,
    everything: bool,
    baseline: Path | None,
    new_baseline: Path | None,
) -> results.Check:
    with unattended(workspace) as warnings:  # A bad baseline takes the fixes back too.
        fixed, found = fix_all(workspace) if fix else ([], workspace.findings())
        shown = [finding for finding in found if everything or not finding.is_hidden]
        baseline = write_baseline(shown, new_baseline) if new_baseline else baseline
        fresh = not_accepted(shown, baseline) if baseline else shown
    return {
        "findings": [
            {**as_result(each), "source": each.source or source_line(workspace, each.place)}
            for each in fresh
        ],
        "hidden": len(found) - len(shown),
        "accepted": len(shown) - len(fresh),
        "fixed": [*map(as_result, fixed)],
        "warnings": warnings,
    }
