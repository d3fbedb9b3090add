"""The turns of a game, with its milestones and events."""

from collections.abc import Iterator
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
from schemas.civ2.events import EVERY_TURN, INTERVAL, TURN
from schemas.fields import INT16_MAX

_UNREAD = "Not read by the game"


def _timeline(context: RuleContext) -> Timeline:
    assert isinstance(context.data, Civ2Data)
    save = context.data.save
    calendar = GameCalendar(save, context)
    read, fault = stopping_fault(save)
    dates = calendar.dates
    marks = sorted(
        [*_milestones(calendar), *_events(calendar, context, read)], key=lambda mark: mark.turn
    )
    context.notes.clear()  # The findings say the same, and more.

    def extras(turn: int) -> dict[str, Any]:
        return {
            "shown_as": save.names.date(dates.value(turn), dates.is_monthly),
            "oedo_year": turn % OEDO_PERIOD == 0,
            "events": [e.title for e in save.events[:read] if _fires(calendar, e, turn)],
        }

    findings = worst_first([*calendar_findings(calendar), *filter(None, [fault])])
    return Timeline(calendar.first, calendar.last, dates.label, extras, marks, findings, INT16_MAX)


def _fires(calendar: GameCalendar, event: ScenarioEvent, turn: int) -> bool:
    return any(_is_due(calendar, event, timing, turn) for timing in event.timings)


def _is_due(calendar: GameCalendar, event: ScenarioEvent, timing: Timing, turn: int) -> bool:
    if timing.trigger == TURN and timing.number != EVERY_TURN:
        return turn == timing.number
    if timing.trigger not in (TURN, INTERVAL):
        return False
    interval = abs(timing.number) or 1  # Every turn is written as -1.
    return turn == calendar.first_multiple(interval) if event.is_once else turn % interval == 0


def _milestones(calendar: GameCalendar) -> Iterator[Mark]:
    yield Mark(calendar.first, "First turn" if calendar.is_unplayed else "Now")
    if calendar.dates.launch_turn >= calendar.first:
        yield Mark(calendar.dates.launch_turn, "Spaceship launch")
    overflow = calendar.dates.overflow_turn(calendar.first)
    if overflow is not None and overflow <= calendar.last:
        yield Mark(overflow, "The date overflows")
    if calendar.end is not None:
        yield Mark(calendar.end, "The game ends")


def _events(calendar: GameCalendar, context: RuleContext, read: int) -> Iterator[Mark]:
    for position, event in enumerate(calendar.save.events):
        if event.timing(TURN):
            field, turn, prefix = "turn", context.integer("event", event.id, "turn"), ""
            if turn == EVERY_TURN:
                turn, prefix = calendar.first, "Every turn: "
        elif event.timing(INTERVAL):
            field, interval = "interval", abs(context.integer("event", event.id, "interval")) or 1
            turn, prefix = calendar.first_multiple(interval), f"Every {interval} turns: "
        else:
            continue
        text = event.title if event.is_once else prefix + event.title
        address = Address("event", event.id, field)
        if position < read:
            comes = calendar.first <= turn and (calendar.end is None or turn < calendar.end)
            yield Mark(turn, text, address, comes, is_movable=not prefix)
        else:
            yield Mark(turn, text, address, comes=False, is_movable=not prefix, why_not=_UNREAD)


CALENDAR = Calendar(
    (),
    _timeline,
    tuple(Address("scenario", "scenario", name) for name in ("increment", "start", "max_turns")),
)
