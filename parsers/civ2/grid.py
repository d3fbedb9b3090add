"""The map's tiles: diamonds in staggered rows, on which x is doubled so that x + y is even."""

from collections.abc import Iterator, Sequence
from itertools import chain

from parsers.civ2 import layout
from parsers.civ2.records import Record
from parsers.errors import ParseError
from parsers.position import Position

Step = tuple[int, int]
EDGES = ((1, -1), (1, 1), (-1, 1), (-1, -1))
"""The steps to the tiles that share an edge with a tile."""
AROUND = (*EDGES, (0, -2), (2, 0), (0, 2), (-2, 0))
"""Those, and the steps to the tiles that share only a corner."""
_MAP_FILE_HEADER = layout.map_header(layout.CLASSIC)


class Grid:
    """The tiles of all of a file's maps, by position."""

    def __init__(
        self, data: bytes, header: Record, starts: Sequence[int], *, has_transporters: bool = False
    ) -> None:
        """`starts` has the offset of each map's first tile."""
        self.doubled_width, self.height = header["doubled_width"], header["height"]
        self.is_flat = bool(header["flat"])
        self.map_count = len(starts)
        self._has_transporters = has_transporters
        self._data, self._starts = data, starts

    def __contains__(self, position: Position) -> bool:
        is_inside = 0 <= position.x < self.doubled_width and 0 <= position.y < self.height
        return (
            is_inside and (position.x + position.y) % 2 == 0 and 0 <= position.map < self.map_count
        )

    def __iter__(self) -> Iterator[Position]:
        return chain.from_iterable(map(self.positions, range(self.map_count)))

    def positions(self, map_number: int) -> Iterator[Position]:
        for y in range(self.height):
            yield from (Position(x, y, map_number) for x in range(y % 2, self.doubled_width, 2))

    def tile(self, position: Position) -> Record:
        index = position.y * (self.doubled_width // 2) + position.x // 2
        return Record(
            layout.TILE, self._data, self._starts[position.map] + index * layout.TILE.size
        )

    def tile_at(self, x: int, y: int, map_number: int = 0) -> Position | None:
        """The tile that the game takes for a place in an event, where x + y may be odd."""
        position = Position(x // 2 * 2 + y % 2, y, map_number)
        return position if position in self else None

    def sites(self, tile: Record) -> dict[str, bool]:
        """With the city bit, the bits for a fortress and for pollution mean other things."""
        airbase = bool(tile["has_city"] and tile["fortress"])
        transporter = bool(tile["has_city"] and tile["pollution"]) and self._has_transporters
        return {
            "city": bool(tile["has_city"]) and not (airbase or transporter),
            "airbase": airbase,
            "transporter": transporter,
            "fortress": bool(tile["fortress"]) and not airbase,
            "pollution": bool(tile["pollution"]) and not transporter,
        }

    def neighbours(self, position: Position, steps: Sequence[Step]) -> dict[Step, Record]:
        """The tile at each step that stays on the map. A round world wraps from east to west."""
        found = {}
        for dx, dy in steps:
            x = position.x + dx if self.is_flat else (position.x + dx) % self.doubled_width
            if (other := Position(x, position.y + dy, position.map)) in self:
                found[dx, dy] = self.tile(other)
        return found


class MapFile:
    """A `.mp` file. It has no signature, so its header's arithmetic and its size identify it."""

    def __init__(self, data: bytes) -> None:
        first_tile = _MAP_FILE_HEADER.size + layout.START_POSITIONS.size
        if len(data) < first_tile:
            raise ParseError(f"map_header: a map needs more than {first_tile} bytes", offset=0)
        header = Record(_MAP_FILE_HEADER, data, 0)
        needed, found = layout.TILE.size * checked_area(header), len(data) - first_tile
        if needed != found:
            cause = f"tiles_0: the section needs {needed:,} bytes, but the file has {found:,} more"
            raise ParseError(cause, offset=first_tile)
        self.grid = Grid(data, header, [first_tile])
        self.start_positions = Record(layout.START_POSITIONS, data, _MAP_FILE_HEADER.size)


def starts_like_a_map(head: bytes) -> bool:
    if len(head) < _MAP_FILE_HEADER.size:
        return False
    header = Record(_MAP_FILE_HEADER, head, 0)
    return 0 < 2 * header["area"] == header["doubled_width"] * header["height"]


def checked_area(header: Record) -> int:
    width, height, area = header["doubled_width"], header["height"], header["area"]
    if area == 0 or width % 2 or width // 2 * height != area:
        cause = f"map_header: a map {width / 2:g} wide and {height} high cannot have {area} tiles"
        raise ParseError(cause, offset=header.start)
    return area
