"""Drawing a Civilization IV map, a scenario's or a save's, and finding what lies where on it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from modkit.model.address import Address
from modkit.model.maps import GameMap, Label, MapOptions, Outline, Point
from modkit.pictures.map_colours import (
    INK,
    NOTHING,
    RESOURCE,
    RIVER,
    ROAD,
    ROCK,
    Colour,
    colour_of,
    owner_colour,
)

PEAK, HILLS, FLAT, WATER = range(4)
RIVER_SOUTH, RIVER_EAST = 1, 2
"""The edges that a river runs along: the game's "north of river" and "west of river"."""
OWNERSHIP, ROUTES, RESOURCES = "ownership", "routes", "resources"
SIDE = 16

# Matched as parts of a name, so that a mod's TERRAIN_COAST_POLAR looks like a coast.
_LAND: Mapping[str, Colour] = {
    **dict.fromkeys(("GRASS", "LUSH"), (112, 168, 76)),
    **dict.fromkeys(("PLAIN", "STEPPE", "SAVAN"), (183, 180, 96)),
    **dict.fromkeys(("DESERT", "DUNE", "SAND"), (226, 203, 138)),
    **dict.fromkeys(("TUNDRA", "TAIGA"), (160, 168, 152)),
    **dict.fromkeys(("SNOW", "ICE", "POLAR"), (236, 241, 245)),
    **dict.fromkeys(("MARSH", "SWAMP"), (84, 130, 116)),
    **dict.fromkeys(("PEAK", "HILL", "ROCK"), (146, 134, 120)),
}
_WATER: Mapping[str, Colour] = {
    **dict.fromkeys(("COAST", "LAKE", "SHALLOW"), (66, 118, 176)),
    **dict.fromkeys(("OCEAN", "SEA"), (42, 82, 140)),
}
_FEATURES: Mapping[str, Colour] = {
    "FOREST": (36, 92, 48),
    "JUNGLE": (16, 128, 84),
    "ICE": (226, 236, 245),
    "FLOOD": (140, 196, 84),
    "OASIS": (70, 170, 200),
    "FALLOUT": (255, 60, 200),
}
_NEIGHBOURS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


@dataclass(frozen=True)
class Planes:
    """A value for each plot, at y × width + x, where y = 0 is the south edge.

    A plane that the file does not hold is left empty. Names are "" where there is nothing.
    """

    width: int
    height: int
    plot_types: Sequence[int]
    """Anything but PEAK, HILLS, FLAT or WATER leaves a hole in the map."""
    terrains: Sequence[str]
    features: Sequence[str] = ()
    rivers: Sequence[int] = ()
    """RIVER_SOUTH and RIVER_EAST, as bits."""
    owners: Sequence[int] = ()
    """Negative for nobody."""
    bonuses: Sequence[str] = ()
    routes: Sequence[str] = ()


class Piece(NamedTuple):
    address: Address
    x: int
    y: int
    name: str
    owner: int
    size: int = 0
    """A city's population. Anything else has none, and gets no label."""


