"""The calendar, start year, opening turn and turn limit that give wanted dates."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from modkit.base.errors import ModkitError
from modkit.games.civ4.rules.calendar import plain_dates
from modkit.games.civ4.rules.dates import CalendarType, Dates
from modkit.games.civ4.rules.kinds import ERAS
from modkit.games.civ4.scenarios.schedule import Settings, setting
from modkit.model.tables import GameData
from modkit.rules.calendar_goals import CalendarGoal, Solution
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.written_dates import Date, read_date
from parsers import limits

_EVEN = (
    CalendarType.YEARS,
    CalendarType.BI_YEARLY,
    CalendarType.MONTHS,
    CalendarType.SEASONS,
    CalendarType.WEEKS,
)
_STEPS = "two years, a year, a season, a month or a week"
_MOST_YEARS = 100_000_000


def solve(data: GameData, goal: CalendarGoal) -> Solution:
    """Without a step, the scenario's own calendar is kept if it shows both dates."""
    if any(date and abs(date.year) > _MOST_YEARS for date in (goal.first, goal.last)):
        raise ModkitError("the game counts months in 32 bits, which do not reach that year")
    settings = Settings(RuleContext(data))
    options, obstacles = _options(settings), []
    if (step := goal.months_a_turn) is not None:
        even = (name for name, dates in options.items() if dates.type in _EVEN)
        nearest = min(even, key=lambda name: abs(_months_a_turn(options[name]) - step))
        options = {nearest: options[nearest]}
        if _months_a_turn(options[nearest]) != step:
            obstacles.append(f"A turn can last {_STEPS}. Other steps need a game speed in a mod.")
    solutions = (_solve_with(*option, goal, settings, obstacles) for option in options.items())
    return min(solutions, key=lambda solution: len(solution.obstacles))


def _options(settings: Settings) -> dict[str, Dates]:
    """The calendars to choose from, by identifier."""
    context, present = settings.context, settings.text("Calendar")
    calendars = context.ids("CalendarInfo")
    others = (calendars[position] for position in _EVEN if position < len(calendars))
    options = {}
    for calendar in dict.fromkeys([present, *others]):
        try:
            year = settings.number("StartYear") if calendar == present else 0
            dates = plain_dates(
                context, settings.speed_for_dates(), calendar, year, is_scenario=True
            )
        except NoResultError:
            continue
        if dates.type is not CalendarType.TURNS:
            options[calendar] = dates
    if not any(dates.type in _EVEN for dates in options.values()):
        raise ModkitError("the mod's XML leaves no calendar to choose", context.data.place)
    return options


def _months_a_turn(dates: Dates) -> Fraction:
    """In twelfths of a year, as a goal counts them, whatever the mod's months."""
    return Fraction(24) if dates.type is CalendarType.BI_YEARLY else Fraction(12, _a_year(dates))


def _a_year(dates: Dates) -> int:
    """Its turns, and 1 if it has fewer."""
    months = len(dates.month_names)
    return {
        CalendarType.SEASONS: len(dates.season_names),
        CalendarType.MONTHS: months,
        CalendarType.WEEKS: months * abs(dates.weeks_per_month),
    }.get(dates.type, 1)


def _solve_with(
    calendar: str, dates: Dates, goal: CalendarGoal, settings: Settings, known: Sequence[str]
) -> Solution:
    obstacles, earliest = list(known), int(_skips_turn_0(settings))
    dates, first = _opening(dates, goal.first, earliest)
    if not _shows(dates, first, goal.first):
        obstacles.append(f"No turn has that first date; the nearest is {dates.label(first)}.")
    count = goal.turns
    if goal.last:
        last = _nearest(dates, goal.last, 0, is_last=True)
        count = max(1, last - first + 1)
        if last < first or goal.last.year < goal.first.year:
            obstacles.append("The last turn comes before the first.")
        elif not _shows(dates, last, goal.last):
            obstacles.append(f"No turn has that last date; the nearest is {dates.label(last)}.")
    values: dict[str, int | str] = {
        "StartYear": dates.start_year,
        "GameTurn": first,
        "Calendar": calendar,
    }
    if dates.type is CalendarType.DEFAULT and (speed := settings.speed_for_dates()):
        values["Speed"] = speed  # The dates hold on no other.
    if count is None:
        count = max(0, settings.number("MaxTurns"))
    else:
        values["MaxTurns"] = count
    if count == 0 and settings.has_time_victory and dates.total_turns > first:
        count = dates.total_turns - first
        if goal.turns == 0:
            obstacles.append("With the time victory on, the game sets a limit itself.")
    return Solution(
        {setting(key): value for key, value in values.items()},
        dates.label(first),
        dates.label(first + count - 1) if count else None,
        count or None,
        obstacles,
    )


def _skips_turn_0(settings: Settings) -> bool:
    context, era = settings.context, settings.type("Era")
    return bool(era and context.has(ERAS, era) and context.integer(ERAS, era, "iStartPercent"))


def _opening(dates: Dates, wanted: Date, earliest: int) -> tuple[Dates, int]:
    """The default calendar keeps its start year, since its steps are made for that one."""
    if dates.type is CalendarType.DEFAULT:
        return dates, _nearest(dates, wanted, earliest, is_last=False)
    # Before 1 AD, all but the first turn of a year are labelled with the next year.
    starts = [replace(dates, start_year=wanted.year - back) for back in range(3)]
    tries = [(d, turn) for turn in range(earliest, earliest + _a_year(dates)) for d in starts]
    for date in (wanted, replace(wanted, words=frozenset())):
        if found := next((attempt for attempt in tries if _shows(*attempt, date)), None):
            return found
    return tries[0]


def _shows(dates: Dates, turn: int, wanted: Date) -> bool:
    shown = read_date(dates.label(turn))
    return shown.year == wanted.year and wanted.words <= shown.words


def _nearest(dates: Dates, wanted: Date, earliest: int, *, is_last: bool) -> int:
    """The first or last turn that shows a date; else one in its year, or next to that."""
    turns = range(earliest, earliest + limits.CALENDAR_TURNS)
    start, stop = (
        earliest + bisect_left(turns, year, key=lambda turn: dates.year(turn) or 1)
        for year in (wanted.year, wanted.year + 1)
    )
    exact = [turn for turn in range(start, stop) if _shows(dates, turn, wanted)]
    if in_year := exact or range(start, stop):
        return in_year[-1 if is_last else 0]
    around = (max(earliest, start - 1), start)
    return min(around, key=lambda turn: abs(dates.year(turn) - wanted.year))
