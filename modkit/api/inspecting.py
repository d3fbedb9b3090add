"""Summaries, tables and maps. They need only the data, so `inspect` opens no workspace."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from modkit.base.errors import ModkitError, did_you_mean
from modkit.model.maps import MapOptions
from modkit.model.nodes import in_words, sort_key
from modkit.model.tables import Entry, GameData

if TYPE_CHECKING:
    from modkit.api.results import Row, Summary


def summary(game_key: str, path: Path, data: GameData) -> Summary:
    return {"game": game_key, "path": str(path), **data.summary()}


def sorted_entries(data: GameData, kind: str, sort: str | None, descending: bool) -> list[Entry]:
    entries, fields = list(data.table(kind).entries), data.kind_spec(kind)
    if sort and (spec := fields.child(sort)):
        entries.sort(key=lambda entry: sort_key(entry.root, spec), reverse=descending)
    elif sort == "name":
        entries.sort(key=lambda entry: data.name(entry).lower(), reverse=descending)
    elif sort:
        raise ModkitError(f"{kind} has no field {sort}.{did_you_mean(sort, fields.ranks)}")
    return entries


def rows_in_words(data: GameData, kind: str, sort: str | None, descending: bool) -> list[Row]:
    """For people: a choice by its label, and a list in one cell."""
    kind = data.kind(kind).name
    fields = data.kind_spec(kind)

    def row(entry: Entry) -> Row:
        own = data.spec(entry)
        words = {n.tag: in_words(n, own.child(n.tag) or fields) for n in entry.root.children}
        cells = {name: words.get(name) for name in fields.ranks}
        return {"id": entry.id, "name": ""} | cells | {"name": data.name(entry)}

    return [row(entry) for entry in sorted_entries(data, kind, sort, descending)]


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
