"""Events that cannot be read, or whose turn never comes."""

from collections import Counter
from collections.abc import Iterator, Sequence

from modkit.games.civ2.data.dates import month_value
from modkit.games.civ2.data.events import ScenarioEvent, Timing, written_events
from modkit.games.civ2.data.saved_game import Contents
from modkit.games.civ2.data.text_files import Companion
from modkit.games.civ2.rules.game_calendar import Plan
from modkit.model.address import Address
from modkit.model.findings import Finding, FindingType, Fix, Severity, error, note, warning
from parsers.civ2.events_txt import EventsFile, Trigger
from schemas.civ2.events import (
    EVERY_TURN,
    INTERVAL,
    RANDOM,
    TIMING_PARAMETERS,
    TRIGGER_PARAMETERS,
    TURN,
)

_MOST = 1000
_STOPS = "The game reports a bad events file, and {outcome}."
# Baselines know these findings by this wording, whatever the edition.
_ENDS_THE_READING = "reads no further"
_DROPS_ALL = "plays with no events at all, not even the earlier ones"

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
WITHOUT_TRIGGER = warning(
    "event-without-trigger",
    "This names no trigger that the game knows, so the event never fires.",
    "Put a trigger such as TURN or CITYTAKEN on the line after it.",
)
UNREADABLE = error(
    "event-parameter-unreadable",
    "{trigger} has no {name} that can be read. " + _STOPS,
    "Write {name}= and then its value, with no space around the =.",
)
BAD_DENOMINATOR = error(
    "event-denominator", "The denominator is {number}. " + _STOPS, "Use 1 to 1000."
)
NO_BEGINNING = error(
    "events-without-beginning",
    "There is no @BEGINEVENTS line. " + _STOPS,
    "Put @BEGINEVENTS on a line before the first event.",
)
COPY_DIFFERS = note(
    "embedded-events-differ",
    "This save has its own copy of the events, with other timing. The game uses that copy.",
    "Start the scenario again for EVENTS.TXT to take effect.",
)


def timing(plan: Plan) -> Iterator[Finding]:
    is_test_of_time = plan.contents.save.edition.is_test_of_time
    for event in plan.contents.events:
        for timed in event.timings:
            if timed.trigger == TURN and timed.number != EVERY_TURN:
                yield from _turn(plan, event, timed)
            if timed.trigger == INTERVAL:
                yield from _interval(plan, timed)
            if is_test_of_time and timed.trigger != RANDOM and timed.number > _MOST:
                yield NUMBER_TOO_LARGE.at(timed.place, name=TIMING_PARAMETERS[timed.trigger])


def _turn(plan: Plan, event: ScenarioEvent, timed: Timing) -> Iterator[Finding]:
    turn, end, place = timed.number, plan.end, timed.place
    # In a game under way, an earlier turn's event has simply fired already.
    if turn < plan.first and plan.is_unplayed:
        yield BEFORE_START.at(place, first=plan.first, turn=turn)
    elif end is None or end <= plan.first:
        return
    elif turn >= end and (meant := _turn_in_year(plan, turn, end)) is not None:
        fix = Fix(((Address("event", event.id, "turn"), str(meant)),))
        yield TURN_IS_YEAR.at(place, fix, turn=turn, meant=plan.dated(meant))
    elif turn >= end:
        yield AFTER_END.at(place, end=plan.dated(end), turn=turn, last=end - 1)
    elif plan.contents.save.edition.is_test_of_time and turn + event.delay >= end:
        yield DELAYED_PAST_END.at(place, turn=turn + event.delay, end=plan.dated(end))


def _turn_in_year(plan: Plan, year: int, end: int) -> int | None:
    dates = plan.dates
    start = stop = year
    if dates.is_monthly:
        start, stop = month_value(year, 0), month_value(year, 11)
    if dates.true_value(plan.first) > stop:
        return None
    turn = dates.first_turn_reaching(start, plan.first)
    return turn if turn is not None and turn < end else None


def _interval(plan: Plan, timed: Timing) -> Iterator[Finding]:
    interval, first, end = abs(timed.number), plan.first, plan.end
    if interval == 0:
        yield INTERVAL_ZERO.at(timed.place)
    elif plan.is_unplayed and end is not None and first < end <= plan.first_multiple(interval):
        yield INTERVAL_NEVER.at(timed.place, first=first, last=end - 1, interval=interval)


def syntax(contents: Contents) -> Iterator[Finding]:
    return (finding for _, finding in _faults(contents))


def stopping_fault(contents: Contents) -> tuple[int, Finding | None]:
    """How many events the game keeps, and the fault that costs it the others, if there is one."""
    stops = (fault for fault in _faults(contents) if fault[1].severity is Severity.ERROR)
    position, fault = next(stops, (len(contents.events), None))
    return (position if fault is None or contents.save.edition.is_test_of_time else 0), fault


def _faults(contents: Contents) -> Iterator[tuple[int, Finding]]:
    written = contents.companions.events
    if written is None or contents.save.scenario is None or contents.save.events is not None:
        return
    if written.file.events and written.file.begin is None:
        yield 0, NO_BEGINNING.at(written.place(written.file.events[0].line), outcome=_DROPS_ALL)
    for position, event in enumerate(written.file.events):
        for trigger in event.triggers:
            if finding := _fault_in(trigger, written, contents.save.edition.is_test_of_time):
                yield position, finding.about(contents.events[position].id)


def _fault_in(
    trigger: Trigger, written: Companion[EventsFile], is_test_of_time: bool
) -> Finding | None:
    def fatal(fault: FindingType, line: int, **values: object) -> Finding:
        subject = fault.message.format(outcome=_ENDS_THE_READING, **values)
        outcome = _ENDS_THE_READING if is_test_of_time else _DROPS_ALL
        return fault.at(written.place(line), subject=subject, outcome=outcome, **values)

    if not trigger.word:
        return WITHOUT_TRIGGER.at(written.place(trigger.line))
    for name in TRIGGER_PARAMETERS[trigger.word]:
        if name == TIMING_PARAMETERS.get(trigger.word):
            is_read = trigger.number(name) is not None
        else:  # Test of Time has further ways to say whom a trigger is about.
            is_read = name in trigger.parameters or is_test_of_time
        if not is_read:
            attempts = (span for span in trigger.unread if span.text.lower().startswith(name))
            attempt = trigger.parameters.get(name) or next(attempts, trigger)
            return fatal(UNREADABLE, attempt.line, trigger=trigger.word, name=name)
    number = trigger.number("denominator")
    if trigger.word == RANDOM and number not in range(1, _MOST + 1):
        return fatal(BAD_DENOMINATOR, trigger.parameters["denominator"].line, number=number)
    return None


def copies(contents: Contents) -> Iterator[Finding]:
    written, save = contents.companions.events, contents.save
    has_both = save.events is not None and save.scenario is not None
    if written and has_both and _gist(contents.events) != _gist(written_events(written)):
        yield COPY_DIFFERS.at(written.place(1))


def _gist(events: Sequence[ScenarioEvent]) -> tuple[int, Counter[tuple[str, int]]]:
    """Triggers are counted, not events: a save keeps each half of an @AND in its own record."""
    timings = Counter((t.trigger, t.number) for event in events for t in event.timings)
    return sum(len(event.triggers) for event in events), timings
