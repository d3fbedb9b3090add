"""Colours for maps whose files name their players and terrains, but do not colour them."""

import colorsys
import zlib
from collections.abc import Mapping

Colour = tuple[int, int, int]

NOTHING, RIVER, INK = (14, 16, 20), (80, 170, 255), (20, 20, 20)
ROAD, RESOURCE, ROCK = (120, 72, 30), (255, 214, 60), (104, 96, 92)


def owner_colour(owner: int) -> Colour:
    """Steps of the golden ratio keep any number of players apart in hue."""
    return _from_hsv(owner * 0.618 % 1, (0.9, 0.55)[owner // 8 % 2], 1)


def colour_of(name: str, known: Mapping[str, Colour], hue: float) -> Colour:
    """An unknown name gets a shade near the hue, and the same one every time."""
    for part, colour in known.items():
        if part in name.upper():
            return colour
    first, second, *_ = zlib.crc32(name.encode(errors="replace")).to_bytes(4, "big")
    return _from_hsv(hue + first / 255 * 0.1, 0.5, 0.5 + second / 255 * 0.3)


def _from_hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(hue, saturation, value))
    return red, green, blue
