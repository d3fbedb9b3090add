"""Text that has no entries, merged line by line."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from modkit.merging.conflicts import Conflict, Referee, Side, Three
from parsers.xml.pieces import with_line_ends
from parsers.xml.scanner import line_end_of

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


class _Hunk(NamedTuple):
    """Lines of the original that one side replaced."""

    start: int
    end: int
    side: Side
    growth: int


def merge_lines(name: str, texts: Three[str], referee: Referee) -> str:
    newline = line_end_of(texts.mine)
    lines: Three[list[str]] = texts.each(_LINE.findall)
    bare = lines.each(lambda side: [line.rstrip("\r\n") for line in side])
    hunks = sorted(hunk for side in Side for hunk in _hunks(bare.original, bare.of(side), side))
    merged, copied, shift = [], 0, dict.fromkeys(Side, 0)
    for group in _overlapping(hunks):
        start, end = group[0].start, max(hunk.end for hunk in group)
        spans = {}
        for side in Side:
            first = start + shift[side]
            shift[side] += sum(hunk.growth for hunk in group if hunk.side is side)
            spans[side] = slice(first, end + shift[side])
        mine, theirs = spans[Side.MINE], spans[Side.THEIRS]
        parts = Three(bare.original[start:end], bare.mine[mine], bare.theirs[theirs])
        sources = parts.each("\n".join)
        values: Three[str | None] = sources.each(lambda text: text or None)
        conflict = Conflict(name, name, f"line {mine.start + 1}", values, sources)
        if (parts.winner or referee.ask(conflict)) is Side.THEIRS:
            merged += lines.mine[copied : mine.start]
            merged += [with_line_ends(line, newline) for line in lines.theirs[theirs]]
            copied = mine.stop
    merged += lines.mine[copied:]
    ended = [line if line.endswith(("\r", "\n")) else line + newline for line in merged[:-1]]
    return "".join(ended + merged[-1:])


def _hunks(original: Sequence[str], edited: Sequence[str], side: Side) -> Iterator[_Hunk]:
    for how, start, end, first, last in SequenceMatcher(None, original, edited).get_opcodes():
        if how != "equal":
            yield _Hunk(start, end, side, (last - first) - (end - start))


def _overlapping(hunks: Sequence[_Hunk]) -> Iterator[list[_Hunk]]:
    """Changes to neighbouring lines are independent. Lines put in at the edge of one are not."""
    group: list[_Hunk] = []
    for hunk in hunks:
        if group and not any(_clash(earlier, hunk) for earlier in group):
            yield group
            group = []
        group.append(hunk)
    if group:
        yield group


def _clash(earlier: _Hunk, later: _Hunk) -> bool:
    is_insertion = earlier.start == earlier.end or later.start == later.end
    return later.start < earlier.end or (later.start == earlier.end and is_insertion)
