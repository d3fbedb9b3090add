"""Drawing the map, and finding what lies where on it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image, ImageDraw

from modkit.games.civ2.data.contents import Contents, spot_of
from modkit.games.civ2.data.names import Names, named
from modkit.games.civ2.data.sheets.tiles import OCEAN, StartSheet, tile_id
from modkit.model.address import Address
from modkit.model.maps import GameMap, Label, MapOptions, Outline, Point
from modkit.pictures.map_colours import INK, NOTHING, ROAD, Colour
from parsers.civ2.grid import Grid, Spot
from parsers.civ2.records import Record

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
_EDGES = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_CORNERS = ((2, 0), (-2, 0), (0, 2), (0, -2))


class Piece(NamedTuple):
    address: Address
    spot: Spot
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
        self.pieces = [piece for piece in self.pieces if piece.spot in self.grid]
        self.levels = self.grid.map_count
        self.overlays = (OWNERSHIP, IMPROVEMENTS) if self.viewers else ()

    def picture(self, options: MapOptions) -> Image.Image:
        grid = self.grid
        size = (grid.doubled_width + 1) * HALF_WIDTH, (grid.height + 1) * HALF_HEIGHT
        picture = Image.new("RGB", size, NOTHING)
        draw = ImageDraw.Draw(picture)
        tiles = {s: grid.tile(s) for s in grid.spots(options.level) if self._is_seen(s, options)}
        for spot, tile in tiles.items():
            draw.polygon(_diamond(spot), _ground_colour(tile, options))
        for spot, tile in tiles.items():
            if tile["river"]:
                wet = (
                    step
                    for step, other in self._around(spot, _EDGES)
                    if other["river"] or other["terrain"] == OCEAN
                )
                _draw_spokes(draw, spot, list(wet) or _EDGES[:1], _RIVER, 2)
            if IMPROVEMENTS in options.overlays and tile["works"]:
                self._draw_works(draw, spot, tile)
        for piece in reversed(self.pieces):
            if piece.spot in tiles:
                _draw_piece(draw, piece)
        return picture

    def labels(self, options: MapOptions) -> Sequence[Label]:
        cities = [piece for piece in self.pieces if piece.size and piece.spot.map == options.level]
        return [
            Label(_diamond(city.spot)[2], city.name)
            for city in sorted(cities, key=lambda city: -city.size)
            if self._is_seen(city.spot, options)
        ]

    def things_at(self, level: int, point: Point) -> Sequence[Address]:
        spot = self._spot_at(level, point)
        here = [piece.address for piece in self.pieces if piece.spot == spot]
        return [*here, Address("tile", tile_id(spot))] if spot else []

    def outline_of(self, address: Address) -> Outline | None:
        spots = [piece.spot for piece in self.pieces if piece.address[:2] == address[:2]]
        if address.kind == "tile" and address.entry:
            spots.append(Spot(*map(int, address.entry.partition(":")[2].split(","))))
        return Outline(spots[0].map, _diamond(spots[0])) if spots else None

    def describe(self, level: int, point: Point) -> str:
        spot = self._spot_at(level, point)
        if spot is None:
            return ""
        tile = self.grid.tile(spot)
        ground = (
            named(self.names.terrains(level), tile["terrain"], "Terrain")
            + ", river" * tile["river"]
        )
        here = [piece.name for piece in self.pieces if piece.spot == spot]
        return " · ".join([f"{spot.x}, {spot.y}", ground, *here[:4], *["…"] * (len(here) > 4)])

    def _is_seen(self, spot: Spot, options: MapOptions) -> bool:
        if options.explored_by is None:
            return True
        slot = int(options.explored_by.partition(":")[2])
        return bool(self.grid.tile(spot)["explored_by"] >> slot & 1)

    def _spot_at(self, level: int, point: Point) -> Spot | None:
        # Turned by 45 degrees, the diamonds are a square grid.
        x, y = point[0] / HALF_WIDTH - 1, point[1] / HALF_HEIGHT - 1
        down, up = round((x + y) / 2), round((x - y) / 2)
        spot = Spot(down + up, down - up, level)
        return spot if spot in self.grid else None

    def _around(
        self, spot: Spot, steps: Sequence[tuple[int, int]]
    ) -> Iterator[tuple[tuple[int, int], Record]]:
        for step in steps:
            if other := self.grid.neighbour(spot, *step):
                yield step, self.grid.tile(other)

    def _draw_works(self, draw: ImageDraw.ImageDraw, spot: Spot, tile: Record) -> None:
        x, y = _centre(spot)
        if tile["irrigation"]:  # With the mine bit too, it is farmland.
            for offset in (-3, 0, 3) if tile["mine"] else (-2, 2):
                draw.line([(x - 7, y + offset), (x + 7, y + offset)], _IRRIGATION)
        elif tile["mine"]:
            draw.polygon([(x - 9, y + 2), (x - 3, y + 2), (x - 6, y - 3)], INK)
        for way, colour in (("road", ROAD), ("railroad", INK)):
            if tile[way]:
                linked = [
                    step
                    for step, other in self._around(spot, _EDGES + _CORNERS)
                    if other[way] or self.grid.sites(other)["city"]
                ]
                _draw_spokes(draw, spot, linked or _EDGES[:1], colour, 1)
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
            spot_of(city),
            city.text("name"),
            city["owner"],
            max(1, city["size"]),
        )
        for slot, city in save.cities.items()
    ]
    units = [
        Piece(
            Address("unit", f"unit:{slot}"),
            spot_of(unit),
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
        Piece(Address("start", entry_id), starts.spot(row), starts.name(row), 1, 1)
        for entry_id, row in starts.keys().items()
    ]
    return Civ2Map(grid, names, pieces, {}, ("start", "tile"))


def _centre(spot: Spot) -> Point:
    return (spot.x + 1) * HALF_WIDTH, (spot.y + 1) * HALF_HEIGHT


def _diamond(spot: Spot) -> list[Point]:
    """Top, right, bottom, left."""
    x, y = _centre(spot)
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
    spot: Spot,
    steps: Sequence[tuple[int, int]],
    colour: Colour,
    width: int,
) -> None:
    x, y = _centre(spot)
    for dx, dy in steps:
        draw.line([(x, y), (x + dx * HALF_WIDTH / 2, y + dy * HALF_HEIGHT / 2)], colour, width)


def _draw_piece(draw: ImageDraw.ImageDraw, piece: Piece) -> None:
    (x, y), colour = _centre(piece.spot), TRIBE_COLOURS[piece.owner % len(TRIBE_COLOURS)]
    if piece.size:
        draw.rectangle((x - 8, y - 7, x + 8, y + 7), colour, INK, 2)
    else:
        draw.ellipse((x - 5, y - 5, x + 5, y + 5), colour, INK)
