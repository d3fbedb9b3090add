"""Where a tile lies, in any game."""

from typing import NamedTuple


class Position(NamedTuple):
    """A tile's coordinates, as its game counts them, and its map in a game with several."""

    x: int
    y: int
    map: int = 0

    def __str__(self) -> str:
        """As the tile's identifier has it."""
        return f"{self.x},{self.y},{self.map}" if self.map else f"{self.x},{self.y}"
