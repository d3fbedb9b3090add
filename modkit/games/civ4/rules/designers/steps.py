"""Calendar steps that lead exactly from one dated turn to the next.

Each stretch between two such turns borrows its shape from a guide, with round steps. Where that
cannot land, it is as even as it can be, which leaves its neighbours the most room not to grow.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import gcd, log
from typing import NamedTuple

from modkit.games.civ4.rules.dates import Increment
from modkit.rules.arithmetic import divide_up

_ROUND_YEARS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 75, 80)
_MOST_DEAD_ENDS = 300


class Anchor(NamedTuple):
    """A turn that has to fall on a certain month."""

    turn: int
    month: int
    """Counted from the start of year 0."""


class Stretch(NamedTuple):
    """The turns and months between two anchors."""

    start: int
    """Its first month."""
    months: int
    turns: int

    def after(self, step: Increment) -> "Stretch":
        spent = step.months * step.turns
        return Stretch(self.start + spent, self.months - spent, self.turns - step.turns)


def steps_through(
    anchors: Sequence[Anchor], guide: Sequence[Increment], year: int
) -> list[Increment]:
    """`year` is in months. The anchors must leave every turn at least one month."""
    stretches = [Stretch(a.month, b.month - a.month, b.turn - a.turn) for a, b in pairwise(anchors)]
    evenest = [_evenest(stretch, year) for stretch in stretches]
    sizes = _round_sizes(year, max(steps[0].months for steps in evenest))
    found: list[Increment] = []
    for number, (stretch, even) in enumerate(zip(stretches, evenest, strict=True)):
        # Where the anchors force growth, no bound may shut out the stretch's own average.
        most = found[-1].months if found and found[-1].months >= even[0].months else sizes[-1]
        needed = evenest[number + 1][0].months if evenest[number + 1 :] else 1
        least = min(next(size for size in sizes if size >= needed), even[-1].months)
        allowed = [size for size in sizes if least <= size <= most]
        shape = _shape(stretch, anchors[0].month, guide)
        found += (
            _shaped(stretch, shape, allowed, year)
            or _shaped_to_mid_year(stretch, shape, allowed, year)
            or even
        )
    runs = groupby(found, lambda step: step.months)
    return [Increment(months, sum(step.turns for step in run)) for months, run in runs]


def _round_sizes(year: int, coarsest: int) -> list[int]:
    """Parts of a year and round numbers of years, to well beyond the coarsest that is needed."""
    years = {*_ROUND_YEARS, *(n * 10**power for n in (10, 15, 20, 30, 50) for power in range(1, 9))}
    parts = (part for part in range(1, year) if year % part == 0)
    return sorted([*parts, *(n * year for n in years if n <= 100 * divide_up(coarsest, year))])


def _evenest(stretch: Stretch, year: int) -> list[Increment]:
    """With whole years before 1 AD, if the stretch has room for that."""
    if stretch.start < 0:
        size = year * divide_up(stretch.months, year * stretch.turns)
        ancient = Increment(size, divide_up(-stretch.start, size))
        rest = stretch.after(ancient)
        if 0 < rest.turns <= rest.months:
            return [ancient, *_level(rest, 1)]
        if stretch.months % year == 0 and stretch.months >= year * stretch.turns:
            return _level(stretch, year)
    return _level(stretch, 1)


def _level(stretch: Stretch, unit: int) -> list[Increment]:
    size, longer = divmod(stretch.months // unit, stretch.turns)
    steps = Increment((size + 1) * unit, longer), Increment(size * unit, stretch.turns - longer)
    return [step for step in steps if step.turns]


class _Era(NamedTuple):
    """A run of turns of one length, in the calendar that serves as the guide."""

    start: int
    months: float
    """Of one turn."""
    turns: float


def _shape(stretch: Stretch, first_month: int, guide: Sequence[Increment]) -> list[_Era]:
    """The guide's steps over the same dates, all scaled alike to take the stretch's turns."""
    eras, start, end = [], first_month, stretch.start + stretch.months
    for number, (months, turns) in enumerate(guide, 1):
        stop = end if number == len(guide) else start + months * turns
        if (shared := min(stop, end) - max(start, stretch.start)) > 0:
            eras.append(_Era(max(start, stretch.start), months, shared / months))
        start = stop
    scale = sum(era.turns for era in eras) / stretch.turns
    return [_Era(era.start, era.months * scale, era.turns / scale) for era in eras]


def _shaped(
    stretch: Stretch, shape: Sequence[_Era], allowed: Sequence[int], year: int
) -> list[Increment] | None:
    average = stretch.months / stretch.turns
    allowed = [size for size in allowed if size % year or stretch.start % year == 0]
    finer, coarser = [s for s in allowed if s <= average], [s for s in allowed if s >= average]
    if not finer or not coarser:
        return None
    weights: dict[int, float] = {}
    for era in shape:
        fit = [size for size in allowed if era.start >= 0 or size >= year] or allowed
        _, size = min((abs(log(size / era.months)), size) for size in fit)
        weights[size] = weights.get(size, 0) + era.turns
    # The sizes have to lie on both sides of the average. More are added only if those fail.
    spare = stretch.turns / 10
    if min(weights, default=average + 1) > average:
        weights[finer[-1]] = spare
    if max(weights) < average:
        weights[coarser[0]] = spare
    for extra in (*reversed(finer), None):
        if steps := _Fitting(year).fit(stretch, sorted(weights.items(), reverse=True)):
            return steps
        if extra:
            weights.setdefault(extra, spare)
    return None


def _shaped_to_mid_year(
    stretch: Stretch, shape: Sequence[_Era], allowed: Sequence[int], year: int
) -> list[Increment] | None:
    """Whole years cannot end in June, but one odd turn after them can."""
    end = stretch.start + stretch.months
    if not allowed or end % year == 0 or stretch.turns < 2:
        return None
    odd = allowed[0] + (end - allowed[0]) % year
    rest = Stretch(stretch.start, stretch.months - odd, stretch.turns - 1)
    steps = _shaped(rest, shape, [size for size in allowed if size > odd], year)
    return [*steps, Increment(odd, 1)] if steps and end >= odd else None


class _Fitting:
    """Gives each size its turns, coarsest first, and backs up where the rest cannot land."""

    def __init__(self, year: int) -> None:
        self._year, self._dead_ends = year, 0

    def fit(self, stretch: Stretch, weights: Sequence[tuple[int, float]]) -> list[Increment] | None:
        if stretch.turns == 0:
            return None if stretch.months else []
        if self._dead_ends > _MOST_DEAD_ENDS or not self._may_land(stretch, weights):
            return None
        size = weights[0][0]
        for turns in self._counts(stretch, weights):
            step = Increment(size, turns)
            if (rest := self.fit(stretch.after(step), weights[1:])) is not None:
                return [step, *rest] if turns else rest
        self._dead_ends += 1
        return None

    def _may_land(self, stretch: Stretch, weights: Sequence[tuple[int, float]]) -> bool:
        if not weights:
            return False
        most, least = weights[0][0], weights[-1][0]
        is_whole_years = most % self._year == 0
        if is_whole_years and stretch.start % self._year:
            return False  # It would hide a month.
        if not is_whole_years and stretch.start < 0:
            return False  # It would show a month before 1 AD.
        surplus = stretch.months - least * stretch.turns
        grain = gcd(*(size - least for size, _ in weights)) or 1
        return 0 <= surplus <= (most - least) * stretch.turns and surplus % grain == 0

    def _counts(self, stretch: Stretch, weights: Sequence[tuple[int, float]]) -> Iterator[int]:
        """The turns to try for the first size: round numbers near its share, then any."""
        size, share = weights[0][0], _first_share(stretch, weights)
        if stretch.start < 0 and weights[1:] and weights[1][0] % self._year:
            share = max(share, divide_up(-stretch.start, size))
        rounded = [unit * round(share / unit) for unit in (50, 10, 5)]
        close = [count for count in rounded if abs(count - share) <= max(2, share / 10)]
        others = sorted(range(round(share) - 12, round(share) + 13), key=lambda n: abs(n - share))
        return (n for n in dict.fromkeys([*close, *others]) if 0 <= n <= stretch.turns)


def _first_share(stretch: Stretch, weights: Sequence[tuple[int, float]]) -> float:
    """The first size's turns, with the weights tilted until they give the stretch's average."""
    top, least = weights[0][0], weights[-1][0]
    if len(weights) <= 2:
        surplus = stretch.months - least * stretch.turns
        return surplus / (top - least) if top > least else stretch.turns
    low, high = -20.0, 20.0
    for _ in range(24):
        tilt = (low + high) / 2
        tilted = [(size, weight * (size / top) ** tilt) for size, weight in weights]
        total = sum(weight for _, weight in tilted)
        is_slow = sum(size * w for size, w in tilted) / total < stretch.months / stretch.turns
        low, high = (tilt, high) if is_slow else (low, tilt)
    return float(stretch.turns * tilted[0][1] / total)
