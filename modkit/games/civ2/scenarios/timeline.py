"""The turns of a game, with its milestones and events."""

from collections.abc import Iterator
from typing import Any

from modkit.games.civ2.checks import calendar_findings
from modkit.games.civ2.checks.events import stopping_fault
from modkit.games.civ2.data.dates import OEDO_PERIOD
from modkit.games.civ2.data.events import ScenarioEvent, Timing
from modkit.games.civ2.rules.game_calendar import Plan
from modkit.games.civ2.saves.data import SaveData
from modkit.model.address import Address
from modkit.model.findings import worst_first
from modkit.rules.context import RuleContext
from modkit.rules.timeline import Calendar, Mark, Timeline
from schemas.civ2.events import EVERY_TURN, INTERVAL, TURN
from schemas.fields import INT16_MAX

_UNREAD = "Not read by the game"


def _timeline(context: RuleContext) -> Timeline:
    assert isinstance(context.data, SaveData)
    contents = context.data.contents
    plan = Plan(contents, context)
    read, fault = stopping_fault(contents)
    dates = plan.dates
    marks = sorted([*_milestones(plan), *_events(plan, context, read)], key=lambda mark: mark.turn)
    context.notes.clear()  # The findings say the same, and more.

    def extras(turn: int) -> dict[str, Any]:
        return {
            "shown_as": contents.names.date(dates.value(turn), dates.is_monthly),
            "oedo_year": turn % OEDO_PERIOD == 0,
            "events": [e.title for e in contents.events[:read] if _fires(plan, e, turn)],
        }

    findings = worst_first([*calendar_findings(plan), *filter(None, [fault])])
    return Timeline(plan.first, plan.last, dates.label, extras, marks, findings, INT16_MAX)


def _fires(plan: Plan, event: ScenarioEvent, turn: int) -> bool:
    return any(_is_due(plan, event, timing, turn) for timing in event.timings)


def _is_due(plan: Plan, event: ScenarioEvent, timing: Timing, turn: int) -> bool:
    if timing.trigger == TURN and timing.number != EVERY_TURN:
        return turn == timing.number
    if timing.trigger not in (TURN, INTERVAL):
        return False
    interval = abs(timing.number) or 1  # Every turn is written as -1.
    return turn == plan.first_multiple(interval) if event.is_once else turn % interval == 0


def _milestones(plan: Plan) -> Iterator[Mark]:
    yield Mark(plan.first, "First turn" if plan.is_unplayed else "Now")
    if plan.dates.launch_turn >= plan.first:
        yield Mark(plan.dates.launch_turn, "Spaceship launch")
    overflow = plan.dates.overflow_turn(plan.first)
    if overflow is not None and overflow <= plan.last:
        yield Mark(overflow, "The date overflows")
    if plan.end is not None:
        yield Mark(plan.end, "The game ends")


def _events(plan: Plan, context: RuleContext, read: int) -> Iterator[Mark]:
    for position, event in enumerate(plan.contents.events):
        if event.timing(TURN):
            field, turn, pace = "turn", context.integer("event", event.id, "turn"), ""
            if turn == EVERY_TURN:
                turn, pace = plan.first, "Every turn: "
        elif event.timing(INTERVAL):
            field, interval = "interval", abs(context.integer("event", event.id, "interval")) or 1
            turn, pace = plan.first_multiple(interval), f"Every {interval} turns: "
        else:
            continue
        text = event.title if event.is_once else pace + event.title
        address = Address("event", event.id, field)
        if position < read:
            comes = plan.first <= turn and (plan.end is None or turn < plan.end)
            yield Mark(turn, text, address, comes, is_movable=not pace)
        else:
            yield Mark(turn, text, address, comes=False, is_movable=not pace, why_not=_UNREAD)


CALENDAR = Calendar(
    (),
    _timeline,
    tuple(Address("scenario", "scenario", name) for name in ("increment", "start", "max_turns")),
)
