"""Dates, era starts and the length of a game."""

from dataclasses import replace
from itertools import accumulate
from typing import Any, NamedTuple

from modkit.base.words import counted
from modkit.games.civ4.data.entries import VALUE
from modkit.games.civ4.rules.dates import (
    CalendarType,
    CalendarWarning,
    Dates,
    Increment,
    short_month,
)
from modkit.games.civ4.rules.following import own_formula
from modkit.games.civ4.rules.inputs import ERA, SPEED
from modkit.games.civ4.rules.kinds import ERAS, SPEEDS, VICTORIES
from modkit.games.civ4.rules.own.calendar import OwnDates, start_and_end
from modkit.games.civ4.rules.reading import define
from modkit.model.nodes import Node
from modkit.rules.arithmetic import percent_of, wrap
from modkit.rules.context import Formula, NoResultError, RuleContext
from modkit.rules.inputs import Number, OneEntry, Switch
from modkit.rules.rule import Chart, Outcome, rule, turns
from modkit.rules.timeline import Calendar, Timeline
from schemas.civ4.tables import DEFINE
from schemas.fields import INT32_MIN, read_integer

TOPIC = "Calendar"
CALENDARS = "CalendarInfo"
STEPS, STEP_TAGS = "GameTurnInfos", ("iMonthIncrement", "iTurnsPerIncrement")
_CONDITIONS = (
    SPEED,
    OneEntry("calendar", "Calendar", CALENDARS, None, "Standard"),
    Number("start_year", "Start year", None, minimum=INT32_MIN, when_blank="START_YEAR"),
)
START_TURN = Number(
    "start_turn", "First turn", None, minimum=INT32_MIN, when_blank="the era's", is_minor=True
)


def read_dates(
    context: RuleContext, speed: str, calendar: str | None, start_year: int | None
) -> Dates:
    dates = plain_dates(context, speed, calendar, start_year)
    is_too_slow = context.is_brief and isinstance(dates, OwnDates)
    if dates.type is CalendarType.DEFAULT and not is_too_slow:
        for code, warning in calendar_warnings(context, dates).items():
            context.note(warning.text)
            context.rests_on_overflow |= code == "overflow"
    return dates


def plain_dates(
    context: RuleContext,
    speed: str | None,
    calendar: str | None,
    start_year: int | None,
    *,
    is_scenario: bool = False,
) -> Dates:
    """A scenario's mod may be for an earlier edition, whose steps are in whole years.

    Its working leaves out the speed's steps, which its timeline lists.
    """
    own, calendar_type = own_formula(context, "date"), read_calendar_type(context, calendar)
    if start_year is None:
        start_year = define(context, "START_YEAR")
    weeks = define(context, "WEEKS_PER_MONTHS") if calendar_type is CalendarType.WEEKS else 1
    months = [short_month(context.name("MonthInfo", month)) for month in context.ids("MonthInfo")]
    seasons = [context.name("SeasonInfo", season) for season in context.ids("SeasonInfo")]
    context.step(f"Turn 0 is in the year {start_year}, of {counted(len(months), 'month')}")
    if not months or weeks == 0 or (calendar_type is CalendarType.SEASONS and not seasons):
        lacking = "months" if not months else "weeks in a month" if weeks == 0 else "seasons"
        raise NoResultError(f"There are no {lacking}, so the game divides by zero and crashes.")
    year = len(months) if is_scenario else 0
    for_steps = context.unrecorded() if is_scenario else context
    increments = _increments(for_steps, speed, year) if speed else []
    if calendar_type is CalendarType.DEFAULT and not increments:
        raise NoResultError("The calendar has no steps; the game is likely to crash.")
    settings = calendar_type, start_year, increments, months, seasons, weeks
    if speed and context.formula is Formula.UNKNOWN and calendar_type is CalendarType.DEFAULT:
        _require_stock_steps(context, speed)
    return OwnDates(*settings, own, speed) if own else Dates(*settings)


