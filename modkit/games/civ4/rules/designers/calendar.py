"""A speed's calendar from its length, its last year and the dates of some turns."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any

from modkit.base.errors import ModkitError
from modkit.base.words import counted, listed
from modkit.games.civ4.rules.calendar import CALENDARS, STEP_TAGS, STEPS, read_dates
from modkit.games.civ4.rules.dates import CalendarType, Dates, Increment
from modkit.games.civ4.rules.designers.steps import Anchor, steps_through
from modkit.games.civ4.rules.inputs import SPEED
from modkit.games.civ4.rules.kinds import SPEEDS
from modkit.games.civ4.rules.own.calendar import OwnDates
from modkit.model.address import Address
from modkit.model.changes import Remove
from modkit.model.editor import Editor, FieldEdit
from modkit.model.paths import Location, step_name
from modkit.model.sections import Section
from modkit.model.tables import GameData
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.designers import Design, Designer, FreeText
from modkit.rules.inputs import Number
from modkit.rules.written_dates import read_date, without_separators
from parsers.limits import CALENDAR_TURNS
from schemas.fields import INT32_MAX

_ROW = "GameTurnInfo"
_TURN = re.compile(r"(?:\b(?:at|on|by) +)?\bturn *([0-9]{1,9})\b(?: *(?:is\b|in\b|=|:))?", re.I)
_REASONS = {
    "bc_month": "These dates leave less than a year a turn before 1 AD.",
    "step_grows": "These dates need longer turns later than earlier.",
}


def dates_of(data: GameData, speed: str) -> Dates:
    """By its steps, whichever calendar is the standard one."""
    first = next(iter(data.table(CALENDARS).positions), None)
    dates = read_dates(RuleContext(data), speed, first, None)
    if not isinstance(dates, OwnDates):
        return dates
    if same := dates.as_stock():
        return same
    cause = (
        "the mod's C++ counts time in its own way, and steps can be designed only for the game's"
    )
    raise ModkitError(cause, data.place)


def working_calendars(data: GameData) -> dict[str, Dates]:
    """By speed. One with a fault is left out."""
    calendars = {}
    for speed in data.table(SPEEDS).positions:
        with suppress(NoResultError):
            calendars[speed] = dates_of(data, speed)
    return calendars


def redrawn(dates: Dates, anchors: Sequence[Anchor]) -> Dates:
    """A calendar in the manner of this one that passes through the anchors, the last its end."""
    anchors = [Anchor(0, dates.true_months(0)), *anchors]
    for earlier, later in pairwise(anchors):
        _require_room(dates, earlier, later)
    is_met = all(dates.true_months(turn) == month for turn, month in anchors)
    if is_met and dates.total_turns == anchors[-1].turn and not dates.warnings():
        return dates
    guide = [step for step in dates.increments if min(step) > 0]
    return replace(dates, increments=steps_through(anchors, guide, len(dates.month_names)))


def step_edits(speed: Address, present: int, steps: Sequence[Increment]) -> list[FieldEdit]:
    """Rows that are there are reused, so that their comments stay."""

    def row(number: int) -> str:
        return f"{STEPS}/{step_name(_ROW, number)}"

    def removing(location: Location) -> Remove:
        return Remove(tuple(location.indexes))

    surplus = range(present, len(steps), -1)
    return [FieldEdit(speed._replace(field=row(number)), removing) for number in surplus] + [
        FieldEdit.setting(speed._replace(field=f"{row(number)}/{tag}"), str(value))
        for number, step in enumerate(steps, 1)
        for tag, value in zip(STEP_TAGS, step, strict=True)
    ]


def steps_section(dates: Dates) -> Section:
    rows, turn, year = [], 0, len(dates.month_names)
    for months, turns in dates.increments:
        length = counted(months, "month") if months % year else counted(months // year, "year")
        turn += turns
        rows.append((length, str(months), f"{turns:,}", f"{turn:,}", dates.label(turn)))
    return Section("Calendar", ("A turn is", "Months", "Turns", "Until turn", "Date then"), rows)


def steps_result(dates: Dates) -> list[dict[str, int]]:
    return [step._asdict() for step in dates.increments]


def calendar_notes(data: GameData, speed: str, dates: Dates) -> Iterator[str]:
    for code, warning in dates.warnings().items():
        yield f"{_REASONS.get(code, '')} {warning.text}".lstrip()
    if read_dates(RuleContext(data), speed, None, None).type is not CalendarType.DEFAULT:
        yield "STANDARD_CALENDAR ignores the months of these steps. Only their turns count."


def _design(data: GameData, speed: str, turns: int | None, end: str, milestones: str) -> Design:
    old = dates_of(data, speed)
    if turns is None and not 0 < old.total_turns <= CALENDAR_TURNS:
        raise ModkitError(f"{speed} has {counted(old.total_turns, 'turn')}. Give a number.")
    last = Anchor(
        turns or old.total_turns, _month_of(old, end) if end else old.true_months(old.total_turns)
    )
    anchors = sorted({*_read_milestones(old, milestones, last.turn), last})
    dates = redrawn(old, [a for a in anchors if a != Anchor(0, old.true_months(0))])
    name, address = data.name_of(SPEEDS, speed) or speed, Address(SPEEDS, speed, STEPS)

    def make(editor: Editor[Any]) -> None:
        if dates.increments != old.increments:
            editor.change_fields(step_edits(address, len(old.increments), dates.increments))

    notes = [*calendar_notes(data, speed, dates)]
    others = [
        data.name_of(SPEEDS, other) or other
        for other, its in working_calendars(data).items()
        if other != speed and its.year(its.total_turns) != dates.year(last.turn)
    ]
    if others:
        notes.append(f"Other speeds end in a different year: {listed(others)}.")
    if last.turn != old.total_turns:
        notes.append(
            f"It had {counted(old.total_turns, 'turn')}. Its costs and inflation stay as they are."
        )
    span = f"{dates.label(0)} to {dates.label(last.turn)}"
    sections = [steps_section(dates)]
    if reached := [(f"{turn:,}", dates.label(turn)) for turn, _ in anchors[:-1]]:
        sections.append(Section("Milestones", ("Turn", "Date"), reached))
    return Design(
        f"{name}: {counted(last.turn, 'turn')}, {span}",
        {"speed": speed, "steps": steps_result(dates)},
        sections,
        notes,
        f"Design the calendar of {speed}",
        address,
        make,
    )


def _read_milestones(dates: Dates, text: str, last_turn: int) -> Iterator[Anchor]:
    for part in re.split(r"[,;\n]|\band\b", without_separators(text)):
        if not part.strip():
            continue
        if len(turns := _TURN.findall(part)) != 1:
            raise ModkitError(f"'{part.strip()}' is not a milestone such as 1 AD at turn 150")
        if int(turns[0]) > last_turn:
            raise ModkitError(f"'{part.strip()}' comes after the last turn, {last_turn:,}")
        yield Anchor(int(turns[0]), _month_of(dates, _TURN.sub(" ", part).strip()))


def _month_of(dates: Dates, text: str) -> int:
    """A year means its first month. 1 AD is year 0, where the game's own speeds land."""
    date, months = read_date(text), len(dates.month_names)
    if len(date.words) > (date.month is not None) or (date.month or 0) >= months:
        raise ModkitError(f"'{text}' is not a date such as 1500 BC or June 1941")
    if date.month and date.year < 0:
        raise ModkitError(f"'{text}' cannot be shown: before 1 AD the game has only whole years")
    year = 0 if date.year == 1 and dates.start_year < 1 else date.year
    return year * months + (date.month or 0)


