"""The turns of a game, with its milestones and events."""

from collections.abc import Iterator
from typing import Any

from modkit.civ2.checks import calendar_findings
from modkit.civ2.checks.plan import Plan
from modkit.civ2.data import SaveData
from modkit.civ2.dates import OEDO_PERIOD
from modkit.data.address import Address
from modkit.findings import worst_first
from modkit.rules.timeline import Calendar, Mark, Timeline
from modkit.rules.work import Work
from schemas.civ2.events import EVERY_TURN, INTERVAL, TURN


def _timeline(work: Work) -> Timeline:
    assert isinstance(work.data, SaveData)
    contents = work.data.contents
    plan = Plan(contents, work)
    dates, marks = (
        plan.dates,
        sorted([*_milestones(plan), *_events(plan, work)], key=lambda m: m.turn),
    )
    work.notes.clear()  # The findings say the same, and more.

    def extras(turn: int) -> dict[str, Any]:
        return {
            "shown_as": contents.names.date(dates.value(turn), dates.is_monthly),
            "oedo_year": turn % OEDO_PERIOD == 0,
            "events": [
                e.title
                for e in contents.events
                if any(_fires(t.trigger, t.number, turn) for t in e.timings)
            ],
        }

    return Timeline(
        plan.first, plan.last, dates.label, extras, marks, worst_first(calendar_findings(plan))
    )


def _fires(trigger: str, number: int, turn: int) -> bool:
    if trigger == INTERVAL:
        return number == 0 or turn % number == 0
    return trigger == TURN and number in (turn, EVERY_TURN)


def _milestones(plan: Plan) -> Iterator[Mark]:
    yield Mark(plan.first, "First turn" if plan.is_unplayed else "Now")
    if plan.dates.launch_turn >= plan.first:
        yield Mark(plan.dates.launch_turn, "Spaceship launch")
    overflow = plan.dates.overflow_turn(plan.first)
    if overflow is not None and overflow <= plan.last:
        yield Mark(overflow, "The date overflows")
    if plan.end is not None:
        yield Mark(plan.end, "The game ends")


def _events(plan: Plan, work: Work) -> Iterator[Mark]:
    for event in plan.contents.events:
        text = event.title
        if event.timing(TURN):
            field, turn = "turn", work.integer("event", event.id, "turn")
            if turn == EVERY_TURN:
                turn, text = plan.first, f"Every turn: {text}"
        elif event.timing(INTERVAL):
            field, interval = "interval", abs(work.integer("event", event.id, "interval")) or 1
            turn, text = plan.first_multiple(interval), f"Every {interval} turns: {text}"
        else:
            continue
        comes = plan.first <= turn and (plan.end is None or turn < plan.end)
        is_movable = field == "turn" and text == event.title
        yield Mark(turn, text, Address("event", event.id, field), comes, is_movable)


CALENDAR = Calendar(
    (),
    _timeline,
    tuple(Address("scenario", "scenario", name) for name in ("increment", "start", "max_turns")),
)
