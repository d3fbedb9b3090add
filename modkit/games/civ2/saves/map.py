"""Drawing the map's diamonds."""

from collections.abc import Iterable, Mapping, Sequence

from PIL import Image, ImageDraw

from modkit.games.civ2.data.names import Names, named
from modkit.games.civ2.data.saved_game import SavedGame, position_of
from modkit.games.civ2.data.tables.tiles import OCEAN, StartTable
from modkit.model.address import Address
from modkit.model.maps import IMPROVEMENTS, OWNERSHIP, GameMap, MapOptions, Piece, Point
from modkit.pictures.map_colours import INK, NOTHING, ROAD, Colour
from parsers.civ2.grid import AROUND, EDGES, Grid, Step
from parsers.civ2.records import Record
from parsers.position import Position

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


class DiamondMap(GameMap):
    """The map of a save or of a map file."""

    def __init__(
        self, grid: Grid, names: Names, pieces: Iterable[Piece], viewers: Mapping[str, str]
    ) -> None:
        """A map file has no viewers."""
        self.grid, self._names, self.levels, self.viewers = grid, names, grid.map_count, viewers
        self.overlays = (OWNERSHIP, IMPROVEMENTS) if viewers else ()
        self.kinds = ("city", "unit", "tile") if viewers else ("start", "tile")
        super().__init__(pieces)

    def picture(self, options: MapOptions) -> Image.Image:
        grid = self.grid
        size = (grid.doubled_width + 1) * HALF_WIDTH, (grid.height + 1) * HALF_HEIGHT
        picture = Image.new("RGB", size, NOTHING)
        draw = ImageDraw.Draw(picture)
        tiles = {p: grid.tile(p) for p in grid.positions(options.level) if self.is_seen(p, options)}
        for position, tile in tiles.items():
            draw.polygon(self.corners(position), _ground_colour(tile, options))
        for position, tile in tiles.items():
            if tile["river"]:
                beside = grid.neighbours(position, EDGES).items()
                wet = [step for step, t in beside if t["river"] or t["terrain"] == OCEAN]
                _draw_spokes(draw, position, wet or _STUB, _RIVER, 2)
            if IMPROVEMENTS in options.overlays and tile["works"]:
                self._draw_works(draw, position, tile)
        for piece in reversed(self.pieces):
            if piece.position in tiles:
                _draw_piece(draw, piece)
        return picture

    def holds(self, position: Position) -> bool:
        return position in self.grid

    def corners(self, position: Position) -> Sequence[Point]:
        """Top, right, bottom, left."""
        (x, y), across, down = _centre(position), HALF_WIDTH, HALF_HEIGHT
        return [(x, y - down), (x + across, y), (x, y + down), (x - across, y)]

    def label_point(self, position: Position) -> Point:
        return self.corners(position)[2]

    def describe_tile(self, position: Position) -> Iterable[str]:
        tile, terrains = self.grid.tile(position), self._names.terrains(position.map)
        yield named(terrains, tile["terrain"], "Terrain") + ", river" * tile["river"]

    def is_seen(self, position: Position, options: MapOptions) -> bool:
        if options.explored_by is None:
            return True
        slot = int(options.explored_by.partition(":")[2])
        return bool(self.grid.tile(position)["explored_by"] >> slot & 1)

    def position_at(self, level: int, point: Point) -> Position:
        # Turned by 45 degrees, the diamonds are a square grid.
        x, y = point[0] / HALF_WIDTH - 1, point[1] / HALF_HEIGHT - 1
        down, up = round((x + y) / 2), round((x - y) / 2)
        return Position(down + up, down - up, level)

    def _draw_works(self, draw: ImageDraw.ImageDraw, position: Position, tile: Record) -> None:
        x, y = _centre(position)
        if tile["irrigation"]:  # With the mine bit too, it is farmland.
            for offset in (-3, 0, 3) if tile["mine"] else (-2, 2):
                draw.line([(x - 7, y + offset), (x + 7, y + offset)], _IRRIGATION)
        elif tile["mine"]:
            draw.polygon([(x - 9, y + 2), (x - 3, y + 2), (x - 6, y - 3)], INK)
        for way, colour in (("road", ROAD), ("railroad", INK)):
            if tile[way]:
                around = self.grid.neighbours(position, AROUND).items()
                linked = [step for step, t in around if t[way] or self.grid.sites(t)["city"]]
                _draw_spokes(draw, position, linked or _STUB, colour, 1)
        sites = self.grid.sites(tile)
        if sites["airbase"] or sites["transporter"]:
            draw.ellipse((x - 7, y - 4, x + 7, y + 4), outline=INK)
        if sites["fortress"]:
            draw.rectangle((x - 7, y - 4, x + 7, y + 4), outline=INK)
        if sites["pollution"]:
            draw.ellipse((x + 4, y - 2, x + 9, y + 2), _POLLUTION)


def save_map(save: SavedGame) -> DiamondMap:
    pieces = []
    for slot, city in save.file.cities.items():
        address, name = Address("city", f"city:{slot}"), city.text("name")
        pieces.append(Piece(address, position_of(city), name, city["owner"], max(1, city["size"])))
    for slot, unit in save.file.units.items():
        name = named(save.names.units, unit["type"], "Unit")
        pieces.append(
            Piece(Address("unit", f"unit:{slot}"), position_of(unit), name, unit["owner"])
        )
    viewers = {f"tribe:{slot}": save.tribe_names[slot] for slot in save.living_slots}
    return DiamondMap(save.file.grid, save.names, pieces, viewers)


def bare_map(grid: Grid, names: Names, starts: StartTable) -> DiamondMap:
    pieces = (
        Piece(Address("start", entry_id), starts.position(row), starts.name(row), 1, 1)
        for entry_id, row in starts.keys().items()
    )
    return DiamondMap(grid, names, pieces, {})


def _centre(position: Position) -> Point:
    return (position.x + 1) * HALF_WIDTH, (position.y + 1) * HALF_HEIGHT


def _ground_colour(tile: Record, options: MapOptions) -> tuple[int, ...]:
    ground, tribe = TERRAIN_COLOURS[tile["terrain"]], tile["worked_by"]
    # The game has no borders. The nearest thing is whose city works the tile.
    if OWNERSHIP not in options.overlays or not tribe or tile["terrain"] == OCEAN:
        return ground
    return tuple((a + b) // 2 for a, b in zip(ground, TRIBE_COLOURS[tribe], strict=True))


def _draw_spokes(
    draw: ImageDraw.ImageDraw, position: Position, steps: Sequence[Step], colour: Colour, width: int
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
