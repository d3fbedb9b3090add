"""The one way in which bytes change: a span becomes other bytes."""

from collections.abc import Iterable
from typing import NamedTuple


class Splice(NamedTuple):
    start: int
    end: int
    replacement: bytes


def spliced(data: bytes, splices: Iterable[Splice]) -> bytes:
    """Apply splices that all refer to `data` as it is now, and do not overlap."""
    pieces, position = [], 0
    for start, end, replacement in sorted(splices, key=lambda splice: splice[:2]):
        if start < position:
            raise ValueError("splices overlap")
        pieces += [data[position:start], replacement]
        position = end
    return b"".join([*pieces, data[position:]])


def difference(old: bytes, new: bytes) -> Splice:
    """The shortest single splice that turns `old` into `new`."""
    head = _shared_prefix(old, new)
    tail = _shared_prefix(old[head:][::-1], new[head:][::-1])
    return Splice(head, len(old) - tail, new[head : len(new) - tail])


def _shared_prefix(first: bytes, second: bytes) -> int:
    # Halving lets C do the comparing; a Python loop over a 4 MB file takes ten frames.
    low, high = 0, min(len(first), len(second))
    while low < high:
        middle = (low + high + 1) // 2
        if first[low:middle] == second[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low
