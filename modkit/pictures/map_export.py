"""A map as a PNG file, with its labels drawn in."""

import io
from contextlib import suppress
from pathlib import Path

from PIL import ImageDraw, ImageFont, PngImagePlugin

from modkit.model.maps import GameMap, MapOptions
from modkit.storage.exports import export

_FONTS = ("segoeui.ttf", "arial.ttf", "Arial.ttf", "DejaVuSans.ttf")


def export_map(path: Path, game_map: GameMap, options: MapOptions) -> Path:
    font = ImageFont.load_default(12)  # It has no accented letters, so a system font is better.
    for name in reversed(_FONTS):
        with suppress(OSError):
            font = ImageFont.truetype(name, 12)
    picture, stream = game_map.picture(options), io.BytesIO()
    draw = ImageDraw.Draw(picture)
    for (x, y), text in game_map.labels(options):
        words = " ".join(text.split())
        left, _, right, bottom = draw.textbbox((0, 0), words, font, "ma", stroke_width=2)
        point = max(-left, min(x, picture.width - right)), min(y, picture.height - bottom)
        draw.text(point, words, "white", font, anchor="ma", stroke_width=2, stroke_fill="black")
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Software", "Modkit")
    picture.save(stream, "PNG", pnginfo=notes)
    return export(path, stream.getvalue(), "map", lambda old: b"tEXtSoftware\0Modkit" in old)
