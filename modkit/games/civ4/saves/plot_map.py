"""Drawing a Civilization IV map, a scenario's or a save's."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from modkit.model.maps import OWNERSHIP, RESOURCES, ROUTES, GameMap, MapOptions, Piece, Point
from modkit.pictures import map_colours as colours
from modkit.pictures.map_colours import INK, Colour, colour_of, owner_colour
from parsers.position import Position

PEAK, HILLS, FLAT, WATER = range(4)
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


class Plot(NamedTuple):
    """What is drawn on a plot. A name is "" where there is nothing."""

    type: int
    """Anything but PEAK, HILLS, FLAT or WATER leaves a hole in the map."""
    terrain: str
    feature: str
    bonus: str
    route: str
    is_north_of_river: bool
    is_west_of_river: bool
    owner: int = -1


class PlotMap(GameMap):
    """The map of a scenario or of a save. Row 0 is the south edge."""

    tile_kind = "plot"

    def __init__(
        self,
        size: tuple[int, int],
        plots: Mapping[tuple[int, int], Plot],
        pieces: Iterable[Piece],
        kinds: Sequence[str],
        owner_names: Mapping[int, str] | None = None,
    ) -> None:
        """Only a save has `owner_names`, since a scenario's plots have no owners."""
        (self._width, self._height), self._plots, self._owner_names = size, plots, owner_names or {}
        self.levels, self.viewers, self.kinds = 1, {}, kinds
        self.overlays = (OWNERSHIP, ROUTES, RESOURCES)[owner_names is None :]
        super().__init__(pieces)

    def picture(self, options: MapOptions) -> Image.Image:
        picture = Image.new("RGB", (self._width * SIDE, self._height * SIDE), colours.NOTHING)
        plots = {place: plot for place, plot in self._plots.items() if PEAK <= plot.type <= WATER}
        for (x, y), plot in plots.items():
            owner = plot.owner if OWNERSHIP in options.overlays else -1
            picture.paste(_tile(plot.type, plot.terrain, plot.feature, owner), self._corner(x, y))
        draw = ImageDraw.Draw(picture)
        for x, y in sorted(plots, key=lambda place: place[::-1]):
            self._draw_on_plot(draw, x, y, options)
        for piece in reversed(self.pieces):
            (left, top), colour = self._corner(*piece.position[:2]), owner_colour(piece.owner)
            if piece.size:
                draw.rectangle((left, top, left + SIDE - 1, top + SIDE - 1), colour, INK, 2)
            else:
                draw.ellipse((left + 3, top + 3, left + SIDE - 4, top + SIDE - 4), colour, INK)
        return picture

    def holds(self, position: Position) -> bool:
        return 0 <= position.x < self._width and 0 <= position.y < self._height

    def has_tile(self, position: Position) -> bool:
        return position[:2] in self._plots and PEAK <= self._plots[position[:2]].type <= WATER

    def position_at(self, level: int, point: Point) -> Position:
        return Position(int(point[0] // SIDE), self._height - 1 - int(point[1] // SIDE))

    def corners(self, position: Position) -> Sequence[Point]:
        left, top = self._corner(position.x, position.y)
        return [(left, top), (left + SIDE, top), (left + SIDE, top + SIDE), (left, top + SIDE)]

    def label_point(self, position: Position) -> Point:
        return (position.x + 0.5) * SIDE, (self._height - position.y) * SIDE

    def describe_tile(self, position: Position) -> Iterable[str]:
        plot = self._plots[position[:2]]
        names = filter(None, (plot.terrain, plot.feature, plot.bonus, plot.route))
        ground = list(map(_plain_name, names))
        ground[1:1] = {PEAK: ["Peak"], HILLS: ["Hills"]}.get(plot.type, [])
        ground += ["River"] * (plot.is_north_of_river or plot.is_west_of_river)
        return ", ".join(ground), self._owner_names.get(plot.owner, "")

    def _corner(self, x: int, y: int) -> tuple[int, int]:
        return x * SIDE, (self._height - 1 - y) * SIDE

    def _draw_on_plot(self, draw: ImageDraw.ImageDraw, x: int, y: int, options: MapOptions) -> None:
        plot, (left, top) = self._plots[x, y], self._corner(x, y)
        right, bottom, half = left + SIDE, top + SIDE, SIDE // 2
        if plot.is_north_of_river:
            draw.line([(left, bottom), (right, bottom)], colours.RIVER, 3)
        if plot.is_west_of_river:
            draw.line([(right, top), (right, bottom)], colours.RIVER, 3)
        if ROUTES in options.overlays and plot.route:
            colour = INK if "RAIL" in plot.route else colours.ROAD
            around = {(dx, dy): self._plots.get((x + dx, y + dy)) for dx, dy in _NEIGHBOURS}
            for dx, dy in [step for step, p in around.items() if p and p.route] or [(1, 0)]:
                end = left + half + dx * half, top + half - dy * half
                draw.line([(left + half, top + half), end], colour, 2)
        if RESOURCES in options.overlays and plot.bonus:
            draw.regular_polygon((left + half, top + half, 6), 4, 45, colours.RESOURCE, INK)


def _plain_name(identifier: str) -> str:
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
        draw.polygon([(0, 15), (8, 0), (15, 15)], colours.ROCK)
        draw.polygon([(5, 5), (8, 0), (10, 5)], "white")
    elif plot_type == HILLS:
        draw.pieslice((1, 5, 14, 22), 180, 360, tuple(part * 3 // 4 for part in ground))
    if feature:
        colour = colour_of(feature, _FEATURES, hue=0.22)
        patches = [(0, 0, 15, 15)] if is_water else [(1, 1, 7, 7), (9, 3, 15, 9), (4, 9, 10, 15)]
        for patch in patches:
            draw.rounded_rectangle(patch, 3, colour)
    if owner < 0:
        return tile
    return Image.blend(tile, Image.new("RGB", tile.size, owner_colour(owner)), 0.45)
