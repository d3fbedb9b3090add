"""The text that a compiler would see of a file, with every line where it was."""

import operator
import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from tree_sitter import Node

from parsers.cpp.macros import LITERAL, Expander, Macro, read_definition
from parsers.cpp.syntax import SourceError, child, parse_expression, text_of
from parsers.errors import ParseError
from parsers.text import searchable

_LITERAL_OR_COMMENT = re.compile(rf"{LITERAL}|//(?:[^\n\\]++|\\.)*+|/\*.*?(?:\*/|\Z)", re.S)
_DIRECTIVE = re.compile(r"\n[ \t]*+#[ \t]*+(\w*+)((?:[^\n\\]++|\\.)*+)", re.S)
_DEFINED = re.compile(r"\bdefined\s*(?:\(\s*(\w+)\s*\)|(\w+))")
_NAME = re.compile(r"\b[A-Za-z_]\w*")
_OPERATORS: dict[str, Callable[..., int]] = {
    "&&": lambda a, b: bool(a and b),
    "||": lambda a, b: bool(a or b),
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "&": operator.and_,
    "|": operator.or_,
}


_UNREADABLE = "@"
"""Left in place of such a condition. It spoils the declaration that it is in, and no other."""


class _UnreadableError(Exception):
    """A condition uses more than we know, such as a library's macro."""


class Dialect(NamedTuple):
    """What a body of code takes for granted, and which of its macros are of no interest."""

    predefined: tuple[tuple[str, Macro], ...]
    dropped: str
    """A pattern for the names of macros that expand to nothing here, such as assertions."""
    unexpanded: Collection[str] = ()
    """Macros that stay in the text as names."""


class Preprocessor:
    """Runs through files in turn, and gathers their macros."""

    def __init__(
        self, dialect: Dialect, macros: dict[str, Macro], include: Callable[[str], None]
    ) -> None:
        """`include` is called with the name of each header that a file asks for."""
        self.macros = macros
        self.constants: dict[str, str] = {}
        """The bodies of the macros that the dialect leaves unexpanded."""
        self._dialect, self._include = dialect, include
        self._dropped = re.compile(dialect.dropped)

    def run(self, data: bytes, file: str) -> str:
        text = "\n" + without_comments(as_text(data))
        expander = Expander(self.macros, self._dropped)
        parts, done = list[str](), 0
        branches: list[tuple[bool, bool]] = []
        """For each open `#if`: whether this branch holds, and whether any has."""

        def code(end: int) -> str:
            if not all(holds for holds, _ in branches):
                return "\n" * text.count("\n", done, end)
            return expander.expand(text[done:end].replace("\\\n", "\n"))

        try:
            for directive in _DIRECTIVE.finditer(text):
                parts += code(directive.start()), "\n" * directive[0].count("\n")
                done = directive.end()
                rest = directive[2].replace("\\\n", " ").strip()
                try:
                    self._obey(directive[1], rest, branches, expander)
                except _UnreadableError:
                    branches.append((True, True))
                    parts.append(_UNREADABLE)
            return "".join([*parts, code(len(text))])[1:]
        except SourceError:
            raise
        except ParseError as error:
            raise SourceError(error.cause, file, max(1, text.count("\n", 0, done))) from None

    def _obey(
        self, word: str, rest: str, branches: list[tuple[bool, bool]], expander: Expander
    ) -> None:
        if word in ("else", "elif", "endif") and branches:
            _, was_taken = branches.pop()
            if word != "endif":
                holds = not was_taken and (word == "else" or self._holds(rest, expander))
                branches.append((holds, holds or was_taken))
        elif not all(holds for holds, _ in branches):
            branches += [(False, True)] * word.startswith("if")
        elif word.startswith("if"):
            name = next(iter(rest.split()), "")  # The compiler ignores what follows it.
            tests = {"ifdef": f"defined {name}", "ifndef": f"!defined {name}"}
            holds = self._holds(tests.get(word, rest), expander)
            branches.append((holds, holds))
        elif word == "define" and (definition := read_definition(rest)):
            name, macro = definition
            if name in self._dialect.unexpanded:
                self.constants[name] = macro.body
            else:
                self.macros[name] = macro
        elif word == "undef":
            self.macros.pop(rest, None)
        elif word == "include":
            self._include(rest.strip('"<>'))

    def _holds(self, condition: str, expander: Expander) -> bool:
        def known(found: re.Match[str]) -> str:
            name = found[1] or found[2]
            return str(int(name in self.macros or name in self.constants))

        text = expander.expand(_DEFINED.sub(known, condition))
        try:
            return bool(_value(parse_expression(_NAME.sub(_as_number, text))))
        except ParseError:
            raise _UnreadableError from None


def as_text(data: bytes) -> str:
    """Only the ASCII in it matters, so any other byte may stand for itself."""
    text = searchable(data).decode("latin-1").removeprefix("\xef\xbb\xbf")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def without_comments(text: str) -> str:
    """A comment's line ends are kept as continuations, so that it does not end a directive."""

    def kept(found: re.Match[str]) -> str:
        match = found[0]
        return " " + "\\\n" * match.count("\n") if match[0] == "/" else match

    return _LITERAL_OR_COMMENT.sub(kept, text)


def _as_number(name: re.Match[str]) -> str:
    """In a condition, a name that is no macro counts as 0."""
    return {"true": "1", "not": "!", "and": "&&", "or": "||"}.get(name[0], "0")


def _value(node: Node) -> int:
    sign, digits = node.child_by_field_name("operator"), text_of(node).rstrip("uUlL")
    match node.type, sign.type if sign else "":
        case "number_literal", _ if digits.isdigit():
            return int(digits)
        case "number_literal", _ if re.fullmatch(r"0[xX][0-9a-fA-F]+", digits):
            return int(digits, 16)
        case "parenthesized_expression", _:
            return _value(node.named_children[0])
        case "unary_expression", "!":
            return not _value(child(node, "argument"))
        case "binary_expression", symbol if symbol in _OPERATORS:
            return _OPERATORS[symbol](_value(child(node, "left")), _value(child(node, "right")))
    raise ParseError("this condition cannot be read")
