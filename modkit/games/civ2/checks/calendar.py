"""Mistakes in a calendar's three numbers."""

from collections.abc import Iterator
from dataclasses import replace

from modkit.games.civ2.data.dates import (
    RETIREMENT_DATE,
    WARNING_DATE,
    WARNING_TURNS,
    month_value,
    spell,
)
from modkit.games.civ2.rules.game_calendar import GameCalendar, setting
from modkit.model.findings import Finding, Severity, error, note, warning
from schemas.fields import INT16_MAX, INT16_MIN

_LOOKS_LIKE_A_YEAR = range(1000, 3000)
_SET_A_LIMIT = "Set max_turns to the turn on which the game should end."
_RAISE_THE_LIMIT = "Set max_turns to {first} plus the number of turns to play."

MONTHS_WITHOUT_START = error(
    "months-without-start",
    "With a start of 0, default years are read as months: play begins in {shown}.",
    "Set start to year × 12 + month.",
)
INCREMENT_IGNORED = warning(
    "increment-ignored",
    "With a start of 0 the increment is ignored, and play begins in {shown}.",
    "Set start to the first year.",
)
START_IGNORED = note(
    "start-ignored",
    "With an increment of 0 the start is ignored, and play begins in {shown}.",
    "Set an increment, or set start to 0 if the default calendar is meant.",
)
START_LOOKS_LIKE_YEAR = warning(
    "start-looks-like-year", "The start counts months here, so play begins in {shown}.", "{advice}"
)
FIRST_DATE_DIFFERS = note(
    "first-date-differs",
    "Play begins in {shown}. The start, read as a date, is not the first turn's date.",
    "If {shown} is meant, nothing is wrong. If not, solve finds the start for another date.",
)
DEPENDS_ON_DIFFICULTY = note(
    "depends-on-difficulty",
    "{what} depend on the difficulty that the player picks.",
    "To pin the dates down, set an increment and a start.",
)
LAUNCH_IN_SCENARIO = warning(
    "launch-in-scenario",
    "A spaceship launch is on record, so after {launch} each turn is one {unit}.",
    "Set launch_turn to -1.",
)
TURN_LIMIT_PASSED = error(
    "turn-limit-passed",
    "The game ends only on turn {limit} exactly, and this is turn {first}: no end and no score.",
    _RAISE_THE_LIMIT,
)
NO_TURN_TO_PLAY = error(
    "no-turn-to-play",
    "The game ends on turn {first}, which is this one, before anyone moves.",
    _RAISE_THE_LIMIT,
)
NO_END_NOTICE = note(
    "no-end-notice",
    "The game ends on {end} without its notice of five turns left.",
    "Set max_turns to {least} or more.",
)
NO_RETIREMENT = warning(
    "no-retirement",
    "The game retires the player only in {date} exactly, which {fate}, so it never ends.",
    "{advice}",
)
RETIRES_IN_2020 = warning(
    "retires-in-2020", "With no turn limit, the player is retired on {end}.", _SET_A_LIMIT
)
UNANNOUNCED_RETIREMENT = note(
    "unannounced-retirement",
    "No turn is dated {date}, so retirement comes unannounced.",
    _SET_A_LIMIT,
)
DATE_OVERFLOW = error(
    "date-overflow",
    "On turn {turn:,} the date leaves its 16 bits and jumps to {date}; spaceships stop arriving.",
    "End the game before turn {turn:,}, or use a smaller start or increment.",
)
MONTHS_BEFORE_YEAR_1 = warning(
    "months-before-year-1",
    "Play begins in {shown}, before year 1. The game shows no era, counts the years down, and "
    "skips January of year 0.",
    "Start after year 0, or count in years.",
)
YEAR_ZERO = note(
    "year-zero",
    "Turn {turn:,} is shown as A.D. 0.",
    "With an increment above 1, shift the start by a year.",
)


