"""From a turn to its date, for each of Civilization IV's seven calendars."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from modkit.rules.arithmetic import divide, remainder, wrap
from modkit.rules.months import MONTHS


class CalendarType(IntEnum):
    """The seven calendars. The game knows each by its position in the file, not by its name."""

    DEFAULT = 0
    BI_YEARLY = 1
    YEARS = 2
    TURNS = 3
    SEASONS = 4
    MONTHS = 5
    WEEKS = 6


class CalendarWarning(NamedTuple):
    """A warning about a speed's calendar."""

    step: int | None
    """The step that it is about, from 0."""
    text: str


class Increment(NamedTuple):
    """One step of a speed's calendar: so many turns of so many months each."""

    months: int
    turns: int


@dataclass(frozen=True)
class Dates:
    """A calendar, which gives each turn its date."""

    type: CalendarType
    start_year: int
    increments: Sequence[Increment]
    month_names: Sequence[str]
    season_names: Sequence[str]
    weeks_per_month: int

    @property
    def total_turns(self) -> int:
        return wrap(sum(increment.turns for increment in self.increments))

    @property
    def last_year(self) -> int:
        return self.year(self.total_turns)

    def true_months(self, turn: int) -> int:
        """Months since year 0, as if the game's integers had no limit."""
        return self.start_year * len(self.month_names) + self._elapsed(turn)

    def months(self, turn: int) -> int:
        return wrap(self.true_months(turn))

    def year(self, turn: int) -> int:
        return divide(self.months(turn), len(self.month_names))

    def label(self, turn: int) -> str:
        if self.type is CalendarType.TURNS:
            return f"Turn {turn + 1}"
        year, part = self.year(turn), self._part_of_year(turn)
        if year < 0:
            return f"{part} {-year} BC".lstrip()
        return f"{part} {max(1, year)}" if part else f"{max(1, year)} AD"

    def warnings(self) -> dict[str, CalendarWarning]:
        """The first of each kind of advice on the speed's table. The game checks none of this."""
        found: dict[str, CalendarWarning] = {}
        start = 0
        for step, (_, turns) in enumerate(self.increments):
            end = start + max(0, turns)
            for code, text in self.step_warnings(step, start, end):
                found.setdefault(code, CalendarWarning(step, text))
            start = end
        return found

    def step_warnings(self, step: int, start: int, end: int) -> Iterator[tuple[str, str]]:
        (months, turns), year, number = self.increments[step], len(self.month_names), step + 1
        if turns <= 0:
            yield "nonpositive_turns", f"Step {number} has no turns."
        if months <= 0:
            yield "nonpositive_months", f"In step {number}, time stops or runs backward."
        if step and months > self.increments[step - 1].months:
            yield "step_grows", f"Step {number} is coarser than the one before; a typo?"
        if months > 0 and turns > 0 and months % year == 0 and self.months(start) % year:
            yield "hidden_month", f"Step {number} starts in mid-year, which its dates hide."
        if any(self.months(turn) != self.true_months(turn) for turn in (start, end)):
            yield "overflow", f"In step {number} the months overflow, and dates turn to nonsense."
        if months % year:
            yield from self.nameless_month(start, end)

    def nameless_month(self, start: int, end: int) -> Iterator[tuple[str, str]]:
        """Within a step the months repeat every twelve turns or so, so its two ends tell all."""
        year = len(self.month_names)
        if min(self.true_months(start), self.true_months(end)) >= 0:
            return
        ends = (*range(start, min(end, start + year + 1)), *range(max(start, end - year), end + 1))
        before_year_1 = (turn for turn in ends if self.true_months(turn) < 0)
        if (turn := next(filter(self.shows_no_month, before_year_1), None)) is not None:
            crash = "The game reads its name from outside its list, which is reported to crash it."
            yield "bc_month", f"Turn {turn} shows a month before 1 AD. {crash}"

    def shows_no_month(self, turn: int) -> bool:
        return self._part_of_year(turn) == "???"

    def _elapsed(self, turn: int) -> int:
        year = len(self.month_names)
        match self.type:
            case CalendarType.DEFAULT:
                return self._elapsed_by_table(turn)
            case CalendarType.BI_YEARLY:
                return 2 * turn * year
            case CalendarType.YEARS | CalendarType.TURNS:
                return turn * year
            case CalendarType.SEASONS:
                return divide(turn * year, len(self.season_names))
            case CalendarType.MONTHS:
                return turn
            case CalendarType.WEEKS:
                return divide(turn, self.weeks_per_month)

    def _elapsed_by_table(self, turn: int) -> int:
        elapsed, left = 0, turn
        for months, turns in self.increments:
            if left <= turns:
                return elapsed + months * left
            elapsed, left = elapsed + months * turns, left - turns
        return elapsed + self.increments[-1].months * left

    def _part_of_year(self, turn: int) -> str:
        year = len(self.month_names)
        match self.type:
            case CalendarType.DEFAULT if (self.months(turn + 1) - self.months(turn)) % year:
                return self._month(self.months(turn))
            case CalendarType.SEASONS:
                return self.season_names[turn % len(self.season_names)]
            case CalendarType.MONTHS:
                return self._month(turn)
            case CalendarType.WEEKS:
                week = remainder(turn, self.weeks_per_month) + 1
                return f"Week {week} {self._month(divide(turn, self.weeks_per_month))}"
        return ""

    def _month(self, count: int) -> str:
        index = remainder(count, len(self.month_names))
        return self.month_names[index] if index >= 0 else "???"


def short_month(name: str) -> str:
    return name[:3] if name in MONTHS else name
