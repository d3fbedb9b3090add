"""Text that has no entries, merged line by line."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from modkit.merge.conflicts import Conflict, Resolver, Side, ThreeWay
from parsers.text import LINE_END

_LINE = re.compile(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+")
_MOST_PAIRS = 400_000_000
"""The longest common subsequence takes a bit of memory for each pair of lines."""
_FORWARDS, _BACKWARDS = 1, -1


class _Hunk(NamedTuple):
    """Lines of the original that one side replaced."""

    start: int
    end: int
    side: Side
    growth: int


class _Stretch(NamedTuple):
    """Lines that either side changed, and where each version has them."""

    spans: ThreeWay[slice]
    lines: ThreeWay[list[str]]


def lines_of(text: str) -> list[str]:
    """Each with its end."""
    return _LINE.findall(text)


def line_end_of(texts: ThreeWay[str]) -> str:
    """Mine, or theirs if I have none."""
    match = LINE_END.search(texts.mine) or LINE_END.search(texts.theirs)
    return match[0] if match else "\r\n"


def with_end(line: str, newline: str) -> str:
    bare = line.rstrip("\r\n")
    return line if bare == line else bare + newline


def merge_lines(name: str, texts: ThreeWay[str], resolver: Resolver) -> str:
    newline, lines = line_end_of(texts), texts.each(lines_of)
    merged, copied = [], 0
    bare = lines.each(lambda side: [line.rstrip("\r\n") for line in side])
    for (_, mine, theirs), parts in _least_conflicting(bare):
        sources = parts.each("\n".join)
        values: ThreeWay[str | None] = sources.each(lambda text: text or None)
        conflict = Conflict(name, name, f"line {mine.start + 1}", values, sources)
        if (parts.winner or resolver.resolve(conflict)) is Side.THEIRS:
            merged += lines.mine[copied : mine.start]
            merged += [with_end(line, newline) for line in lines.theirs[theirs]]
            copied = mine.stop
    merged += lines.mine[copied:]
    ended = [line if line.endswith(("\r", "\n")) else line + newline for line in merged[:-1]]
    return "".join(ended + merged[-1:])


def _least_conflicting(lines: ThreeWay[list[str]]) -> list[_Stretch]:
    """Lines can often be matched in several ways that are as good, of which only some conflict."""
    hunks = cache(lambda side, way: _hunks(lines.original, lines.of(side), side, way))
    tried = []
    for mine, theirs in product((_FORWARDS, _BACKWARDS), repeat=2):
        found = [*_stretches(lines, sorted(hunks(Side.MINE, mine) + hunks(Side.THEIRS, theirs)))]
        if not (conflicts := sum(stretch.lines.winner is None for stretch in found)):
            return found
        tried.append((conflicts, found))
    return min(tried, key=lambda attempt: attempt[0])[1]


def _stretches(lines: ThreeWay[list[str]], hunks: Sequence[_Hunk]) -> Iterator[_Stretch]:
    shift = dict.fromkeys(Side, 0)
    for group in _overlapping(hunks):
        start, end = group[0].start, max(hunk.end for hunk in group)
        spans = [slice(start, end)]
        for side in Side:
            first = start + shift[side]
            shift[side] += sum(hunk.growth for hunk in group if hunk.side is side)
            spans.append(slice(first, end + shift[side]))
        parts = (side[span] for side, span in zip(lines, spans, strict=True))
        yield _Stretch(ThreeWay(*spans), ThreeWay(*parts))


def _hunks(original: Sequence[str], edited: Sequence[str], side: Side, way: int) -> list[_Hunk]:
    gone, new = (marks[::way] + b"\0" for marks in _unmatched(original[::way], edited[::way]))
    _slide_down(gone, original)
    _slide_down(new, edited)
    hunks: list[_Hunk] = []
    start = first = 0
    while start < len(original) or first < len(edited):
        end, last = gone.find(0, start), new.find(0, first)
        if end > start or last > first:
            hunk = _Hunk(start, end, side, (last - first) - (end - start))
            gap = start - hunks[-1].end if hunks else 0
            if gap and (
                original[start - gap : start]
                == original[end - gap : end]
                == edited[last - gap : last]
            ):  # It can slide back up to the one before, and the two are one replacement.
                above = hunks.pop()
                hunk = _Hunk(above.start, end - gap, side, above.growth + hunk.growth)
            hunks.append(hunk)
        start, first = end + 1, last + 1
    return hunks


def _unmatched(original: Sequence[str], edited: Sequence[str]) -> tuple[bytearray, bytearray]:
    """For each of the two, a 1 for each line that has no partner in the other."""
    numbers = {line: n for n, line in enumerate(set(original).intersection(edited))}
    sides = original, edited
    shared = [[n for n, line in enumerate(side) if line in numbers] for side in sides]
    old, new = ([numbers[line] for line in side if line in numbers] for side in sides)
    opcodes = (
        Indel.opcodes(old, new)
        if len(old) * len(new) <= _MOST_PAIRS
        else Levenshtein.opcodes(old, new, score_hint=64)
    )
    gone, added = (bytearray(b"\1" * len(side)) for side in sides)
    for start, first, length in opcodes.as_matching_blocks():
        for step in range(length):
            gone[shared[0][start + step]] = added[shared[1][first + step]] = 0
    return gone, added


def _slide_down(changed: bytearray, lines: Sequence[str]) -> None:
    """Among equal lines a change could lie at several places. Both sides must pick the same."""
    start = changed.find(1)
    while start >= 0:
        end = changed.find(0, start)
        while start and lines[start - 1] == lines[end - 1]:  # Up first, to join the one above.
            changed[start - 1], changed[end - 1] = 1, 0
            start, end = changed.rfind(0, 0, start) + 1, end - 1
        while end < len(lines) and lines[start] == lines[end]:
            changed[start], changed[end] = 0, 1
            start, end = start + 1, changed.find(0, end)
        start = changed.find(1, end)


def _overlapping(hunks: Sequence[_Hunk]) -> Iterator[list[_Hunk]]:
    """Changes to neighbouring lines are independent. Lines put in at the edge of one are not."""
    group: list[_Hunk] = []
    latest: dict[Side, _Hunk] = {}
    for hunk in hunks:
        if group and not any(_clash(earlier, hunk) for earlier in latest.values()):
            yield group
            group, latest = [], {}
        group.append(hunk)
        latest[hunk.side] = hunk
    if group:
        yield group


def _clash(earlier: _Hunk, later: _Hunk) -> bool:
    is_insertion = earlier.start == earlier.end or later.start == later.end
    return later.start < earlier.end or (later.start == earlier.end and is_insertion)
