"""A save as tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from modkit.base.errors import ModkitError, Place
from modkit.games.civ4.saves import checks, overview
from modkit.games.civ4.saves.entities import City, Player, SavedPlot, Settings, read_plot
from modkit.games.civ4.saves.saved_game import SavedGame
from modkit.model.entities import nodes_of, shown_fields
from modkit.model.file_data import FileData, FileTable
from modkit.model.findings import Finding
from modkit.model.maps import GameMap
from modkit.model.nodes import Node, PlainOrigin
from modkit.model.sections import Section
from modkit.model.tables import Entry, Kind
from parsers.civ4.save.scanner import Record
from schemas.civ4.saves import TABLE_OF
from schemas.fields import FieldSpec

_KINDS = {
    Kind("game", "Game", is_fixed=True): Settings,
    Kind("player", "Players", is_fixed=True): Player,
    Kind("city", "Cities", is_fixed=True): City,
    Kind("plot", "Plots", is_fixed=True, is_searched=False): SavedPlot,
}
_PLOT_TYPES = dict(enumerate(("Peak", "Hills", "Flat", "Water")))
_Key = Settings | Player | City | Record


class _Table(FileTable[_Key]):
    """The settings, players, cities or plots of a save. A plot's key is its record."""

    def __init__(self, kind: Kind, save: SavedGame) -> None:
        self.kind, self._save = kind, save

    def keys(self) -> Mapping[str, _Key]:
        save = self._save
        match self.kind.name:
            case "game":
                return {"game": save.settings}
            case "player":
                return {player.id: player for player in save.players}
            case "city":
                return {city.id: city for city in save.cities}
        return {f"plot:{p['x']},{p['y']}": p for p in save.body.plots} if save.body else {}

    def fields(self) -> Iterator[FieldSpec]:
        infos, mark = self._save.infos, " (assumed)" * self._save.are_names_assumed
        for spec, _, _ in shown_fields(_KINDS[self.kind]):
            if kind := TABLE_OF.get(spec.name):
                labels = {name: infos.label(kind, name) + mark for name in infos.identifiers(kind)}
                yield spec.with_choices(labels)
            elif spec.name == "owner":
                yield spec.with_choices(self._save.player_names)
            else:
                yield spec.with_choices(_PLOT_TYPES) if spec.name == "plot_type" else spec

    def name(self, key: _Key) -> str:
        match key:
            case Player():
                return self._save.player_names[key.slot]
            case City():
                return self._save.infos.translated(key.name)
        return key.name if isinstance(key, Settings) else ""

    def read(self, key: _Key) -> Iterator[Node]:
        entity = read_plot(key, self._save.infos) if isinstance(key, Record) else key
        if isinstance(entity, City):
            entity = replace(entity, buildings=self._save.buildings(entity))
        return nodes_of(
            entity, lambda field: self._origin_at(entity.source.offset(field.spec.name))
        )

    def origin(self, key: _Key) -> PlainOrigin:
        return self._origin_at(key.starts[0] if isinstance(key, Record) else key.source.offset(""))

    def _origin_at(self, offset: int) -> PlainOrigin:
        is_in_body = offset >= self._save.file.body_start
        return PlainOrigin(Place(self._save.path, offset=offset), "the inflated body" * is_in_body)


class SaveData(FileData):
    """A save with the tables that could be read, its findings, its overview and its map."""

    def __init__(self, save: SavedGame) -> None:
        super().__init__(Place(save.path))
        self.save = save

    def make_tables(self) -> Iterator[_Table]:
        return (_Table(kind, self.save) for kind in _KINDS)

    def kinds(self) -> Sequence[Kind]:
        return [kind for kind in _KINDS if self._has(kind.name)]

    def kind(self, name: str) -> Kind:
        self._require(name.lower())
        return super().kind(name)

    def search(self, reference: str) -> Entry | None:
        self._require(reference.partition(":")[0])
        return super().search(reference)

    def summary(self) -> dict[str, Any]:
        return overview.summary(self.save)

    def overview(self) -> Sequence[Section]:
        return overview.sections(self.save)

    def read_only(self) -> str:
        return "Modkit reads Civilization IV saves, but never changes them."

    def general_problems(self) -> Sequence[Finding]:
        return list(checks.findings(self.save))

    def shown_bytes(self, path: Path) -> bytes:
        return self._shown_bytes

    def draw_map(self) -> GameMap | None:
        from modkit.games.civ4.saves.map import save_map  # Pillow is slow to import.

        return save_map(self.save)

    @cached_property
    def _shown_bytes(self) -> bytes:
        """In a body that was not read, there is no telling where the script data lies."""
        file, body = self.save.file, self.save.body
        shown = bytearray(file.data)
        scripts = (
            (span for span in body.script_spans() if span.stop - span.start > 4) if body else ()
        )
        for span in (*file.private_spans(), *scripts):
            shown[span] = b"*" * (span.stop - span.start)
        return bytes(shown if body else shown[: file.body_start])

    def _has(self, kind: str) -> bool:
        save = self.save
        return kind == "game" or bool(save.file.setup if kind == "player" else save.body)

    def _require(self, kind: str) -> None:
        if kind in self.file_tables and not self._has(kind):
            raise ModkitError(f"no {kind} was read. {self.save.missing}", self.place)
