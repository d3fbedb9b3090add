"""What a game's map offers to the window and to the command line. Positions are in pixels."""

import io
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from modkit.model.address import Address

if TYPE_CHECKING:
    from PIL.Image import Image

Point = tuple[float, float]
_FONTS = ("segoeui.ttf", "arial.ttf", "Arial.ttf", "DejaVuSans.ttf")


@dataclass(frozen=True)
class MapOptions:
    """What the user has chosen to see on a map."""

    level: int = 0
    """Which map, in a game with several."""
    overlays: frozenset[str] = frozenset()
    explored_by: str | None = None
    """The entry of the player whose unexplored tiles are blacked out."""


class Label(NamedTuple):
    """A name to write at a point of the map."""

    point: Point
    text: str


class Outline(NamedTuple):
    """The shape of a tile, to mark it with."""

    level: int
    corners: Sequence[Point]


class GameMap(ABC):
    """A save's or scenario's map, as a picture and the entries under each point."""

    levels: int
    overlays: Sequence[str]
    viewers: Mapping[str, str]
    """The names of those who explore, by their entries."""
    kinds: Sequence[str]
    """Those whose entries lie on the map, the most important first."""

    @abstractmethod
    def picture(self, options: MapOptions) -> "Image": ...

    @abstractmethod
    def labels(self, options: MapOptions) -> Sequence[Label]:
        """The most important first. They are not in the picture, so zooming keeps them sharp."""

    @abstractmethod
    def things_at(self, level: int, point: Point) -> Sequence[Address]:
        """The entries under a point, from the top down."""

    @abstractmethod
    def outline_of(self, address: Address) -> Outline | None: ...

    @abstractmethod
    def describe(self, level: int, point: Point) -> str: ...

    def png(self, options: MapOptions) -> bytes:
        from PIL import ImageDraw, ImageFont, PngImagePlugin

        font = ImageFont.load_default(12)  # It has no accented letters, so a system font is better.
        for name in reversed(_FONTS):
            with suppress(OSError):
                font = ImageFont.truetype(name, 12)
        picture, stream = self.picture(options), io.BytesIO()
        draw = ImageDraw.Draw(picture)
        for (x, y), text in self.labels(options):
            words = " ".join(text.split())
            left, _, right, bottom = draw.textbbox((0, 0), words, font, "ma", stroke_width=2)
            point = max(-left, min(x, picture.width - right)), min(y, picture.height - bottom)
            draw.text(point, words, "white", font, anchor="ma", stroke_width=2, stroke_fill="black")
        notes = PngImagePlugin.PngInfo()
        notes.add_text("Software", "Modkit")
        picture.save(stream, "PNG", pnginfo=notes)
        return stream.getvalue()


def export_map(path: Path, png: bytes) -> Path:
    from modkit.storage.exports import export  # Every saved game imports this module.

    return export(path, png, "map", lambda present: b"tEXtSoftware\0Modkit" in present)