def _require_stock_steps(context: RuleContext, speed: str) -> None:
    for row in context.rows(SPEEDS, speed, STEPS):
        for node in row.node.children:
            if node.tag not in (*STEP_TAGS, "iYearIncrement") and node.text not in ("", "0"):
                raise NoResultError(
                    f"The calendar's steps have <{node.tag}>, which the stock game ignores. So the "
                    "mod's DLL counts time in its own way, and its C++ is not at hand."
                )


def calendar_warnings(context: RuleContext, dates: Dates) -> dict[str, CalendarWarning]:
    """Warnings about one speed's calendar, by code."""
    warnings, end_years = dates.warnings(), _end_years(context, dates)
    if len(set(end_years.values())) > 1:
        listed = ", ".join(f"{context.name(SPEEDS, s)} {year}" for s, year in end_years.items())
        warnings["end_year_differs"] = CalendarWarning(
            None, f"The speeds end in different years: {listed}."
        )
    return warnings


def _end_years(context: RuleContext, dates: Dates) -> dict[str, int]:
    """A speed with a fault is left out, since that should not stop another's preview."""
    end_years = {}
    for speed in context.ids(SPEEDS):
        rows = context.rows(SPEEDS, speed, STEPS)
        increments = [step for row in rows if (step := _increment_if_sound(row.node))]
        if rows and len(increments) == len(rows):
            other = replace(dates, increments=increments)
            other = replace(other, speed=speed) if isinstance(other, OwnDates) else other
            end_years[speed] = other.last_year
    return end_years


def _increment_if_sound(row: Node) -> Increment | None:
    months, count = (read_integer(row.text_of(tag)) for tag in STEP_TAGS)
    return None if months is None or count is None else Increment(months, count)


def read_calendar_type(context: RuleContext, calendar: str | None) -> CalendarType:
    if calendar is None and context.has(DEFINE, "STANDARD_CALENDAR"):
        calendar = context.text(DEFINE, "STANDARD_CALENDAR", VALUE)
    if calendar is None:
        return CalendarType.DEFAULT
    number = context.position(CALENDARS, calendar)
    if number > max(CalendarType):
        raise NoResultError(f"{calendar} is not one of the stock game's seven calendars.")
    return CalendarType(number)


def _increments(context: RuleContext, speed: str, months_a_year: int) -> list[Increment]:
    increments = []
    for row in context.rows(SPEEDS, speed, STEPS):
        months, count = (context.integer_in(row, tag) for tag in STEP_TAGS)
        if not months and months_a_year and row.node.child("iYearIncrement"):
            months = months_a_year * context.integer_in(row, "iYearIncrement")
        increments.append(Increment(months, count))
        last = sum(increment.turns for increment in increments)
        context.step(f"{turns(count)} of {counted(months, 'month')}", f"to turn {last:,}")
    return increments


def year_chart(dates: Dates, marker: int, between: tuple[int, int] | None = None) -> Chart:
    bends = {0, marker, *accumulate(increment.turns for increment in dates.increments)}
    first, last = between or (0, max(bends))
    if dates.type is not CalendarType.DEFAULT:
        bends = {marker}
    shown = sorted(turn for turn in {first, *bends, last} if first <= turn <= last)
    return Chart.line("Turn", "Year", [(turn, dates.year(turn)) for turn in shown], marker)


