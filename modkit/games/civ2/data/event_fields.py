"""An event of EVENTS.TXT as a tree of fields.

Its trigger and that trigger's parameters stand at the top, and a further trigger is the group
`and`. Each action is a group called by its word, or a single value if it has no parameters.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from modkit.base.errors import Place
from modkit.games.civ2.data.events import ScenarioEvent, message_of
from modkit.games.civ2.data.saved_game import SavedGame
from modkit.games.civ2.data.text_files import FoundFile
from modkit.model.findings import Finding, FindingType, Fix
from modkit.model.nodes import Node
from modkit.model.paths import step_name
from parsers.civ2.event_reader import Clause, Reading
from parsers.civ2.events_txt import EventsFile, Value
from parsers.civ2.text_file import Span, folded
from schemas.civ2.events import NO, NUMBERS, PLACES, TIMING_PARAMETERS, YES, Form, Holds, Parameter

TRIGGER, AND, MESSAGE, DATE = "trigger", "and", "message", "date"
DERIVED = (MESSAGE, DATE)
"""The fields that show other fields in another way."""


class EventOrigin(NamedTuple):
    """The part of an event that a field stands for."""

    place: Place
    clause: Clause | None = None
    value: Value | None = None
    row: Span | None = None
    layer_name: str = ""
    comment: str = ""


@dataclass(frozen=True)
class WrittenEvent:
    """An event with its file and its scenario, which is all that a check or an edit of it needs."""

    save: SavedGame
    file: FoundFile[EventsFile]
    event: ScenarioEvent
    reading: Reading

    def values(self, clause: Clause) -> Iterator[tuple[Parameter, Value]]:
        """Without those that the edition does not know."""
        return (pair for pair in clause.values() if self.save.dialect.knows(pair[0]))

    def field(self, clause: Clause, name: str = "", row: int = 0) -> str:
        """The path to a trigger or an action, to one of its parameters, or to a row from 1."""
        word, parameter = clause.word, clause.word.by_name.get(name)
        steps = [parameter.field] if parameter and not word.body else []
        steps += [step_name(parameter.row, row)] if parameter and row else []
        if word.is_trigger:
            position = self.reading.triggers.index(clause)
            is_at_top = position == 0 or self.timed_by(name) is clause
            return "/".join([step_name(AND, position)] * (not is_at_top) + (steps or [TRIGGER]))
        if not self.save.dialect.knows(word):
            return ""
        same = [other for other in self.reading.actions if other.word is word]
        return "/".join([step_name(word.field, same.index(clause) + 1), *steps])

    def timed_by(self, name: str) -> Clause | None:
        """The trigger whose turn, interval or denominator stands at the top, whichever it is."""
        timed = (c for c in self.reading.triggers if TIMING_PARAMETERS.get(c.word.name) == name)
        return next(timed, None)

    def flag(
        self, kind: FindingType, line: int, field: str, fix: Fix | None = None, /, **values: object
    ) -> Finding:
        subject = str(values.pop("subject", ""))
        finding = kind.at(self.file.place(line), fix, subject=subject, **values)
        return finding.about(self.event.id, field)

    def nodes(self) -> Iterator[Node]:
        triggers = self.reading.triggers
        heading = (line.text.strip("; ") for line in self.file.file.heading(self.reading.event))
        if triggers:
            yield from self._trigger(triggers[0], " ".join(filter(None, heading)))
        else:
            yield Node(TRIGGER, self.event.triggers[0], origin=EventOrigin(self.event.place))
        for name in TIMING_PARAMETERS.values():
            if (clause := self.timed_by(name)) and (value := clause.value(name)):
                yield self._parameter(clause, clause.word.by_name[name], value)
        for clause in triggers[1:]:
            yield Node(AND, "", tuple(self._trigger(clause)), self._origin(clause))
        if (text := self.text) and (lines := text.value("lines")):
            first = lines.rows[0] if lines.rows else lines.line
            yield Node(MESSAGE, message_of(text), origin=self._origin(text, lines, first))
        for clause in self.reading.actions:
            if self.save.dialect.knows(clause.word):
                yield self._action(clause)

    @property
    def text(self) -> Clause | None:
        """The TEXT that `message` stands for."""
        written = (clause for clause in self.reading.actions if clause.word.name == "TEXT")
        return self.reading.clause("TEXT") or next(written, None)

    def _trigger(self, clause: Clause, comment: str = "") -> Iterator[Node]:
        yield Node(TRIGGER, clause.word.name, origin=self._origin(clause)._replace(comment=comment))
        for parameter, value in self.values(clause):
            if self.timed_by(parameter.name) is not clause:
                yield self._parameter(clause, parameter, value)

    def _action(self, clause: Clause) -> Node:
        tag, origin = clause.word.field, self._origin(clause)
        children = [self._parameter(clause, *pair) for pair in self.values(clause)]
        if clause.word.body and children:
            return Node(tag, children[0].text, origin=children[0].origin)
        return Node(tag, "" if clause.word.parameters else "1", tuple(children), origin)

    def _parameter(self, clause: Clause, parameter: Parameter, value: Value) -> Node:
        rows = tuple(
            Node(parameter.row, _bare(parameter, row), origin=self._origin(clause, value, row))
            for row in value.rows
        )
        text = "" if parameter.form is Form.ROWS else _shown(clause, parameter, value)
        return Node(parameter.field, text, rows, self._origin(clause, value))

    def _origin(
        self, clause: Clause, value: Value | None = None, row: Span | None = None
    ) -> EventOrigin:
        line = row.line if row else value.span.line if value else clause.line
        return EventOrigin(self.file.place(line), clause, value, row, self.file.layer)


def written_event(save: SavedGame, event: ScenarioEvent) -> WrittenEvent | None:
    """None for one of a save's own copy."""
    file = save.text_files.events
    if file and isinstance(event.source, Reading):
        return WrittenEvent(save, file, event, event.source)
    return None


def events_in_file(save: SavedGame) -> list[WrittenEvent]:
    return [written for event in save.events if (written := written_event(save, event))]


def _bare(parameter: Parameter, span: Span) -> str:
    """A comment after numbers is no part of them."""
    return span.uncommented().text if parameter.holds in PLACES else span.text


def _shown(clause: Clause, parameter: Parameter, value: Value) -> str:
    """The value as the game understands it, or as it was written if the game does not."""
    text, word = _bare(parameter, value.span), folded(value.span.text)
    if parameter.form is Form.SWITCH:
        return "1"
    if parameter.holds is Holds.YES_OR_NO and word in (*YES, *NO):
        return str(int(word in YES))
    if parameter.holds is Holds.WORD and word in parameter.words:
        return word
    is_plain_number = parameter.holds in NUMBERS and parameter.holds is not Holds.MASK
    number = clause.number(value.name) if is_plain_number and not parameter.repeats else None
    return text if number is None else str(number)
