"""EVENTS.TXT cut into events, and those into markers, words and values, as they were written.

What the game makes of them depends on the edition and on the scenario's names: see `event_reader`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from parsers.civ2.text_file import Span, TextFile, folded
from parsers.code_pages import WESTERN
from parsers.splice import Splice
from schemas.civ2.events import WORDS, Form, Word

_MARKER = re.compile(r"@\s*(\w*).*|(if|then|and|endif|(?:begin|end)events)\s*(?:;.*)?", re.I)
_ASSIGNMENT = re.compile(r"([A-Za-z]+)\s*=")
_WORDS = {folded(name): word for name, word in WORDS.items()}
_FORMS = {
    parameter.name: parameter.form
    for word in WORDS.values()
    for parameter in word.parameters
    if parameter.form in (Form.SWITCH, Form.NEXT_LINE)
}
STARTS_A_NUMBER = tuple("+-0123456789")


@dataclass(eq=False)
class Token:
    """A line that is neither blank nor a comment. As such, it means nothing to the game."""

    line: Span
    """Without the spaces around it."""

    @property
    def last_line(self) -> int:
        return self.line.line


@dataclass(eq=False)
class Marker(Token):
    """A line such as `@IF`, or one that was meant for that."""

    name: str

    @property
    def is_exact(self) -> bool:
        return self.line.text.upper() == self.name


@dataclass(eq=False)
class Keyword(Token):
    """The word of a trigger or an action, which a comment after it hides from the game."""

    word: Word

    @property
    def is_exact(self) -> bool:
        return self.line.text.upper() == self.word.name


@dataclass(eq=False)
class Value(Token):
    """A parameter, starting at the line that names it."""

    name: str
    form: Form
    span: Span
    """The value itself, unless it is rows."""
    rows: list[Span] = field(default_factory=list)
    closing: Span | None = None

    @property
    def last_line(self) -> int:
        return (self.closing or (self.rows[-1] if self.rows else self.span)).line

    @property
    def is_spaced(self) -> bool:
        """A space touches its `=`."""
        is_assigned = self.form is Form.ASSIGNMENT
        return is_assigned and len(self.line.text) > len(f"{self.name}={self.span.text}")


@dataclass(eq=False)
class Event:
    """The lines from an `@IF` up to the next one."""

    tokens: list[Token]

    @property
    def line(self) -> int:
        return self.tokens[0].line.line

    @property
    def last_line(self) -> int:
        """What follows its `@ENDIF` is no part of it, unless that would be an action."""
        ends = (token for token in self.tokens if is_marker(token, "@ENDIF"))
        known = [token for token in self.tokens if isinstance(token, Keyword | Value)]
        return max(token.last_line for token in (next(ends, self.tokens[-1]), *known[-1:]))

    def marker(self, name: str) -> Marker | None:
        return next((t for t in self.tokens if isinstance(t, Marker) and t.name == name), None)


def is_marker(token: Token, name: str) -> bool:
    return isinstance(token, Marker) and token.name == name


def corners(numbers: Sequence[int]) -> str:
    """The line after `maprect`, for the rectangle around some places' x and y."""
    (left, right), (top, bottom) = (
        (min(axis), max(axis)) for axis in (numbers[::2], numbers[1::2])
    )
    return f"{left},{top},{right},{top},{right},{bottom},{left},{bottom}"


def text_event(turn: int, message: str) -> str:
    lines = "".join(f"^{line}\n" for line in message.splitlines())
    return f"@IF\nTURN\nturn={turn}\n@THEN\nJUSTONCE\nTEXT\n{lines}ENDTEXT\n@ENDIF\n"


