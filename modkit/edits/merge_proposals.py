"""All that there is to show about a merge, in a form that another process can send."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from modkit.base.progress import report_progress
from modkit.edits.drafts import Draft
from modkit.edits.upstream import UpstreamMerge
from modkit.merge.conflicts import Conflict, Side
from modkit.model.comparison import Comparison
from modkit.model.findings import Finding
from modkit.workspace.workspace import Workspace


@dataclass(frozen=True)
class Proposal:
    """A merge that has been worked out but not made, with what the user should see of it."""

    draft: Draft
    conflicts: Mapping[Conflict, Side]
    statuses: Mapping[str, str]
    incoming: Comparison
    findings: list[Finding]
    warnings: list[str]

    @property
    def new_findings(self) -> list[str]:
        return [f"{f.place.short}: {f.severity}: {f.text}" for f in self.findings]


def propose(
    workspace: Workspace,
    old: Path,
    new: Path,
    choices: Mapping[Conflict, Side],
    otherwise: Side | None = Side.MINE,
) -> Proposal:
    """`otherwise` is kept where there is no choice. With None, a conflict spares the check."""
    report_progress("Reading the three versions…")
    merge = UpstreamMerge(workspace, old, new)
    report_progress("Merging the entries…")
    outcome = merge.outcome(choices, otherwise or Side.MINE)
    report_progress("Listing what comes in…")
    incoming = merge.incoming(outcome)
    report_progress("Checking the result…")
    found = merge.new_findings(outcome) if otherwise or not outcome.conflicts else []
    return Proposal(
        merge.draft(outcome),
        outcome.conflicts,
        merge.statuses(outcome),
        incoming,
        found,
        outcome.warnings,
    )
