"""The lines of EVENTS.TXT that the game cannot read, and how many events they cost."""

from collections.abc import Iterator

from modkit.games.civ2.data.saved_game import SavedGame
from modkit.games.civ2.data.text_files import FoundFile
from modkit.model.findings import Finding, FindingType, Severity, error, warning
from parsers.civ2.events_txt import EventsFile, Trigger
from schemas.civ2.events import RANDOM, TIMING_PARAMETERS, TRIGGER_PARAMETERS

LARGEST_NUMBER = 1000
_STOPS = "The game reports a bad events file, and {outcome}."
# Baselines know these findings by this wording, whatever the edition.
_ENDS_THE_READING = "reads no further"
_DROPS_ALL = "plays with no events at all, not even the earlier ones"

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


def event_faults(save: SavedGame) -> Iterator[Finding]:
    return (finding for _, finding in _faults(save))


def stopping_fault(save: SavedGame) -> tuple[int, Finding | None]:
    """How many events the game keeps, and the fault that costs it the others, if there is one."""
    stops = (fault for fault in _faults(save) if fault[1].severity is Severity.ERROR)
    position, fault = next(stops, (len(save.events), None))
    return (position if fault is None or save.file.edition.is_test_of_time else 0), fault


def _faults(save: SavedGame) -> Iterator[tuple[int, Finding]]:
    written = save.text_files.events
    if written is None or save.file.scenario is None or save.file.events is not None:
        return
    if written.file.events and written.file.begin is None:
        yield 0, NO_BEGINNING.at(written.place(written.file.events[0].line), outcome=_DROPS_ALL)
    for position, event in enumerate(written.file.events):
        for trigger in event.triggers:
            if finding := _fault_in(trigger, written, save.file.edition.is_test_of_time):
                yield position, finding.about(save.events[position].id)


def _fault_in(
    trigger: Trigger, written: FoundFile[EventsFile], is_test_of_time: bool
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
    if trigger.word == RANDOM and number not in range(1, LARGEST_NUMBER + 1):
        return fatal(BAD_DENOMINATOR, trigger.parameters["denominator"].line, number=number)
    return None
