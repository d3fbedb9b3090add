"""Cycles among prerequisites."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

Thing = TypeVar("Thing")


def cycle_through(start: Thing, needs: Mapping[Thing, Collection[Thing]]) -> list[Thing] | None:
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


def cycles_in(needs: Mapping[Thing, Collection[Thing]]) -> Iterator[list[Thing]]:
    """Shortest first, and none that overlaps another: one wrong link closes many longer ones."""
    covered: set[Thing] = set()
    blocked = _blocked(needs)
    found = filter(None, (cycle_through(thing, blocked) for thing in blocked))
    for cycle in sorted(found, key=len):
        if covered.isdisjoint(cycle):
            yield cycle
        covered.update(cycle)


def _blocked(needs: Mapping[Thing, Collection[Thing]]) -> dict[Thing, Collection[Thing]]:
    """Without the things that can be had in some order, which as a rule is all of them."""
    sorter, free = TopologicalSorter(needs), set[Thing]()
    with suppress(CycleError):
        sorter.prepare()
    while ready := sorter.get_ready():
        free.update(ready)
        sorter.done(*ready)
    return {thing: needed for thing, needed in needs.items() if thing not in free}
