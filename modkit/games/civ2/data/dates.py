"""From a turn to its date. A date value counts years, or months on a monthly calendar."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import NamedTuple

from modkit.rules.arithmetic import wrap
from modkit.rules.months import SHORT_MONTHS
from schemas.fields import INT16_MAX

WARNING_DATE, RETIREMENT_DATE = 2000, 2020
OEDO_PERIOD = 4
WARNING_TURNS = 5
_TURNS_SHOWN_WITHOUT_END = 400


class Segment(NamedTuple):
    """A run of turns of equal length in a default schedule."""

    first_turn: int
    first_year: int
    years_per_turn: int


def _segments(*rows: tuple[int, int, int]) -> tuple[Segment, ...]:
    return tuple(Segment(*row) for row in rows)


_EARLY = ((1, -4000, 50), (61, -1000, 25))
# Named after the turns played before 2020. The game has these in its program, not in a file.
SCHEDULES = {
    570: _segments((1, -4000, 20), (251, 1000, 10), (301, 1500, 5), (351, 1750, 2), (401, 1850, 1)),
    520: _segments(*_EARLY, (101, 0, 10), (251, 1500, 5), (301, 1750, 2), (351, 1850, 1)),
    470: _segments(
        *_EARLY, (101, 0, 20), (151, 1000, 10), (201, 1500, 5), (251, 1750, 2), (301, 1850, 1)
    ),
    420: _segments(*_EARLY, (101, 0, 20), (176, 1500, 10), (201, 1750, 2), (251, 1850, 1)),
}


def schedule_for(difficulty: int, large_map: int, small_map: int) -> int:
    index = difficulty - 1 - large_map + small_map
    return list(SCHEDULES)[max(0, min(index, len(SCHEDULES) - 1))]


def spell(value: int, monthly: bool) -> str:
    if not monthly:
        return f"{-value} BC" if value < 0 else f"{value} AD"
    years, month = divmod(abs(value), 12)
    if value > 0:
        return f"{SHORT_MONTHS[month]} {years}"
    return f"{SHORT_MONTHS[11 - month]} {years}" + (" BC" if value else "")


def spell_as_shown(value: int, monthly: bool) -> str:
    """The game gives months no era."""
    return spell(value, monthly).removesuffix(" BC" if monthly else "")


def month_value(year: int, month: int) -> int:
    """The value that `spell` shows as this month, counted from 0."""
    return 12 * year + month - (11 if year < 0 else 0)


@dataclass(frozen=True)
class Dates:
    """The numbers that decide each turn's date."""

    schedule: int
    increment: int = 0
    start: int = 0
    launch_turn: int = -1

    @property
    def is_monthly(self) -> bool:
        return self.increment < 0

    @property
    def is_custom(self) -> bool:
        return self.increment != 0 and self.start != 0

    @property
    def unit(self) -> str:
        return "month" if self.is_monthly else "year"

    @property
    def kind(self) -> str:
        return "monthly" if self.is_monthly else "yearly" if self.is_custom else "default"

    def true_value(self, turn: int) -> int:
        """The date as if the game's 16 bits had no limit."""
        if 0 <= self.launch_turn < turn:
            return self.true_value(self.launch_turn) + turn - self.launch_turn
        if self.is_custom:
            return self.start + turn * abs(self.increment) - 1
        turn = max(1, turn)
        first_turn, first_year, step = max(s for s in SCHEDULES[self.schedule] if s[0] <= turn)
        return first_year + (turn - first_turn) * step or 1

    def value(self, turn: int) -> int:
        return wrap(self.true_value(turn), 16)

    def label(self, turn: int) -> str:
        return spell(self.value(turn), self.is_monthly)

    def first_turn_reaching(self, value: int, first: int) -> int | None:
        """The first turn from `first` whose date is `value` or later, before any wrapping."""
        turns = range(first, INT16_MAX + 1)
        index = bisect_left(turns, value, key=self.true_value)
        return turns[index] if index < len(turns) else None

    def turn_dated(self, value: int, first: int) -> int | None:
        """The game tests for equality, so a date that is stepped over never comes."""
        turn = self.first_turn_reaching(value, first)
        return turn if turn is not None and self.true_value(turn) == value else None

    def overflow_turn(self, first: int) -> int | None:
        return self.first_turn_reaching(INT16_MAX + 1, first)

    def ending_turn(self, first: int, max_turns: int) -> int | None:
        """The turn at whose start the game ends, if that ever comes."""
        if max_turns:
            return max_turns if max_turns >= first else None
        return self.turn_dated(RETIREMENT_DATE, first)


def last_shown_turn(first: int, end: int | None) -> int:
    """Where a list or a chart stops, even if the game does not."""
    return min(first + _TURNS_SHOWN_WITHOUT_END, INT16_MAX) if end is None else end


def next_oedo_turn(turn: int) -> int:
    """The first Oedo year after a turn."""
    return (turn // OEDO_PERIOD + 1) * OEDO_PERIOD
