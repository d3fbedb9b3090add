"""Expanding macros, in a way that leaves everything on its line."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from parsers.errors import ParseError

LITERAL = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.){1,4}\'"""
_WORD = re.compile(rf"{LITERAL}|\w+")
_OPENING = re.compile(r"\s*+\(")
_PUNCTUATION = re.compile(rf"{LITERAL}|[(),]")
_IN_A_BODY = re.compile(rf"{LITERAL}|(?P<before>#*+)(?P<word>\w+)(?=(?P<after>##)?)|##")
_HASHES = re.compile(rf"({LITERAL})|\s*+(##)\s*+|(#)\s*+")
_DEFINITION = re.compile(r"(\w+)(?:\(([^)]*)\))?(.*)", re.S)
_MOST_GROWTH = 4_000_000
_DEEPEST = 40


class Macro(NamedTuple):
    """What a `#define` gives a name."""

    parameters: tuple[str, ...] | None
    """None if it takes no brackets."""
    body: str


Macros = Mapping[str, Macro]


def read_definition(text: str) -> tuple[str, Macro] | None:
    """From what follows `#define`."""
    found = _DEFINITION.match(text)
    if not found:
        return None
    name, listed, body = found.groups()
    parameters = None if listed is None else tuple(re.findall(r"\w+", listed))
    return name, Macro(parameters, _HASHES.sub(lambda m: m[1] or m[2] or m[3], body.strip()))


class Expander:
    """Expands one file's macros, and refuses those that grow without end."""

    def __init__(self, macros: Macros, dropped: re.Pattern[str]) -> None:
        """A macro whose name matches `dropped` expands to nothing."""
        self._macros, self._dropped = macros, dropped
        self._room = _MOST_GROWTH

    def expand(self, text: str, active: tuple[str, ...] = ()) -> str:
        macros, parts, done = self._macros, list[str](), 0
        for word in _WORD.finditer(text):
            name = word[0]
            if name not in macros or word.start() < done or name in active:
                continue
            macro, end, arguments = macros[name], word.end(), list[str]()
            if macro.parameters is not None:
                if not (call := arguments_at(text, end)):
                    continue
                arguments, end = call
            body = "" if self._dropped.match(name) else self._body(name, macro, arguments, active)
            lines = "\n" * text.count("\n", word.end(), end)
            parts += text[done : word.start()], body, lines
            done = end
        return "".join([*parts, text[done:]])

    def _body(self, name: str, macro: Macro, arguments: list[str], active: tuple[str, ...]) -> str:
        given = dict(zip(macro.parameters or (), arguments, strict=False))

        def substitute(found: re.Match[str]) -> str:
            if not found["word"]:
                return "" if found[0] == "##" else found[0]
            text = given.get(found["word"], found["word"])
            if found["before"] == "#":
                return '"{}"'.format(text.replace('"', r"\""))
            is_pasted = found["before"] or found["after"]
            return text if is_pasted or found["word"] not in given else self.expand(text, active)

        body = _IN_A_BODY.sub(substitute, macro.body) if given or "#" in macro.body else macro.body
        self._room -= len(body) + 1
        if self._room < 0 or len(active) > _DEEPEST:
            raise ParseError(f"the macro {name} expands to more than can be read")
        gap = " " * body.startswith(("+", "-"))  # Or `-X`, with X as `-1`, would be a decrement.
        return gap + self.expand(body, (*active, name))


def arguments_at(text: str, start: int) -> tuple[list[str], int] | None:
    """Those in the brackets that begin here, each on one line, and where the brackets end."""
    if not (opening := _OPENING.match(text, start)):
        return None
    arguments, first, depth = [], opening.end(), 0
    for mark in _PUNCTUATION.finditer(text, first):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if depth < 0 or (depth == 0 and mark[0] == ","):
            arguments.append(text[first : mark.start()].replace("\n", " ").strip())
            first = mark.end()
        if depth < 0:
            return arguments, first
    return None
