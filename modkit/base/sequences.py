"""Matching the items of two versions of a list, such as a file's lines, for diffs and merges."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

Items = Sequence[Hashable]
_MOST_PAIRS = 400_000_000
"""The longest common subsequence takes a bit of memory for each pair of items."""


class Hunk(NamedTuple):
    """A run of the old list, and the run of the new list that replaces it."""

    start: int
    end: int
    new_start: int
    new_end: int


def hunks(old: Items, new: Items, *, backwards: bool = False) -> list[Hunk]:
    """Where several diffs are as short, searching `backwards` may find another of them."""
    way = -1 if backwards else 1
    old_marks, new_marks = _unmatched(old[::way], new[::way])
    gone, added = _runs(old_marks[::way], old), _runs(new_marks[::way], new)
    found: list[Hunk] = []
    end = last = passed = 0
    for kept in sorted(gone | added):
        start, first, passed = end + kept - passed, last + kept - passed, kept
        gap = start - found[-1].end if found else 0
        end, last = start + gone.get(kept, 0), first + added.get(kept, 0)
        if gap and old[start - gap : start] == old[end - gap : end] == new[last - gap : last]:
            # It can slide back up to the one before, and the two are one replacement.
            found[-1] = found[-1]._replace(end=end - gap, new_end=last - gap)
        else:
            found.append(Hunk(start, end, first, last))
    return found


def unique_matches(old: Items, new: Items) -> dict[int, int]:
    """For each item that both lists have just once, its old position by its new one."""
    before, after = Counter(old), Counter(new)
    once = {item for item, count in before.items() if count == after[item] == 1}
    positions = {item: i for i, item in enumerate(old) if item in once}
    return {j: positions[item] for j, item in enumerate(new) if item in positions}


def identities(items: Items, former: Mapping[int, int]) -> list[Hashable]:
    """Each item's former position. A new one goes by its content, so that two lists can agree."""
    seen, names = Counter[Hashable](), list[Hashable]()
    for position, item in enumerate(items):
        seen[item] += position not in former
        names.append(former.get(position, (item, seen[item])))
    return names


def longest_rising(numbers: Sequence[int]) -> set[int]:
    """The most that are still in order, so that as few as possible count as moved."""
    ends: list[int] = []
    previous: dict[int, int | None] = {}
    for number in numbers:
        length = bisect_left(ends, number)
        previous[number] = ends[length - 1] if length else None
        ends[length : length + 1] = [number]
    kept, last = set(), ends[-1] if ends else None
    while last is not None:
        kept.add(last)
        last = previous[last]
    return kept


def _unmatched(old: Items, new: Items) -> tuple[bytearray, bytearray]:
    """For each of the two, a 1 for each item that has no partner in the other.

    As in a patience diff, only the runs between unique items are searched, in about linear time.
    """
    unique = unique_matches(old, new)
    in_order, start, first = longest_rising([*unique.values()]), 0, 0
    anchors = [(i, j) for j, i in unique.items() if i in in_order]
    gone, added = bytearray(len(old)), bytearray(len(new))
    for end, last in (*anchors, (len(old), len(new))):
        if (before := old[start:end]) != (after := new[first:last]):
            gone[start:end], added[first:last] = _searched(before, after)
        start, first = end + 1, last + 1
    return gone, added


def _searched(old: Items, new: Items) -> tuple[bytearray, bytearray]:
    from rapidfuzz.distance import Indel, Levenshtein  # Slow to import.

    numbers = {item: n for n, item in enumerate(set(old).intersection(new))}
    shared = [[n for n, item in enumerate(side) if item in numbers] for side in (old, new)]
    before, after = ([numbers[item] for item in side if item in numbers] for side in (old, new))
    opcodes = (
        Indel.opcodes(before, after)
        if len(before) * len(after) <= _MOST_PAIRS
        else Levenshtein.opcodes(before, after, score_hint=64)
    )
    gone, added = bytearray(b"\1" * len(old)), bytearray(b"\1" * len(new))
    for start, first, length in opcodes.as_matching_blocks():
        for step in range(length):
            gone[shared[0][start + step]] = added[shared[1][first + step]] = 0
    return gone, added


def _runs(changed: bytearray, items: Items) -> dict[int, int]:
    """The length of each run of changed items, by how many unchanged ones come before it."""
    _slide_down(changed := changed + b"\0", items)
    lengths, total = {}, 0
    for run in re.finditer(b"\1+", changed):
        lengths[run.start() - total] = len(run[0])
        total += len(run[0])
    return lengths


def _slide_down(changed: bytearray, items: Items) -> None:
    """Among equal items a change could lie at several places. Every diff must pick the same."""
    start = changed.find(1)
    while start >= 0:
        end = changed.find(0, start)
        while start and items[start - 1] == items[end - 1]:  # Up first, to join the one above.
            changed[start - 1], changed[end - 1] = 1, 0
            start, end = changed.rfind(0, 0, start) + 1, end - 1
        while end < len(items) and items[start] == items[end]:
            changed[start], changed[end] = 0, 1
            start, end = start + 1, changed.find(0, end)
        start = changed.find(1, end)
