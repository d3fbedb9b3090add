"""Text that has no entries, merged line by line."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from modkit.base.sequences import Hunk, hunks
from modkit.merge.conflicts import Conflict, Resolver, Side, ThreeWay
from parsers.text import LINE_END

_LINE = re.compile(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+")
_Change = tuple[Hunk, Side]
_Region = ThreeWay[slice]
"""Where each version has some lines that either side changed."""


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
    for region in _least_conflicting(bare):
        (_, mine, theirs), parts = region, _lines_in(region, bare)
        sources = parts.each("\n".join)
        values = sources.each(lambda text: text or None)
        conflict = Conflict(name, name, f"line {mine.start + 1}", values, sources)
        if (parts.winner or resolver.resolve(conflict)) is Side.THEIRS:
            merged += lines.mine[copied : mine.start]
            merged += [with_end(line, newline) for line in lines.theirs[theirs]]
            copied = mine.stop
    merged += lines.mine[copied:]
    ended = [line if line.endswith(("\r", "\n")) else line + newline for line in merged[:-1]]
    return "".join(ended + merged[-1:])


def _lines_in(region: _Region, lines: ThreeWay[list[str]]) -> ThreeWay[list[str]]:
    return ThreeWay(*(side[span] for side, span in zip(lines, region, strict=True)))


def _least_conflicting(lines: ThreeWay[list[str]]) -> list[_Region]:
    """Lines can often be matched in several ways that are as good, of which only some conflict."""

    @cache
    def changes(side: Side, backwards: bool) -> list[_Change]:
        return [(hunk, side) for hunk in hunks(lines.original, lines.of(side), backwards=backwards)]

    tried = []
    for mine, theirs in product((False, True), repeat=2):
        found = [*_regions(sorted(changes(Side.MINE, mine) + changes(Side.THEIRS, theirs)))]
        if not (conflicts := sum(_lines_in(region, lines).winner is None for region in found)):
            return found
        tried.append((conflicts, found))
    return min(tried, key=lambda attempt: attempt[0])[1]


def _regions(changes: Sequence[_Change]) -> Iterator[_Region]:
    """Each spans changes that clash, or else just one."""
    shift = dict.fromkeys(Side, 0)  # How much further down a side has the original's lines.
    latest: dict[Side, Hunk] = {}
    for index, (hunk, side) in enumerate(changes, 1):
        if not latest:
            starts = hunk.start, *(hunk.start + by for by in shift.values())
        latest[side], shift[side] = hunk, hunk.new_end - hunk.end
        if index == len(changes) or not any(_clash(h, changes[index][0]) for h in latest.values()):
            end = max(each.end for each in latest.values())
            yield ThreeWay(*map(slice, starts, (end, *(end + by for by in shift.values()))))
            latest = {}


def _clash(earlier: Hunk, later: Hunk) -> bool:
    """Changes to neighbouring lines are independent. Lines put in at the edge of one are not."""
    is_insertion = earlier.start == earlier.end or later.start == later.end
    return later.start < earlier.end or (later.start == earlier.end and is_insertion)
