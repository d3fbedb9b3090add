"""Ways through a technology tree: the one that the game queues, and the cheapest."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from graphlib import CycleError, TopologicalSorter
from operator import and_, or_
from typing import NamedTuple

from modkit.rules.context import NoResultError

_MOST_BRANCHES = 20_000


class Needs(NamedTuple):
    """A technology's prerequisites."""

    all_of: tuple[str, ...]
    one_of: tuple[str, ...]
    is_barred: bool


class _Choice(NamedTuple):
    """A technology with several Or prerequisites within reach."""

    tech: int
    offered: int
    """The set of its options."""
    ways: list[int]
    """What each of those forces."""


class _Way(NamedTuple):
    """What an option would add to a set."""

    cost: int
    techs: int


@dataclass(frozen=True)
class Path:
    """The technologies on a way to a goal."""

    techs: list[str]
    """In an order in which they can be researched."""
    is_unique: bool = True
    is_proven: bool = True
    """False if the search gave up before it had ruled out every cheaper set."""


class Tree:
    """What each unknown technology that may help still needs, prerequisites first.

    A set of technologies is an integer with a bit for each.
    """

    def __init__(self, needs: Mapping[str, Needs]) -> None:
        self.needs = needs
        self.bits = {tech: 1 << number for number, tech in enumerate(needs)}
        self.forced: dict[str, int] = {}
        """For each technology within reach, what every way to it includes."""
        self.choices: list[_Choice] = []
        for tech, (all_of, one_of, is_barred) in needs.items():
            options = [option for option in one_of if option in self.forced]
            if is_barred or (one_of and not options) or not all(t in self.forced for t in all_of):
                continue
            ways = [self.forced[option] for option in options]
            shared = reduce(and_, ways) if ways else 0
            self.forced[tech] = _union(self.forced[t] for t in all_of) | self.bits[tech] | shared
            if len(options) > 1:
                offered = _union(self.bits[option] for option in options)
                self.choices.append(_Choice(self.bits[tech], offered, ways))


def leading_to(goal: str, needs: Mapping[str, Needs], known: Collection[str]) -> Tree:
    return _leading_to(goal, tuple(needs.items()), frozenset(known))


@lru_cache(maxsize=8)
def _leading_to(goal: str, techs: tuple[tuple[str, Needs], ...], known: frozenset[str]) -> Tree:
    """Kept, since typing a cost leaves the tree's shape as it was."""
    needs = dict(techs)
    found: dict[str, Needs] = {}
    waiting = [] if goal in known else [goal]
    while waiting:
        if (tech := waiting.pop()) not in found:
            all_of, one_of, is_barred = needs[tech]
            all_of = tuple(t for t in all_of if t in needs and t not in known)
            one_of = tuple(t for t in one_of if t in needs) if known.isdisjoint(one_of) else ()
            found[tech] = Needs(all_of, one_of, is_barred)
            waiting += all_of + one_of
    try:
        order = TopologicalSorter({t: n.all_of + n.one_of for t, n in found.items()}).static_order()
        return Tree({tech: found[tech] for tech in order})
    except CycleError as error:
        circle = " > ".join(error.args[1])
        raise NoResultError(
            f"The prerequisites go in a circle, which hangs the game: {circle}."
        ) from None


def game_queue(goal: str, tree: Tree, costs: Mapping[str, int]) -> Path | None:
    """What a click on a technology queues."""
    needs = tree.needs
    queued: dict[str, None] = {}

    def least_estimated(options: list[str]) -> str:
        estimates: dict[str, int] = {}

        def estimate(tech: str) -> int:
            if tech in queued:
                return 0
            if tech not in estimates:
                all_of, one_of, _ = needs[tech]
                least = min(map(estimate, one_of), default=0)
                estimates[tech] = costs[tech] + sum(map(estimate, all_of)) + least
            return estimates[tech]

        return min(options, key=estimate) if options[1:] else options[0]

    def push(tech: str) -> bool:
        if tech in queued:
            return True
        all_of, one_of, is_barred = needs[tech]
        if is_barred or not all(map(push, all_of)):
            return False
        options = [option for option in one_of if not needs[option].is_barred]
        if one_of and not (options and push(least_estimated(options))):
            return False
        queued[tech] = None
        return True

    try:
        return Path(list(queued)) if goal not in needs or push(goal) else None
    except RecursionError:
        raise NoResultError("The chain of prerequisites is too long to follow.") from None


def cheapest(goal: str, tree: Tree, costs: Mapping[str, int]) -> Path | None:
    """The set of least cost that meets its own prerequisites, by branch and bound."""
    if goal not in tree.needs:
        return Path([])
    if goal not in tree.forced:
        return None
    prices = [costs[tech] for tech in tree.needs]
    waiting = [_priced(tree.forced[goal], prices)]
    best: list[int] = []
    seen: set[int] = set()
    least = float("inf")
    while waiting and not (best and len(seen) > _MOST_BRANCHES):
        cost, chosen = waiting.pop()
        if cost > least or chosen in seen:
            continue
        seen.add(chosen)
        unmet = _unmet(tree, chosen, prices)
        if not unmet:
            best, least = [*best, chosen] if cost == least else [chosen], cost
        elif cost + _lower_bound(unmet) <= least:
            waiting += [_Way(cost + way.cost, chosen | way.techs) for way in unmet[0]]
    techs = [tech for tech, bit in tree.bits.items() if bit & best[0]]
    return Path(techs, is_unique=len(best) == 1, is_proven=not waiting)


def _unmet(tree: Tree, chosen: int, prices: list[int]) -> list[list[_Way]]:
    """The choices that a set leaves open, the dearest first. Each has its cheapest way last."""
    unmet = [
        sorted((_priced(way & ~chosen, prices) for way in ways), reverse=True)
        for tech, offered, ways in tree.choices
        if tech & chosen and not offered & chosen
    ]
    return sorted(unmet, key=lambda ways: -ways[-1].cost)


def _priced(techs: int, prices: list[int]) -> _Way:
    cost, left = 0, techs
    while left:
        highest = left.bit_length() - 1
        cost += prices[highest]
        left ^= 1 << highest
    return _Way(cost, techs)


def _lower_bound(unmet: list[list[_Way]]) -> int:
    """Choices that have no technology in common must each be paid for."""
    bound = touched = 0
    for ways in unmet:
        involved = _union(way.techs for way in ways)
        if not involved & touched:
            bound, touched = bound + ways[-1].cost, touched | involved
    return bound


def _union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)
