"""A scenario's events, whether in EVENTS.TXT or in a save's own copy, and when they fire."""

from dataclasses import dataclass
from pathlib import Path

from modkit.base.errors import Place
from modkit.games.civ2.data.text_files import FoundFile
from parsers.civ2.event_reader import Clause, Reading
from parsers.civ2.events_txt import EventsFile
from parsers.civ2.records import Record
from schemas.civ2.events import (
    COMMON_TRIGGERS,
    MESSAGE_LINES,
    MODIFIERS,
    NAMED_KINDS,
    RANDOM,
    TIMING_PARAMETERS,
)


@dataclass(frozen=True)
class Timing:
    """The number that says when a trigger fires."""

    trigger: str
    number: int
    """The turn, the interval or the denominator."""
    place: Place
    is_continuous: bool = False


@dataclass(frozen=True)
class ScenarioEvent:
    """An event's triggers, timing and message, wherever it was read from."""

    id: str
    place: Place
    triggers: tuple[str, ...]
    timings: tuple[Timing, ...]
    source: Reading | Record
    message: str = ""
    """As much of it as the game shows."""
    actions: tuple[str, ...] = ()
    """Each one's word, with the first thing that it names."""
    delay: int = 0
    is_once: bool = False
    may_come_sooner: bool = False
    """Its delay is only the most that chance can make it."""
    may_come_later: bool = False
    """It has a delay that depends on flags."""

    def timing(self, trigger: str) -> Timing | None:
        return next((timing for timing in self.timings if timing.trigger == trigger), None)

    @property
    def title(self) -> str:
        return self.message or ", ".join(self.actions) or f"{self.triggers[0]} event"


def written_events(file: FoundFile[EventsFile], readings: list[Reading]) -> list[ScenarioEvent]:
    return [_written(f"event:{n}", file, reading) for n, reading in enumerate(readings, 1)]


def _written(event_id: str, file: FoundFile[EventsFile], reading: Reading) -> ScenarioEvent:
    """An event whose trigger the game skips keeps its timing, so that it can still be moved."""
    triggers = [clause for clause in reading.triggers if not clause.skipped] or reading.triggers[:1]
    timings = [
        Timing(clause.word.name, number, file.place(value.line.line), clause.takes("continuous"))
        for clause in triggers
        if (value := clause.value(TIMING_PARAMETERS.get(clause.word.name, "")))
        if (number := clause.number(value.name)) is not None
    ]
    actions = {clause.word.name: clause for clause in reading.actions if not clause.skipped}
    text, delay = reading.clause("TEXT"), reading.clause("DELAY")
    return ScenarioEvent(
        event_id,
        file.place(reading.event.line),
        tuple(clause.word.name for clause in triggers) or ("UNKNOWN",),
        tuple(timings),
        reading,
        message_of(text, MESSAGE_LINES) if text else "",
        tuple(_in_brief(clause) for word, clause in actions.items() if word not in MODIFIERS),
        (delay and delay.number("delay")) or 0,
        "JUSTONCE" in actions,
        bool(delay and delay.takes("randomize")),
        "DELAYPERFLAG" in actions,
    )


def _in_brief(action: Clause) -> str:
    names = (value.span.text for p, value in action.values() if p.holds in NAMED_KINDS)
    return f"{action.word.name} {next(names, '')}".strip()


def message_of(text: Clause, most_lines: int | None = None) -> str:
    """On one line."""
    rows = lines.rows[:most_lines] if (lines := text.value("lines")) else []
    return " ".join(filter(None, (row.text.lstrip("^").strip() for row in rows)))


def embedded_events(records: list[Record], file: Path) -> list[ScenarioEvent]:
    events = []
    for number, record in enumerate(records, 1):
        bits = record["triggers"]
        triggers = tuple(word for bit, word in enumerate(COMMON_TRIGGERS) if bits >> bit & 1)
        timed = {word: stored_field(word) for word in triggers if word in TIMING_PARAMETERS}
        timings = tuple(
            Timing(word, record[field], Place(file, offset=record.offset(field)))
            for word, field in timed.items()
        )
        place = Place(file, offset=record.start)
        events.append(
            ScenarioEvent(f"event:{number}", place, triggers or ("OTHER",), timings, record)
        )
    return events


def stored_field(trigger: str) -> str:
    """A save keeps a turn and an interval in the same place."""
    return "denominator" if trigger == RANDOM else "turn"
