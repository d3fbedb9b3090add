"""Changes to an event's fields, as splices of EVENTS.TXT that leave all other lines alone."""

from collections.abc import Callable, Sequence

from modkit.games.civ2.data.event_fields import AND, MESSAGE, TRIGGER, EventOrigin, WrittenEvent
from modkit.games.civ2.data.event_specs import EventSpecs
from modkit.games.civ2.edits.event_writer import EventWriter, Given
from modkit.model.changes import Change, Insert, Move, Remove, SetText
from modkit.model.nodes import Node
from parsers.civ2.event_reader import Clause
from parsers.civ2.events_txt import Marker, Value
from parsers.civ2.text_file import Span, read_number
from parsers.splice import Splice
from schemas.civ2.events import (
    MODIFIERS,
    NUMBERS,
    PLACES,
    WORDS,
    Form,
    Word,
)

_ACTIONS = {word.field: word for word in WORDS.values() if not word.is_trigger}


class EventEdit:
    """Works out one change to one event. Raises ValueError for what the game could not read."""

    def __init__(
        self, written: WrittenEvent, specs: EventSpecs, warn: Callable[[str], None]
    ) -> None:
        self._written, self._warn = written, warn
        self._writer = EventWriter(written.save, written.file.file.encoding, specs, warn)
        self._file, self._reading, self._save = written.file.file, written.reading, written.save

    def splices(self, root: Node, change: Change) -> list[Splice]:
        parent = root.at(change.at[:-1])
        if isinstance(change, Insert):
            return self._insert(parent, change.node, change.at[-1])
        node = root.at(change.at)
        assert isinstance(node.origin, EventOrigin)
        match change:
            case SetText(text=text):
                return self._set(node, node.origin, text)
            case Move(to=to) if node.origin.row and node.origin.value:
                rows, moved = node.origin.value.rows, [*node.origin.value.rows]
                moved.insert(to, moved.pop(change.at[-1]))
                return [self._file.replacing(r, n.text) for r, n in zip(rows, moved, strict=True)]
            case Remove():
                return self._remove(node, node.origin, is_top=parent is root)
        raise ValueError("the order of these means nothing to the game")

    def _set(self, node: Node, origin: EventOrigin, text: str) -> list[Splice]:
        clause, value = origin.clause, origin.value
        if node.tag == TRIGGER:
            return self._set_trigger(clause, WORDS[text])
        assert clause is not None
        word = clause.word
        if node.tag == word.field and not word.parameters:
            return self._removing(clause) if text == "0" else []
        if not text and (node.tag == MESSAGE or word.body):
            return self._removing(clause)
        if value is None:
            assert word.body is not None
            return [
                self._file.inserting(clause.line + 1, self._writer.value(word, word.body, text))
            ]
        parameter = word.by_name[value.name]
        if node.tag == MESSAGE:
            return self._set_message(value, text)
        if origin.row:
            self._writer.check_rows(
                parameter, [text if r is origin.row else r.text for r in value.rows], value
            )
            row = origin.row.uncommented() if parameter.holds in PLACES else origin.row
            return [self._file.replacing(row, self._writer.value(word, parameter, text))]
        if parameter.form is Form.SWITCH:
            return self._deleting(value) if text == "0" else []
        if not text and parameter.is_optional:
            return self._deleting(value)
        text = self._writer.value(word, parameter, text)
        is_number = parameter.holds in (*NUMBERS, *PLACES) and read_number(text) is not None
        return [self._file.setting(value, text, is_number=is_number)]

    def _set_message(self, value: Value, message: str) -> list[Splice]:
        rows = _message_rows(message)
        self._writer.check_rows(WORDS["TEXT"].by_name["lines"], rows)
        if not value.rows:
            return [self._file.inserting(value.line.line + 1, "\n".join(rows))]
        first, last = value.rows[0], value.rows[-1]
        if last is not first:
            self._warn(
                f"This replaces all {len(value.rows)} lines of the message. To keep their layout, "
                "edit them under text/lines."
            )
        span = Span(self._file.text[first.start : last.end], first.start, first.line)
        return [self._file.replacing(span, "\n".join(rows))]

    def _set_trigger(self, clause: Clause | None, word: Word) -> list[Splice]:
        """The parameters that both triggers have keep their lines."""
        if clause is None:
            return [self._adding(self._reading.event.line + 1, self._writer.clause(word, {}))]
        kept = {
            value.name
            for _, value in self._written.values(clause)
            if value.name in word.needs[0]
            if self._save.dialect.accepts(word, word.by_name[value.name], value.span.text)
        }
        gone = [value for value in _own_values(clause) if value.name not in kept]
        added = self._writer.parameters(
            word, {}, [name for name in word.needs[0] if name not in kept]
        )
        splices = [self._file.replacing(clause.keyword.line.uncommented(), word.name)]
        splices += [self._adding(clause.line + 1, added)] if added else []
        return splices + [splice for value in gone for splice in self._deleting(value)]

    def _insert(self, parent: Node, node: Node, index: int) -> list[Splice]:
        origin = parent.origin
        if isinstance(origin, EventOrigin) and origin.clause:
            if origin.value:
                return self._add_row(origin.clause, origin.value, node.text, index)
            return self._add_parameter(origin.clause, node)
        if node.tag == AND:
            last = max(_last_line(clause) for clause in self._reading.triggers)
            return [
                self._adding(
                    last + 1, ["@AND", *self._writer.clause(WORDS[node.text_of(TRIGGER)], {})]
                )
            ]
        if node.tag == MESSAGE:
            return self._add_action(WORDS["TEXT"], {"lines": _message_rows(node.text)})
        owners = [self._written.timed_by(node.tag), *self._reading.triggers[:1]]
        for clause in filter(None, owners):
            if node.tag in (parameter.field for parameter in clause.word.parameters):
                return self._add_parameter(clause, node)
        if (word := _ACTIONS.get(node.tag)) is None:
            raise ValueError(f"the event has no turn that can be read, so it has no {node.tag}")
        if not word.parameters and node.text == "0":
            return []
        return self._add_action(
            word, {word.body.field: [node.text]} if word.body else _given(*node.children)
        )

    def _add_action(self, word: Word, given: Given) -> list[Splice]:
        event, lines = self._reading.event, self._writer.clause(word, given)
        then, end = event.marker("@THEN"), event.marker("@ENDIF")
        if then and word.name in MODIFIERS:
            return [self._adding(then.line.line + 1, lines)]
        before = end.line.line if end else event.last_line + 1
        return [self._adding(before, lines if then else ["@THEN", *lines])]

    def _add_parameter(self, clause: Clause, node: Node) -> list[Splice]:
        """It goes before the others, since the game stops reading at the last that it needs."""
        word = clause.word
        parameter = next(each for each in word.parameters if each.field == node.tag)
        if parameter.form is Form.SWITCH and node.text == "0":
            return []
        chosen = next((names for names in word.alternatives if parameter.name in names), ())
        rivals = {name for names in word.alternatives for name in names if chosen} - {*chosen}
        names = [name for name in chosen if not clause.value(name)] or [parameter.name]
        gone = [value for value in _own_values(clause) if value.name in rivals]
        added = self._adding(clause.line + 1, self._writer.parameters(word, _given(node), names))
        return [added, *(splice for value in gone for splice in self._deleting(value))]

    def _add_row(self, clause: Clause, value: Value, text: str, index: int) -> list[Splice]:
        parameter = clause.word.by_name[value.name]
        self._writer.check_rows(parameter, [*(row.text for row in value.rows), text])
        after = value.rows[index - 1] if index else value.line
        return [self._adding(after.line + 1, [self._writer.value(clause.word, parameter, text)])]

    def _remove(self, node: Node, origin: EventOrigin, *, is_top: bool) -> list[Splice]:
        clause, value = origin.clause, origin.value
        assert clause is not None
        if node.tag == AND:
            tokens = self._reading.event.tokens
            joints = [t for t in tokens if isinstance(t, Marker) and t.name == "@AND"]
            earlier = [joint for joint in joints if joint.line.line < clause.line]
            joint = (earlier[-1:] or joints)[:1]
            return self._removing(clause) + [self._deleting_line(j.last_line) for j in joint]
        if value is None or (is_top and not clause.word.is_trigger):
            return self._removing(clause)
        return [self._deleting_line(origin.row.line)] if origin.row else self._deleting(value)

    def _adding(self, before: int, lines: Sequence[str]) -> Splice:
        """Indented like the line above."""
        above = self._file.lines[before - 2].text
        indent = above[: len(above) - len(above.lstrip())] * bool(above.strip())
        return self._file.inserting(before, "\n".join(indent + line for line in lines))

    def _removing(self, clause: Clause) -> list[Splice]:
        lines = {clause.line, *(n for value in _own_values(clause) for n in _lines_of(value))}
        return [self._deleting_line(line) for line in sorted(lines)]

    def _deleting(self, value: Value) -> list[Splice]:
        return [self._deleting_line(line) for line in _lines_of(value)]

    def _deleting_line(self, line: int) -> Splice:
        return self._file.replacing(self._file.whole_lines(line, line), "")


def _own_values(clause: Clause) -> list[Value]:
    return list(dict.fromkeys([*clause.written, *clause.read]))


def _last_line(clause: Clause) -> int:
    return max([clause.line, *(value.last_line for value in _own_values(clause))])


def _lines_of(value: Value) -> list[int]:
    """Without the comments among them."""
    spans = (value.line, value.span, *value.rows, value.closing)
    return sorted({span.line for span in spans if span})


def _given(*nodes: Node) -> Given:
    return {node.tag: [row.text for row in node.children] or [node.text] for node in nodes}


def _message_rows(message: str) -> list[str]:
    return [f"^{line}" for line in message.split("\n")]
