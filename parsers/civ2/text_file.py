"""What the game's text files share: lines, `@` sections, and edits to a span of one line."""

import re
import string
from dataclasses import replace
from typing import NamedTuple

from parsers.code_pages import WESTERN
from parsers.limits import CIV2_TEXT_LINES
from parsers.splice import Splice
from parsers.text import decode, require_few_lines

_LINE = re.compile(r"([^\r\n]*)(\r\r\n|\r\n|\n|\r|\Z)")
_CELL = re.compile(r"[^,]*,|[^,]+")
_DOS_END = "\x1a"
_NUMBER = re.compile(r"0x[0-9a-f]{1,40}|0b[01]{1,40}|(?:0d)?[+-]?[0-9]{1,40}", re.IGNORECASE)
_LOWER_CASE = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


def folded(text: str) -> str:
    """A word or a name as the game compares it, which is blind to the case of A to Z only."""
    return text.translate(_LOWER_CASE)


def read_number(text: str) -> int | None:
    """The number that a text starts with, in the game's 32 bits."""
    match = _NUMBER.match(text)
    if match is None:
        return None
    digits = match[0].lower()
    number = int(digits, 0) if digits[:2] in ("0x", "0b") else int(digits.removeprefix("0d"))
    return (number + 2**31) % 2**32 - 2**31


class Span(NamedTuple):
    """Some text, with where it starts in the file's decoded text and its line's number."""

    text: str
    start: int
    line: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def part(self, start: int, end: int | None = None) -> "Span":
        return Span(self.text[start:end], self.start + start, self.line)

    def stripped(self) -> "Span":
        start = len(self.text) - len(self.text.lstrip())
        return self.part(start, start + len(self.text.strip()))

    def uncommented(self) -> "Span":
        return self.part(0, len(self.text.partition(";")[0])).stripped()

    def digits(self) -> "Span":
        """The number at the start of a text such as `2h` or `1.`; all of it if there is none."""
        match = _NUMBER.match(self.text)
        return self.part(0, match.end()) if match else self

    def cells(self) -> list["Span"]:
        """The text between its commas. A comma at the end starts no further cell."""
        cells = (
            self.part(m.start(), m.start() + len(m[0].rstrip(",")))
            for m in _CELL.finditer(self.text)
        )
        return [cell.stripped() for cell in cells]

    @property
    def marker(self) -> str:
        """The `@` word that this line is, in upper case; otherwise nothing."""
        words = self.uncommented().text.split()
        return words[0].upper() if words and words[0].startswith("@") else ""


class TextFile:
    """One of the game's text files, decoded and cut into lines."""

    def __init__(self, data: bytes, code_page: str = WESTERN) -> None:
        self.data = data
        text, self.encoding = decode(require_few_lines(data, CIV2_TEXT_LINES), None, code_page)
        if text.isascii() and self.encoding.codec == "utf-8":
            # The game's own, for whatever is added later.
            self.encoding = replace(self.encoding, codec=code_page)
        self.text = _without_dos_end(text)
        matches = [match for match in _LINE.finditer(self.text) if match[0]]
        self.lines = [Span(match[1], match.start(), n) for n, match in enumerate(matches, 1)]
        self.newline = next((match[2] for match in matches if match[2]), "\r\n")

    def replacing(self, span: Span, text: str) -> Splice:
        """Raises ValueError if the file's character set lacks a character."""
        encoded = self.encoding.encode_for_game(text.replace("\n", self.newline))
        return self.encoding.splice(self.text, span.start, span.end, encoded)

    def inserting(self, line: int, text: str) -> Splice:
        """Puts a line or several before the one of this number, which may be one past the last."""
        if line <= len(self.lines):
            return self.replacing(self.lines[line - 1].part(0, 0), f"{text}\n")
        opening = "\n" * (self.text[-1:] not in "\r\n")
        return self.replacing(Span("", len(self.text), line), f"{opening}{text}\n")

    def whole_lines(self, first: int, last: int) -> Span:
        """These lines, with the line end of the last."""
        start = self.lines[first - 1].start
        end = self.lines[last].start if last < len(self.lines) else len(self.text)
        return Span(self.text[start:end], start, first)


def _without_dos_end(text: str) -> str:
    """DOS editors close a file with Ctrl-Z, which is no part of its last line."""
    end = text.find(_DOS_END, len(text.rstrip(f"{_DOS_END}\0 \t\r\n")))
    return text if end < 0 else text[:end]