class EventsFile(TextFile):
    """The events of an EVENTS.TXT, and splices that add or remove one."""

    EMPTY = b"@BEGINEVENTS\r\n\r\n@ENDEVENTS\r\n"

    def __init__(self, data: bytes, code_page: str = WESTERN) -> None:
        super().__init__(data, code_page)
        self.trimmed = [line.stripped() for line in self.lines]
        self.begin = self._find("@BEGINEVENTS", 0)
        start = self.begin.line if self.begin else 0
        self.end = self._find("@ENDEVENTS", start)
        stop = self.end.line - 1 if self.end else len(self.lines)
        self.preamble: list[Token] = []
        """What comes before the first event."""
        self.events: list[Event] = []
        self._gather(_Scanner(self.trimmed[start:stop]).tokens)
        outside = (*self.trimmed[:start], *self.trimmed[stop:])
        self.unread_events = [line for line in outside if line.text.upper() == "@IF"]

    def setting(self, value: Value, text: str, *, is_number: bool) -> Splice:
        """Gives a parameter another value. Only after a number may its comment stay on the line."""
        if value.form is not Form.ASSIGNMENT:
            return self.replacing(value.span.uncommented() if is_number else value.span, text)
        name, (old, mark, comment) = (
            value.line.text[: len(value.name)],
            value.line.text.partition(";"),
        )
        if mark and not is_number:
            return self.replacing(value.line, f";{comment}\n{name}={text}")
        return self.replacing(value.line.part(0, len(old.rstrip())), f"{name}={text}")

    def heading(self, event: Event) -> list[Span]:
        """The comments right above an event."""
        first = event.line
        while first > 1 and self.trimmed[first - 2].text.startswith(";"):
            first -= 1
        return self.trimmed[first - 1 : event.line - 1]

    def text_of(self, event: Event, *, with_heading: bool = False) -> str:
        lines = self.lines[self._first_line(event, with_heading) - 1 : event.last_line]
        return "".join(f"{line.text}\n" for line in lines)

    def removing(self, event: Event, *, with_heading: bool = False) -> Splice:
        """A blank line after the event goes with it."""
        following = self.trimmed[event.last_line : event.last_line + 1]
        last = event.last_line + (not any(line.text for line in following))
        return self.replacing(self.whole_lines(self._first_line(event, with_heading), last), "")

    def adding(self, event_text: str, position: int | None = None) -> Splice:
        """Before the event at a position, or else last, with the markers that the file lacks."""
        if position is not None and position < len(self.events):
            return self.inserting(self._first_line(self.events[position], True), event_text)
        if self.end:
            return self.inserting(self.end.line, event_text)
        opening = "@BEGINEVENTS\n" * (self.begin is None and not self.events)
        return self.inserting(len(self.lines) + 1, f"{opening}\n{event_text}\n@ENDEVENTS")

    def _first_line(self, event: Event, with_heading: bool) -> int:
        return event.line - len(self.heading(event)) * with_heading

    def _find(self, marker: str, start: int) -> Span | None:
        return next((line for line in self.trimmed[start:] if line.text.upper() == marker), None)

    def _gather(self, tokens: list[Token]) -> None:
        """A trigger that lacks its `@IF` was still meant to start an event."""
        is_open = False
        for token in tokens:
            is_trigger = isinstance(token, Keyword) and token.word.is_trigger
            if is_marker(token, "@IF") or (is_trigger and not is_open):
                self.events.append(Event([]))
                is_open = True
            is_open &= not is_marker(token, "@ENDIF")
            (self.events[-1].tokens if self.events else self.preamble).append(token)


class _Scanner:
    """Turns trimmed lines into tokens."""

    def __init__(self, lines: list[Span]) -> None:
        self.tokens: list[Token] = []
        self._lines, self._next = lines, 0
        while self._next < len(lines):
            line = self._take()
            if line.text and not line.text.startswith(";"):
                self._scan(line)

    def _take(self) -> Span:
        self._next += 1
        return self._lines[self._next - 1]

    def _coming(self) -> str | None:
        """The next line in lower case, unless the file ends or a marker comes."""
        text = self._lines[self._next].text if self._next < len(self._lines) else "@"
        return None if text.startswith("@") else folded(text)

    def _scan(self, line: Span) -> None:
        text, add = folded(line.text), self.tokens.append
        if match := _ASSIGNMENT.match(text):
            add(Value(line, match[1], Form.ASSIGNMENT, line.part(match.end()).stripped()))
        elif match := _MARKER.fullmatch(text):
            add(Marker(line, f"@{(match[1] or match[2] or '').upper()}"))
        elif word := _word_in(text):
            add(Keyword(line, word))
            if word.name == "TEXT":
                self._message(line)
            elif word.body and self._coming() is not None:
                body = self._take()
                add(Value(body, word.body.name, Form.BODY, body))
        elif text == "locations":
            self._locations(line)
        elif _FORMS.get(text) is Form.SWITCH:
            add(Value(line, text, Form.SWITCH, line))
        elif text in _FORMS and self._coming() is not None:
            add(Value(line, text, Form.NEXT_LINE, self._take()))
        else:
            add(Token(line))

    def _message(self, opening: Span) -> None:
        if self._coming() == "no broadcast":
            self._scan(opening := self._take())
        value, start = Value(opening, "lines", Form.ROWS, opening), self._next
        self.tokens.append(value)
        while self._coming() not in (None, "endtext"):
            value.rows.append(self._take())
        if self._coming():
            value.closing = self._take()
            return
        # Without its ENDTEXT, it was meant to stop at the next action.
        actions = (n for n, row in enumerate(value.rows) if folded(row.text) in _WORDS)
        del value.rows[next(actions, len(value.rows)) :]
        while value.rows and not value.rows[-1].text:
            value.rows.pop()
        self._next = start + len(value.rows)

    def _locations(self, opening: Span) -> None:
        value = Value(opening, "locations", Form.ROWS, opening)
        self.tokens.append(value)
        while (text := self._coming()) is not None:
            if _word_in(text) or _ASSIGNMENT.match(text):
                return
            line = self._take()
            if text == "endlocations":
                value.closing = line
                return
            if text.startswith(STARTS_A_NUMBER):
                value.rows.append(line)
            elif text and not text.startswith(";"):
                self.tokens.append(Token(line))


def _word_in(text: str) -> Word | None:
    return _WORDS.get(text.partition(";")[0].rstrip())
