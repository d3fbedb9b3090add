"""Reading and converting pictures."""

import struct
from io import BytesIO

from PIL import Image, ImageOps

from parsers import dds, limits

_FORMATS = ("DDS", "PNG", "JPEG", "BMP", "GIF", "TGA")  # TGA has no signature, so it is last.
_DDS_FORMAT = struct.Struct("<84x4s5I")  # Compression, bits a pixel, and four channel masks.
_UNCOMPRESSED = bytes(4)
_BGRA = (_UNCOMPRESSED, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000)


def decoded(contents: bytes) -> Image.Image | None:
    """With an alpha channel. None for anything that is no readable picture of a sane size."""
    try:
        with Image.open(BytesIO(contents), formats=_FORMATS) as image:
            if image.width * image.height > limits.PICTURE_PIXELS:
                return None
            if image.format == "DDS" and _DDS_FORMAT.unpack_from(contents) == _BGRA:
                # Pillow unpacks these in Python, which takes a second for an atlas.
                return Image.frombytes(
                    "RGBA", image.size, contents[dds.HEADER_BYTES :], "raw", "BGRA"
                )
            return image.convert("RGBA")
    except Exception:  # Pillow's decoders raise a dozen kinds of error on damaged files.
        return None


def is_classic_dds(contents: bytes, side: int) -> bool:
    """Whether a readable picture is a square of that size in a form that Direct3D 9 has."""
    forms = (b"DXT1", b"DXT3", b"DXT5", _UNCOMPRESSED)
    return dds.read_header(contents) in [(side, side, form) for form in forms]


def as_dds(image: Image.Image, side: int) -> bytes:
    """Fitted into a transparent square, and uncompressed."""
    stream = BytesIO()
    ImageOps.pad(image, (side, side), Image.Resampling.LANCZOS, (0, 0, 0, 0)).save(stream, "DDS")
    return stream.getvalue()