@dataclass(eq=False)
class PlotMap(GameMap):
    planes: Planes
    pieces: Sequence[Piece]
    """Cities first."""
    kinds: Sequence[str]
    """With "plot" among them, each plot is the entry `plot:x,y`."""
    owner_names: Mapping[int, str]

    def __post_init__(self) -> None:
        planes = self.planes
        self.pieces = [piece for piece in self.pieces if self._holds(piece.x, piece.y)]
        self.levels, self.viewers = 1, {}
        held = {OWNERSHIP: planes.owners, ROUTES: planes.routes, RESOURCES: planes.bonuses}
        self.overlays = [name for name, plane in held.items() if plane]

    def picture(self, options: MapOptions) -> Image.Image:
        planes = self.planes
        picture = Image.new("RGB", (planes.width * SIDE, planes.height * SIDE), NOTHING)
        for index, x, y in self._plots():
            owner = planes.owners[index] if OWNERSHIP in options.overlays and planes.owners else -1
            feature = planes.features[index] if planes.features else ""
            tile = _tile(planes.plot_types[index], planes.terrains[index], feature, owner)
            picture.paste(tile, self._corner(x, y))
        draw = ImageDraw.Draw(picture)
        for index, x, y in self._plots():
            self._draw_on_plot(draw, index, x, y, options)
        for piece in reversed(self.pieces):
            (left, top), colour = self._corner(piece.x, piece.y), owner_colour(piece.owner)
            if piece.size:
                draw.rectangle((left, top, left + SIDE - 1, top + SIDE - 1), colour, INK, 2)
            else:
                draw.ellipse((left + 3, top + 3, left + SIDE - 4, top + SIDE - 4), colour, INK)
        return picture

    def labels(self, options: MapOptions) -> Sequence[Label]:
        cities = sorted((piece for piece in self.pieces if piece.size), key=lambda p: -p.size)
        return [
            Label(((city.x + 0.5) * SIDE, (self.planes.height - city.y) * SIDE), city.name)
            for city in cities
        ]

    def things_at(self, level: int, point: Point) -> Sequence[Address]:
        x, y = self._plot_at(point)
        here = [piece.address for piece in self.pieces if (piece.x, piece.y) == (x, y)]
        if "plot" in self.kinds and self._is_drawn(x, y):
            here.append(Address("plot", f"plot:{x},{y}"))
        return here

    def outline_of(self, address: Address) -> Outline | None:
        spots = [(piece.x, piece.y) for piece in self.pieces if piece.address[:2] == address[:2]]
        x, _, y = address.entry.removeprefix("plot:").partition(",")
        if address.kind == "plot" and x.isdecimal() and y.isdecimal():
            spots.append((int(x), int(y)))
        if not spots or not self._holds(*spots[0]):
            return None
        left, top = self._corner(*spots[0])
        right, bottom = left + SIDE, top + SIDE
        return Outline(0, [(left, top), (right, top), (right, bottom), (left, bottom)])

    def describe(self, level: int, point: Point) -> str:
        (x, y), planes = self._plot_at(point), self.planes
        if not self._is_drawn(x, y):
            return ""
        index = y * planes.width + x
        named = (planes.terrains, planes.features, planes.bonuses, planes.routes)
        ground = [plain_name(plane[index]) for plane in named if plane and plane[index]]
        ground[1:1] = {PEAK: ["Peak"], HILLS: ["Hills"]}.get(planes.plot_types[index], [])
        ground += ["River"] * bool(planes.rivers and planes.rivers[index])
        owner = self.owner_names.get(planes.owners[index], "") if planes.owners else ""
        here = [piece.name for piece in self.pieces if (piece.x, piece.y) == (x, y)]
        parts = [f"{x}, {y}", ", ".join(ground), owner, *here[:4], *["…"] * (len(here) > 4)]
        return " · ".join(filter(None, parts))

    def _plots(self) -> Iterator[tuple[int, int, int]]:
        width = self.planes.width
        for index, plot_type in enumerate(self.planes.plot_types):
            if PEAK <= plot_type <= WATER:
                yield index, index % width, index // width

    def _holds(self, x: int, y: int) -> bool:
        return 0 <= x < self.planes.width and 0 <= y < self.planes.height

    def _is_drawn(self, x: int, y: int) -> bool:
        planes = self.planes
        return self._holds(x, y) and PEAK <= planes.plot_types[y * planes.width + x] <= WATER

    def _corner(self, x: int, y: int) -> tuple[int, int]:
        return x * SIDE, (self.planes.height - 1 - y) * SIDE

    def _plot_at(self, point: Point) -> tuple[int, int]:
        return int(point[0] // SIDE), self.planes.height - 1 - int(point[1] // SIDE)

    def _draw_on_plot(
        self, draw: ImageDraw.ImageDraw, index: int, x: int, y: int, options: MapOptions
    ) -> None:
        planes, (left, top) = self.planes, self._corner(x, y)
        right, bottom, half = left + SIDE, top + SIDE, SIDE // 2
        river = planes.rivers[index] if planes.rivers else 0
        if river & RIVER_SOUTH:
            draw.line([(left, bottom), (right, bottom)], RIVER, 3)
        if river & RIVER_EAST:
            draw.line([(right, top), (right, bottom)], RIVER, 3)
        if ROUTES in options.overlays and planes.routes and planes.routes[index]:
            colour = INK if "RAIL" in planes.routes[index] else ROAD
            linked = [
                (dx, dy)
                for dx, dy in _NEIGHBOURS
                if self._holds(x + dx, y + dy) and planes.routes[index + dy * planes.width + dx]
            ]
            for dx, dy in linked or [(1, 0)]:
                end = left + half + dx * half, top + half - dy * half
                draw.line([(left + half, top + half), end], colour, 2)
        if RESOURCES in options.overlays and planes.bonuses and planes.bonuses[index]:
            draw.regular_polygon((left + half, top + half, 6), 4, 45, RESOURCE, INK)


def plain_name(identifier: str) -> str:
    """FEATURE_FLOOD_PLAINS is "Flood plains"."""
    prefix, _, rest = identifier.partition("_")
    return rest.replace("_", " ").capitalize() if rest and prefix.isupper() else identifier


@cache
def _tile(plot_type: int, terrain: str, feature: str, owner: int) -> Image.Image:
    is_water = plot_type == WATER
    ground = colour_of(terrain, _WATER if is_water else _LAND, hue=0.56 if is_water else 0.08)
    tile = Image.new("RGB", (SIDE, SIDE), ground)
    draw = ImageDraw.Draw(tile)
    if plot_type == PEAK:
        draw.polygon([(0, 15), (8, 0), (15, 15)], ROCK)
        draw.polygon([(5, 5), (8, 0), (10, 5)], "white")
    elif plot_type == HILLS:
        draw.pieslice((1, 5, 14, 22), 180, 360, tuple(part * 3 // 4 for part in ground))
    if feature:
        colour = colour_of(feature, _FEATURES, hue=0.22)
        spots = [(0, 0, 15, 15)] if is_water else [(1, 1, 7, 7), (9, 3, 15, 9), (4, 9, 10, 15)]
        for spot in spots:
            draw.rounded_rectangle(spot, 3, colour)
    if owner < 0:
        return tile
    return Image.blend(tile, Image.new("RGB", tile.size, owner_colour(owner)), 0.45)
