"""Numbers that load well and play badly."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from modkit.base.errors import Place
from modkit.base.memo import memoized
from modkit.base.words import listed
from modkit.checks.xml.element_findings import flag
from modkit.games.civ4.checks.defines import define_value
from modkit.games.civ4.data.naming import key_of
from modkit.games.civ4.data.tables import Civ4Data
from modkit.games.civ4.rules.calendar import calendar_warnings, plain_dates
from modkit.games.civ4.rules.culture import LEVELS
from modkit.games.civ4.rules.dates import CalendarWarning, Dates
from modkit.games.civ4.rules.kinds import ERAS, SPEEDS
from modkit.games.civ4.rules.own.calendar import OwnDates
from modkit.model.findings import Finding, error, note, warning
from modkit.model.nodes import Node
from modkit.model.tables import Entry
from modkit.rules.context import Names, NoNames, NoResultError, RuleContext
from modkit.xml.entries import XmlEntry, origin_of
from schemas.civ4.tables import DEFINE, TEXT
from schemas.fields import read_integer

_DIVISORS = {
    "WEEKS_PER_MONTHS": "the weekly calendar",
    "MOVE_DENOMINATOR": "a unit's movement",
    "PERCENT_ANGER_DIVISOR": "a city's unhappiness",
    "MAX_HIT_POINTS": "combat",
    "COMBAT_DIE_SIDES": "combat",
}
_COUNTED_TABLES = {"MonthInfo": "every date", "SeasonInfo": "the seasonal calendar"}
_BEHIND_DATES = (SPEEDS, ERAS, DEFINE, "CalendarInfo", *_COUNTED_TABLES)
_INFLATION = ("iInflationPercent", "iInflationOffset")

EMPTY_CALENDAR = error(
    "calendar-empty-table",
    "{speed} has no calendar steps. The game reads outside the table, and is likely to crash.",
    "Add a GameTurnInfo.",
)
CALENDAR = {
    "bc_month": warning(
        "calendar-bc-month",
        "{text}",
        "Keep to whole years until 1 AD, unless Python sets the start year.",
    ),
    "overflow": warning("calendar-overflow", "{text}", "Use fewer months or turns."),
    "nonpositive_turns": warning(
        "calendar-nonpositive-turns", "{text}", "Give it turns, or remove it."
    ),
    "nonpositive_months": warning(
        "calendar-nonpositive-months", "{text}", "Give it at least 1 month."
    ),
    "hidden_month": note(
        "calendar-hidden-month", "{text}", "Make the steps before it add up to whole years."
    ),
    "step_grows": note("calendar-step-grows", "{text}", "The unit is months, not years."),
    "end_year_differs": note(
        "calendar-end-year-differs", "{text}", "This is harmless if it is meant."
    ),
}
STALE_INFLATION = note(
    "inflation-not-retuned",
    "{speed} now has {turns} turns, not {before}, with the same inflation.",
    "Scale iInflationOffset and iInflationPercent to match.",
)
LATE_START = warning(
    "era-starts-at-end",
    "With {value}%, a game begun in {era} starts at or after its last turn.",
    "Use less than 100.",
)
_CRASHES = "so {where} divides by zero and the game crashes."
ZERO_DEFINE = error("division-by-zero", "{name} is {value}, " + _CRASHES, "Use 1 or more.")
EMPTY_TABLE = error("division-by-zero", "There is no {kind}, " + _CRASHES, "Add one.")
SPEED_OMITTED = warning(
    "culture-speed-missing",
    "{speed} has no threshold in {levels}. The game takes 0, so cities have that level at once.",
    "Add a SpeedThreshold for it.",
)
NOT_RISING = warning(
    "culture-not-rising",
    "On {speed}, {level} needs {value}, which is no more than {lower} does. Cities skip {lower}.",
    "Make each threshold higher than the last.",
)


def findings(data: Civ4Data, stock: Civ4Data) -> Iterator[Finding]:
    yield from _divisors(data)
    yield from _calendars(data, stock)
    for speed in data.table(SPEEDS).entries:
        yield from _thresholds(data, speed)
    for era in data.table(ERAS).entries:
        if (start := era.root.child("iStartPercent")) and (read_integer(start.text) or 0) >= 100:
            yield flag(LATE_START, start, era.id, value=start.text, era=era.id)


def _divisors(data: Civ4Data) -> Iterator[Finding]:
    for name, where in _DIVISORS.items():
        if (value := define_value(data, name)) and read_integer(value.text) == 0:
            yield flag(ZERO_DEFINE, value, name, name=name, where=where, value=0)
    for kind, where in _COUNTED_TABLES.items():
        table, sources = data.table(kind), data.sources(kind)
        if sources and not table.entries and not table.problems:
            yield EMPTY_TABLE.at(Place(sources[0].path, 1), subject=kind, kind=kind, where=where)


class _QuotedNames:
    """The in-game names that the findings quote, remembered until a text file changes."""

    def __init__(self, data: Civ4Data) -> None:
        self._data, self._texts = data, data.fingerprint_of(data.sources(TEXT))

    @memoized
    def name_of(self, kind: str, entry_id: str) -> str:
        data = self._data
        entry = data.table(kind).get(entry_id)
        if not isinstance(entry, XmlEntry):
            return ""
        keys = tuple(key_of(element) for _, element in data.in_effect(entry))
        return data.files.remember_each(
            ("names", data.layers), {keys: self._texts}, lambda _: [data.name(entry)]
        )[keys]


def _dates_of(data: Civ4Data, speed: str, names: Names) -> Dates | None:
    """None if a fault that has its own finding leaves the speed without a calendar."""
    default = next(iter(data.table("CalendarInfo").positions), None)
    with suppress(NoResultError):
        return plain_dates(RuleContext(data, {}, names), speed, default, None)
    return None


def _calendars(data: Civ4Data, stock: Civ4Data) -> Iterator[Finding]:
    has_told_end_years, names = False, _QuotedNames(data)
    for speed in data.table(SPEEDS).entries:
        steps = speed.root.child("GameTurnInfos")
        if steps is None or not steps.children:
            yield flag(EMPTY_CALENDAR, steps or speed.root, speed.id, speed=speed.id)
        elif dates := _dates_of(data, speed.id, names):
            for code, (step, text) in _warnings(data, speed.id, dates, names).items():
                if step is not None:
                    row = origin_of(steps.children[step])
                    yield flag(CALENDAR[code], row, speed.id, text=f"{speed.id}: {text}")
                elif not has_told_end_years:
                    has_told_end_years = True
                    yield flag(CALENDAR[code], steps, SPEEDS, text=text)
            yield from _inflation(speed, dates, stock)


def _warnings(data: Civ4Data, speed: str, dates: Dates, names: Names) -> dict[str, CalendarWarning]:
    def work_out() -> dict[str, CalendarWarning]:
        with suppress(NoResultError):  # A mod's own calendar may be beyond following.
            return calendar_warnings(RuleContext(data, {}, names), dates)
        return {}

    if not (isinstance(dates, OwnDates) and (source := data.assets.code.source)):
        return work_out()
    # Interpreting every speed's steps can take seconds.
    tables = data.fingerprint_of(file for kind in _BEHIND_DATES for file in data.sources(kind))
    quoted = [names.name_of(SPEEDS, each) for each in data.table(SPEEDS).positions]
    return source.remember((CalendarWarning.__name__, speed, tables, *quoted), work_out)


def _inflation(speed: Entry, dates: Dates, stock: Civ4Data) -> Iterator[Finding]:
    original, before = stock.lookup(speed.address), _dates_of(stock, speed.id, NoNames())
    offset = speed.root.child(_INFLATION[-1])
    if not (original and before and offset) or before.total_turns == dates.total_turns:
        return
    if all(speed.root.text_of(tag) == original.root.text_of(tag) for tag in _INFLATION):
        values = {"speed": speed.id, "turns": dates.total_turns, "before": before.total_turns}
        yield flag(STALE_INFLATION, offset, speed.id, **values)


def _thresholds(data: Civ4Data, speed: Entry) -> Iterator[Finding]:
    # The first two levels need no culture, so nothing about them can be wrong.
    levels, name = data.table(LEVELS).entries[1:], speed.id
    values = {level.id: _threshold(level, name) for level in levels}
    if omitted := [level for level in levels[1:] if values[level.id] is None]:
        # The fault lies with whichever of the two the mod has touched.
        blamed = origin_of(omitted[0].root.child("SpeedThresholds") or omitted[0].root)
        if not blamed.source.is_own:
            blamed = origin_of(speed.root.child("Type") or speed.root)
        yield flag(SPEED_OMITTED, blamed, name, speed=name, levels=listed(e.id for e in omitted))
    for (lower, below), (level, node) in pairwise(values.items()):
        needed, least = (read_integer(n.text) if n else None for n in (node, below))
        if node and needed is not None and least is not None and needed <= least:
            words = {"speed": name, "level": level, "lower": lower, "value": needed}
            yield flag(NOT_RISING, node, f"{level}/{name}", **words)


def _threshold(level: Entry, speed: str) -> Node | None:
    rows = reversed(level.root.rows_of("SpeedThresholds"))
    return next((row.children[1] for row in rows if row.key == speed and row.children[1:]), None)
