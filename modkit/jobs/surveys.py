"""What takes a reading of every table, and so comes kind by kind from another process."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from modkit.base import garbage
from modkit.jobs.reading_ahead import changed_ids
from modkit.workspace.workspace import Workspace
from schemas.fields import FieldSpec

_EXAMPLES, _KINDS_HELD = 3, 8


class KindChanges(NamedTuple):
    """How many entries of one kind a mod adds, changes and removes."""

    kind: str
    added: int
    changed: int
    removed: int
    examples: list[str]
    """The first few that it adds, or else changes."""


class FieldName(NamedTuple):
    """A field that a kind's entries can have."""

    kind: str
    tag: str
    label: str
    top: str
    """The entry's own child that it is, or lies in."""


def changes_by_kind(workspace: Workspace) -> Iterator[KindChanges]:
    kinds = [kind.name for kind in workspace.data.kinds() if kind.is_modded and kind.is_read]
    for kind in _few_at_a_time(workspace, kinds):
        yield _changes(workspace, kind)


def fields_by_kind(workspace: Workspace) -> Iterator[list[FieldName]]:
    kinds = [kind.name for kind in workspace.data.kinds() if kind.is_searched]
    for kind in _few_at_a_time(workspace, kinds):
        yield field_names(kind, workspace.data.kind_spec(kind))


def _few_at_a_time(workspace: Workspace, kinds: Sequence[str]) -> Iterator[str]:
    """All the trees of the largest mods would take a gigabyte."""
    for number, kind in enumerate(kinds):
        if number % _KINDS_HELD == 0:
            workspace.files.forget_results()
            garbage.collect()
        yield kind


def _changes(workspace: Workspace, kind: str) -> KindChanges:
    own, games = workspace.data.table(kind).positions, workspace.baseline.table(kind).positions
    differing = changed_ids(workspace, kind)
    added = [entry for entry in differing if entry not in games]
    removed = sum(entry not in own for entry in games)
    examples = (added or differing)[:_EXAMPLES]
    return KindChanges(kind, len(added), len(differing) - len(added), removed, examples)


def field_names(kind: str, entry: FieldSpec) -> list[FieldName]:
    def within(spec: FieldSpec) -> Iterator[FieldSpec]:
        yield spec
        for child in spec.children:
            yield from within(child)

    names = (
        FieldName(kind, spec.name, spec.label, top.name)
        for top in entry.children
        for spec in within(top)
    )
    return [*dict.fromkeys(names)]
