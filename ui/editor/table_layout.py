"""Which rows and columns a table shows, and in what order. Working that out touches no widget."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import takewhile
from typing import NamedTuple

from modkit.base.errors import ModkitError
from modkit.jobs.reading_ahead import all_ids, changed_ids, until_changed
from modkit.model.address import Address
from modkit.model.outline import top_field_of
from modkit.model.row_filters import RowFilter, searched_texts
from modkit.model.streaming import stream_entries
from modkit.model.table_columns import ID, NAME, Column, TableColumns
from modkit.model.tables import Entry, GameData
from modkit.workspace.workspace import Workspace
from schemas.fields import FieldSpec
from ui.editor.table_choices import NAME_COLUMN, ColumnChoice

NAME_HEADING = "In-game name"
_SAMPLED_NAMES = 25


class Order(NamedTuple):
    """The field that a table is sorted by, and which way."""

    field: str
    """Nothing stands for the in-game name."""
    is_descending: bool


class Arrangement(NamedTuple):
    """How the user wants a table shown: its kind, filter, order, switches and columns."""

    kind: str = ""
    wanted: str = ""
    order: Order | None = None
    hides_defaults: bool = False
    shows_only_changes: bool = False
    choice: ColumnChoice = ColumnChoice()
    extra: str = ""
    """A field that is not chosen, but is shown since it was selected elsewhere."""


@dataclass(frozen=True)
class Layout:
    """The rows and columns that an `Arrangement` gives for one revision of the data."""

    data: GameData
    baseline: GameData
    available: TableColumns
    arrangement: Arrangement = field(default_factory=Arrangement)
    ids: Sequence[str] = ()
    rows: Mapping[str, int] = field(default_factory=dict)
    columns: Sequence[FieldSpec | None] = ()
    """None is the in-game name."""
    derived: Mapping[str, Column] = field(default_factory=dict)
    pinned: int = 0
    """How many of the first columns."""
    fault: str = ""
    """What is wrong with the filter. No row is shown then, so that none is edited by mistake."""

    @cached_property
    def fields(self) -> list[str]:
        return [spec.name if spec else NAME_COLUMN for spec in self.columns]

    def entry(self, row: int) -> Entry:
        return self.data.entry(Address(self.arrangement.kind, self.ids[row]))


def available_columns(workspace: Workspace, kind: str) -> TableColumns:
    """They keep what they have read until the next edit."""
    build = partial(TableColumns, workspace.data, kind)
    return until_changed(workspace, (TableColumns, kind), build)


def column_key(column: Column) -> str:
    """What a choice calls it. The identifier heads each row, right beside the name."""
    return NAME_COLUMN if column.is_derived and column.name in (NAME, ID) else column.name


def lay_out(workspace: Workspace, arrangement: Arrangement) -> Layout:
    """Only an arrangement that filters or sorts has to look at every entry."""
    data, baseline, kind = workspace.data, workspace.baseline, arrangement.kind
    available, every = available_columns(workspace, kind), all_ids(workspace, kind)
    listed = changed_ids(workspace, kind) if arrangement.shows_only_changes else every
    try:
        ids, compared = _rows(workspace, arrangement, listed)
        fault = ""
    except ModkitError as error:
        ids, compared, fault = [], [], error.cause
    rows = data.table(kind).positions if ids is every else {name: n for n, name in enumerate(ids)}
    columns = _columns(workspace, arrangement, listed, compared)
    return Layout(
        data,
        baseline,
        available,
        arrangement,
        ids,
        rows,
        [column.spec if column else None for column in columns.values()],
        {name: column for name, column in columns.items() if column and column.is_derived},
        sum(name in arrangement.choice.pinned for name in columns),
        fault,
    )


def _rows(
    workspace: Workspace, arrangement: Arrangement, ids: Sequence[str]
) -> tuple[Sequence[str], list[Column]]:
    """With the columns that the filter compares."""
    kind, order = arrangement.kind, arrangement.order
    available = available_columns(workspace, kind)
    wanted = RowFilter(available, arrangement.wanted)
    compared = [condition.column for condition in wanted.conditions]
    sorted_by = available.present([order.field] if order and order.field else [])
    if order and not order.field:
        sorted_by = [available.in_game_name]
    available.values(*compared, *sorted_by)
    search = partial(searched_texts, workspace.data, kind)
    ids = wanted.matching(ids, lambda: until_changed(workspace, (searched_texts, kind), search))
    if order and sorted_by:
        ids = available.sorted(ids, sorted_by[0], order.is_descending)
    return ids, compared


def _columns(
    workspace: Workspace, arrangement: Arrangement, ids: Sequence[str], compared: Sequence[Column]
) -> dict[str, Column | None]:
    data, kind = workspace.data, arrangement.kind
    available = available_columns(workspace, kind)
    names = _wanted_names(available, arrangement, compared)
    found = {column.name: column for column in available.present(filter(None, names))}
    specs = [column.spec for column in found.values() if not column.is_derived]
    kept = {name for name, column in found.items() if column.is_derived}
    if arrangement.shows_only_changes:
        specs = _changed(data, workspace.baseline, specs, stream_entries(data, kind, ids))
        kept &= {*arrangement.choice.pinned}
    elif arrangement.hides_defaults:
        specs = _used(specs, stream_entries(data, kind, ids))
    kept |= {spec.name for spec in specs}
    # A column of names is left out if it would be empty, or would repeat the first field.
    sample = (data.entry(Address(kind, name)) for name in ids[:_SAMPLED_NAMES])
    if not specs or any(
        data.name(entry) not in ("", entry.root.text_of(specs[0].name)) for entry in sample
    ):
        kept.add(NAME_COLUMN)
    return {name: found.get(name) for name in names if name in kept} or {NAME_COLUMN: None}


def _wanted_names(
    available: TableColumns, arrangement: Arrangement, compared: Sequence[Column]
) -> list[str]:
    """What the filter or the selection brings in comes early, where it is seen."""
    choice = arrangement.choice.or_usual(available.usual)
    names = choice.in_order
    extras = dict.fromkeys([arrangement.extra, *map(column_key, compared)])
    start = sum(1 for _ in takewhile({NAME_COLUMN, *choice.pinned}.__contains__, names))
    names[start:start] = [name for name in extras if name and name not in names]
    # No change may go unseen because its column is not chosen.
    others = available.names if arrangement.shows_only_changes else ()
    return [*dict.fromkeys([*names, *others])]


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
