"""Drawing a save's hexagons, and finding what lies where on them.

Row 0 is in the south, and even rows lie half a tile further east than odd ones.
"""

import math
from collections.abc import Iterator, Mapping, Sequence

from PIL import Image, ImageDraw

from modkit.games.oldworld.saves.entities import City, Tile, Unit
from modkit.games.oldworld.saves.saved_game import Contents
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

Spot = tuple[int, int]
OWNERSHIP, IMPROVEMENTS, RESOURCES = "ownership", "improvements", "resources"
WIDTH, PITCH, RADIUS = 24, 21, 14

# Clockwise from the top. The nth edge runs from the nth corner to the next.
_CORNERS = ((0, -14), (12, -7), (12, 7), (0, 14), (-12, 7), (-12, -7))
_EDGES = ("NE", "E", "SE", "SW", "W", "NW")
_LAND: Mapping[str, Colour] = {
    "LUSH": (104, 164, 76),
    "TEMPERATE": (160, 178, 92),
    "ARID": (198, 176, 110),
    "SAND": (230, 208, 146),
    "TUNDRA": (206, 214, 212),
    "MARSH": (84, 130, 116),
    "URBAN": (172, 160, 150),
}
_WATER: Mapping[str, Colour] = {"OCEAN": (42, 82, 140), "": (66, 118, 176)}
_TRIBAL = (190, 190, 190)
_TREES, _SCRUB = (36, 92, 48), (108, 116, 56)


