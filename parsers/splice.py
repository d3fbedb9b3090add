"""The one way in which bytes change: a span becomes other bytes."""

from collections.abc import Callable, Iterable
from typing import NamedTuple


class Splice(NamedTuple):
    """A span of bytes, and what takes its place."""

    start: int
    end: int
    replacement: bytes


def spliced(data: bytes, splices: Iterable[Splice]) -> bytes:
    """Apply splices that all refer to `data` as it is now, and do not overlap."""
    pieces: list[bytes | memoryview] = []
    view, position = memoryview(data), 0
    for start, end, replacement in sorted(splices, key=lambda splice: splice[:2]):
        if start < position:
            raise ValueError("splices overlap")
        pieces += [view[position:start], replacement]
        position = end
    return b"".join([*pieces, view[position:]])


def difference(old: bytes, new: bytes) -> Splice:
    """The shortest single splice that turns `old` into `new`."""
    view, shorter = memoryview(new), min(len(old), len(new))
    head = _longest(shorter, lambda known, more: old.startswith(view[known:more], known))
    tail = _longest(
        shorter - head,
        lambda known, more: old.endswith(view[-more : len(new) - known], 0, len(old) - known),
    )
    return Splice(head, len(old) - tail, new[head : len(new) - tail])


def _longest(most: int, extends: Callable[[int, int], bool]) -> int:
    """The length of a match. `extends` says if one of a known length goes on to a greater."""
    # Halving lets C do the comparing; a Python loop over a 4 MB file takes ten frames.
    low, high = 0, most
    while low < high:
        middle = (low + high + 1) // 2
        if extends(low, middle):
            low = middle
        else:
            high = middle - 1
    return low
