"""Which whole numbers give a result, found by trying a few hundred of them.

Values are tried on a ladder over the whole range. Every gap in which the outcome changes, or
beside which the result turns round, is then halved until its two ends are neighbours.
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from heapq import nsmallest
from itertools import groupby, pairwise
from typing import Any, NamedTuple, TypeVar

from modkit.solver.targets import TargetScale

T = TypeVar("T")
MOST_TRIES = 1500
_FEW = 128
"""A range of up to this many values is tried in full."""
_SPOT_CHECKS = 16
_BATCH = 24
_UNUSABLE = "unusable"
_OVERFLOWING = "overflowing"


class Attempt(NamedTuple):
    """What a rule gave for one value of the field."""

    parts: Mapping[str, Any]
    """The result by its parts. Empty if there is no result."""
    overflows: bool = False


class End(StrEnum):
    """Why a range stops."""

    MISS = "miss"
    """The next value gives something else."""
    LIMIT = "limit"
    """The field can hold no more."""
    OVERFLOW = "overflow"
    """The next value overflows the game's arithmetic."""


@dataclass(frozen=True)
class Span:
    """A range of values that all hit the target."""

    low: int
    high: int
    low_end: End
    high_end: End

    def __contains__(self, value: int) -> bool:
        return self.low <= value <= self.high

    def __str__(self) -> str:
        match self.low_end is End.MISS, self.high_end is End.MISS:
            case _ if self.low == self.high:
                return f"{self.low:,}"
            case True, True:
                return f"{self.low:,} to {self.high:,}"
            case True, False:
                return f"{self.low:,} or more"
            case False, True:
                return f"{self.high:,} or less"
        return "any value"

    def nearest_to(self, value: int) -> int:
        return max(self.low, min(value, self.high))


class Found(NamedTuple):
    """The ranges that a search has pinned down."""

    spans: list[Span]
    is_cut_short: bool


class Search:
    """A search among whole numbers. It keeps its tries, so that another target costs little.

    Its generators yield after each try, which lets a window spread them over frames.
    """

    def __init__(self, attempt: Callable[[int], Attempt], low: int, high: int, start: int) -> None:
        self.low, self.high, self._start = low, high, start
        self.tried: dict[int, Attempt] = {}
        self.ladder = sorted(v for v in _ladder(low, high, start) if low <= v <= high)
        self._attempt = attempt

    @property
    def always_overflows(self) -> bool:
        """Some other value is to blame then, so overflow tells nothing about this one."""
        return all(self.tried[value].overflows for value in self.ladder)

    def trying(self, values: Iterable[int]) -> Iterator[None]:
        for value in values:
            if value not in self.tried:
                self.tried[value] = self._attempt(value)
                yield

    def results(self, part: str, values: Iterable[int] | None = None) -> dict[int, Any]:
        """By value, leaving out those that overflow or give no result."""
        is_lenient = self.always_overflows
        attempts = ((v, self.tried[v]) for v in (self.tried if values is None else values))
        return {
            value: attempt.parts[part]
            for value, attempt in attempts
            if part in attempt.parts and (is_lenient or not attempt.overflows)
        }

    def finding(self, part: str, scale: TargetScale) -> Generator[None, None, Found]:
        # Starting from the ladder each time keeps an answer free of earlier questions.
        sides: dict[int, object] = {}
        ranks: dict[int, Any] = {}
        wanted = set(self.ladder)
        spans: list[Span] = []
        while wanted and len(sides) < MOST_TRIES:
            yield from self.trying(sorted(wanted))
            results = self.results(part, wanted)
            for value in wanted:
                if value not in results:
                    sides[value] = _OVERFLOWING if self.tried[value].overflows else _UNUSABLE
                    continue
                sides[value], rank = _side(results[value], scale), scale.rank(results[value])
                if rank is not None:
                    ranks[value] = rank
            spans = _spans(sides)
            checks = (value for span in spans for value in _checks(span))
            doubts = {*_changes(sides), *_turning_points(ranks, sides), *checks} - sides.keys()
            # If the tries run out, what lies near the present value should be settled.
            wanted = set(nsmallest(_BATCH, doubts, key=lambda value: abs(value - self._start)))
            yield
        return Found(spans, bool(wanted))


def finished(steps: Generator[None, None, T]) -> T:
    """What a generator returns, for those who need not pause it."""
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        returned: T = stop.value
        return returned


def _side(result: Any, scale: TargetScale) -> object:
    """Results without an order may have a hit between any two that differ, so each is a side."""
    side = scale.side(result)
    return ("other", result) if side is None and not isinstance(result, int | float) else side


def _ladder(low: int, high: int, start: int) -> set[int]:
    if high - low < 2 * _FEW:
        return set(range(low, high + 1))
    # Close rungs where a modder's numbers lie, and wide ones beyond.
    sizes = {round(2 ** (n / 2)) for n in range(34)} | {2**n for n in range(17, 31, 2)}
    nearby = {start + step for step in range(-3, 4)}
    return {low, high, 0, *nearby, *sizes, *(-size for size in sizes)}


def _changes(sides: Mapping[int, object]) -> Iterator[int]:
    return ((a + b) // 2 for a, b in pairwise(sorted(sides)) if sides[a] != sides[b])


def _turning_points(ranks: Mapping[int, Any], sides: Mapping[int, object]) -> Iterator[int]:
    """Around each peak or trough that may hide a change: any but those that point away."""
    runs = [(rank, [*values]) for rank, values in groupby(sorted(ranks), ranks.__getitem__)]
    for (before, left), (rank, run), (after, right) in zip(runs, runs[1:], runs[2:], strict=False):
        is_peak = rank > before
        if is_peak == (rank > after) and sides[run[0]] != (1 if is_peak else -1):
            yield from ((left[-1] + run[0]) // 2, (run[-1] + right[0]) // 2)
            yield (run[0] + run[-1]) // 2


def _checks(span: Span) -> Iterable[int]:
    width = span.high - span.low
    return range(span.low, span.high, 1 if width < _FEW else width // _SPOT_CHECKS)


def _spans(sides: Mapping[int, object]) -> list[Span]:
    """Only those whose ends have been pinned down."""
    values = sorted(sides)

    def is_pinned(position: int, step: int) -> bool:
        return not 0 <= position + step < len(values) or values[position] + step in sides

    def end(position: int) -> End:
        if not 0 <= position < len(values):
            return End.LIMIT
        return End.OVERFLOW if sides[values[position]] == _OVERFLOWING else End.MISS

    runs = groupby(range(len(values)), lambda position: sides[values[position]] == 0)
    hits = ([*run] for is_hit, run in runs if is_hit)
    return [
        Span(values[first], values[last], end(first - 1), end(last + 1))
        for first, last in ((run[0], run[-1]) for run in hits)
        if is_pinned(first, -1) and is_pinned(last, 1)
    ]
