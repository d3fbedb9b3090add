"""Where things lie in well-formed XML text. The nth start tag here is lxml's nth element."""

import re
from collections.abc import Iterator
from typing import NamedTuple

OPAQUE = r"<!--.*?-->|<!\[CDATA\[.*?]]>|<\?.*?\?>"
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
LINE_END = re.compile(r"\r\n|\n|\r")
REST_OF_LINE = re.compile(r"[ \t]*(\r\n|\n|\r)")
# What can follow a `<` besides a tag. With the `<` outside, the search leaps from one to the next.
_NO_ELEMENT = r"""!--.*?-->|!\[CDATA\[.*?]]>|\?.*?\?>|![A-Z](?:[^<>"']|"[^"]*"|'[^']*')*+"""
_TAG = re.compile(rf"""{OPAQUE}|(</[^>]*>)|(<(?:[^>"']+|"[^"]*"|'[^']*')*+>)""", re.DOTALL)
_ASIDE = re.compile(r"<!\[CDATA\[.*?]]>|(<!--.*?-->|<\?.*?\?>)", re.DOTALL)


class Span(NamedTuple):
    """Where an element lies in a text. The inner part is what its two tags enclose."""

    start: int
    inner_start: int
    inner_end: int
    end: int

    @property
    def is_self_closing(self) -> bool:
        return self.inner_start == self.end


def line_end_of(text: str) -> str:
    return match[0] if (match := LINE_END.search(text)) else "\r\n"


def start_tags(text: str, start: int = 0, tag: str | None = None) -> Iterator[int]:
    """Of all elements, or of those with one tag."""
    name = "[^/]" if tag is None else re.escape(tag) + r"[\s/>]"
    pattern = re.compile(rf"<(?:{_NO_ELEMENT}|({name}))", re.DOTALL)
    return (match.start() for match in pattern.finditer(text, start) if match.lastindex)


def starts_of_all(text: str, tag: str, count: int) -> list[int]:
    """Of the `count` elements with a tag. A plain search that finds no more has found just them."""
    found = [match.start() for match in re.finditer(rf"<{re.escape(tag)}[\s/>]", text)]
    return found if len(found) == count else [*start_tags(text, tag=tag)]


def first_start_tag(text: str) -> tuple[int, int] | None:
    start = next(start_tags(text), None)
    tag = None if start is None else _TAG.match(text, start)
    return tag.span() if tag else None


def element_span(text: str, start: int) -> Span:
    depth, inner_start = 0, start
    for match in _TAG.finditer(text, start):
        closing, opening = match.groups()
        if match.start() == start:
            inner_start = match.end()
        if closing:
            depth -= 1
        elif opening and not opening.endswith("/>"):
            depth += 1
        if depth == 0:
            return Span(start, inner_start, match.start() if closing else inner_start, match.end())
    raise ValueError(f"no element starts at {start}")


def text_runs(text: str, span: Span) -> Iterator[tuple[int, int]]:
    """The stretches of a childless element's content that lie between its comments."""
    position = span.inner_start
    for match in _ASIDE.finditer(text, span.inner_start, span.inner_end):
        if match.lastindex:
            yield position, match.start()
            position = match.end()
    yield position, span.inner_end
