"""Well-formed XML cut into elements, with every character kept, so that they can be recombined."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from parsers.xml import scanner

_TAG_REST = r"""(?:[^>"']+|"[^"]*"|'[^']*')*+>"""
_OPENING = re.compile(rf"<([^\s/>]+){_TAG_REST}")
_NEXT_TAG = re.compile(rf"{scanner.OPAQUE}|(<)", re.DOTALL)
_ON_THE_SAME_LINE = re.compile(r"(?:[ \t]*<!--.*?-->)*", re.DOTALL)
_ATTRIBUTE = re.compile(r"""([^\s=]+)\s*=\s*(["'])(.*?)\2""", re.DOTALL)
_CDATA = re.compile(r"<!\[CDATA\[(.*?)]]>", re.DOTALL)


def with_line_ends(text: str, newline: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\n", newline)


@dataclass(frozen=True, eq=False)
class RawElement:
    """An element as it is written, with its comments. Its inside is cut up only when asked for."""

    lead: str
    """All that lies between the element before and this element: space and comments."""
    text: str
    trail: str = ""
    """The comments after it on its line."""

    @classmethod
    def root_of(cls, text: str) -> "RawElement":
        """The lead and trail hold the rest of the document."""
        start, _ = scanner.first_start_tag(text) or (0, 0)
        end = _end_of_element(text, start)
        return cls(text[:start], text[start:end], text[end:])

    def __str__(self) -> str:
        return self.lead + self.text + self.trail

    @cached_property
    def tag(self) -> str:
        return _opening_at(self.text, 0)[1]

    @cached_property
    def opening(self) -> str:
        return _opening_at(self.text, 0)[0]

    @property
    def attributes(self) -> tuple[tuple[str, str], ...]:
        found = _ATTRIBUTE.findall(self.opening, len(self.tag) + 1)
        return tuple((name, html.unescape(value)) for name, _, value in found)

    @property
    def head(self) -> str:
        """The comments after the opening tag on its line."""
        return _comments_at(self.text, len(self.opening))

    @cached_property
    def children(self) -> tuple["RawElement", ...]:
        return tuple(self._cut())

    @property
    def ending(self) -> str:
        """What lies between the last child and the closing tag."""
        start = len(self.opening + self.head) + sum(len(str(child)) for child in self.children)
        return self.text[start : self._inner_end]

    @property
    def value(self) -> str:
        """The text of an element without children, as a reader of XML gets it."""
        written = "".join(self.text[start:end] for start, end in self._value_runs())
        parts = enumerate(_CDATA.split(with_line_ends(written, "\n")))
        return "".join(part if n % 2 else html.unescape(part) for n, part in parts).strip()

    def value_of(self, tag: str) -> str:
        return next((child.value for child in self._cut() if child.tag == tag), "")

    def with_value_of(self, other: "RawElement") -> str:
        """This element's text with the other's value, keeping its own padding and comments."""
        runs = [run for run in self._value_runs() if self.text[run[0] : run[1]].strip()]
        if len(runs) != 1 or self.opening != other.opening:
            return other.text
        start, end = runs[0]
        value = "".join(other.text[first:last] for first, last in other._value_runs()).strip()
        run = self.text[start:end]
        return self.text[:start] + run.replace(run.strip(), value) + self.text[end:]

    def holding(self, children: Iterable["RawElement"]) -> "RawElement":
        inner = self.head + "".join(map(str, children)) + self.ending
        return RawElement(
            self.lead, self.opening + inner + self.text[self._inner_end :], self.trail
        )

    @property
    def _inner_end(self) -> int:
        return len(self.text) if self.opening == self.text else self.text.rindex("<")

    def _value_runs(self) -> Iterator[tuple[int, int]]:
        span = scanner.Span(0, len(self.opening), self._inner_end, len(self.text))
        return scanner.text_runs(self.text, span)

    def _cut(self) -> Iterator["RawElement"]:
        text, inner_end = self.text, self._inner_end
        position = searched = len(self.opening + self.head)
        while match := _NEXT_TAG.search(text, searched, inner_end):
            searched = match.end()
            if match.lastindex:
                end = _end_of_element(text, match.start())
                trail = _comments_at(text, end)
                yield RawElement(text[position : match.start()], text[match.start() : end], trail)
                position = searched = end + len(trail)


def _opening_at(text: str, start: int) -> re.Match[str]:
    match = _OPENING.match(text, start)
    assert match, "the text was parsed before it was cut"
    return match


def _comments_at(text: str, start: int) -> str:
    match = _ON_THE_SAME_LINE.match(text, start)
    return match[0] if match else ""


def _end_of_element(text: str, start: int) -> int:
    """Only tags of the same name are looked at, which makes a whole table quick to cut."""
    depth = 0
    for match in _tags_called(_opening_at(text, start)[1]).finditer(text, start):
        if match.lastindex:
            depth += -1 if match[1] else not match[0].endswith("/>")
            if depth == 0:
                return match.end()
    raise ValueError(f"the element at {start} is not closed")


@cache
def _tags_called(tag: str) -> re.Pattern[str]:
    return re.compile(rf"{scanner.OPAQUE}|<(/?){re.escape(tag)}(?=[\s/>]){_TAG_REST}", re.DOTALL)
