"""Lines that may form blocks, as in a WorldBuilder scenario and Civilization II's text files."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from schemas.civ4.worldbuilder import BLOCKS, keys_of

_OPENING = re.compile(rf"\s*(?:Begin({'|'.join(BLOCKS)})\s*$|(?i:@IF)\b)")
_CLOSING = re.compile(rf"\s*(?:End({'|'.join(BLOCKS)})\s*$|(?i:@ENDIF)\b)")
_SETTING = re.compile(r"\s*(\w[\w ]*)=([^,\r\n]*)")
_POSITION = re.compile(r"^\s*x=\s*(\d+)\s*,\s*y=\s*(\d+)", re.MULTILINE)
_ROW_KEYS = {keys_of(spec)[0].name for specs in BLOCKS.values() for spec in specs if spec.row}
_EVENT = "Event"


class Block(NamedTuple):
    """A line, or a run of them from an opening word to its closing word."""

    text: str
    """With the line ends."""
    title: str
    """What a modder would call it."""
    key: str = ""
    """What it goes by among its neighbours. Without one, only its contents tell it apart."""
    inner: tuple["Block", ...] = ()


def cut_into_blocks(lines: Iterable[str]) -> Block:
    """The whole text as one block. The lines of a block that is never closed stay loose."""
    unclosed: list[tuple[str, list[Block]]] = [("", [])]
    counts = Counter[str]()
    for line in lines:
        if opening := _OPENING.match(line):
            unclosed.append((opening[1] or _EVENT, []))
        tag, inner = unclosed[-1]
        inner.append(_line(line))
        if (closing := _CLOSING.match(line)) and (closing[1] or _EVENT) == tag:
            unclosed.pop()
            unclosed[-1][1].append(_block(tag, counts[tag], inner))
            counts[tag] += 1
    loose = tuple(block for _, inner in unclosed for block in inner)
    return Block("".join(block.text for block in loose), "", inner=loose)


def _line(text: str) -> Block:
    if setting := _SETTING.match(text):
        key = setting[0].strip() if setting[1] in _ROW_KEYS else setting[1]
        return Block(text, key, key)
    return Block(text, text.partition(",")[0].strip())


def _block(tag: str, number: int, inner: list[Block]) -> Block:
    text = "".join(block.text for block in inner)
    if tag in ("Team", "Player"):
        key = f"{tag} {number}"
    elif tag == "Plot" and (position := _POSITION.search(text)):
        key = f"Plot {position[1]},{position[2]}"
    else:
        key = tag if tag in ("Game", "Map", "City") else ""
    return Block(text, key or (f"{tag} {number + 1}" if tag == _EVENT else tag), key, tuple(inner))
