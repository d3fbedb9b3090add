"""The turns of a game, with its milestones and events."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any

from modkit.games.civ2.checks import calendar_findings
from modkit.games.civ2.data.dates import OEDO_PERIOD
from modkit.games.civ2.data.event_faults import stopping_fault
from modkit.games.civ2.data.events import ScenarioEvent, Timing
from modkit.games.civ2.data.saved_game import Civ2Data
from modkit.games.civ2.rules.game_calendar import GameCalendar
from modkit.model.address import Address
from modkit.model.findings import worst_first
from modkit.rules.context import RuleContext
from modkit.rules.timeline import Calendar, Mark, Timeline
from parsers.civ2.event_reader import Reading
from schemas.civ2.events import EVERY_TURN, INTERVAL, TIMING_PARAMETERS, TURN
from schemas.fields import INT16_MAX


def _timeline(context: RuleContext) -> Timeline:
    assert isinstance(context.data, Civ2Data)
    save = context.data.save
    calendar = GameCalendar(save, context)
    kept, fault = stopping_fault(save)
    dates = calendar.dates
    marks = sorted(
        [*_milestones(calendar), *_marks(calendar, context, kept)], key=lambda mark: mark.turn
    )
    context.notes.clear()  # The findings say the same, and more.

    @cache
    def acting(last: int) -> dict[int, list[str]]:
        titles: dict[int, list[str]] = {}
        for event in save.events[:kept]:
            for turn in () if _why_not(event, True) else _turns(calendar, event, last):
                titles.setdefault(turn + event.delay, []).append(_text(event))
        return titles

    def extras(turn: int) -> dict[str, Any]:
        return {
            "shown_as": save.names.date(dates.value(turn), dates.is_monthly),
            "oedo_year": turn % OEDO_PERIOD == 0,
            "events": acting(max(turn, calendar.last)).get(turn, []),
        }

    findings = worst_first([*calendar_findings(calendar), *filter(None, [fault])])
    return Timeline(calendar.first, calendar.last, dates.label, extras, marks, findings, INT16_MAX)


def _why_not(event: ScenarioEvent, is_kept: bool) -> str:
    """Why an event does not come on any turn, if that is so."""
    reading = event.source if isinstance(event.source, Reading) else None
    if not is_kept or (reading and all(trigger.skipped for trigger in reading.triggers)):
        return "Not read by the game"
    return "Does nothing" if reading and all(action.skipped for action in reading.actions) else ""


def _leading(event: ScenarioEvent) -> Timing | None:
    """The trigger that puts it on the timeline. Of two, that is the one that holds least often."""
    timings = [timing for timing in event.timings if timing.trigger in (TURN, INTERVAL)]
    return min(timings, key=lambda t: (t.is_continuous, _interval(t), -t.number), default=None)


def _interval(timing: Timing) -> int:
    """0 for a single turn."""
    if timing.trigger == TURN:
        return int(timing.number == EVERY_TURN)
    return abs(timing.number) or 1


def _holds(calendar: GameCalendar, timing: Timing, turn: int) -> bool:
    interval = _interval(timing)
    first = calendar.first_multiple(interval) if interval else timing.number
    return (
        turn % interval == 0
        if interval and not timing.is_continuous
        else (turn == first or (timing.is_continuous and turn > first))
    )


def _turns(calendar: GameCalendar, event: ScenarioEvent, last: int) -> Iterator[int]:
    """Those up to `last` on which its timed triggers all hold, before any delay."""
    leading = _leading(event)
    if leading is None:
        return iter(())
    timings = [timing for timing in event.timings if timing.trigger in (TURN, INTERVAL)]
    interval = _interval(leading)
    first = calendar.first_multiple(interval) if interval else leading.number
    due = range(first, last + 1, interval) if interval else range(first, min(first, last) + 1)
    turns = (turn for turn in due if all(_holds(calendar, timing, turn) for timing in timings))
    return islice(turns, 1) if event.is_once and not _conditions(event) else turns


def _conditions(event: ScenarioEvent) -> list[str]:
    """The further triggers, which a calendar cannot foresee."""
    return [trigger for trigger in event.triggers if trigger not in (TURN, INTERVAL)]


def _text(event: ScenarioEvent) -> str:
    conditions = "".join(f"If {trigger}: " for trigger in _conditions(event))
    delay = "Or later: " if event.may_come_later else "Or sooner: " * event.may_come_sooner
    return conditions + delay + event.title


def _milestones(calendar: GameCalendar) -> Iterator[Mark]:
    yield Mark(calendar.first, "First turn" if calendar.is_unplayed else "Now")
    if calendar.dates.launch_turn >= calendar.first:
        yield Mark(calendar.dates.launch_turn, "Spaceship launch")
    overflow = calendar.dates.overflow_turn(calendar.first)
    if overflow is not None and overflow <= calendar.last:
        yield Mark(overflow, "The date overflows")
    if calendar.end is not None:
        yield Mark(calendar.end, "The game ends")


def _marks(calendar: GameCalendar, context: RuleContext, kept: int) -> Iterator[Mark]:
    for position, event in enumerate(calendar.save.events):
        if (timing := _leading(event)) is None:
            continue
        field, why_not = TIMING_PARAMETERS[timing.trigger], _why_not(event, position < kept)
        if timing is event.timing(timing.trigger):  # A number that is being typed counts too.
            timing = replace(timing, number=context.integer("event", event.id, field))
        else:
            field = f"and/{field}"
        interval = _interval(timing)
        turn = calendar.first_multiple(interval) if interval else timing.number
        if len(event.timings) > 1 and not why_not:
            shared = next(_turns(calendar, event, max(turn, calendar.last)), None)
            turn, why_not = (turn, "Its triggers never meet") if shared is None else (shared, "")
        prefix = f"Every {interval} turns: " if interval > 1 else "Every turn: " * interval
        text = _text(event) if event.is_once else prefix + _text(event)
        acts = turn + event.delay
        comes = calendar.first <= turn and (calendar.end is None or acts < calendar.end)
        address = Address("event", event.id, field)
        mark = Mark(acts, text, address, comes, is_movable=not (interval or event.delay))
        yield replace(mark, comes=False, why_not=why_not) if why_not else mark


CALENDAR = Calendar(
    (),
    _timeline,
    tuple(Address("scenario", "scenario", name) for name in ("increment", "start", "max_turns")),
)
