"""A save as tables."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from modkit.base.errors import Place
from modkit.games.oldworld.saves import checks, overview
from modkit.games.oldworld.saves.entities import City, Entity, Player, Settings, Tile, Unit
from modkit.games.oldworld.saves.saved_game import SavedGame
from modkit.model.entities import nodes_of, shown_fields
from modkit.model.file_data import FileData, FileTable
from modkit.model.findings import Finding
from modkit.model.maps import GameMap
from modkit.model.nodes import Node
from modkit.model.sections import Section
from modkit.model.tables import Kind
from parsers.oldworld.save import Record
from schemas.fields import FieldSpec, ValueType

_KINDS = {
    Kind("game", "Game", is_fixed=True): Settings,
    Kind("player", "Players", is_fixed=True): Player,
    Kind("city", "Cities", is_fixed=True): City,
    Kind("unit", "Units", is_fixed=True): Unit,
    Kind("tile", "Tiles", is_fixed=True, is_searched=False): Tile,
}
_LITERAL = ("name", "version", "mods", "saved_on", "mode", "date_label", "rivers")


class _Origin(NamedTuple):
    """Where a value lies in a save. Its line is found only when it is asked for."""

    file: Path
    record: Record
    path: str
    layer_name: str = ""
    comment: str = ""

    @property
    def place(self) -> Place:
        return Place(self.file, self.record.line(self.path))


class _Table(FileTable[Entity]):
    """The settings, players, cities, units or tiles of a save."""

    def __init__(self, kind: Kind, save: SavedGame) -> None:
        self.kind, self._save = kind, save

    def keys(self) -> Mapping[str, Entity]:
        save = self._save
        match self.kind.name:
            case "player":
                return {f"player:{player.id}": player for player in save.players}
            case "city":
                return {f"city:{city.id}": city for city in save.cities}
            case "unit":
                return {f"unit:{unit.id}": unit for unit in save.units}
            case "tile":
                return {f"tile:{tile.x},{tile.y}": tile for tile in save.tiles}
        return {"game": save.settings}

    def fields(self) -> Iterable[FieldSpec]:
        return (self._labelled(field.spec) for field in shown_fields(_KINDS[self.kind]))

    def name(self, key: Entity) -> str:
        match key:
            case Player():
                return self._save.player_names[key.id]
            case City():
                return self._save.city_names[key.id]
            case Unit():
                return self._save.infos.label(key.type or "")
        return (key.name or "") if isinstance(key, Settings) else ""

    def read(self, key: Entity) -> Iterable[Node]:
        team = getattr(key, "team", None)
        return nodes_of(key, lambda field: self.origin(key, field.path.format(team=team)))

    def origin(self, key: Entity, path: str = "") -> _Origin:
        return _Origin(self._save.path, key.record, path)

    def _labelled(self, spec: FieldSpec) -> FieldSpec:
        """With a name for each value that the save has there."""
        if spec.name == "city":
            return spec.with_choices(self._save.city_names)
        if spec.name in ("player", "first_player"):
            return spec.with_choices({-1: "Nobody", **self._save.player_names})
        if spec.name in _LITERAL or not (spec.row or spec.type is ValueType.TEXT):
            return spec
        held = {getattr(entity, spec.name) for entity in self.keys().values()} - {None}
        used = set().union(*held) if spec.row else held
        return spec.with_choices({value: self._save.infos.label(value) for value in sorted(used)})


class SaveData(FileData):
    """A save with its tables, its findings, its overview and its map."""

    def __init__(self, save: SavedGame) -> None:
        super().__init__(Place(save.path))
        self.save = save

    def make_tables(self) -> Iterable[_Table]:
        return (_Table(kind, self.save) for kind in _KINDS)

    def summary(self) -> dict[str, Any]:
        return overview.summary(self.save)

    def overview(self) -> Sequence[Section]:
        return overview.sections(self.save)

    def read_only(self) -> str:
        return "Modkit reads Old World saves, but never changes them."

    def general_problems(self) -> Sequence[Finding]:
        return list(checks.findings(self.save))

    def shown_bytes(self, path: Path) -> bytes | None:
        return self.save.file.document.data if path == self.save.path else None

    def draw_map(self) -> GameMap | None:
        from modkit.games.oldworld.saves.map import HexMap  # Pillow is imported only for a map.

        return HexMap(self.save) if self.save.tiles else None
