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


@dataclass(frozen=True)
class Encoding:
    """How one file stores its text, which maps a span of that text back to its bytes."""

    codec: str
    mark: bytes = b""
    is_fallback: bool = False
    """The file is not in the encoding that it declares or implies."""

    def decode(self, data: bytes, errors: str = "surrogateescape") -> str:
        """The text of a whole file, without its byte-order mark."""
        return data[len(self.mark) :].decode(code_pages.as_on_windows(self.codec), errors)

    def encode(self, text: str, errors: str = "surrogateescape") -> bytes:
        return text.encode(code_pages.as_on_windows(self.codec), errors)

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


_MARKED_UTF8 = Encoding("utf-8", codecs.BOM_UTF8)


def decode(
    data: bytes, declared: str | None = None, code_page: str = WESTERN
) -> tuple[str, Encoding]:
    """By the byte-order mark, else the declared encoding, else UTF-8, else the code page."""
    expected = wide_codec(data) or code_pages.codec_named(declared or "") or "utf-8"
    body = data.removeprefix(codecs.BOM_UTF8)
    if body.isascii() and b"\0" not in body:  # Most files are, and need no slow import.
        return body.decode(), Encoding(expected) if body == data else _MARKED_UTF8
    from bs4.dammit import UnicodeDammit

    # Latin-1 takes any byte, so the library never goes on to guess. It stands for the code page.
    found = UnicodeDammit(data, user_encodings=[code_pages.as_on_windows(expected), "latin-1"])
    mark = data[: len(data) - len(found.markup)]
    codec = codecs.lookup(found.original_encoding or "").name
    if codec != "iso8859-1":
        return found.unicode_markup or "", Encoding(codec, mark)
    if wide_codec(data):
        raise ParseError("the file starts as UTF-16 but is cut short or damaged")
    encoding = Encoding(code_page, mark, is_fallback=True)
    return encoding.decode(data), encoding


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
    codec = wide_codec(data)  # UTF-32 read so has zeroes between its letters.
    return data.decode(codec, "replace").replace("\0", "").encode() if codec else data
