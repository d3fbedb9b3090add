"""All that there is to show about a merge, in a form that another process can send."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from modkit.edits.drafts import Draft
from modkit.edits.upstream import UpstreamMerge
from modkit.merge.conflicts import Conflict, Side
from modkit.model.comparison import Comparison
from modkit.workspace.workspace import Workspace


@dataclass(frozen=True)
class Proposal:
    draft: Draft
    conflicts: Mapping[Conflict, Side]
    statuses: Mapping[str, str]
    incoming: Comparison
    new_findings: list[str]
    warnings: list[str]


def propose(
    workspace: Workspace, old: Path, new: Path, choices: Mapping[Conflict, Side]
) -> Iterator[str | Proposal]:
    """Each stage as it begins, and then the proposal. Mine is kept where there is no choice."""
    yield "Reading the three versions…"
    merge = UpstreamMerge(workspace, old, new)
    yield "Merging the entries…"
    outcome = merge.outcome(choices)
    yield "Listing what comes in…"
    incoming = merge.incoming(outcome)
    yield "Checking the result…"
    found = [f"{f.place.short}: {f.severity}: {f.text}" for f in merge.new_findings(outcome)]
    yield Proposal(
        merge.draft(outcome),
        outcome.conflicts,
        merge.statuses(outcome),
        incoming,
        found,
        outcome.warnings,
    )
