"""The header of a DDS picture."""

import struct
from typing import NamedTuple

HEADER_BYTES = 128
_HEADER = struct.Struct("<4s8x2I64x4s40x")


class DdsHeader(NamedTuple):
    """A picture's size in pixels, and how it is compressed."""

    width: int
    height: int
    compression: bytes
    """Such as `DXT1`, or four zeroes for none."""


def read_header(contents: bytes) -> DdsHeader | None:
    """None if these are not the first bytes of a DDS file."""
    if len(contents) < HEADER_BYTES:
        return None
    signature, height, width, compression = _HEADER.unpack_from(contents)
    return DdsHeader(width, height, compression) if signature == b"DDS " else None
