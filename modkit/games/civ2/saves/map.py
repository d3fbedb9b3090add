"""Drawing the map, and finding what lies where on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image, ImageDraw

from modkit.games.civ2.data.names import Names, named
from modkit.games.civ2.data.saved_game import Contents, position_of
from modkit.games.civ2.data.tables.tiles import OCEAN, StartSheet, tile_id
from modkit.model.address import Address
from modkit.model.maps import GameMap, Label, MapOptions, Outline, Point
from modkit.pictures.map_colours import INK, NOTHING, ROAD, Colour
from parsers.civ2.grid import AROUND, EDGES, Grid
from parsers.civ2.records import Record
from parsers.position import Position

OWNERSHIP, IMPROVEMENTS = "ownership", "improvements"
HALF_WIDTH, HALF_HEIGHT = 16, 8

# By terrain code. The last five are the Patch Project's, which have no fixed meaning.
TERRAIN_COLOURS: Sequence[Colour] = (
    *((226, 203, 138), (183, 180, 96), (112, 168, 76), (50, 110, 58), (146, 130, 84)),
    *((120, 108, 104), (170, 178, 164), (236, 241, 245), (84, 130, 116), (34, 124, 80)),
    (42, 82, 140),
    *((150, 110, 150), (190, 140, 110), (110, 150, 170), (90, 90, 60), (200, 170, 180)),
)
TRIBE_COLOURS: Sequence[Colour] = (
    *((230, 30, 30), (250, 250, 250), (40, 230, 60), (60, 100, 255)),
    *((255, 235, 30), (30, 225, 230), (255, 145, 20), (190, 80, 240)),
)
_RIVER, _IRRIGATION, _POLLUTION = (80, 160, 240), (150, 225, 255), (255, 60, 200)
_STUB = [(1, 1)]
"""How a river or road is drawn that joins nothing."""


class Piece(NamedTuple):
    address: Address
    position: Position
    name: str
    owner: int
    size: int
    """A city's population. A unit has none."""


@dataclass(eq=False)
class Civ2Map(GameMap):
    grid: Grid
    names: Names
    pieces: Sequence[Piece]
    """Cities first."""
    viewers: Mapping[str, str]
    kinds: Sequence[str]

    def __post_init__(self) -> None:
        self.pieces = [piece for piece in self.pieces if piece.position in self.grid]
        self.levels = self.grid.map_count
        self.overlays = (OWNERSHIP, IMPROVEMENTS) if self.viewers else ()

    def picture(self, options: MapOptions) -> Image.Image:
        grid = self.grid
        size = (grid.doubled_width + 1) * HALF_WIDTH, (grid.height + 1) * HALF_HEIGHT
        picture = Image.new("RGB", size, NOTHING)
        draw = ImageDraw.Draw(picture)
        tiles = {
            s: grid.tile(s) for s in grid.positions(options.level) if self._is_seen(s, options)
        }
        for position, tile in tiles.items():
            draw.polygon(_diamond(position), _ground_colour(tile, options))
        for position, tile in tiles.items():
            if tile["river"]:
                wet = (
                    step
                    for step, other in grid.neighbours(position, EDGES).items()
                    if other["river"] or other["terrain"] == OCEAN
                )
                _draw_spokes(draw, position, list(wet) or _STUB, _RIVER, 2)
            if IMPROVEMENTS in options.overlays and tile["works"]:
                self._draw_works(draw, position, tile)
        for piece in reversed(self.pieces):
            if piece.position in tiles:
                _draw_piece(draw, piece)
        return picture

    def labels(self, options: MapOptions) -> Sequence[Label]:
        cities = [
            piece for piece in self.pieces if piece.size and piece.position.map == options.level
        ]
        return [
            Label(_diamond(city.position)[2], city.name)
            for city in sorted(cities, key=lambda city: -city.size)
            if self._is_seen(city.position, options)
        ]

    def things_at(self, level: int, point: Point) -> Sequence[Address]:
        position = self._position_at(level, point)
        here = [piece.address for piece in self.pieces if piece.position == position]
        return [*here, Address("tile", tile_id(position))] if position else []

    def outline_of(self, address: Address) -> Outline | None:
        positions = [piece.position for piece in self.pieces if piece.address[:2] == address[:2]]
        if address.kind == "tile" and address.entry:
            positions.append(Position(*map(int, address.entry.partition(":")[2].split(","))))
        return Outline(positions[0].map, _diamond(positions[0])) if positions else None

    def describe(self, level: int, point: Point) -> str:
        position = self._position_at(level, point)
        if position is None:
            return ""
        tile = self.grid.tile(position)
        ground = (
            named(self.names.terrains(level), tile["terrain"], "Terrain")
            + ", river" * tile["river"]
        )
        here = [piece.name for piece in self.pieces if piece.position == position]
        return " · ".join(
            [f"{position.x}, {position.y}", ground, *here[:4], *["…"] * (len(here) > 4)]
        )

    def _is_seen(self, position: Position, options: MapOptions) -> bool:
        if options.explored_by is None:
            return True
        slot = int(options.explored_by.partition(":")[2])
        return bool(self.grid.tile(position)["explored_by"] >> slot & 1)

    def _position_at(self, level: int, point: Point) -> Position | None:
        # Turned by 45 degrees, the diamonds are a square grid.
        x, y = point[0] / HALF_WIDTH - 1, point[1] / HALF_HEIGHT - 1
        down, up = round((x + y) / 2), round((x - y) / 2)
        position = Position(down + up, down - up, level)
        return position if position in self.grid else None

    def _draw_works(self, draw: ImageDraw.ImageDraw, position: Position, tile: Record) -> None:
        x, y = _centre(position)
        if tile["irrigation"]:  # With the mine bit too, it is farmland.
            for offset in (-3, 0, 3) if tile["mine"] else (-2, 2):
                draw.line([(x - 7, y + offset), (x + 7, y + offset)], _IRRIGATION)
        elif tile["mine"]:
            draw.polygon([(x - 9, y + 2), (x - 3, y + 2), (x - 6, y - 3)], INK)
        for way, colour in (("road", ROAD), ("railroad", INK)):
            if tile[way]:
                linked = [
                    step
                    for step, other in self.grid.neighbours(position, AROUND).items()
                    if other[way] or self.grid.sites(other)["city"]
                ]
                _draw_spokes(draw, position, linked or _STUB, colour, 1)
        sites = self.grid.sites(tile)
        if sites["airbase"] or sites["transporter"]:
            draw.ellipse((x - 7, y - 4, x + 7, y + 4), outline=INK)
        if sites["fortress"]:
            draw.rectangle((x - 7, y - 4, x + 7, y + 4), outline=INK)
        if sites["pollution"]:
            draw.ellipse((x + 4, y - 2, x + 9, y + 2), _POLLUTION)


