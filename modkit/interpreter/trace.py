"""A record of the lines that ran, from which those that led to the result are picked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tree_sitter import Node

from modkit.interpreter.fixed_point import Fixed
from modkit.interpreter.values import Text
from parsers.cpp.syntax import text_of

MOST_LINES = 3000
"""After so many, further calls run untraced."""
_CALCULATES = re.compile(r"[+*/%?]|-(?!>)|\b(?:min|max|range|abs|round)\s*\(")
_OPERANDS = ("identifier", "field_expression", "subscript_expression", "call_expression")


class Statement(NamedTuple):
    """What is known of a line before it runs."""

    file: str
    line: int
    code: str
    pieces: tuple[str | int, ...]
    """Its text, with a number in place of each operand, and -1 for its target's earlier value."""
    operands: tuple[str, ...]
    changes: frozenset[str]
    """The local variables that it may change."""
    replaces: bool
    """It does so without regard to their earlier values."""
    uses: frozenset[str]
    is_an_effect: bool
    """It returns, or changes something outside its function."""


@dataclass
class Line:
    """One run of a statement."""

    statement: Statement
    first: int
    """Where its share of what the machine consulted starts."""
    last: int = 0
    operands: dict[int, str] = field(default_factory=dict)
    before: str | None = None
    value: Any = None
    calls: list[list["Line"]] = field(default_factory=list)

    @property
    def only_passes_on(self) -> bool:
        """It returns a variable's value or a call's, which another line has shown."""
        return self.statement.pieces == ("return ", "", 0, "")

    @property
    def has_changed_a_value(self) -> bool:
        """Setting a variable to 0 to begin with does not count. A call with numbers does."""
        words, is_an_effect = in_words(self.value), self.statement.is_an_effect
        if words is None:
            return is_an_effect and bool(self.operands)
        return words != self.before and bool(is_an_effect or self.operands or self.value)

    @property
    def with_numbers(self) -> str:
        words = dict(enumerate(self.statement.operands)) | self.operands | {-1: self.before or "…"}
        parts = (each if isinstance(each, str) else words[each] for each in self.statement.pieces)
        return " ".join("".join(parts).split())


class Trace:
    """The lines of some calls, each with the calls that it made."""

    def __init__(self) -> None:
        self.calls: list[list[Line]] = []
        """Where the next call goes: among those of the line that is running."""
        self.lines: list[Line] = []
        """Those of the function that is running."""
        self.running: Line | None = None
        self.count = 0

    def leading_to_the_result(self) -> Iterator[Line]:
        for lines in self.calls:
            yield from _relevant(lines)

    def last_values(self) -> dict[str, Any]:
        """Of the variables of the first call."""
        lines = self.calls[0] if self.calls else ()
        return {name: line.value for line in lines for name in line.statement.changes}


def in_words(value: Any) -> str | None:
    """None for what has no short form, such as an object."""
    match value:
        case bool():
            return str(value).lower()
        case int():
            return f"{int(value):,}"
        case float():
            return f"{value:,.6g}"
        case Fixed():
            return str(value)
        case Text():
            return f'"{value.text}"'
    return None


def operands_of(node: Node) -> Iterator[Node]:
    """The variables and getters in a calculation, whose values stand for them in its step."""
    if node.type in _OPERANDS and not _CALCULATES.search(text_of(node)):
        yield node
        return
    for inner in node.named_children:
        is_called = (
            inner == node.child_by_field_name("function") and inner.type != "field_expression"
        )
        if not is_called and inner.type != "type_descriptor":
            receiver = (
                inner.child_by_field_name("argument") if inner.type == "field_expression" else None
            )
            yield from operands_of(
                receiver if receiver and node.type == "call_expression" else inner
            )


def _relevant(lines: Sequence[Line]) -> list[Line]:
    """Backward from the effects, each line that changed a variable which a later one used."""
    needed: set[str] = set()
    found: list[Line] = []
    for line in reversed(lines):
        statement = line.statement
        if statement.is_an_effect or not needed.isdisjoint(statement.changes):
            needed = (needed - statement.changes if statement.replaces else needed) | statement.uses
            inner = [each for call in line.calls for each in _relevant(call)]
            found += reversed([*inner, line])
    return found[::-1]
