"""A file as text to look at, with the line that a place refers to."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from modkit.base.errors import ModkitError, Place
from modkit.workspace.workspace import Workspace
from parsers.code_pages import WESTERN
from parsers.text import LINE_END, Encoding
from parsers.xml.document import decode_xml

T = TypeVar("T")
_ROW_BYTES = 16
_ROWS_AROUND = 40
_LONGEST_LINE = 2000


@dataclass(frozen=True)
class Excerpt:
    """Text to show from a file, and the line to mark in it."""

    text: str
    line: int | None
    is_binary: bool = False


def excerpt_at(workspace: Workspace, place: Place) -> Excerpt:
    """The whole of a text file; of a binary one, the bytes around the offset."""
    if place.offset is None:
        text = _parsed(workspace, place.file, _text_with_plain_line_ends)
        return Excerpt(workspace.data.public_text(text), place.line)
    data = workspace.data.shown_bytes(place.file) or workspace.files.require(place.file)
    row, private = place.offset // _ROW_BYTES, workspace.data.private_bytes()
    first = max(0, row - _ROWS_AROUND)
    starts = range(0, len(data), _ROW_BYTES)[first : row + _ROWS_AROUND]
    lines = []
    for start in starts:
        is_private = start in private or start + _ROW_BYTES in private
        lines.append(f"{start:8}  (private)" if is_private else _hex_row(data, start, place.offset))
    return Excerpt("\n".join(lines), row - first + 1, is_binary=True)


def source_line(workspace: Workspace, place: Place) -> str | None:
    """The line that a place names, unless the file has none or cannot be decoded."""
    if place.line is None:
        return None
    try:
        lines = _parsed(workspace, place.file, _lines)
    except ModkitError:
        return None
    if place.line > len(lines):
        return None
    return workspace.data.public_text(lines[place.line - 1][:_LONGEST_LINE])


def _parsed(workspace: Workspace, path: Path, parser: Callable[[bytes, str], T]) -> T:
    shown, files = workspace.data.shown_bytes(path), workspace.files
    if shown is None:
        return files.parsed(path, parser, files.code_page)
    return files.remember(("shown", path, parser), shown, lambda: parser(shown, files.code_page))


def _lines(data: bytes, code_page: str) -> list[str]:
    return _text_with_plain_line_ends(data, code_page).split("\n")


def _text_with_plain_line_ends(data: bytes, code_page: str) -> str:
    return with_plain_line_ends(decode_xml(data, code_page)[0])


def with_plain_line_ends(text: str) -> str:
    """Each match of `LINE_END` as a line feed. Most files need no pattern, which is slow."""
    plain = text.replace("\r\n", "\n")
    return LINE_END.sub("\n", text) if "\r" in plain else plain


def _hex_row(data: bytes, start: int, marked: int) -> str:
    row = data[start : start + _ROW_BYTES]
    digits = "".join(
        f"{'>' if n == marked else ' '}{byte:02x}" for n, byte in enumerate(row, start)
    )
    letters = "".join(c if c.isprintable() else "." for c in Encoding(WESTERN).decode(row))
    return f"{start:8} {digits:{3 * _ROW_BYTES}}  {letters}"
