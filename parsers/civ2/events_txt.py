"""EVENTS.TXT, as far as timing goes. Real files are untidy; the game skips what it cannot use."""

import re
from dataclasses import dataclass, field

from parsers.civ2.text_file import Span, TextFile
from parsers.code_pages import WESTERN
from parsers.splice import Splice
from schemas.civ2.events import ACTIONS, EVERY_TURN, TRIGGER_PARAMETERS

_PARAMETER = re.compile(r"(?<![A-Za-z])([A-Za-z]+)=(?=\S)")
_NUMBER = re.compile(r"[+-]?(0x[0-9a-f]{1,8}|0b[01]{1,32}|[0-9]{1,10})", re.IGNORECASE)


@dataclass
class Trigger:
    """The condition after an `@IF` or an `@AND`."""

    line: int
    word: str = ""
    """In upper case, or empty if no known trigger is named."""
    parameters: dict[str, Span] = field(default_factory=dict)
    """By lower-case name. The game does not see those with a space at the `=`."""
    unread: list[Span] = field(default_factory=list)

    def number(self, name: str) -> int | None:
        return read_number(self.parameters[name].text) if name in self.parameters else None


@dataclass
class Event:
    """The lines from an `@IF` to its `@ENDIF`."""

    line: int
    last_line: int
    triggers: list[Trigger]
    """More than one only with Test of Time's `@AND`."""
    text: list[Span] = field(default_factory=list)
    """The lines of its first message."""
    actions: list[str] = field(default_factory=list)
    delay: Span | None = None
    is_once: bool = False
    parameters: list[tuple[str, Span]] = field(default_factory=list)
    """Those of its triggers and its actions, by lower-case name."""


def read_number(text: str) -> int | None:
    if text.lower() == "every":
        return EVERY_TURN
    if not _NUMBER.fullmatch(text):
        return None
    return int(text, 0) if text.lower().lstrip("+-")[:2] in ("0x", "0b") else int(text)


def text_event(turn: int, message: str) -> str:
    lines = "".join(f"^{line}\n" for line in message.splitlines())
    return f"@IF\nTURN\nturn={turn}\n@THEN\nJUSTONCE\nTEXT\n{lines}ENDTEXT\n@ENDIF\n"


class EventsFile(TextFile):
    """The events of an EVENTS.TXT, and splices that add or remove one."""

    EMPTY = b"@BEGINEVENTS\r\n\r\n@ENDEVENTS\r\n"

    def __init__(self, data: bytes, code_page: str = WESTERN) -> None:
        super().__init__(data, code_page)
        self.events: list[Event] = []
        self.begin = next((line for line in self.lines if line.marker == "@BEGINEVENTS"), None)
        self._end: Span | None = None
        self._open: Event | None = None
        self._is_condition = False
        self._message: list[Span] | None = None
        for line in self.lines[self.begin.line :] if self.begin else self.lines:
            if self._end is None:
                self._read(line)

    def text_of(self, event: Event) -> str:
        return "".join(f"{line.text}\n" for line in self.lines[event.line - 1 : event.last_line])

    def removing(self, event: Event) -> Splice:
        """A blank line after the event goes with it."""
        following = self.lines[event.last_line : event.last_line + 1]
        is_gap_after = not any(line.text.strip() for line in following)
        return self.replacing(self.whole_lines(event.line, event.last_line + is_gap_after), "")

    def adding(self, event_text: str, position: int | None = None) -> Splice:
        """Before the event at a position, or else last, with the markers that the file lacks."""
        if position is not None and position < len(self.events):
            first_line = self.lines[self.events[position].line - 1]
            return self.replacing(first_line.part(0, 0), event_text + "\n")
        if self._end:
            return self.replacing(self._end.part(0, 0), event_text + "\n")
        is_bare = self.begin is None and not self.events
        opening = "\n" * (self.text[-1:] not in "\r\n") + "@BEGINEVENTS\n" * is_bare
        return self.replacing(Span("", len(self.text), 0), f"{opening}\n{event_text}\n@ENDEVENTS\n")

    def _read(self, line: Span) -> None:
        content, event = line.uncommented(), self._open
        if self._message is not None and line.marker not in ("@IF", "@ENDIF", "@ENDEVENTS"):
            if content.text.upper() == "ENDTEXT":
                self._message = None
            elif content.text:
                self._message.append(line.stripped())
        elif line.marker:
            self._read_marker(line)
        elif event and content.text:
            event.is_once |= content.text.upper() == "JUSTONCE"
            if match := _PARAMETER.match(content.text):
                event.parameters.append((match[1].lower(), content.part(match.end())))
            if self._is_condition:
                _read_condition(event.triggers[-1], content)
            elif content.text.upper() == "TEXT":
                self._message = [] if event.text else event.text
            elif content.text.upper() in ACTIONS:
                event.actions.append(content.text.upper())
            elif content.text.lower().startswith("delay="):
                event.delay = content.part(len("delay="))
        if event and content.text and line.marker not in ("@IF", "@ENDEVENTS"):
            event.last_line = line.line

    def _read_marker(self, line: Span) -> None:
        self._message = None
        match line.marker:
            case "@IF":
                self._open = Event(line.line, line.line, [Trigger(line.line)])
                self._is_condition = True
                self.events.append(self._open)
            case "@AND" if self._open and self._is_condition:
                self._open.triggers.append(Trigger(line.line))
            case "@THEN":
                self._is_condition = False
            case "@ENDIF":
                self._open = None
            case "@ENDEVENTS":
                self._end = line


def _read_condition(trigger: Trigger, content: Span) -> None:
    if not trigger.word and content.text.upper() in TRIGGER_PARAMETERS:
        trigger.word, trigger.line = content.text.upper(), content.line
    elif match := _PARAMETER.match(content.text):
        trigger.parameters.setdefault(match[1].lower(), content.part(match.end()))
    else:
        trigger.unread.append(content)
