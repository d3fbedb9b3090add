"""The map's tiles, and a map file's start positions."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from modkit.base.errors import Place
from modkit.base.memo import memoized
from modkit.games.civ2.data.names import Names, named
from modkit.games.civ2.data.tables.base import (
    Civ2Table,
    Edit,
    record_node,
    value_node,
    with_choices,
)
from modkit.model.nodes import Node
from modkit.model.tables import Kind
from parsers.civ2.grid import AROUND, Grid, MapFile
from parsers.position import Position
from parsers.splice import Splice
from schemas.civ2 import fields
from schemas.civ2.names import TRIBES
from schemas.fields import FieldSpec

OCEAN, _NO_LANDMASS = 10, 63


class TileTable(Civ2Table[Position]):
    """The tiles of a save's maps, or of a map file."""

    kind = Kind("tile", "Tiles", is_fixed=True, is_searched=False)

    def __init__(
        self,
        path: Path,
        grid: Grid,
        names: Names,
        occupants: Callable[[Position], list[str]],
        *,
        has_works: bool,
    ) -> None:
        """A map file has no works: those bytes hold its editor's leftovers."""
        self._path, self._grid, self._names, self._has_works = path, grid, names, has_works
        self._occupants = occupants

    def keys(self) -> Mapping[str, Position]:
        return {f"tile:{position}": position for position in self._grid}

    def fields(self, map_number: int = 0) -> Sequence[FieldSpec]:
        ground = with_choices(fields.GROUND, terrain=self._names.terrains(map_number))
        return [*ground, *((*fields.WORKS, *fields.SITES) if self._has_works else ())]

    def spec_for(self, key: Position) -> FieldSpec:
        return self._spec_on(key.map)

    @memoized
    def _spec_on(self, map_number: int) -> FieldSpec:
        return replace(self.spec, children=tuple(self.fields(map_number)))

    def read(self, key: Position) -> Iterator[Node]:
        tile = self._grid.tile(key)
        sites, place = self._grid.sites(tile), Place(self._path, offset=tile.offset("works"))
        for spec in self.spec.children:
            if spec.name in sites:
                yield value_node(spec.name, int(sites[spec.name]), place)
            else:
                yield record_node(self._path, tile, spec)

    def write(self, key: Position, edit: Edit) -> Iterable[Splice]:
        tile, values = self._grid.tile(key), {edit.field: edit.number}
        if self._has_works and self._grid.sites(tile)["transporter"]:
            raise ValueError("this tile has a transporter, on which other parts of the file depend")
        if edit.field == "terrain" and (edit.number == OCEAN) != (tile["terrain"] == OCEAN):
            return self._new_coast(key, edit)
        if edit.field == "river" and edit.number and tile["terrain"] == OCEAN:
            raise ValueError("there cannot be a river at sea")
        if edit.field in ("fortress", "pollution") and tile["has_city"]:
            raise ValueError(f"on a city or an airbase the {edit.field} bit means something else")
        if values in ({"railroad": 1}, {"road": 0}):
            values = {"railroad": edit.number, "road": edit.number}
        return [tile.with_bits(**values)]

    def _new_coast(self, position: Position, edit: Edit) -> Iterator[Splice]:
        """Land turns to sea or back, loses what was on it, and joins a neighbour of its kind."""
        grid, tile, is_sea = self._grid, self._grid.tile(position), edit.number == OCEAN
        if (occupants := self._occupants(position)) and (is_sea or self._has_works):
            where = "at sea" if is_sea else "on land"
            raise ValueError(f"that would leave {' and '.join(occupants)} {where}")
        yield tile.with_bits(terrain=edit.number, river=0)
        if self._has_works:
            around = grid.neighbours(position, AROUND).values()
            alike = (t["landmass"] for t in around if (t["terrain"] == OCEAN) == is_sea)
            yield tile.with_number("works", 0)
            yield tile.with_number("landmass", next(alike, _NO_LANDMASS))
            edit.warn("If this joins or parts continents, the computer may find wrong routes.")


class StartTable(Civ2Table[int]):
    """A map file's start positions, by the tribe's row in `@LEADERS`."""

    kind = Kind("start", "Start positions", is_fixed=True)

    def __init__(self, path: Path, file: MapFile) -> None:
        self._path, self._positions = path, file.start_positions

    def keys(self) -> Mapping[str, int]:
        return {
            f"start:{row}": row for row, x in enumerate(self._positions.numbers("xs")) if x >= 0
        }

    def name(self, key: int) -> str:
        return named(TRIBES, key, "Tribe")

    def position(self, key: int) -> Position:
        return Position(self._positions.numbers("xs")[key], self._positions.numbers("ys")[key])

    def occupants(self, position: Position) -> list[str]:
        rows = (row for row in self.keys().values() if self.position(row) == position)
        return [f"the start of the {self.name(row)}" for row in rows]

    def fields(self) -> Sequence[FieldSpec]:
        return [fields.shown(name, why="Modkit does not move start positions") for name in "xy"]

    def read(self, key: int) -> Iterator[Node]:
        for name, value in zip("xy", self.position(key), strict=False):
            offset = self._positions.offset(f"{name}s", key)
            yield value_node(name, value, Place(self._path, offset=offset))
