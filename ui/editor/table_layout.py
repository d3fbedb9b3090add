"""Which rows and columns a table shows, and in what order. Working that out touches no widget."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from modkit.jobs.reading_ahead import all_ids, changed_ids, until_changed
from modkit.model.address import Address
from modkit.model.nodes import Node, sort_key
from modkit.model.outline import top_field_of
from modkit.model.streaming import stream_entries
from modkit.model.tables import Entry, GameData
from modkit.workspace.workspace import Workspace
from schemas.fields import FieldSpec

_SAMPLED_NAMES = 25


class Order(NamedTuple):
    """The field that a table is sorted by, and which way."""

    field: str
    """Nothing stands for the in-game name."""
    is_descending: bool


class Arrangement(NamedTuple):
    """How the user wants a table shown: its kind, filter, order and switches."""

    kind: str = ""
    wanted: str = ""
    order: Order | None = None
    hides_defaults: bool = False
    shows_only_changes: bool = False


@dataclass(frozen=True)
class Layout:
    """The rows and columns that an `Arrangement` gives for one revision of the data."""

    data: GameData
    baseline: GameData
    arrangement: Arrangement = field(default_factory=Arrangement)
    ids: Sequence[str] = ()
    rows: Mapping[str, int] = field(default_factory=dict)
    columns: Sequence[FieldSpec | None] = ()
    """None is the in-game name."""

    @cached_property
    def fields(self) -> list[str]:
        return [spec.name if spec else "" for spec in self.columns]

    def entry(self, row: int) -> Entry:
        return self.data.entry(Address(self.arrangement.kind, self.ids[row]))


def lay_out(workspace: Workspace, arrangement: Arrangement) -> Layout:
    """Only an arrangement that filters or sorts has to look at every entry."""
    data, baseline, kind = workspace.data, workspace.baseline, arrangement.kind
    table, every = data.table(kind), all_ids(workspace, kind)
    ids = changed_ids(workspace, kind) if arrangement.shows_only_changes else every
    columns = _columns(workspace, arrangement, ids)
    if words := arrangement.wanted.lower().split():
        texts = until_changed(
            workspace, (_searched_texts, kind), lambda: _searched_texts(data, kind)
        )
        ids = [name for name in ids if all(word in texts[name] for word in words)]
    if arrangement.order:
        ids = _sorted(data, kind, ids, arrangement.order)
    rows = table.positions if ids is every else {name: row for row, name in enumerate(ids)}
    return Layout(data, baseline, arrangement, ids, rows, columns)


def _searched_texts(data: GameData, kind: str) -> dict[str, str]:
    spec = data.kind_spec(kind)
    return {
        entry.id: f"{entry.id} {data.name(entry)} {_all_text(entry.root, spec)}".lower()
        for entry in stream_entries(data, kind, data.table(kind).positions)
    }


def _all_text(node: Node, spec: FieldSpec) -> str:
    """A node's values, and the labels that they are shown with."""
    words = [node.text, spec.choices.get(node.text, ""), spec.title * (node.text == "1")]
    return " ".join(words + [_all_text(c, spec.child(c.tag) or spec) for c in node.children])


def _sorted(data: GameData, kind: str, ids: Sequence[str], order: Order) -> list[str]:
    spec = data.kind_spec(kind).child(order.field)
    keys = {
        entry.id: sort_key(entry.root, spec) if spec else (1, 0, data.name(entry).lower())
        for entry in stream_entries(data, kind, ids)
    }
    return sorted(ids, key=keys.__getitem__, reverse=order.is_descending)


def _columns(
    workspace: Workspace, arrangement: Arrangement, ids: Sequence[str]
) -> list[FieldSpec | None]:
    data, kind = workspace.data, arrangement.kind
    id_field = next((each.id_field for each in data.kinds() if each.name == kind), None)
    specs = [spec for spec in data.kind_spec(kind).children if spec.name != id_field]
    if arrangement.shows_only_changes:
        specs = _changed(data, workspace.baseline, specs, stream_entries(data, kind, ids))
    elif arrangement.hides_defaults:
        specs = _used(specs, stream_entries(data, kind, ids))
    # A column of names is left out if it would be empty, or would repeat the first field.
    sample = (data.entry(Address(kind, name)) for name in ids[:_SAMPLED_NAMES])
    has_names = not specs or any(
        data.name(entry) not in ("", entry.root.text_of(specs[0].name)) for entry in sample
    )
    return [None, *specs] if has_names else [*specs]


def _used(specs: Sequence[FieldSpec], entries: Iterable[Entry]) -> list[FieldSpec]:
    unused = {spec.name: spec for spec in specs}
    for entry in entries:
        for node in entry.root.children:
            if node.tag in unused and (node.children or not unused[node.tag].is_default(node.text)):
                del unused[node.tag]
        if not unused:
            break
    return [spec for spec in specs if spec.name not in unused]


def _changed(
    data: GameData, baseline: GameData, specs: Sequence[FieldSpec], entries: Iterable[Entry]
) -> list[FieldSpec]:
    """All that a new entry sets is a change too."""
    unchanged = {spec.name: spec for spec in specs}
    for entry in entries:
        original = baseline.lookup(entry.address)
        nodes = set(entry.root.children) ^ set(original.root.children if original else ())
        for tag in {node.tag for node in nodes} & unchanged.keys():
            shown = top_field_of(data, baseline, entry, unchanged[tag])
            if shown.differs if original else not shown.is_default:
                del unchanged[tag]
    return [spec for spec in specs if spec.name not in unchanged]
