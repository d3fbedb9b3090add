"""Fills in one of the game's texts, as its `getText` does, with words in place of pictures."""

import re
from collections.abc import Sequence
from functools import lru_cache

from modkit.model.address import Address
from modkit.model.cards import Line
from schemas.civ4.tooltips import ICONS

Argument = int | Line
_CODE = re.compile(
    r"(?P<percent>%%)"
    r"|%(?P<sort>[dDsSF])(?P<number>[1-9])(?:_\w*)?"
    r"|\[NUM(?P<counted>[1-9]):(?P<one>[^:\]]*):(?P<many>[^:\]]*)[^\]]*]"
    r"|\[ICON_(?P<icon>\w+)]"
    r"|(?P<space>\[(?:SPACE|NEWLINE|TAB|PARAGRAPH:\d)])"
    r"|\[[A-Z\\][^\]]{0,200}]"
)
_GAPS = (
    (re.compile(r"\(\s*\)"), ""),
    (re.compile(r"\s+"), " "),
    (re.compile(r"(?<=\() | (?=[),.:/])"), ""),
)


def filled(text: str, arguments: Sequence[Argument] | None) -> Line | None:
    """None if it asks for other arguments, as a text that is meant for a mod's own DLL may.

    Without any arguments, each place is shown by what it is for: `(city)`.
    """
    parts: list[str | Address] = []
    for piece in _pieces(text):
        if isinstance(piece, str):
            parts.append(piece)
            continue
        if arguments is None:
            parts.append(piece["many"] or f"({piece[0].partition('_')[2] or '…'})")
            continue
        position = int(piece["number"] or piece["counted"]) - 1
        if position >= len(arguments):
            return None
        value = arguments[position]
        if piece["counted"]:
            parts.append(piece["one" if value == 1 else "many"])
        elif isinstance(value, int):
            if piece["sort"] == "F":
                return None
            parts.append(f"{value:+}" if piece["sort"] == "D" else str(value))
        elif piece["sort"] in "dD":
            return None
        else:
            parts += (" ", *value, " ") if piece["sort"] == "F" else value
    return (*parts,)


def tidied(parts: Sequence[str | Address]) -> Line:
    """With neighbouring texts joined, and no gaps where markup stood."""
    line: list[str | Address] = []
    for part in parts:
        if line and isinstance(part, str) and isinstance(line[-1], str):
            line[-1] += part
        else:
            line.append(part)
    line = [_closed_up(part) if isinstance(part, str) else part for part in line]
    if line and isinstance(line[0], str):
        line[0] = line[0].lstrip()
    if line and isinstance(line[-1], str):
        line[-1] = line[-1].rstrip()
    return (*filter(None, line),)


@lru_cache(maxsize=1024)
def _closed_up(text: str) -> str:
    for gap, replacement in _GAPS:
        text = gap.sub(replacement, text)
    return text


@lru_cache(maxsize=1024)
def _pieces(text: str) -> tuple[str | re.Match[str], ...]:
    """Plain words, and the places that take an argument."""
    pieces: list[str | re.Match[str]] = []
    start = 0
    for code in _CODE.finditer(text):
        pieces.append(text[start : code.start()])
        start = code.end()
        if code["sort"] or code["counted"]:
            pieces.append(code)
        elif icon := code["icon"]:
            # A picture in brackets only repeats the word before it.
            is_aside = text[: code.start()].endswith("(") and text[start:].startswith(")")
            pieces.append("" if is_aside else f" {ICONS.get(icon, icon.title())} ")
        else:
            pieces.append("%" if code["percent"] else " " if code["space"] else "")
    return (*pieces, text[start:])
