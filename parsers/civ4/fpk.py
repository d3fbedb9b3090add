"""The index of an FPK archive, in which the game and large mods pack their art.

A header is followed by a record for each file, and then by the files, which are not compressed.
The layout is the one that other readers agree on. It was not tried on one of the game's archives.
"""

import struct
from typing import BinaryIO, NamedTuple

from parsers import limits
from parsers.errors import ParseError

_HEADER = struct.Struct("<I4sBI")  # The version, the signature, the names' shift, and the count.
_SIGNATURE = (4, b"FPK_")
_NAME_LENGTH = struct.Struct("<I")
_PLACE = struct.Struct("<8x2I")  # After the file's time: its size and its offset.
_LONGEST_NAME = 1024
_SHORTEST_RECORD = _NAME_LENGTH.size + 4 + _PLACE.size
_SHIFTED_BACK = bytes((byte - 1) % 256 for byte in range(256))


class Member(NamedTuple):
    """Where one file lies in an archive."""

    offset: int
    size: int


def read_index(stream: BinaryIO, size: int, code_page: str) -> dict[str, Member]:
    """By path, in lower case and with forward slashes. `size` is that of the whole archive."""
    header = stream.read(_HEADER.size)
    if len(header) < _HEADER.size or _HEADER.unpack(header)[:2] != _SIGNATURE:
        raise ParseError("it does not start as Civilization IV's archives do")
    *_, is_shifted, count = _HEADER.unpack(header)
    if count * _SHORTEST_RECORD > size - _HEADER.size:
        raise ParseError(f"it is too short for the {count:,} files that it claims to have")
    members, position = {}, _HEADER.size
    for number in range(1, count + 1):
        [length] = _NAME_LENGTH.unpack(_exactly(stream, _NAME_LENGTH.size))
        if not 0 < length <= _LONGEST_NAME:
            raise ParseError(f"its index is damaged at file {number:,} of {count:,}")
        record = _exactly(stream, length + -length % 4 + _PLACE.size)
        position += _NAME_LENGTH.size + len(record)
        if position > limits.ARCHIVE_INDEX_BYTES:
            limit = limits.megabytes(limits.ARCHIVE_INDEX_BYTES)
            raise ParseError(f"its index is larger than the limit of {limit}")
        name = record[:length].translate(_SHIFTED_BACK if is_shifted else None)
        its_size, offset = _PLACE.unpack(record[-_PLACE.size :])
        if offset + its_size > size:
            raise ParseError(f"it is cut short: file {number:,} of {count:,} ends outside it")
        path = name.decode(code_page, "replace").lower().replace("\\", "/")
        members[path] = Member(offset, its_size)
    return members


def _exactly(stream: BinaryIO, count: int) -> bytes:
    if len(found := stream.read(count)) < count:
        raise ParseError("it is cut short within its index")
    return found