@rule(
    TOPIC,
    "Start and end",
    SPEED,
    ERA,
    *_CONDITIONS[1:],
    Number("max_turns", "Turn limit", 0),
    Switch("time_victory", "Time victory", default=True),
    START_TURN,
)
def game_length(
    context: RuleContext,
    era: str,
    max_turns: int,
    time_victory: bool,
    start_turn: int | None,
    **conditions: Any,
) -> Outcome:
    """A game starts at the era's `iStartPercent` of the speed's turns, and ends after the last."""
    dates = read_dates(context, **conditions)
    total, speed = dates.total_turns, conditions["speed"]
    start, end, max_turns = turns_of_a_game(
        context, speed, era, start_turn, max_turns, time_victory
    )
    context.step("Turn limit", turns(max_turns) if max_turns else "none")

    details = {"The end": f"{dates.label(end)} (turn {end:,})"}
    for other, percent in context.integers(ERAS, "iStartPercent").items():
        turn = percent_of(total, percent)
        details[context.name(ERAS, other)] = f"{dates.label(turn)} (turn {turn:,})"
    result = {
        "total_turns": total,
        "start_turn": start,
        "start_date": dates.label(start),
        "end_turn": end,
        "end_date": dates.label(end),
        "max_turns": max_turns,
    }
    headline = f"{turns(end - start)}, to {dates.label(end)}"
    chart = None if context.is_brief else replace(year_chart(dates, end), marker=start)
    return Outcome(result, headline, chart, details)


class GameTurns(NamedTuple):
    """When a game starts and ends."""

    start: int
    end: int
    limit: int
    """How many turns it may last, or 0 for no limit."""


def turns_of_a_game(
    context: RuleContext,
    speed: str,
    era: str,
    start_turn: int | None,
    max_turns: int,
    time_victory: bool,
) -> GameTurns:
    if own := own_formula(context, "game_length"):
        return GameTurns(
            *start_and_end(
                own, start_turn, max_turns, speed=speed, era=era, time_victory=time_victory
            )
        )
    unrecorded = context.unrecorded()
    rows = context.rows(SPEEDS, speed, STEPS)
    total = wrap(sum(unrecorded.integer_in(row, STEP_TAGS[1]) for row in rows))
    start = era_start(context, era, total) if start_turn is None else start_turn
    if start >= total and not max_turns:
        context.note("The game starts at or after its last turn, so it has no turn limit.")
    end = context.wrapped(start + max_turns, "the last turn") if max_turns else total
    is_timed = time_victory and start < total and _has_time_victory(context)
    return GameTurns(start, end, max_turns or (total - start) * is_timed)


def era_start(context: RuleContext, era: str, total: int) -> int:
    percent = context.integer(ERAS, era, "iStartPercent")
    start = context.percent_of(total, percent)
    name = context.name(ERAS, era)
    context.step(f"{name} starts {percent:,}% into {turns(total)}", f"turn {start:,}")
    return start


def _has_time_victory(context: RuleContext) -> bool:
    return any(context.is_on(VICTORIES, victory, "bEndScore") for victory in context.ids(VICTORIES))


@rule(TOPIC, "The date of a turn", Number("turn", "Turn", 100), *_CONDITIONS)
def date(context: RuleContext, turn: int, **conditions: Any) -> Outcome:
    """Each turn, counted from 0, adds the months of its row in `GameTurnInfos` to `START_YEAR`.

    The last row goes on for ever. `???` is a month that the game reads from outside its list.
    """
    return date_of_turn(context, read_dates(context, **conditions), turn)


def date_of_turn(context: RuleContext, dates: Dates, turn: int) -> Outcome:
    if isinstance(dates, OwnDates):
        dates.explain(dates.own.using(context), turn)
        if dates.type is CalendarType.DEFAULT and turn > dates.total_turns:
            context.caveat(
                "This turn is past the table, where a running game may show another date."
            )
    else:
        months = context.wrapped(dates.true_months(turn), "the number of months")
        is_finer = dates.type in (CalendarType.SEASONS, CalendarType.WEEKS)
        context.step(f"Months since year 0 on turn {turn:,}{', rounded down' * is_finer}", months)
        context.step(f"÷ {len(dates.month_names)}, rounded toward zero", dates.year(turn))
    details = {"Next turn": dates.label(turn + 1)}
    chart = None if context.is_brief else year_chart(dates, turn)
    return Outcome(dates.label(turn), dates.label(turn), chart, details)


def _timeline(context: RuleContext, **conditions: Any) -> Timeline:
    dates = read_dates(context, **conditions)
    return Timeline(0, dates.total_turns, dates.label)


CALENDAR = Calendar(_CONDITIONS, _timeline)