def _require_room(dates: Dates, earlier: Anchor, later: Anchor) -> None:
    months, turns = later.month - earlier.month, later.turn - earlier.turn
    first, second = (_worded(dates, anchor.month) for anchor in (earlier, later))
    if turns == 0:
        cause = f"turn {later.turn:,} cannot be both {first} and {second}"
    elif months <= 0:
        cause = f"{second} on turn {later.turn:,} is not after {first} on turn {earlier.turn:,}"
    elif months < turns:
        cause = (
            f"from {first} to {second} there are {counted(months, 'month')}, too few for "
            f"{counted(turns, 'turn')}. A turn is at least one month"
        )
    elif max(abs(earlier.month), abs(later.month), later.month - dates.true_months(0)) > INT32_MAX:
        cause = f"the months from {first} to {second} overflow the game's 32 bits"
    else:
        return
    raise ModkitError(f"there is no such calendar: {cause}.")


def _worded(dates: Dates, month: int) -> str:
    year, within = divmod(month, len(dates.month_names))
    name = f"{dates.month_names[within]} " if within else ""
    return name + (f"{-year} BC" if year < 0 else f"{max(1, year)} AD")


CALENDAR = Designer(
    "calendar",
    "Design a Calendar",
    "Replaces a speed's calendar steps with ones that land exactly on these dates.",
    (
        SPEED,
        Number("turns", "Turns", None, minimum=1, maximum=CALENDAR_TURNS, when_blank="As now"),
        FreeText("end", "End year", "As now"),
        FreeText("milestones", "Milestones", "Such as: 1 AD at turn 150, 1500 AD at turn 250"),
    ),
    _design,
)
