"""Conflicts that are part of an edit of several files, which has to stay or go as a whole."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from modkit.merge.conflicts import Conflict, Side, ThreeWay, on_one_line
from modkit.storage.contents import Files

WHOLE_EDIT = "(the whole edit)"


class Changeset(NamedTuple):
    """One side's edit of several files."""

    side: Side
    label: str
    paths: Sequence[Path]
    reverted: Callable[[Files], Files]
    """That side's files without it."""

    def dropped_from(self, states: ThreeWay[Files]) -> ThreeWay[Files]:
        own = self.reverted(states.of(self.side))
        # A file that only this edit changed may never have been read, and so be in no state yet.
        original, mine, theirs = states.each(lambda files: {**own, **files})
        return (
            ThreeWay(original, own, theirs)
            if self.side is Side.MINE
            else ThreeWay(original, mine, own)
        )


class ConflictGroup(NamedTuple):
    """Conflicts that get one answer, and the changesets that they come from."""

    edits: list[Changeset]
    conflicts: list[Conflict]

    @property
    def question(self) -> Conflict:
        def shown(conflict: Conflict) -> ThreeWay[str]:
            return conflict.values.each(on_one_line)

        values = ("; ".join(side) for side in zip(*map(shown, self.conflicts), strict=True))
        lines = (shown(c).each(f"{c.subject}: ".__add__) for c in self.conflicts)
        sources = ("\n".join(side) for side in zip(*lines, strict=True))
        note = " ".join(
            f"{edit.side.other.capitalize()} takes back all of '{edit.label}', "
            f"in {len(edit.paths):,} files."
            for edit in self.edits
        )
        first = self.conflicts[0]
        label = self.edits[0].label if self.edits[0].side is Side.MINE else first.entry
        return Conflict(first.file, label, WHOLE_EDIT, ThreeWay(*values), ThreeWay(*sources), note)


def group_conflicts(
    states: ThreeWay[Files],
    edits: Iterable[Changeset],
    conflicts: Sequence[Conflict],
    conflicts_in: Callable[[ThreeWay[Files]], Sequence[Conflict]],
) -> Mapping[Conflict, ConflictGroup]:
    """By their question. A conflict comes from an edit if it goes away without it."""
    groups: list[ConflictGroup] = []
    for edit in edits:
        rest = conflicts_in(edit.dropped_from(states))
        before, after = (
            Counter(_identity(c, edit.side) for c in each) for each in (conflicts, rest)
        )
        gone = before - after
        if own := {c for c in conflicts if _identity(c, edit.side) in gone and c not in rest}:
            linked = [group for group in groups if own.intersection(group.conflicts)]
            own.update(*(group.conflicts for group in linked))
            together = [*(each for group in linked for each in group.edits), edit]
            groups = [group for group in groups if group not in linked]
            groups.append(ConflictGroup(together, [c for c in conflicts if c in own]))
    return {group.question: group for group in groups}


def _identity(conflict: Conflict, side: Side) -> object:
    """What stays of a conflict when a side's rename or new lines are reverted."""
    return conflict.file, conflict.values.original, conflict.values.of(side.other)
