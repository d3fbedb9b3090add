"""The map's tiles, and a map file's start positions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from modkit.civ2.names import Names, named
from modkit.civ2.sheets.records import record_node
from modkit.civ2.sheets.sheet import Edit, Sheet, filled_in, value_node
from modkit.data.nodes import Node
from modkit.data.tables import Kind
from modkit.errors import Place
from parsers.civ2.grid import Grid, MapFile, Spot
from parsers.splice import Splice
from schemas.civ2 import fields
from schemas.civ2.names import TRIBES
from schemas.fields import FieldSpec

OCEAN = 10


def tile_id(spot: Spot) -> str:
    return f"tile:{spot.x},{spot.y}" + (f",{spot.map}" if spot.map else "")


class TileSheet(Sheet[Spot]):
    kind = Kind("tile", "Tiles", is_fixed=True, is_searched=False)

    def __init__(
        self,
        path: Path,
        grid: Grid,
        names: Names,
        occupants: Callable[[Spot], list[str]],
        *,
        has_works: bool,
    ) -> None:
        """A map file has no works: those bytes hold its editor's leftovers."""
        self._path, self._grid, self._names, self._has_works = path, grid, names, has_works
        self._occupants = occupants
        self._specs: dict[int, FieldSpec] = {}

    def keys(self) -> Mapping[str, Spot]:
        grid = self._grid
        return {
            tile_id(spot): spot for number in range(grid.map_count) for spot in grid.spots(number)
        }

    def fields(self, map_number: int = 0) -> Sequence[FieldSpec]:
        ground = filled_in(fields.GROUND, terrain=self._names.terrains(map_number))
        return [*ground, *(fields.WORKS if self._has_works else ())]

    def spec_for(self, key: Spot) -> FieldSpec:
        if key.map not in self._specs:
            self._specs[key.map] = replace(self.spec, children=tuple(self.fields(key.map)))
        return self._specs[key.map]

    def read(self, key: Spot) -> Sequence[Node]:
        tile = self._grid.tile(key)
        return [record_node(self._path, tile, spec) for spec in self.spec.children]

    def write(self, key: Spot, edit: Edit) -> Iterable[Splice]:
        tile, values = self._grid.tile(key), {edit.field: edit.number}
        if edit.field == "terrain" and (edit.number == OCEAN) != (tile["terrain"] == OCEAN):
            self._warn_of_new_coast(key, edit)
        if edit.field in ("fortress", "pollution") and tile["has_city"]:
            raise ValueError(f"on a city or an airbase the {edit.field} bit means something else")
        if values in ({"railroad": 1}, {"road": 0}):
            values = {"railroad": edit.number, "road": edit.number}
        return [tile.with_bits(**values)]

    def _warn_of_new_coast(self, spot: Spot, edit: Edit) -> None:
        if self._has_works:
            edit.warn("Turning land to sea or back leaves the game's continents and routes stale.")
        if occupants := self._occupants(spot):
            where = "at sea" if edit.number == OCEAN else "on land"
            edit.warn(f"This leaves {' and '.join(occupants)} {where}.")


class StartSheet(Sheet[int]):
    kind = Kind("start", "Start positions", is_fixed=True)

    def __init__(self, path: Path, file: MapFile) -> None:
        self._path, self._positions = path, file.start_positions

    def keys(self) -> Mapping[str, int]:
        return {
            f"start:{row}": row for row, x in enumerate(self._positions.numbers("xs")) if x >= 0
        }

    def name(self, key: int) -> str:
        return named(TRIBES, key, "Tribe")

    def spot(self, key: int) -> Spot:
        return Spot(self._positions.numbers("xs")[key], self._positions.numbers("ys")[key])

    def occupants(self, spot: Spot) -> list[str]:
        rows = (row for row in self.keys().values() if self.spot(row) == spot)
        return [f"the start of the {self.name(row)}" for row in rows]

    def fields(self) -> Sequence[FieldSpec]:
        return [fields.shown(name, why="Modkit does not move start positions") for name in "xy"]

    def read(self, key: int) -> Sequence[Node]:
        return [
            value_node(
                name, value, Place(self._path, offset=self._positions.offset(f"{name}s", key))
            )
            for name, value in zip("xy", self.spot(key), strict=False)
        ]
