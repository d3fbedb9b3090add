"""A save as tables."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from modkit.base.errors import ModkitError, Place
from modkit.games.civ4.saves import checks, overview
from modkit.games.civ4.saves.entities import City, Source
from modkit.games.civ4.saves.saved_game import Contents
from modkit.model.file_data import ReadOnlySave, node_of
from modkit.model.findings import Finding
from modkit.model.maps import GameMap
from modkit.model.nodes import Node, PlainOrigin
from modkit.model.sections import Section
from modkit.model.tables import Entry, Kind, Table
from parsers.civ4.save.scanner import Record
from schemas.civ4 import save_fields
from schemas.civ4.save_fields import TABLE_OF
from schemas.fields import FieldSpec

_KINDS = {
    "game": (Kind("game", "Game", is_fixed=True), save_fields.GAME),
    "player": (Kind("player", "Players", is_fixed=True), save_fields.PLAYER),
    "city": (Kind("city", "Cities", is_fixed=True), save_fields.CITY),
    "plot": (Kind("plot", "Plots", is_fixed=True, is_searched=False), save_fields.PLOT),
}
Values = Callable[[], Mapping[str, Any]]
"""An entry's values by field, and its `source`."""


class _Row(Entry):
    def __init__(self, kind: str, id: str, values: Values, contents: Contents) -> None:
        super().__init__(kind, id)
        self.values = values
        self._contents = contents

    def read(self) -> Node:
        values = self.values()
        source: Source = values["source"]
        nodes = (
            node_of(spec, value, self._origin(source.offset(spec.name)))
            for spec in _KINDS[self.kind][1]
            if (value := values[spec.name]) is not None
        )
        return Node(self.kind, "", tuple(nodes), self._origin(source.offset("")))

    def _origin(self, offset: int) -> PlainOrigin:
        is_in_body = offset >= self._contents.file.body_start
        return PlainOrigin(
            Place(self._contents.path, offset=offset), "the inflated body" * is_in_body
        )


class SaveData(ReadOnlySave):
    def __init__(self, contents: Contents) -> None:
        super().__init__(Place(contents.path))
        self.contents = contents

    def kinds(self) -> Sequence[Kind]:
        return [kind for kind, _ in _KINDS.values() if self._has(kind.name)]

    def kind(self, name: str) -> Kind:
        self._require(name.lower())
        return super().kind(name)

    def search(self, reference: str) -> Entry | None:
        self._require(reference.partition(":")[0])
        return super().search(reference)

    def read_table(self, kind: str) -> Table:
        return Table([_Row(kind, *row, self.contents) for row in self._rows(kind)])

    def fields(self, kind: str) -> Iterable[FieldSpec]:
        return map(self._with_choices, _KINDS[kind][1])

    def name(self, entry: Entry) -> str:
        assert isinstance(entry, _Row)
        if entry.kind == "player":
            return self.contents.player_names[entry.values()["slot"]]
        if entry.kind == "city":
            return self.contents.catalogue.translated(entry.values()["name"])
        return self.contents.settings.name if entry.kind == "game" else ""

    def summary(self) -> dict[str, Any]:
        return overview.summary(self.contents)

    def overview(self) -> Sequence[Section]:
        return overview.sections(self.contents)

    def read_only(self) -> str:
        return "Modkit reads Civilization IV saves, but never changes them."

    def find_problems(self) -> Iterable[Finding]:
        return checks.findings(self.contents)

    def shown_bytes(self, path: Path) -> bytes:
        return self._shown_bytes

    def draw_map(self) -> GameMap | None:
        from modkit.games.civ4.saves.map import (
            save_map,  # Pillow is imported only where a map is drawn.
        )

        return save_map(self.contents)

    @cached_property
    def _shown_bytes(self) -> bytes:
        """In a body that was not read, there is no telling where the script data lies."""
        file, body = self.contents.file, self.contents.body
        shown = bytearray(file.data)
        scripts = (
            (span for span in body.script_spans() if span.stop - span.start > 4) if body else ()
        )
        for span in (*file.private_spans(), *scripts):
            shown[span] = b"*" * (span.stop - span.start)
        return bytes(shown if body else shown[: file.body_start])

    def _has(self, kind: str) -> bool:
        contents = self.contents
        return kind == "game" or bool(contents.file.setup if kind == "player" else contents.body)

    def _require(self, kind: str) -> None:
        if kind in _KINDS and not self._has(kind):
            raise ModkitError(f"no {kind} was read. {self.contents.missing}", self.place)

    def _rows(self, kind: str) -> Iterable[tuple[str, Values]]:
        contents = self.contents
        match kind:
            case "game":
                return [("game", contents.settings._asdict)]
            case "player":
                return ((player.id, player._asdict) for player in contents.players)
            case "city":
                return ((city.id, partial(self._city, city)) for city in contents.cities)
            case "plot" if contents.body:
                plots = contents.body.plots
                return ((f"plot:{p['x']},{p['y']}", partial(self._plot, p)) for p in plots)
        return ()

    def _city(self, city: City) -> dict[str, Any]:
        return city._asdict() | {"buildings": self.contents.buildings(city)}

    def _plot(self, plot: Record) -> dict[str, Any]:
        stored = {spec.name: plot[spec.name] for spec in save_fields.PLOT}
        named = {
            field: self.contents.catalogue.identifier(TABLE_OF[field], stored[field])
            for field in stored.keys() & TABLE_OF.keys()
        }
        owner = None if stored["owner"] < 0 else stored["owner"]
        return {**stored, **named, "owner": owner, "source": Source([plot])}

    def _with_choices(self, spec: FieldSpec) -> FieldSpec:
        contents, kind = self.contents, TABLE_OF.get(spec.name)
        if spec.name == "owner":
            return spec.with_choices(contents.player_names)
        if kind is None:
            return spec
        mark = " (assumed)" * contents.are_names_assumed
        choices = {
            identifier: contents.catalogue.label(kind, identifier) + mark
            for identifier in contents.catalogue.identifiers(kind)
        }
        return spec.with_choices(choices)
