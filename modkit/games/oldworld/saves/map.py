"""Drawing a save's hexagons.

Row 0 is in the south, and even rows lie half a tile further east than odd ones.
"""

import math
from collections.abc import Iterator, Mapping, Sequence, Set

from PIL import Image, ImageDraw

from modkit.games.oldworld.saves.entities import City, Unit
from modkit.games.oldworld.saves.saved_game import SavedGame
from modkit.model.address import Address
from modkit.model.maps import IMPROVEMENTS, OWNERSHIP, RESOURCES, GameMap, MapOptions, Piece, Point
from modkit.pictures import map_colours as colours
from modkit.pictures.map_colours import INK, Colour, colour_of, owner_colour
from parsers.position import Position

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
    """The map of a save or of a scenario."""

    def __init__(self, save: SavedGame) -> None:
        self.levels, self.kinds = 1, ("city", "unit", "tile")
        self.overlays = (OWNERSHIP, IMPROVEMENTS, RESOURCES)
        self.viewers = {f"player:{n}": name for n, name in save.player_names.items()}
        self._save, self._teams = save, {f"player:{p.id}": str(p.team) for p in save.players}
        self._tiles = {Position(tile.x, tile.y): tile for tile in save.tiles}
        self._columns, self._rows, _ = (max(axis) + 1 for axis in zip(*self._tiles, strict=True))
        cities = sorted(save.cities, key=lambda city: city.tile or 0)
        super().__init__([*map(self._piece, cities), *map(self._piece, save.units)])
        self._topmost = {piece.position: piece for piece in reversed(self.pieces)}

    def picture(self, options: MapOptions) -> Image.Image:
        size = self._columns * WIDTH + WIDTH // 2, (self._rows - 1) * PITCH + 2 * RADIUS
        picture = Image.new("RGB", size, colours.NOTHING)
        draw = ImageDraw.Draw(picture, "RGBA")
        seen = [position for position in self._tiles if self.is_seen(position, options)]
        for layer in (self._draw_ground, self._draw_edges, self._draw_things):
            for position in seen:
                layer(draw, position, options.overlays)
        return picture

    def holds(self, position: Position) -> bool:
        return position in self._tiles

    def is_seen(self, position: Position, options: MapOptions) -> bool:
        team = self._teams.get(options.explored_by or "")
        return team is None or team in self._tiles[position].revealed_to

    def position_at(self, level: int, point: Point) -> Position:
        near = Position(int(point[0] // WIDTH), self._rows - 1 - int(point[1] // PITCH))
        return min([near, *_neighbours(near)], key=lambda p: math.dist(point, self._centre(p)))

    def corners(self, position: Position) -> Sequence[Point]:
        x, y = self._centre(position)
        return [(x + dx, y + dy) for dx, dy in _CORNERS]

    def label_point(self, position: Position) -> Point:
        x, y = self._centre(position)
        return x, y + 9

    def describe_tile(self, position: Position) -> Iterator[str]:
        tile, save = self._tiles[position], self._save
        ground = (tile.terrain, tile.height, tile.vegetation, tile.resource, tile.improvement)
        yield ", ".join(map(save.infos.label, filter(None, ground)))
        if tile.city in save.city_names:
            yield f"Territory of {save.city_names[tile.city]}"

    def _piece(self, entity: City | Unit) -> Piece:
        if isinstance(entity, City):
            kind, name, size = "city", self._save.city_names[entity.id], entity.population or 0
        else:
            kind, name, size = "unit", self._save.infos.label(entity.type or ""), None
        x, y = (-1 if part is None else part for part in (entity.x, entity.y))
        address, owner = Address(kind, f"{kind}:{entity.id}"), self._save.owner_name(entity)
        return Piece(address, Position(x, y), name, entity.player, size, owner)

    def _centre(self, position: Position) -> Point:
        x, y, _ = position
        return x * WIDTH + (WIDTH // 2 if y % 2 else WIDTH), (self._rows - 1 - y) * PITCH + RADIUS

    def _draw_ground(self, draw: ImageDraw.ImageDraw, at: Position, overlays: Set[str]) -> None:
        tile, (x, y), corners = self._tiles[at], self._centre(at), self.corners(at)
        terrain, height = tile.terrain or "", tile.height or ""
        is_water = "WATER" in terrain
        ground = colour_of(height, _WATER, 0.56) if is_water else colour_of(terrain, _LAND, 0.08)
        draw.polygon(corners, ground)
        if "MOUNTAIN" in height or "VOLCANO" in height:
            draw.polygon([(x - 10, y + 7), (x, y - 10), (x + 10, y + 7)], colours.ROCK)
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
            draw.polygon(corners, (*colours.NOTHING, 110))

    def _draw_edges(self, draw: ImageDraw.ImageDraw, at: Position, overlays: Set[str]) -> None:
        tile, corners, (x, y) = self._tiles[at], self.corners(at), self._centre(at)
        for number, position in enumerate(_neighbours(at)):
            edge, beyond = [corners[number], corners[(number + 1) % 6]], self._tiles.get(position)
            if _EDGES[number] in tile.rivers:
                draw.line(edge, colours.RIVER, 3)
            if tile.player is not None and (beyond is None or beyond.player != tile.player):
                inner = [(x + (ex - x) * 0.85, y + (ey - y) * 0.85) for ex, ey in edge]
                draw.line(inner, _colour(tile.player), 2)
            if IMPROVEMENTS in overlays and tile.road and beyond and beyond.road:
                draw.line([(x, y), self._centre(position)], colours.ROAD, 2)

    def _draw_things(self, draw: ImageDraw.ImageDraw, at: Position, overlays: Set[str]) -> None:
        tile, (x, y) = self._tiles[at], self._centre(at)
        if IMPROVEMENTS in overlays and tile.improvement:
            draw.rectangle((x - 9, y - 3, x - 3, y + 3), "white", INK)
        if RESOURCES in overlays and tile.resource:
            draw.regular_polygon((x + 5, y, 5), 4, 45, colours.RESOURCE, INK)
        if piece := self._topmost.get(at):
            if piece.size is not None:
                draw.rectangle((x - 8, y - 8, x + 8, y + 8), _colour(piece.owner), INK, 2)
            else:
                draw.ellipse((x - 5, y - 5, x + 5, y + 5), _colour(piece.owner), INK)


def _neighbours(position: Position) -> list[Position]:
    """In the order of the edges."""
    x, y, _ = position
    west, east = x - y % 2, x - y % 2 + 1
    places = (east, y + 1), (x + 1, y), (east, y - 1), (west, y - 1), (x - 1, y), (west, y + 1)
    return [Position(*place) for place in places]


def _colour(player: int) -> Colour:
    return _TRIBAL if player < 0 else owner_colour(player)
