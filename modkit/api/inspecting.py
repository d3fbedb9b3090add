"""Summaries, tables and maps. They need only the data, so `inspect` opens no workspace."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from modkit.base.errors import ModkitError
from modkit.model.maps import MapOptions
from modkit.model.nodes import in_words
from modkit.model.row_filters import RowFilter
from modkit.model.table_columns import Column, TableColumns
from modkit.model.tables import Entry, GameData

if TYPE_CHECKING:
    from modkit.api.results import Row, Summary


def summary(game_key: str, path: Path, data: GameData) -> Summary:
    return {"game": game_key, "path": str(path), **data.summary()}


class Listing(NamedTuple):
    """Which rows and columns of a table are asked for, and in what order."""

    kind: str
    sort: str | None = None
    descending: bool = False
    where: str | None = None
    columns: Sequence[str] = ()

    def entries(self, data: GameData) -> list[Entry]:
        kind = data.kind(self.kind).name
        table, columns = data.table(kind), TableColumns(data, kind)
        if not (self.sort or self.where):
            return list(table.entries)
        ids = RowFilter(columns, self.where or "").matching([*table.positions])
        if self.sort:
            ids = columns.sorted(ids, columns.find(self.sort), self.descending)
        return [table.entries[table.positions[name]] for name in ids]

    def chosen(self, data: GameData) -> list[Column]:
        return [*map(TableColumns(data, data.kind(self.kind).name).find, self.columns)]


def rows_in_words(data: GameData, listing: Listing) -> list[Row]:
    """For people: a choice by its label, and a list in one cell."""
    fields, chosen = data.kind_spec(data.kind(listing.kind).name), listing.chosen(data)
    names = [column.name for column in chosen] or fields.ranks

    def row(entry: Entry) -> Row:
        own = data.spec(entry)
        words = {n.tag: in_words(n, own.child(n.tag) or fields) for n in entry.root.children}
        words |= {column.name: column.words(entry) for column in chosen if column.is_derived}
        cells = {name: words.get(name) for name in names}
        return {"id": entry.id, "name": ""} | cells | {"name": data.name(entry)}

    return [row(entry) for entry in listing.entries(data)]


def draw_map(
    data: GameData, path: Path, number: int, overlays: Sequence[str], explored_by: str | None
) -> Path:
    from modkit.pictures.map_export import export_map  # Slow to import.

    def unknown(what: str, given: object, known: Iterable[object]) -> ModkitError:
        listed = ", ".join(map(str, known)) or "none"
        return ModkitError(f"there is no {what} {given}. There are: {listed}.", data.place)

    game_map, tribe = data.map, (explored_by or "").lower()
    if game_map is None:
        raise ModkitError("this has no map that Modkit can read", data.place)
    if number not in range(game_map.levels):
        raise unknown("map", number, range(game_map.levels))
    for overlay in overlays:
        if overlay not in game_map.overlays:
            raise unknown("overlay", overlay, game_map.overlays)
    viewers = {
        key: entry
        for entry, name in game_map.viewers.items()
        for key in (entry, entry.partition(":")[2], name.lower())
    }
    if tribe and tribe not in viewers:
        raise unknown("tribe", tribe, game_map.viewers.values())
    options = MapOptions(number, frozenset(overlays), viewers[tribe] if tribe else None)
    return export_map(path, game_map, options)
