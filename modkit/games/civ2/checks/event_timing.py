"""Events whose turn never comes, or that a save has in another version."""

from collections import Counter
from collections.abc import Iterator, Sequence

from modkit.games.civ2.data.dates import month_value
from modkit.games.civ2.data.events import ScenarioEvent, Timing
from modkit.games.civ2.data.saved_game import SavedGame
from modkit.games.civ2.rules.game_calendar import GameCalendar
from modkit.model.address import Address
from modkit.model.findings import Finding, Fix, note, warning
from schemas.civ2.events import (
    EVERY_TURN,
    INTERVAL,
    LARGEST_NUMBER,
    RANDOM,
    TIMING_PARAMETERS,
    TURN,
)

BEFORE_START = warning(
    "event-before-start",
    "Play begins on turn {first}, so the event of turn {turn} never fires.",
    "Use turn {first} or later.",
)
AFTER_END = warning(
    "event-after-end",
    "The game ends on {end}, so the event of turn {turn} fires only if a single player plays on.",
    "Use a turn up to {last}, or raise max_turns.",
)
TURN_IS_YEAR = warning(
    "event-turn-is-year",
    "The game ends before turn {turn}. That looks like a year, but events count turns.",
    "Use {meant}.",
)
DELAYED_PAST_END = warning(
    "event-delayed-past-end",
    "With its delay this event acts on turn {turn}, and the game ends on {end} (unverified).",
    "Shorten the delay.",
)
INTERVAL_NEVER = warning(
    "event-interval-never",
    "No turn from {first} to {last} is a multiple of {interval}, so this never fires.",
    "Use a shorter interval, or a TURN trigger.",
)
INTERVAL_ZERO = note(
    "event-interval-zero", "An interval of 0 fires on every turn.", "Write 1 if that is meant."
)
NUMBER_TOO_LARGE = warning(
    "event-number-too-large",
    "Test of Time documents no {name} above 1000, so this may not fire (unverified).",
    "Use 1000 or less.",
)
COPY_DIFFERS = note(
    "embedded-events-differ",
    "This save has its own copy of the events, with other timing. The game uses that copy.",
    "Start the scenario again for EVENTS.TXT to take effect.",
)


def timing(calendar: GameCalendar) -> Iterator[Finding]:
    is_test_of_time = calendar.save.file.edition.is_test_of_time
    for event in calendar.save.events:
        for timed in event.timings:
            found, name = list[Finding](), TIMING_PARAMETERS[timed.trigger]
            if timed.trigger == TURN and timed.number != EVERY_TURN:
                found += _turn(calendar, event, timed)
            if timed.trigger == INTERVAL:
                found += _interval(calendar, timed)
            if is_test_of_time and timed.trigger != RANDOM and timed.number > LARGEST_NUMBER:
                found.append(NUMBER_TOO_LARGE.at(timed.place, name=name))
            field = name if timed is event.timing(timed.trigger) else f"and/{name}"
            yield from (finding.about(event.id, field) for finding in found)


def _turn(calendar: GameCalendar, event: ScenarioEvent, timed: Timing) -> Iterator[Finding]:
    turn, end, place = timed.number, calendar.end, timed.place
    # In a game under way, an earlier turn's event has simply fired already.
    if turn < calendar.first and calendar.is_unplayed:
        yield BEFORE_START.at(place, first=calendar.first, turn=turn)
    elif end is None or end <= calendar.first:
        return
    elif turn >= end and (meant := _turn_in_year(calendar, turn, end)) is not None:
        is_first = timed is event.timing(TURN)
        fix = Fix(((Address("event", event.id, "turn" if is_first else "and/turn"), str(meant)),))
        yield TURN_IS_YEAR.at(place, fix, turn=turn, meant=calendar.dated(meant))
    elif turn >= end:
        yield AFTER_END.at(place, end=calendar.dated(end), turn=turn, last=end - 1)
    elif calendar.save.file.edition.is_test_of_time and turn + event.delay >= end:
        yield DELAYED_PAST_END.at(place, turn=turn + event.delay, end=calendar.dated(end))


def _turn_in_year(calendar: GameCalendar, year: int, end: int) -> int | None:
    dates = calendar.dates
    start = stop = year
    if dates.is_monthly:
        start, stop = month_value(year, 0), month_value(year, 11)
    if dates.true_value(calendar.first) > stop:
        return None
    turn = dates.first_turn_reaching(start, calendar.first)
    return turn if turn is not None and turn < end else None


def _interval(calendar: GameCalendar, timed: Timing) -> Iterator[Finding]:
    interval, first, end = abs(timed.number), calendar.first, calendar.end
    if interval == 0:
        yield INTERVAL_ZERO.at(timed.place)
    elif (
        calendar.is_unplayed
        and end is not None
        and first < end <= calendar.first_multiple(interval)
    ):
        yield INTERVAL_NEVER.at(timed.place, first=first, last=end - 1, interval=interval)


def copies(save: SavedGame) -> Iterator[Finding]:
    written, file = save.text_files.events, save.file
    has_both = file.events is not None and file.scenario is not None
    if (
        written
        and has_both
        and _timing_summary(save.events) != _timing_summary(save.written_events)
    ):
        yield COPY_DIFFERS.at(written.place(1))


def _timing_summary(events: Sequence[ScenarioEvent]) -> tuple[int, Counter[tuple[str, int]]]:
    """Triggers are counted, not events: a save keeps each half of an @AND in its own record."""
    timings = Counter((t.trigger, t.number) for event in events for t in event.timings)
    return sum(len(event.triggers) for event in events), timings
