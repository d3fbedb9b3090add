"""A `.mp` file as tables."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from modkit.base.errors import Place
from modkit.games.civ2.data.names import Names
from modkit.games.civ2.data.tables.base import Civ2Table
from modkit.games.civ2.data.tables.tiles import StartTable, TileTable
from modkit.games.civ2.data.text_files import TextFiles
from modkit.games.civ2.saves.overview import map_size
from modkit.model.file_data import FileData
from modkit.model.maps import GameMap
from parsers.civ2.grid import MapFile


class MapData(FileData):
    """A map file's tiles and start positions."""

    def __init__(self, path: Path, file: MapFile, text_files: TextFiles) -> None:
        super().__init__(Place(path))
        self._grid, self._starts = file.grid, StartTable(path, file)
        self._terrain_names = Names(text_files, is_test_of_time=False)

    def make_tables(self) -> Iterable[Civ2Table[Any]]:
        path, occupants = self.place.file, self._starts.occupants
        yield TileTable(path, self._grid, self._terrain_names, occupants, has_works=False)
        yield self._starts

    def summary(self) -> dict[str, Any]:
        positions = []
        for entry_id, row in self._starts.keys().items():
            x, y, _ = self._starts.position(row)
            positions.append({"id": entry_id, "name": self._starts.name(row), "x": x, "y": y})
        return {"kind": "mp", **map_size(self._grid), "start_positions": positions}

    def draw_map(self) -> GameMap:
        from modkit.games.civ2.saves.map import bare_map

        return bare_map(self._grid, self._terrain_names, self._starts)