def settings(calendar: GameCalendar) -> Iterator[Finding]:
    dates, place, shown = calendar.dates, calendar.place("start"), calendar.shown(calendar.first)
    if dates.increment and not dates.start:
        fault = MONTHS_WITHOUT_START if dates.is_monthly else INCREMENT_IGNORED
        yield fault.at(place, shown=shown)
    if dates.start and not dates.increment:
        yield START_IGNORED.at(place, shown=shown)
    if dates.is_monthly and dates.start in _LOOKS_LIKE_A_YEAR:
        yield _year_as_start(calendar)
    elif dates.is_custom and calendar.is_unplayed and dates.value(calendar.first) != dates.start:
        yield FIRST_DATE_DIFFERS.at(place, shown=shown)
    if calendar.is_unplayed and not dates.is_custom:
        what = "The dates" if calendar.max_turns else "The dates and the game's length"
        yield DEPENDS_ON_DIFFICULTY.at(calendar.place("increment"), what=what)
    if calendar.is_unplayed and dates.launch_turn >= 0:
        yield LAUNCH_IN_SCENARIO.at(
            calendar.place("launch_turn"),
            setting("game", "launch_turn", -1),
            launch=calendar.dated(dates.launch_turn),
            unit=dates.unit,
        )


def _year_as_start(calendar: GameCalendar) -> Finding:
    first_value = month_value(calendar.dates.start, 0)
    start = first_value - calendar.first * abs(calendar.dates.increment) + 1
    shown, meant = calendar.shown(calendar.first), spell(first_value, calendar.dates.is_monthly)
    if start == 0 or not INT16_MIN <= start <= INT16_MAX or first_value > INT16_MAX:
        advice, fix = "No start gives the date that seems meant; solve finds the nearest.", None
    else:
        advice = f"To begin in {meant}, set start to {start}."
        fix = setting("scenario", "start", start)
    return START_LOOKS_LIKE_YEAR.at(calendar.place("start"), fix, shown=shown, advice=advice)


def ending(calendar: GameCalendar) -> Iterator[Finding]:
    limit, first, place = calendar.max_turns, calendar.first, calendar.place("max_turns")
    if calendar.is_decided:
        return
    if limit == 0:
        yield from _retirement(calendar)
    elif limit < 0 or limit < first:
        yield TURN_LIMIT_PASSED.at(place, limit=limit, first=first)
    elif limit == first:
        yield NO_TURN_TO_PLAY.at(place, first=first)
    elif limit < first + WARNING_TURNS:
        yield NO_END_NOTICE.at(place, end=calendar.dated(limit), least=first + WARNING_TURNS)


def _retirement(calendar: GameCalendar) -> Iterator[Finding]:
    dates, place = calendar.dates, calendar.place("max_turns")
    if calendar.end is None:
        yield NO_RETIREMENT.at(
            place,
            date=spell(RETIREMENT_DATE, dates.is_monthly),
            fate="has passed"
            if dates.true_value(calendar.first) > RETIREMENT_DATE
            else "no turn has",
            advice=_SET_A_LIMIT if calendar.is_scenario else "Set an earlier turn.",
        )
    elif dates.is_custom:
        yield RETIRES_IN_2020.at(place, end=calendar.dated(calendar.end))
        if dates.turn_dated(WARNING_DATE, calendar.first) is None:
            yield UNANNOUNCED_RETIREMENT.at(place, date=spell(WARNING_DATE, dates.is_monthly))


def dates_in_play(calendar: GameCalendar) -> Iterator[Finding]:
    dates, first, place = calendar.dates, calendar.first, calendar.place("start")
    if not dates.is_custom:
        return
    overflow = first if dates.true_value(first) < INT16_MIN else dates.overflow_turn(first)
    if overflow is not None and calendar.reaches(overflow):
        finding = DATE_OVERFLOW.at(place, turn=overflow, date=calendar.shown(overflow))
        # Every endless game overflows one day, which is no fault of its calendar.
        is_remote = calendar.end is None and overflow > first
        yield replace(finding, severity=Severity.NOTE) if is_remote else finding
    if dates.is_monthly and dates.true_value(first) <= 0:
        yield MONTHS_BEFORE_YEAR_1.at(place, shown=calendar.shown(first))
    zero = None if dates.is_monthly else dates.turn_dated(0, first)
    if zero is not None and calendar.reaches(zero):
        yield YEAR_ZERO.at(place, turn=zero)
