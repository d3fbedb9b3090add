"""Keeping a scenario's events on their dates when its calendar changes."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from modkit.base.words import counted, listed
from modkit.games.civ2.data.dates import Dates, month_value
from modkit.games.civ2.data.event_fields import events_in_file
from modkit.games.civ2.data.saved_game import SavedGame
from modkit.model.editor import FollowUp
from modkit.rules.arithmetic import divide
from modkit.storage.working_copy import WorkingCopy
from schemas.civ2.events import INTERVAL, RANDOM, TURN
from schemas.fields import INT16_MAX


class _TurnCount(NamedTuple):
    """An event's turn, or the number of turns in its interval or its delay."""

    id: str
    title: str
    turn: int
    parameter: str = "turn"


_Calendars = dict[_TurnCount, Dates]
"""The calendar under which each event was given its turn."""


class EventDates:
    """The events' dates before an undo step, and the offer to keep them after it."""

    def __init__(
        self,
        files: WorkingCopy,
        current: Callable[[], SavedGame],
        retime: Callable[[Mapping[tuple[str, str], int]], None],
        warnings: list[str],
    ) -> None:
        """`retime` writes new numbers, by the event's identifier and the parameter."""
        self._files, self._current, self._retime, self._warnings = files, current, retime, warnings
        self._dates_before = self._current().dates
        # This outlasts the step, and goes by state so that undo is followed.
        self._earlier: dict[object, _Calendars] = files.remember("events timed for", (), dict)
        self._timed_before = self._recall()

    def follow_up(self) -> FollowUp | None:
        dates = self._current().dates
        timed = {event: self._timed_for(event) for event in self._timed_events()}
        self._earlier[dates, *timed] = timed
        if dates == self._dates_before:
            return None
        self._warnings += filter(None, [_left_in_turns(self._current(), self._dates_before)])
        dated = {event: old for event, old in timed.items() if event.parameter == "turn"}
        shifted = {e: old for e, old in dated.items() if old.label(e.turn) != dates.label(e.turn)}
        spans = {
            event: event.turn * ratio
            for event, old in timed.items()
            if event not in dated and (ratio := _turns_per_old_turn(old, dates)) and ratio != 1
        }
        moves = {
            event: new
            for event, old in shifted.items()
            if (new := self._turn_keeping(old, event.turn)) != event.turn
        }
        changes = []
        if moves:
            first = next(iter(moves))
            was, now = timed[first].label(first.turn), dates.label(first.turn)
            changes.append(
                f"This changes the date of {counted(len(moves), 'event')}: "
                f"that of turn {first.turn} goes from {was} to {now}."
            )
        if spans:
            changes.append(f"The time that {_described(spans)} takes changes.")
        if not (change := " ".join(changes)):
            return None
        return FollowUp(
            f"{change} Move the events to other turns, so that they keep their dates?",
            f"{change} Give set or solve --keep-event-dates to keep the dates.",
            lambda: self._move_events(shifted, moves, spans),
        )

    def _timed_events(self) -> list[_TurnCount]:
        timed = []
        for event in self._current().events:
            if (timing := event.timing(TURN)) and timing.number >= 0:
                timed.append(_TurnCount(event.id, event.title, timing.number))
            if (timing := event.timing(INTERVAL)) and timing.number > 1:  # Or it is every turn.
                timed.append(_TurnCount(event.id, event.title, timing.number, "interval"))
            if event.delay > 0 and self._current().file.edition.is_test_of_time:
                timed.append(_TurnCount(event.id, event.title, event.delay, "delay"))
        return timed

    def _recall(self) -> _Calendars:
        """Saved events are taken to suit the saved calendar."""
        dates, events = self._current().dates, self._timed_events()
        known = self._earlier.get((dates, *events)) if self._files.edits else None
        self._earlier[dates, *events] = timed = known or dict.fromkeys(events, dates)
        return timed

    def _timed_for(self, event: _TurnCount) -> Dates:
        """A step may renumber or reword an event. Only a new turn times it afresh."""
        same = (
            dates
            for old, dates in self._timed_before.items()
            if (old.turn, old.parameter) == (event.turn, event.parameter)
            and (old.id == event.id or old.title == event.title)
        )
        return self._timed_before.get(event) or next(same, self._current().dates)

    def _value_kept(self, before: Dates, turn: int) -> int:
        """The date which `turn` used to have, in the present calendar's unit."""
        is_monthly, value = self._current().dates.is_monthly, before.true_value(turn)
        if is_monthly == before.is_monthly:
            return value
        return month_value(value, 0) if is_monthly else divide(value, 12)

    def _turn_keeping(self, before: Dates, turn: int) -> int:
        """The first turn that is not earlier than the date which `turn` used to have."""
        first = min(turn, self._current().file.game["turn"])
        kept = self._current().dates.first_turn_reaching(self._value_kept(before, turn), first)
        return turn if kept is None else kept

    def _move_events(
        self, shifted: _Calendars, moves: dict[_TurnCount, int], spans: dict[_TurnCount, Fraction]
    ) -> None:
        self._warnings += self._warnings_on_moving(shifted, moves)
        rounded = {event: min(max(1, round(span)), INT16_MAX) for event, span in spans.items()}
        if spans:
            how = "the same time" if rounded == spans else "as nearly the same time as turns allow"
            self._warnings.append(f"The turns of {_described(spans)} were scaled to take {how}.")
        self._retime({(event.id, event.parameter): n for event, n in (moves | rounded).items()})
        dates, retimed = self._current().dates, self._timed_events()
        self._earlier[dates, *retimed] = dict.fromkeys(retimed, dates)

    def _warnings_on_moving(
        self, shifted: _Calendars, moves: dict[_TurnCount, int]
    ) -> Iterator[str]:
        save = self._current()
        dates, first, end = save.dates, save.file.game["turn"], save.ending_turn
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


def _described(spans: Iterable[_TurnCount]) -> str:
    return " and ".join(dict.fromkeys(f"each {event.parameter}" for event in spans))


def _turns_per_old_turn(old: Dates, new: Dates) -> Fraction | None:
    """None if that varies, as it does on a default schedule."""
    if old.is_custom and new.is_custom:
        return Fraction(_months_a_turn(old), _months_a_turn(new))
    return Fraction(1) if (old.is_custom, old.schedule) == (new.is_custom, new.schedule) else None


def _months_a_turn(dates: Dates) -> int:
    return abs(dates.increment) * (1 if dates.is_monthly else 12)


def _left_in_turns(save: SavedGame, before: Dates) -> str:
    """A sentence on what Modkit cannot adapt to the present calendar, if there is any."""
    events, ratio = save.events, _turns_per_old_turn(before, save.dates)
    per_flag = any(each.reading.clause("DELAYPERFLAG") for each in events_in_file(save))
    has_unread_delays = save.file.edition.is_test_of_time and bool(save.file.events)
    left = {
        "events.lua": save.text_files.has_script,
        "each interval": ratio is None and any(event.timing(INTERVAL) for event in events),
        "each delay": (ratio is None and any(event.delay for event in events))
        or (ratio != 1 and (has_unread_delays or per_flag)),
        "each RANDOMTURN's chance": ratio != 1 and any(event.timing(RANDOM) for event in events),
    }
    if names := [name for name, is_left in left.items() if is_left]:
        return f"Modkit cannot fit {listed(names)} to the new calendar. Check those turns by hand."
    return ""
