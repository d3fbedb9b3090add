"""Finding calls, statements and strings in preprocessed text, without parsing it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from parsers.cpp.macros import LITERAL, arguments_at

_CALL = re.compile(
    rf"{LITERAL}|(?:(?P<before>\b\w++|[)\]])\s*+(?P<link>\.|->|::)\s*+)?(?:\w++::)?"
    r"\b(?P<name>[A-Za-z_]\w*+)\s*+(?:<[\w\s,:*<>]*>\s*+)?(?=\()"
)
_KEYWORDS = frozenset(("if", "for", "while", "switch", "return", "sizeof", "catch"))
_LITERAL = re.compile(LITERAL)
_STRING = re.compile(r'(?:L|_T\s*\()?\s*"((?:[^"\\]|\\.)*+)"\)?')
_STATEMENT_END = re.compile(rf"{LITERAL}|[;{{}}]")


class Call(NamedTuple):
    """A call as it is written, and where."""

    name: str
    arguments: list[str]
    before: str
    """The object or the class that it is made on. For an expression, its closing bracket."""
    link: str
    """`.`, `->`, `::` or nothing."""
    start: int
    end: int


def calls_in(text: str) -> Iterator[Call]:
    """Those in a function's body, the outer before the inner."""
    for found in _CALL.finditer(text, text.find("{") + 1):
        name = found["name"]
        if name and name not in _KEYWORDS and (listed := arguments_at(text, found.end())):
            arguments, end = listed
            before, link = found["before"] or "", found["link"] or ""
            yield Call(name, [*filter(None, arguments)], before, link, found.start(), end)


def strings_in(text: str) -> list[str]:
    """Without their quotes, and with their escapes as written."""
    return [each[1:-1] for each in _LITERAL.findall(text) if each[0] == '"']


def as_string(expression: str) -> str | None:
    """Its text, if it is nothing but a string, narrow or wide."""
    found = _STRING.fullmatch(expression)
    return found[1] if found else None


def statement_at(text: str, position: int) -> tuple[int, int]:
    """Where it starts, and where its semicolon is, or the brace that opens its block."""
    start = max(text.rfind(mark, 0, position) for mark in ";{}") + 1
    ends = (end.start() for end in _STATEMENT_END.finditer(text, position) if len(end[0]) == 1)
    return start, next(ends, len(text))
