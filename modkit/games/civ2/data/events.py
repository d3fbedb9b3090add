"""A scenario's events, whether in EVENTS.TXT or in a save's own copy, reduced to their timing."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from modkit.base.errors import Place
from modkit.games.civ2.data.text_files import FoundFile
from parsers.civ2.events_txt import Event, EventsFile, Trigger, read_number
from parsers.civ2.records import Record
from schemas.civ2.events import COMMON_TRIGGERS, RANDOM, TIMING_PARAMETERS


@dataclass(frozen=True)
class Timing:
    """The number that says when a trigger fires."""

    trigger: str
    number: int
    """The turn, the interval or the denominator."""
    place: Place


@dataclass(frozen=True)
class ScenarioEvent:
    """An event's triggers, timing and message, wherever it was read from."""

    id: str
    place: Place
    triggers: tuple[str, ...]
    timings: tuple[Timing, ...]
    source: Event | Record
    message: str = ""
    delay: int = 0
    is_once: bool = False

    def timing(self, trigger: str) -> Timing | None:
        return next((timing for timing in self.timings if timing.trigger == trigger), None)

    @property
    def title(self) -> str:
        actions = self.source.actions if isinstance(self.source, Event) else ()
        return self.message or ", ".join(dict.fromkeys(actions)) or f"{self.triggers[0]} event"


def written_events(events: FoundFile[EventsFile]) -> list[ScenarioEvent]:
    def timings(triggers: list[Trigger]) -> Iterator[Timing]:
        for trigger in triggers:
            name = TIMING_PARAMETERS.get(trigger.word, "")
            if (number := trigger.number(name)) is not None:
                yield Timing(trigger.word, number, events.place(trigger.parameters[name].line))

    return [
        ScenarioEvent(
            f"event:{number}",
            events.place(event.line),
            tuple(trigger.word or "UNKNOWN" for trigger in event.triggers),
            tuple(timings(event.triggers)),
            event,
            " ".join(filter(None, (line.text.lstrip("^").strip() for line in event.text))),
            (event.delay and read_number(event.delay.text)) or 0,
            event.is_once,
        )
        for number, event in enumerate(events.file.events, 1)
    ]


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
