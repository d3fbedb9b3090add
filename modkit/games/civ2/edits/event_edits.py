"""Changes to an event's fields, as splices of EVENTS.TXT that leave all other lines alone."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from modkit.base.errors import did_you_mean
from modkit.games.civ2.data.event_fields import AND, MESSAGE, TRIGGER, EventOrigin, WrittenEvent
from modkit.games.civ2.data.event_memory import pieces
from modkit.games.civ2.data.event_specs import EventSpecs
from modkit.model.changes import Change, Insert, Move, Remove, SetText
from modkit.model.nodes import Node
from parsers.civ2.event_reader import Clause
from parsers.civ2.events_txt import Marker, Value, corners
from parsers.civ2.text_file import Span, folded, read_number
from parsers.splice import Splice
from schemas.civ2.events import (
    LINE_BYTES,
    LOCATION_LINES,
    MESSAGE_LINES,
    MODIFIERS,
    NUMBERS,
    PLACES,
    WORDS,
    Form,
    Holds,
    Parameter,
    Word,
)
from schemas.fields import read_integer

_Given = Mapping[str, Sequence[str]]
"""By a parameter's field: its value, or its rows."""
_MASK = re.compile(r"0b[01]{1,32}", re.IGNORECASE)


class EventEdit:
    """Works out one change to one event. Raises ValueError for what the game could not read."""

    def __init__(
        self, written: WrittenEvent, specs: EventSpecs, warn: Callable[[str], None]
    ) -> None:
        self._written, self._specs, self._warn = written, specs, warn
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
        if node.tag == word.name.lower() and not word.parameters:
            return self._removing(clause) if text == "0" else []
        if not text and (node.tag == MESSAGE or word.body):
            return self._removing(clause)
        if value is None:
            assert word.body is not None
            return [self._file.inserting(clause.line + 1, self._text(word, word.body, text))]
        parameter = word.by_name[value.name]
        if node.tag == MESSAGE:
            return self._set_message(value, text)
        if origin.row:
            self._check_rows(
                parameter, [text if r is origin.row else r.text for r in value.rows], value
            )
            row = origin.row.uncommented() if parameter.holds in PLACES else origin.row
            return [self._file.replacing(row, self._text(word, parameter, text))]
        if parameter.form is Form.SWITCH:
            return self._deleting(value) if text == "0" else []
        if not text and parameter.is_optional:
            return self._deleting(value)
        text = self._text(word, parameter, text)
        is_number = parameter.holds in (*NUMBERS, *PLACES) and read_number(text) is not None
        return [self._file.setting(value, text, is_number=is_number)]

    def _set_message(self, value: Value, message: str) -> list[Splice]:
        rows = _message_rows(message)
        self._check_rows(WORDS["TEXT"].by_name["lines"], rows)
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
            return [self._adding(self._reading.event.line + 1, self._clause(word, {}))]
        kept = {
            value.name
            for _, value in self._written.values(clause)
            if value.name in word.needs[0]
            if self._save.dialect.accepts(word, word.by_name[value.name], value.span.text)
        }
        gone = [value for value in _own_values(clause) if value.name not in kept]
        added = self._parameters(word, {}, [name for name in word.needs[0] if name not in kept])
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
                self._adding(last + 1, ["@AND", *self._clause(WORDS[node.text_of(TRIGGER)], {})])
            ]
        if node.tag == MESSAGE:
            return self._add_action(WORDS["TEXT"], {"lines": _message_rows(node.text)})
        owners = [self._written.timed_by(node.tag), *self._reading.triggers[:1]]
        for clause in filter(None, owners):
            if node.tag in (parameter.field for parameter in clause.word.parameters):
                return self._add_parameter(clause, node)
        if (word := WORDS.get(node.tag.upper())) is None:
            raise ValueError(f"the event has no turn that can be read, so it has no {node.tag}")
        if not word.parameters and node.text == "0":
            return []
        return self._add_action(
            word, {word.body.field: [node.text]} if word.body else _given(*node.children)
        )

    def _add_action(self, word: Word, given: _Given) -> list[Splice]:
        event, lines = self._reading.event, self._clause(word, given)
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
        added = self._adding(clause.line + 1, self._parameters(word, _given(node), names))
        return [added, *(splice for value in gone for splice in self._deleting(value))]

    def _add_row(self, clause: Clause, value: Value, text: str, index: int) -> list[Splice]:
        parameter = clause.word.by_name[value.name]
        self._check_rows(parameter, [*(row.text for row in value.rows), text])
        after = value.rows[index - 1] if index else value.line
        return [self._adding(after.line + 1, [self._text(clause.word, parameter, text)])]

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

    def _clause(self, word: Word, given: _Given) -> list[str]:
        chosen = next(
            (names for names in word.needs if given.keys() & ({*names} - {*word.needs[0]})), None
        )
        names = [
            p.name
            for p in word.parameters
            if p.field in given or p.name in (chosen or word.needs[0])
        ]
        return [word.name, *self._parameters(word, given, names)]

    def _parameters(self, word: Word, given: _Given, names: Sequence[str]) -> list[str]:
        lines, guessed = list[str](), []
        for parameter in (word.by_name[name] for name in names):
            start = self._specs.starting_text(word, parameter)
            texts = given.get(parameter.field, [start])
            lines += self._lines(word, parameter, texts)
            if [*texts] == [start] and parameter.holds not in (Holds.YES_OR_NO, Holds.TEXT):
                guessed.append(f"{parameter.name}={start}")
        if guessed:
            self._warn(f"{word.name} starts with {', '.join(guessed)}. Set what should differ.")
        return lines

    def _lines(self, word: Word, parameter: Parameter, texts: Sequence[str]) -> Iterator[str]:
        written = [self._text(word, parameter, text) for text in texts]
        match parameter.form:
            case Form.ASSIGNMENT:
                yield f"{parameter.name}={written[0]}"
            case Form.SWITCH:
                yield from [parameter.name] * (texts[0] != "0")
            case Form.NEXT_LINE:
                yield from (parameter.name, *written)
            case Form.BODY:
                yield from written
            case Form.ROWS:
                self._check_rows(parameter, texts)
                yield from [parameter.name] * (parameter.holds is Holds.PLACE)
                yield from (*written, parameter.closing)

    def _text(self, word: Word, parameter: Parameter, text: str) -> str:
        """What to write for a value."""
        name = parameter.row or parameter.name
        if "\n" in text or text.startswith("@"):
            raise ValueError(f"{name} takes one line, which cannot start with @")
        if folded(text) == folded(parameter.closing):
            raise ValueError(f"{name} cannot be {parameter.closing or 'empty'}")
        match parameter.holds:
            case Holds.YES_OR_NO:
                return "yes" if text == "1" else "no"
            case Holds.PLACE | Holds.RECTANGLE:
                return self._place(parameter, text)
            case Holds.MASK if not _MASK.fullmatch(text):
                raise ValueError(f"{name} takes 0b and then digits, each 0 or 1")
            case Holds.NUMBER if folded(text) not in map(folded, parameter.words):
                number = read_integer(text)
                if number is None or not parameter.least <= number <= parameter.most:
                    takes = [f"{parameter.least:,} to {parameter.most:,}", *parameter.words]
                    raise ValueError(f"{name} takes {' or '.join(takes)}, not '{text}'")
            case Holds.CITY if not self._save.may_have_city(text):
                hint = did_you_mean(text, self._save.city_names.values())
                self._warn(f"No city is called {text} yet.{hint}")
        if not self._save.dialect.accepts(word, parameter, text):
            raise ValueError(f"the game would not take '{text}' for {name}")
        return text

    def _place(self, parameter: Parameter, text: str) -> str:
        cells = [read_integer(cell.strip()) for cell in text.split(",")]
        numbers, grid = [n for n in cells if n is not None], self._save.file.grid
        if parameter.holds is Holds.RECTANGLE:
            if len(numbers) != len(cells) or len(numbers) not in (4, 8):
                raise ValueError("maprect takes x,y for its four corners, or for two opposite ones")
            return corners(numbers)
        has_map = parameter.form is Form.ROWS and self._save.dialect.is_test_of_time
        if len(numbers) != len(cells) or len(numbers) not in (2, 2 + has_map):
            raise ValueError(f"a place is written as x,y{' or x,y,map' * has_map}, not '{text}'")
        if grid.tile_at(*numbers) is None:
            size = f"{grid.doubled_width - 1},{grid.height - 1}"
            raise ValueError(f"{text} is off the map, which runs from 0,0 to {size}")
        return ",".join(map(str, numbers))

    def _check_rows(
        self, parameter: Parameter, rows: Sequence[str], old: Value | None = None
    ) -> None:
        """A list that is too long already can still be mended, if that makes it no longer."""
        if parameter.holds is Holds.PLACE:
            if old is None and len(rows) > LOCATION_LINES:
                raise ValueError(f"the game reads only {LOCATION_LINES} locations")
            return
        encoding = self._file.encoding
        encoding.encode_for_game("".join(rows))
        count = len([*pieces([Span(row, 0, 0) for row in rows], encoding)])
        if count > max(MESSAGE_LINES, len([*pieces(old.rows if old else [], encoding)])):
            raise ValueError(
                f"the game keeps only {MESSAGE_LINES} lines of a message, each of up to "
                f"{LINE_BYTES} letters, and this has {count}. Share it between two events"
            )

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


def _given(*nodes: Node) -> _Given:
    return {node.tag: [row.text for row in node.children] or [node.text] for node in nodes}


def _message_rows(message: str) -> list[str]:
    return [f"^{line}" for line in message.split("\n")]
