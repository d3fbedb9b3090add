"""What takes a reading of every table, and so comes kind by kind from another process."""

from collections.abc import Iterator
from typing import NamedTuple

from modkit.jobs.reading_ahead import changed_ids
from modkit.workspace.workspace import Workspace
from schemas.fields import FieldSpec

_EXAMPLES = 3


class KindChanges(NamedTuple):
    """How many entries of one kind a mod adds, changes and removes."""

    kind: str
    added: int
    changed: int
    removed: int
    examples: dict[str, str]
    """The in-game names of the first few that it adds or changes, by identifier."""


class FieldName(NamedTuple):
    """A field that a kind's entries can have."""

    kind: str
    tag: str
    label: str
    top: str
    """The entry's own child that it is, or lies in."""


def changes_by_kind(workspace: Workspace) -> Iterator[KindChanges]:
    data, baseline = workspace.data, workspace.baseline
    for kind in [kind.name for kind in data.kinds() if kind.is_modded and kind.is_read]:
        own, games = data.table(kind).positions, baseline.table(kind).positions
        differing = changed_ids(workspace, kind)
        added = [entry for entry in differing if entry not in games]
        examples = {entry: data.name_of(kind, entry) for entry in (added or differing)[:_EXAMPLES]}
        removed = sum(entry not in own for entry in games)
        yield KindChanges(kind, len(added), len(differing) - len(added), removed, examples)


def fields_by_kind(workspace: Workspace) -> Iterator[list[FieldName]]:
    data = workspace.data
    for kind in [kind.name for kind in data.kinds() if kind.is_searched]:
        yield field_names(kind, data.kind_spec(kind))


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
