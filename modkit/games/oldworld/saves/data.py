"""A save as tables."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from modkit.base.errors import Place
from modkit.games.oldworld.saves import checks, overview
from modkit.games.oldworld.saves.entities import City, Player, Settings, Stored, Unit
from modkit.games.oldworld.saves.saved_game import Contents
from modkit.model.file_data import ReadOnlySave, node_of
from modkit.model.findings import Finding
from modkit.model.maps import GameMap
from modkit.model.nodes import Node
from modkit.model.sections import Section
from modkit.model.tables import Entry, Kind, Table
from parsers.oldworld.save import Record
from schemas.fields import FieldSpec, ValueType
from schemas.oldworld import save_fields
from schemas.oldworld.save_fields import Field

_KINDS = {
    "game": (Kind("game", "Game", is_fixed=True), save_fields.GAME),
    "player": (Kind("player", "Players", is_fixed=True), save_fields.PLAYER),
    "city": (Kind("city", "Cities", is_fixed=True), save_fields.CITY),
    "unit": (Kind("unit", "Units", is_fixed=True), save_fields.UNIT),
    "tile": (Kind("tile", "Tiles", is_fixed=True, is_searched=False), save_fields.TILE),
}
_LITERAL = ("name", "version", "mods", "saved_on", "mode", "date_label", "rivers")


class _Origin(NamedTuple):
    file: Path
    record: Record
    path: str
    layer_name: str = ""
    comment: str = ""

    @property
    def place(self) -> Place:
        return Place(self.file, self.record.line(self.path))


class _Row(Entry):
    def __init__(self, kind: str, id: str, facts: Stored, contents: Contents) -> None:
        super().__init__(kind, id)
        self.facts = facts
        self._contents = contents

    def read(self) -> Node:
        values, nodes = self._contents.values(self.facts), []
        for field in _KINDS[self.kind][1]:
            if (value := values[field.name]) is not None:
                origin = self._origin(field.path.format(team=values.get("team")))
                nodes.append(node_of(field.spec, value, origin))
        return Node(self.kind, "", tuple(nodes), self._origin(""))

    def _origin(self, path: str) -> _Origin:
        return _Origin(self._contents.path, self.facts.record, path)


class SaveData(ReadOnlySave):
    def __init__(self, contents: Contents) -> None:
        super().__init__(Place(contents.path))
        self.contents = contents

    def kinds(self) -> Sequence[Kind]:
        return [kind for kind, _ in _KINDS.values()]

    def read_table(self, kind: str) -> Table:
        return Table([_Row(kind, *row, self.contents) for row in self._facts(kind).items()])

    def fields(self, kind: str) -> Iterable[FieldSpec]:
        return (self._labelled(kind, field) for field in _KINDS[kind][1])

    def name(self, entry: Entry) -> str:
        assert isinstance(entry, _Row)
        match entry.facts:
            case Settings(name=name):
                return name or ""
            case Player(id=number):
                return self.contents.player_names[number]
            case City(id=number):
                return self.contents.city_names[number]
            case Unit(type=unit_type):
                return self.contents.rules.label(unit_type or "")
        return ""

    def summary(self) -> dict[str, Any]:
        return overview.summary(self.contents)

    def overview(self) -> Sequence[Section]:
        return overview.sections(self.contents)

    def read_only(self) -> str:
        return "Modkit reads Old World saves, but never changes them."

    def find_problems(self) -> Iterable[Finding]:
        return checks.findings(self.contents)

    def shown_bytes(self, path: Path) -> bytes | None:
        return self.contents.save.file.document.data if path == self.contents.path else None

    def draw_map(self) -> GameMap | None:
        from modkit.games.oldworld.saves.map import HexMap  # Pillow is imported only for a map.

        return HexMap(self.contents) if self.contents.save.tiles else None

    def _facts(self, kind: str) -> Mapping[str, Stored]:
        save = self.contents.save
        match kind:
            case "game":
                return {"game": save.settings}
            case "player":
                return {f"player:{player.id}": player for player in save.players}
            case "city":
                return {f"city:{city.id}": city for city in save.cities}
            case "unit":
                return {f"unit:{unit.id}": unit for unit in save.units}
            case "tile":
                return {f"tile:{tile.x},{tile.y}": tile for tile in save.tiles}
        return {}

    def _labelled(self, kind: str, field: Field) -> FieldSpec:
        """With a name for each value that the save has there."""
        spec, contents = field.spec, self.contents
        if field.name == "city":
            return spec.with_choices(contents.city_names)
        if field.name in ("player", "first_player"):
            return spec.with_choices({-1: "Nobody", **contents.player_names})
        if field.name in _LITERAL or not (spec.row or spec.type is ValueType.TEXT):
            return spec
        held = {getattr(facts, field.name) for facts in self._facts(kind).values()} - {None}
        used = set().union(*held) if spec.row else held
        return spec.with_choices({value: contents.rules.label(value) for value in sorted(used)})
