"""Circles among prerequisites."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

Thing = TypeVar("Thing")


def cycle_through(start: Thing, needs: Mapping[Thing, Sequence[Thing]]) -> list[Thing] | None:
    """The shortest chain of prerequisites that leads from a thing back to itself."""
    chains, seen = [[start]], set()
    for chain in chains:
        for needed in needs.get(chain[-1], ()):
            if needed == start:
                return [*chain, start]
            if needed not in seen:
                seen.add(needed)
                chains.append([*chain, needed])
    return None


def cycles_in(needs: Mapping[Thing, Sequence[Thing]]) -> Iterator[list[Thing]]:
    """One circle for each knot, shortest first: a single wrong link closes many longer ones."""
    knotted: set[Thing] = set()
    found = filter(None, (cycle_through(thing, needs) for thing in needs))
    for cycle in sorted(found, key=len):
        if knotted.isdisjoint(cycle):
            yield cycle
        knotted.update(cycle)
