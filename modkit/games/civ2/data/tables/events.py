"""A scenario's events, by their timing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil

from modkit.base.errors import ModkitError
from modkit.games.civ2.data.dates import last_shown_turn
from modkit.games.civ2.data.events import ScenarioEvent, stored_field
from modkit.games.civ2.data.saved_game import SavedGame
from modkit.games.civ2.data.tables.base import Edit, SaveTable, value_node
from modkit.model.nodes import Node
from modkit.model.tables import Kind
from modkit.rules.timeline import Timeline
from modkit.rules.written_dates import turn_meant
from parsers.civ2.events_txt import Event
from parsers.splice import Splice
from schemas.civ2 import fields
from schemas.civ2.events import EVERY_TURN, LINE_BYTES, MESSAGE_LINES, TIMING_PARAMETERS, TURN
from schemas.fields import INT16_MAX, TURNS, FieldSpec

_FIELDS = (
    fields.text("trigger", locked="only an event's timing and message are edited here"),
    fields.number(
        "turn",
        EVERY_TURN,
        INT16_MAX,
        "A turn's number, never a year.",
        special={"-1": "every turn"},
    ),
    fields.text("date", "The date of that turn. Type another to move the event."),
    fields.number(
        "interval",
        0,
        INT16_MAX,
        "It fires on every multiple of this.",
        unit=TURNS,
        special={"0": "every turn"},
    ),
    fields.number("denominator", 1, 1000, "It has one chance in this many, each turn."),
    fields.text("message", "What the player is told."),
)
_TRIGGERS = {parameter: trigger for trigger, parameter in TIMING_PARAMETERS.items()}


class EventTable(SaveTable[ScenarioEvent]):
    """The events of EVENTS.TXT, or of a save's own copy of it."""

    def __init__(self, save: SavedGame) -> None:
        super().__init__(save)
        is_embedded = save.file.events is not None
        self.kind = Kind("event", "Events", is_fixed=is_embedded)
        self.text_file = None if is_embedded else save.text_files.events

    def keys(self) -> Mapping[str, ScenarioEvent]:
        return {event.id: event for event in self.save.events}

    def name(self, key: ScenarioEvent) -> str:
        return key.title[:80]

    def fields(self) -> Sequence[FieldSpec]:
        return _FIELDS

    def spec_for(self, key: ScenarioEvent) -> FieldSpec:
        present = {node.tag for node in self.read(key)}
        specs = [spec for spec in _FIELDS if spec.name in present]
        if isinstance(key.source, Event) and len(key.source.text) > 1:
            specs[-1] = replace(specs[-1], locked="it has several lines; edit it in EVENTS.TXT")
        return replace(self.spec, children=tuple(specs))

    def read(self, key: ScenarioEvent) -> Iterator[Node]:
        yield value_node("trigger", " and ".join(key.triggers), key.place)
        for trigger, parameter in TIMING_PARAMETERS.items():
            if timing := key.timing(trigger):
                yield value_node(parameter, timing.number, timing.place)
                if trigger == TURN:
                    is_every = timing.number == EVERY_TURN
                    date = "every turn" if is_every else self.save.dates.label(timing.number)
                    yield value_node("date", date, timing.place)
        if isinstance(key.source, Event) and (lines := key.source.text):
            yield value_node("message", key.message, replace(key.place, line=lines[0].line))

    def write(self, key: ScenarioEvent, edit: Edit) -> Iterable[Splice]:
        if edit.field in ("date", "turn"):
            turn = self._turn_dated(edit) if edit.field == "date" else edit.number
            self._warn_if_outside(turn, edit)
            return [self.retimed(key, "turn", turn)]
        if edit.field != "message":
            return [self.retimed(key, edit.field, edit.number)]
        assert isinstance(key.source, Event)
        assert self.text_file is not None
        file, lines = self.text_file.file, [f"^{line}" for line in edit.text.split("\n")]
        count = sum(ceil(len(file.encoding.encode_for_game(line)) / LINE_BYTES) for line in lines)
        if count > MESSAGE_LINES:
            raise ValueError(
                f"the game keeps only {MESSAGE_LINES} lines of a message, each of up to "
                f"{LINE_BYTES} letters, and this has {count}. Share it between two events"
            )
        return [file.replacing(key.source.text[0], "\n".join(lines))]

    def retimed(self, event: ScenarioEvent, name: str, number: int) -> Splice:
        """`name` is that of the parameter: a trigger's, or the delay."""
        if not isinstance(event.source, Event):
            return event.source.with_number(stored_field(_TRIGGERS[name]), number)
        assert self.text_file is not None
        if name == "delay" and event.source.delay:
            return self.text_file.file.replacing(event.source.delay, str(number))
        trigger = _TRIGGERS[name]
        timed = (
            t for t in event.source.triggers if t.word == trigger and t.number(name) is not None
        )
        return self.text_file.file.replacing(next(timed).parameters[name], str(number))

    def _warn_if_outside(self, turn: int, edit: Edit) -> None:
        first, end = self.save.file.game["turn"], self.save.ending_turn
        if turn == EVERY_TURN:
            return
        if turn < first:
            edit.warn(f"Play goes on from turn {first}, so an event on turn {turn} never fires.")
        elif end is not None and turn >= end:
            edit.warn(
                f"The game ends as turn {end} begins, so an event on turn {turn} fires only if a "
                "single player plays on."
            )

    def _turn_dated(self, edit: Edit) -> int:
        save = self.save
        first = save.file.game["turn"]
        timeline = Timeline(first, last_shown_turn(first, save.ending_turn), save.dates.label)
        try:
            turn, note = turn_meant(timeline, edit.text)
        except ModkitError as error:
            raise ValueError(error.cause) from error
        if note:
            edit.warn(note)
        return turn
