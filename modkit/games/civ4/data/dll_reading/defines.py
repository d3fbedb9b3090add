"""The defines that the code asks for, and those that it sets itself."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from parsers.cpp.calls import strings_in
from parsers.cpp.macros import arguments_at
from parsers.cpp.outline import Declaration
from parsers.cpp.program import Program, Scope

_ASKS = re.compile(r"Define(?:(?<=getDefine)(INT|FLOAT|STRING|BOOL)|(?<=SetGlobalDefine))\b")
_SETS = re.compile(r'[sS]et(?:\w*Define[A-Z]+|Value)\s*+\(\s*+"(\w++)"')
# The loader turns these from a name into a position, so it is still the XML that has to give them.
_CONVERTS = re.compile(r'SetGlobalDefine\s*+\(\s*+"(\w++)')
_DIVIDES = re.compile(r'[/%]=?[\s(]*+GC\.get(?:DefineINT\s*+\(\s*+"?(?:\w++::)?)?([A-Z_\d]++)\b')
_ELEMENT = re.compile(r"(\w++)\s*+\[")
_NAME = re.compile(r'(?:"\w*+"\s*+)++')
"""Strings side by side are one."""


class DefineRequest(NamedTuple):
    """A place where the code asks for a define."""

    name: str
    type: str
    """As in the getter's name: INT, FLOAT, STRING or BOOL."""
    has_default: bool
    file: str
    line: int


class DefinesUsed(NamedTuple):
    """All that the code does with defines by name."""

    requests: tuple[DefineRequest, ...]
    given: frozenset[str]
    divisors: frozenset[str]


def defines_used(program: Program) -> DefinesUsed:
    code = [*program.declarations()]
    requests = (request for each in code for request in _requests_in(program, each))
    given, converted, divisors = (
        frozenset(name for each in code for name in pattern.findall(each.text))
        for pattern in (_SETS, _CONVERTS, _DIVIDES)
    )
    return DefinesUsed(tuple(requests), given - converted, divisors)


def _requests_in(program: Program, declaration: Declaration) -> Iterator[DefineRequest]:
    text = declaration.text
    for getter in _ASKS.finditer(text):
        first, *rest = (arguments_at(text, getter.end()) or ([""], 0))[0]
        sort, default = getter[1] or "STRING", rest[0] if rest and getter[1] else None
        if _NAME.fullmatch(first):
            name = _joined(first)
            yield DefineRequest(
                name, sort, default is not None, *_place(declaration, getter.start())
            )
        elif array := _ELEMENT.match(first):
            for name, place in _listed(program, declaration, array[1]):
                yield DefineRequest(name, sort, _has_default(name, default, text), *place)


def _listed(
    program: Program, user: Declaration, array: str
) -> Iterator[tuple[str, tuple[str, int]]]:
    """The names in an array of strings, which a macro has often made."""
    made = re.compile(rf"\b{array}\s*+\[[^\]]*+\]\s*+=\s*+{{[^}}]*+")
    found = program.find(array, Scope("", user.file))
    for declaration in (user, *(found.declarations if found else ())):
        if listed := made.search(declaration.text):
            for name in _NAME.finditer(declaration.text, *listed.span()):
                yield _joined(name[0]), _place(declaration, name.start())
            return


def _has_default(name: str, default: str | None, text: str) -> bool:
    """A variable that starts as 0 may get another value in a `case` for some of the names."""
    if default and default.isidentifier() and re.search(rf"\b{default}\s*+=\s*+0\s*+;", text):
        return "case" not in text or bool(re.search(rf"\bcase\s++(?:\w++::)?{name}\b", text))
    return default is not None


def _joined(strings: str) -> str:
    return "".join(strings_in(strings))


def _place(declaration: Declaration, position: int) -> tuple[str, int]:
    return declaration.file, declaration.line + declaration.text.count("\n", 0, position)
