"""What every game's map does alike, whatever the shape of its tiles."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from modkit.model.address import Address
from modkit.model.maps import GameMap, Label, MapOptions, Outline, Point
from parsers.position import Position

OWNERSHIP, IMPROVEMENTS, ROUTES, RESOURCES = "ownership", "improvements", "routes", "resources"
_MOST_NAMED = 4


class Piece(NamedTuple):
    """A city, a unit or a starting position on a tile."""

    address: Address
    position: Position
    name: str
    owner: int
    size: int | None = None
    """A city's population. What has none gets no label."""
    owner_name: str = ""


class TileMap(GameMap):
    """A map of tiles with pieces on them. A game adds the geometry and the drawing."""

    tile_kind = "tile"

    def __init__(self, pieces: Iterable[Piece]) -> None:
        """The pieces on one tile come from the top down."""
        self.pieces = [piece for piece in pieces if self.holds(piece.position)]

    @abstractmethod
    def holds(self, position: Position) -> bool: ...

    @abstractmethod
    def position_at(self, level: int, point: Point) -> Position:
        """Even if that is off the map."""

    @abstractmethod
    def corners(self, position: Position) -> Sequence[Point]: ...

    @abstractmethod
    def label_point(self, position: Position) -> Point: ...

    @abstractmethod
    def describe_tile(self, position: Position) -> Iterable[str]: ...

    def has_tile(self, position: Position) -> bool:
        """False also for a hole in the map."""
        return self.holds(position)

    def is_seen(self, position: Position, options: MapOptions) -> bool:
        return True

    def labels(self, options: MapOptions) -> Sequence[Label]:
        cities = (p for p in self.pieces if p.size is not None and p.position.map == options.level)
        return [
            Label(self.label_point(city.position), city.name)
            for city in sorted(cities, key=lambda city: -(city.size or 0))
            if self.is_seen(city.position, options)
        ]

    def things_at(self, level: int, point: Point) -> Sequence[Address]:
        position = self.position_at(level, point)
        here = [piece.address for piece in self.pieces if piece.position == position]
        tile = Address(self.tile_kind, f"{self.tile_kind}:{position}")
        return [*here, tile] if self.has_tile(position) else here

    def outline_of(self, address: Address) -> Outline | None:
        found = [piece.position for piece in self.pieces if piece.address == address.without_field]
        numbers = address.entry.partition(":")[2].split(",")
        if address.kind == self.tile_kind and numbers[1:] and all(map(str.isdecimal, numbers)):
            found.append(Position(*map(int, numbers)))
        return next((Outline(p.map, self.corners(p)) for p in found if self.holds(p)), None)

    def describe(self, level: int, point: Point) -> str:
        position = self.position_at(level, point)
        if not self.has_tile(position):
            return ""
        here = [
            ": ".join(filter(None, [piece.name, piece.owner_name]))
            for piece in self.pieces
            if piece.position == position
        ]
        parts = [f"{position.x}, {position.y}", *self.describe_tile(position), *here[:_MOST_NAMED]]
        return " · ".join(filter(None, [*parts, "…" * (len(here) > _MOST_NAMED)]))