class HexMap(GameMap):
    def __init__(self, contents: Contents) -> None:
        save = contents.save
        self.levels, self.kinds = 1, ("city", "unit", "tile")
        self.overlays = (OWNERSHIP, IMPROVEMENTS, RESOURCES)
        self.viewers = {f"player:{n}": name for n, name in contents.player_names.items()}
        self._contents = contents
        self._tiles = {(tile.x, tile.y): tile for tile in save.tiles}
        self._columns, self._rows = (max(axis) + 1 for axis in zip(*self._tiles, strict=True))
        self._pieces: dict[Spot, list[City | Unit]] = {}
        for pieces in (save.cities, save.units):
            for piece in pieces:
                if piece.x is not None and piece.y is not None:
                    self._pieces.setdefault((piece.x, piece.y), []).append(piece)

    def picture(self, options: MapOptions) -> Image.Image:
        size = self._columns * WIDTH + WIDTH // 2, (self._rows - 1) * PITCH + 2 * RADIUS
        picture = Image.new("RGB", size, NOTHING)
        draw, tiles = ImageDraw.Draw(picture, "RGBA"), self._seen(options)
        for layer in (self._draw_ground, self._draw_edges, self._draw_things):
            for tile in tiles:
                layer(draw, tile, options.overlays)
        return picture

    def labels(self, options: MapOptions) -> Sequence[Label]:
        cities = [
            (piece, self._centre(tile.x, tile.y))
            for tile in self._seen(options)
            for piece in self._pieces.get((tile.x, tile.y), ())
            if isinstance(piece, City)
        ]
        cities.sort(key=lambda pair: -(pair[0].population or 0))
        return [Label((x, y + 9), self._contents.city_names[city.id]) for city, (x, y) in cities]

    def things_at(self, level: int, point: Point) -> Sequence[Address]:
        return list(self._addresses(spot)) if (spot := self._spot_at(point)) else []

    def outline_of(self, address: Address) -> Outline | None:
        wanted = address.without_field
        spot = next((spot for spot in self._tiles if wanted in self._addresses(spot)), None)
        return Outline(0, self._corners(*spot)) if spot else None

    def describe(self, level: int, point: Point) -> str:
        if (spot := self._spot_at(point)) is None:
            return ""
        tile, contents = self._tiles[spot], self._contents
        ground = (tile.terrain, tile.height, tile.vegetation, tile.resource, tile.improvement)
        parts = [f"{tile.x}, {tile.y}", ", ".join(map(contents.rules.label, filter(None, ground)))]
        if tile.city in contents.city_names:
            parts.append(f"Territory of {contents.city_names[tile.city]}")
        for piece in self._pieces.get(spot, [])[:4]:
            name = piece.name if isinstance(piece, City) else piece.type
            parts.append(f"{contents.rules.label(name or '')}: {contents.owner_name(piece)}")
        return " · ".join(filter(None, parts))

    def _seen(self, options: MapOptions) -> list[Tile]:
        teams = {f"player:{p.id}": str(p.team) for p in self._contents.save.players}
        team = teams.get(options.explored_by or "")
        return [tile for tile in self._tiles.values() if team is None or team in tile.revealed_to]

    def _addresses(self, spot: Spot) -> Iterator[Address]:
        for piece in self._pieces.get(spot, ()):
            kind = "city" if isinstance(piece, City) else "unit"
            yield Address(kind, f"{kind}:{piece.id}")
        yield Address("tile", f"tile:{spot[0]},{spot[1]}")

    def _centre(self, x: int, y: int) -> Point:
        return x * WIDTH + (WIDTH // 2 if y % 2 else WIDTH), (self._rows - 1 - y) * PITCH + RADIUS

    def _corners(self, x: int, y: int) -> list[Point]:
        across, down = self._centre(x, y)
        return [(across + dx, down + dy) for dx, dy in _CORNERS]

    def _spot_at(self, point: Point) -> Spot | None:
        x, y = int(point[0] // WIDTH), self._rows - 1 - int(point[1] // PITCH)
        spot = min([(x, y), *_neighbours(x, y)], key=lambda s: math.dist(point, self._centre(*s)))
        return spot if spot in self._tiles else None

    def _draw_ground(self, draw: ImageDraw.ImageDraw, tile: Tile, overlays: frozenset[str]) -> None:
        (x, y), corners = self._centre(tile.x, tile.y), self._corners(tile.x, tile.y)
        terrain, height = tile.terrain or "", tile.height or ""
        is_water = "WATER" in terrain
        ground = colour_of(height, _WATER, 0.56) if is_water else colour_of(terrain, _LAND, 0.08)
        draw.polygon(corners, ground)
        if "MOUNTAIN" in height or "VOLCANO" in height:
            draw.polygon([(x - 10, y + 7), (x, y - 10), (x + 10, y + 7)], ROCK)
            draw.polygon([(x - 3, y - 5), (x, y - 10), (x + 3, y - 5)], "white")
        elif "HILL" in height:
            draw.pieslice((x - 8, y - 4, x + 8, y + 14), 180, 360, (0, 0, 0, 56))
        if tile.vegetation:
            colour = _TREES if "TREES" in tile.vegetation else _SCRUB
            for dx, dy in ((-5, 3), (0, -5), (5, 3)):
                draw.regular_polygon((x + dx, y + dy, 4), 6, 0, colour)
        if OWNERSHIP in overlays and tile.player is not None:
            draw.polygon(corners, (*_colour(tile.player), 115))
        if tile.boundary:
            draw.polygon(corners, (*NOTHING, 110))

    def _draw_edges(self, draw: ImageDraw.ImageDraw, tile: Tile, overlays: frozenset[str]) -> None:
        corners, (x, y) = self._corners(tile.x, tile.y), self._centre(tile.x, tile.y)
        for number, spot in enumerate(_neighbours(tile.x, tile.y)):
            edge, beyond = [corners[number], corners[(number + 1) % 6]], self._tiles.get(spot)
            if _EDGES[number] in tile.rivers:
                draw.line(edge, RIVER, 3)
            if tile.player is not None and (beyond is None or beyond.player != tile.player):
                inner = [(x + (ex - x) * 0.85, y + (ey - y) * 0.85) for ex, ey in edge]
                draw.line(inner, _colour(tile.player), 2)
            if IMPROVEMENTS in overlays and tile.road and beyond and beyond.road:
                draw.line([(x, y), self._centre(*spot)], ROAD, 2)

    def _draw_things(self, draw: ImageDraw.ImageDraw, tile: Tile, overlays: frozenset[str]) -> None:
        x, y = self._centre(tile.x, tile.y)
        if IMPROVEMENTS in overlays and tile.improvement:
            draw.rectangle((x - 9, y - 3, x - 3, y + 3), "white", INK)
        if RESOURCES in overlays and tile.resource:
            draw.regular_polygon((x + 5, y, 5), 4, 45, RESOURCE, INK)
        for piece in self._pieces.get((tile.x, tile.y), [])[:1]:
            if isinstance(piece, City):
                draw.rectangle((x - 8, y - 8, x + 8, y + 8), _colour(piece.player), INK, 2)
            else:
                draw.ellipse((x - 5, y - 5, x + 5, y + 5), _colour(piece.player), INK)


def _neighbours(x: int, y: int) -> list[Spot]:
    """In the order of the edges."""
    west = x - y % 2
    east = west + 1
    return [(east, y + 1), (x + 1, y), (east, y - 1), (west, y - 1), (x - 1, y), (west, y + 1)]


def _colour(player: int) -> Colour:
    return _TRIBAL if player < 0 else owner_colour(player)
