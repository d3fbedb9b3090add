"""A scenario's events."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from modkit.base.errors import ModkitError
from modkit.games.civ2.data.dates import last_shown_turn
from modkit.games.civ2.data.event_fields import DATE, TRIGGER, events_in_file, written_event
from modkit.games.civ2.data.event_specs import EventSpecs
from modkit.games.civ2.data.events import ScenarioEvent, stored_field
from modkit.games.civ2.data.saved_game import SavedGame
from modkit.games.civ2.data.tables.base import Edit, SaveTable, value_node
from modkit.model.nodes import Node, Origin, PlainOrigin
from modkit.model.tables import Kind
from modkit.rules.timeline import Timeline
from modkit.rules.written_dates import turn_meant
from parsers.civ2.records import Record
from parsers.splice import Splice
from schemas.civ2 import fields
from schemas.civ2.events import EVERY_TURN, TIMING_PARAMETERS, TURN
from schemas.fields import FieldSpec

_STORED_TRIGGER = fields.text(TRIGGER, locked="in a save's own copy only the timing is edited")
_TRIGGERS = {parameter: trigger for trigger, parameter in TIMING_PARAMETERS.items()}
TIMING_FIELDS = (*_TRIGGERS, DATE)


class EventTable(SaveTable[ScenarioEvent]):
    """The events of EVENTS.TXT, or the timing of those in a save's own copy of it."""

    def __init__(self, save: SavedGame) -> None:
        super().__init__(save)
        is_embedded = save.file.events is not None
        self.kind = Kind("event", "Events", is_fixed=is_embedded)
        self.text_file = None if is_embedded else save.text_files.events

    @cached_property
    def specs(self) -> EventSpecs:
        return EventSpecs(self.save)

    def keys(self) -> Mapping[str, ScenarioEvent]:
        return {event.id: event for event in self.save.events}

    def name(self, key: ScenarioEvent) -> str:
        return key.title[:80]

    def origin(self, key: ScenarioEvent) -> Origin:
        return PlainOrigin(key.place)

    def fields(self) -> Sequence[FieldSpec]:
        if self.kind.is_fixed:
            return [_STORED_TRIGGER, *self.specs.timing(TIMING_PARAMETERS)]
        return self.specs.of_table(events_in_file(self.save))

    def spec_for(self, key: ScenarioEvent) -> FieldSpec:
        if written := written_event(self.save, key):
            return replace(self.spec, children=self.specs.of_event(written))
        return replace(self.spec, children=(_STORED_TRIGGER, *self.specs.timing(key.triggers)))

    def read(self, key: ScenarioEvent) -> Iterator[Node]:
        written = written_event(self.save, key)
        for node in written.nodes() if written else self._stored_nodes(key):
            yield node
            if node.tag == "turn" and (timing := key.timing(TURN)):
                is_every = timing.number == EVERY_TURN
                date = "every turn" if is_every else self.save.dates.label(timing.number)
                yield value_node(DATE, date, timing.place)

    def write(self, key: ScenarioEvent, edit: Edit) -> Iterable[Splice]:
        """For the `TIMING_FIELDS`, which a save's own copy has too."""
        if edit.field not in (DATE, "turn"):
            return [self.retimed(key, edit.field, edit.number)]
        turn = self._turn_dated(edit) if edit.field == DATE else edit.number
        self._warn_if_outside(turn, edit)
        return [self.retimed(key, "turn", turn)]

    def retimed(self, event: ScenarioEvent, name: str, number: int) -> Splice:
        """`name` is that of the parameter: a trigger's, or the delay."""
        if isinstance(event.source, Record):
            return event.source.with_number(stored_field(_TRIGGERS[name]), number)
        written = written_event(self.save, event)
        assert written is not None
        clause = written.timed_by(name) or event.source.clause("DELAY")
        value = clause.value(name) if clause else None
        assert value is not None
        return written.file.file.setting(value, str(number), is_number=True)

    def _stored_nodes(self, event: ScenarioEvent) -> Iterator[Node]:
        yield value_node(TRIGGER, " and ".join(event.triggers), event.place)
        for timing in event.timings:
            yield value_node(TIMING_PARAMETERS[timing.trigger], timing.number, timing.place)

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
