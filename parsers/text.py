"""Decode text as people really save it, in a way that can be encoded back byte for byte."""

import codecs
import re
from collections.abc import Iterable
from dataclasses import dataclass

from parsers import code_pages, limits
from parsers.code_pages import WESTERN
from parsers.errors import ParseError
from parsers.splice import Splice

LINE_END = re.compile(r"\r*\n|\r")
"""Some scenarios end their lines with CR CR LF."""
# Windows leaves five bytes of its code page undefined, and reads them as Latin-1 does.
_WESTERN_CHARACTERS = "".join(
    bytes([byte]).decode(WESTERN, "ignore") or chr(byte) for byte in range(256)
)
_WESTERN_BYTES = codecs.charmap_build(_WESTERN_CHARACTERS)
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


@dataclass(frozen=True)
class Encoding:
    codec: str
    mark: bytes = b""
    is_fallback: bool = False
    """The file is not in the encoding that it declares or implies."""

    def decode(self, data: bytes, errors: str = "surrogateescape") -> str:
        """The text of a whole file, without its byte-order mark."""
        body = data[len(self.mark) :]
        if self.codec == WESTERN:
            return codecs.charmap_decode(body, "strict", _WESTERN_CHARACTERS)[0]
        return body.decode(self.codec, errors)

    def encode(self, text: str, errors: str = "surrogateescape") -> bytes:
        if self.codec == WESTERN:
            return codecs.charmap_encode(text, errors, _WESTERN_BYTES)[0]
        return text.encode(self.codec, errors)

    def splice(self, text: str, start: int, end: int, replacement: bytes) -> Splice:
        """Turn a change to a file's decoded text into one to its bytes."""
        return self.splices(text, [(start, end)], replacement)[0]

    def splices(
        self, text: str, spans: Iterable[tuple[int, int]], replacement: bytes
    ) -> tuple[Splice, ...]:
        """As `splice` for spans in rising order, with one pass over the text."""
        found, read, offset = [], 0, len(self.mark)
        for start, end in spans:
            first = offset + len(self.encode(text[read:start]))
            read, offset = end, first + len(self.encode(text[start:end]))
            found.append(Splice(first, offset, replacement))
        return tuple(found)

    def encode_for_game(self, text: str) -> bytes:
        """Raises ValueError, naming the character, where a format has no way to escape one."""
        try:
            return self.encode(text)
        except UnicodeEncodeError as error:
            cause = f"the file's character set, {self.codec}, has no '{text[error.start]}'"
            raise ValueError(f"{cause}. {code_pages.HOW_TO_CHOOSE}") from error


def decode(
    data: bytes, declared: str | None = None, code_page: str = WESTERN
) -> tuple[str, Encoding]:
    """By the byte-order mark, else the declared encoding, else UTF-8, else the code page."""
    encoding = _claimed_encoding(data, declared)
    try:
        return encoding.decode(data, "strict"), encoding
    except UnicodeError as error:
        if encoding.codec.startswith("utf-16"):
            raise ParseError("the file starts as UTF-16 but is cut short or damaged") from error
        fallback = Encoding(code_page, encoding.mark, is_fallback=True)
        return fallback.decode(data), fallback


def require_few_lines(data: bytes, limit: int = limits.TEXT_LINES) -> bytes:
    """For a format that is read line by line, in which each costs far more than its bytes."""
    if max(data.count(b"\n"), data.count(b"\r") // 2) > limit:  # Some end lines with CR CR LF.
        raise ParseError(f"the file has more than the limit of {limit:,} lines")
    return data


def wide_codec(data: bytes) -> str | None:
    """Which UTF-16 a text is in, told by its mark or by the zero beside its first letter."""
    if data.startswith((codecs.BOM_UTF16_BE, b"\0")):
        return "utf-16-be"
    return "utf-16-le" if data[:2] == codecs.BOM_UTF16_LE or data[1:2] == b"\0" else None


def searchable(data: bytes) -> bytes:
    """Bytes in which a word of ASCII letters can be looked for."""
    codec = wide_codec(data)
    return data.decode(codec, "replace").encode() if codec else data


def _claimed_encoding(data: bytes, declared: str | None) -> Encoding:
    for mark, codec in _MARKS:
        if data.startswith(mark):
            return Encoding(codec, mark)
    return Encoding(wide_codec(data) or code_pages.codec_named(declared or "") or "utf-8")
