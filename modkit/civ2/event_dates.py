"""Keeping a scenario's events on their dates when its calendar changes."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from modkit.civ2.contents import Contents
from modkit.civ2.dates import Dates, month_value
from modkit.data.editor import Offer
from modkit.rules.arithmetic import divide
from modkit.storage.working_copy import WorkingCopy
from modkit.words import counted
from schemas.civ2.events import TURN


class _Timed(NamedTuple):
    """An event that has a turn."""

    id: str
    title: str
    turn: int


_TimedFor = dict[_Timed, Dates]
"""The calendar under which each event was given its turn."""


class EventDates:
    """Made before a step's first change, and asked for its offer after the last."""

    def __init__(
        self,
        files: WorkingCopy,
        current: Callable[[], Contents],
        retime: Callable[[Mapping[str, int]], None],
        warnings: list[str],
    ) -> None:
        """`retime` writes new turns, by the events' identifiers."""
        self._files, self._current, self._retime, self._warnings = files, current, retime, warnings
        self._dates_before = self._contents.dates
        # This outlasts the step, and goes by state so that undo is followed.
        self._earlier: dict[object, _TimedFor] = files.derived("events timed for", (), dict)
        self._timed_before = self._recall()

    def offer(self) -> Offer | None:
        dates = self._contents.dates
        timed = {event: self._timed_for(event) for event in self._timed_events()}
        self._earlier[dates, *timed] = timed
        if dates == self._dates_before:
            return None
        shifted = {e: old for e, old in timed.items() if old.label(e.turn) != dates.label(e.turn)}
        moves = {
            event: new
            for event, old in shifted.items()
            if (new := self._turn_keeping(old, event.turn)) != event.turn
        }
        if not moves:
            return None
        event = next(iter(moves))
        change = (
            f"This changes the date of {counted(len(moves), 'event')}: that of turn {event.turn} "
            f"goes from {timed[event].label(event.turn)} to {dates.label(event.turn)}."
        )
        return Offer(
            f"{change} Move the events to other turns, so that they keep their dates?",
            f"{change} Give set or solve --keep-event-dates to keep the dates.",
            lambda: self._move_events(shifted, moves),
        )

    def _timed_events(self) -> list[_Timed]:
        return [
            _Timed(event.id, event.title, timing.number)
            for event in self._contents.events
            if (timing := event.timing(TURN)) and timing.number >= 0
        ]

    def _recall(self) -> _TimedFor:
        """Saved events are taken to suit the saved calendar."""
        dates, events = self._contents.dates, self._timed_events()
        known = self._earlier.get((dates, *events)) if self._files.edits else None
        self._earlier[dates, *events] = timed = known or dict.fromkeys(events, dates)
        return timed

    def _timed_for(self, event: _Timed) -> Dates:
        """A step may renumber or reword an event. Only a new turn times it afresh."""
        same = (
            dates
            for old, dates in self._timed_before.items()
            if old.turn == event.turn and (old.id == event.id or old.title == event.title)
        )
        return self._timed_before.get(event) or next(same, self._contents.dates)

    def _value_kept(self, before: Dates, turn: int) -> int:
        """The date which `turn` used to have, in the present calendar's unit."""
        is_monthly, value = self._contents.dates.is_monthly, before.true_value(turn)
        if is_monthly == before.is_monthly:
            return value
        return month_value(value, 0) if is_monthly else divide(value, 12)

    def _turn_keeping(self, before: Dates, turn: int) -> int:
        """The first turn that is not earlier than the date which `turn` used to have."""
        first = min(turn, self._contents.save.game["turn"])
        kept = self._contents.dates.first_turn_reaching(self._value_kept(before, turn), first)
        return turn if kept is None else kept

    def _move_events(self, shifted: _TimedFor, moves: dict[_Timed, int]) -> None:
        self._warnings += self._doubts_on_moving(shifted, moves)
        self._retime({event.id: turn for event, turn in moves.items()})
        dates, retimed = self._contents.dates, self._timed_events()
        self._earlier[dates, *retimed] = dict.fromkeys(retimed, dates)

    def _doubts_on_moving(self, shifted: _TimedFor, moves: dict[_Timed, int]) -> Iterator[str]:
        contents = self._contents
        dates, first, end = contents.dates, contents.save.game["turn"], contents.ending_turn
        early = {
            event
            for event, old in shifted.items()
            if event.turn >= first and self._value_kept(old, event.turn) < dates.true_value(first)
        }
        if early:
            yield (
                f"The date of {counted(len(early), 'event')} is before the first turn, "
                f"{dates.label(first)}, so turn {first} is used."
            )
        placed = {event: moves.get(event, event.turn) for event in shifted if event not in early}
        if inexact := sum(
            turn >= first and dates.label(turn) != shifted[event].label(event.turn)
            for event, turn in placed.items()
        ):
            yield (
                f"For {counted(inexact, 'event')} no turn has just that date, so the next is used."
            )
        if late := sum(end is not None and turn >= end for turn in moves.values()):
            yield f"That puts {counted(late, 'event')} at or after the end, on turn {end}."

    @property
    def _contents(self) -> Contents:
        return self._current()