def save_map(contents: Contents) -> Civ2Map:
    save, names = contents.save, contents.names
    cities = [
        Piece(
            Address("city", f"city:{slot}"),
            position_of(city),
            city.text("name"),
            city["owner"],
            max(1, city["size"]),
        )
        for slot, city in save.cities.items()
    ]
    units = [
        Piece(
            Address("unit", f"unit:{slot}"),
            position_of(unit),
            named(names.units, unit["type"], "Unit"),
            unit["owner"],
            0,
        )
        for slot, unit in save.units.items()
    ]
    viewers = {f"tribe:{slot}": contents.tribe_names[slot] for slot in contents.living_slots}
    return Civ2Map(save.grid, names, [*cities, *units], viewers, ("city", "unit", "tile"))


def bare_map(grid: Grid, names: Names, starts: StartSheet) -> Civ2Map:
    pieces = [
        Piece(Address("start", entry_id), starts.position(row), starts.name(row), 1, 1)
        for entry_id, row in starts.keys().items()
    ]
    return Civ2Map(grid, names, pieces, {}, ("start", "tile"))


def _centre(position: Position) -> Point:
    return (position.x + 1) * HALF_WIDTH, (position.y + 1) * HALF_HEIGHT


def _diamond(position: Position) -> list[Point]:
    """Top, right, bottom, left."""
    x, y = _centre(position)
    return [(x, y - HALF_HEIGHT), (x + HALF_WIDTH, y), (x, y + HALF_HEIGHT), (x - HALF_WIDTH, y)]


def _ground_colour(tile: Record, options: MapOptions) -> Colour:
    ground = TERRAIN_COLOURS[tile["terrain"]]
    # The game has no borders. The nearest thing is whose city works the tile.
    if OWNERSHIP not in options.overlays or not tile["worked_by"] or tile["terrain"] == OCEAN:
        return ground
    red, green, blue = (
        (a + b) // 2 for a, b in zip(ground, TRIBE_COLOURS[tile["worked_by"]], strict=True)
    )
    return red, green, blue


def _draw_spokes(
    draw: ImageDraw.ImageDraw,
    position: Position,
    steps: Sequence[tuple[int, int]],
    colour: Colour,
    width: int,
) -> None:
    x, y = _centre(position)
    for dx, dy in steps:
        draw.line([(x, y), (x + dx * HALF_WIDTH / 2, y + dy * HALF_HEIGHT / 2)], colour, width)


def _draw_piece(draw: ImageDraw.ImageDraw, piece: Piece) -> None:
    (x, y), colour = _centre(piece.position), TRIBE_COLOURS[piece.owner % len(TRIBE_COLOURS)]
    if piece.size:
        draw.rectangle((x - 8, y - 7, x + 8, y + 7), colour, INK, 2)
    else:
        draw.ellipse((x - 5, y - 5, x + 5, y + 5), colour, INK)
