"""A scenario's turns with their milestones, and its previews."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import Any

from modkit.base.words import counted
from modkit.games.civ4.rules.calendar import TOPIC, date_of_turn, year_chart
from modkit.games.civ4.rules.dates import CalendarType
from modkit.games.civ4.rules.kinds import SPEEDS
from modkit.games.civ4.scenarios.checks.calendar import calendar_findings
from modkit.games.civ4.scenarios.schedule import Schedule, setting
from modkit.model.findings import worst_first
from modkit.rules.context import RuleContext
from modkit.rules.inputs import Number, OneEntry
from modkit.rules.rule import Outcome, rule, turns
from modkit.rules.timeline import Calendar, Mark, Timeline
from schemas.civ4.worldbuilder import CALENDAR_KEYS
from schemas.fields import INT32_MAX, INT32_MIN

_OWN = "The scenario's"


@rule(TOPIC, "Start and end")
def game_length(context: RuleContext) -> Outcome:
    """When the scenario opens and ends.

    It opens on `GameTurn`, or where its era starts, and ends `MaxTurns` later. With no `MaxTurns`,
    the time victory ends it with the speed's last turn. The end is null if there is no limit.
    """
    schedule = Schedule(context)
    label, first, end = schedule.dates.label, schedule.first, schedule.end
    details = {"The first turn": f"{label(first)} (turn {first:,})"}
    headline = f"From {label(first)}, with no limit"
    if end is not None:
        headline = f"{turns(end - first)}, to {label(end)}"
        details["The last turn played"] = f"{label(end - 1)} (turn {end - 1:,})"
        details["The end"] = f"{label(end)} (turn {end:,})"
    result = {
        "total_turns": schedule.total,
        "start_turn": first,
        "start_date": label(first),
        "end_turn": end,
        "end_date": None if end is None else label(end),
        "max_turns": max(0, schedule.limit),
    }
    chart = year_chart(schedule.dates, first, between=(first, schedule.last))
    return Outcome(result, headline, chart, details)


@rule(TOPIC, "The date of a turn", Number("turn", "Turn", 100))
def date(context: RuleContext, turn: int) -> Outcome:
    """The date of a turn, by the scenario's calendar, start year and speed."""
    schedule = Schedule(context)
    span = min(turn, schedule.first), max(turn, schedule.last)
    outcome = date_of_turn(context, schedule.dates, turn)
    return replace(outcome, chart=year_chart(schedule.dates, turn, between=span))


def _timeline(context: RuleContext, **inputs: Any) -> Timeline:
    schedule = Schedule(context, **inputs)
    marks = sorted(_milestones(schedule), key=lambda mark: mark.turn)
    findings = worst_first(calendar_findings(context, schedule))
    label = schedule.dates.label
    return Timeline(
        schedule.first, schedule.last, label, marks=marks, findings=findings, highest=INT32_MAX
    )


def _milestones(schedule: Schedule) -> Iterator[Mark]:
    yield Mark(schedule.first, "First turn")
    dates = schedule.dates
    if dates.type is CalendarType.DEFAULT:
        starts = accumulate((step.turns for step in dates.increments), initial=0)
        for turn, step in zip(starts, dates.increments, strict=False):
            years, months = divmod(step.months, len(dates.month_names))
            length = counted(step.months, "month") if months else counted(years, "year")
            if schedule.first < turn < schedule.last:
                yield Mark(turn, f"From here, {length} a turn", is_minor=True)
    if schedule.end is not None:
        yield Mark(schedule.end - 1, "Last turn played", is_minor=True)
        yield Mark(schedule.end, "The game ends")


RULES = (game_length, date)
CALENDAR = Calendar(
    (
        OneEntry("speed", "Speed", SPEEDS, None, _OWN),
        OneEntry("calendar", "Calendar", "CalendarInfo", None, _OWN),
        Number("start_year", "Start year", None, minimum=INT32_MIN, when_blank=_OWN),
    ),
    _timeline,
    tuple(map(setting, CALENDAR_KEYS)),
)
