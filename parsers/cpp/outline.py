"""Cutting preprocessed text into its declarations, by name. It is far quicker than parsing."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from parsers.cpp.macros import LITERAL

_MARK = re.compile(rf"{LITERAL}|[{{}};]")
_BRACE = re.compile(rf"{LITERAL}|[{{}}]")
# A macro that is not known, on a line of its own, must not swallow the next declaration.
_STRAY_MACRO = r"\w*[A-Z]_[A-Z]\w*+\([^()]*+\)(?=[ \t]*+\n\s*+(?!const\b)\w)"
_LEAD = re.compile(rf"(?:\s++|(?:public|protected|private)\s*+:|{_STRAY_MACRO})*+")
_ANGLES = r"<(?:[^<>]|<(?:[^<>]|<[^<>]*+>)*+>)*+>"
_TEMPLATE = re.compile(rf"(?:template\s*+{_ANGLES}\s*+)*+")
_NAMESPACE = re.compile(r'(?:namespace\s*+(\w*+)|extern\s*+"C")\s*+$')
_TYPE = re.compile(r"(?:typedef\s++)?(class|struct|union|enum)\b\s*+(\w*+)\s*+(?::(?!:)|$)")
_FUNCTION = re.compile(r"((?:\w++\s*+::\s*+)*+(?:operator\s*+(?:\(\)|[^(]++)|~?\w++))\s*+\(")
_VARIABLE = re.compile(r"((?:\w++::)*+\w++)\s*+(?:\[[^\]]*+\]\s*+)*+(?:=[^,]*+|:\s*+\d++)?(?:,|$)")
_ENUMERATOR = re.compile(r"[{,]\s*+([A-Za-z_]\w*+)")
_NO_NAME = re.compile(r"(?:friend|using|(?:class|struct)\s++\w++\s*+$)\b")
USING_NAMESPACE = "using namespace"
"""The name under which an outline has these directives."""


class Sort(Enum):
    """What a declaration declares."""

    FUNCTION = auto()
    """With its body."""
    PROTOTYPE = auto()
    VARIABLE = auto()
    TYPEDEF = auto()
    CLASS = auto()
    ENUM = auto()
    ENUMERATOR = auto()
    """Its text is that of the whole enum."""


class Declaration(NamedTuple):
    """A piece of a file that declares a name."""

    sort: Sort
    file: str
    line: int
    text: str


Outline = dict[str, list[Declaration]]
"""By name, which includes the class or namespace wherever that is not the outline's own."""


def outline(text: str, file: str) -> Outline:
    found: Outline = {}
    for name, declaration in _declarations(text, file, 1, ""):
        found.setdefault(name, []).append(declaration)
    return found


def members_of(declaration: Declaration) -> Outline:
    """The outline of a class's body."""
    head, _, body = declaration.text.partition("{")
    line, found = declaration.line + head.count("\n"), Outline()
    for name, member in _declarations(body.rpartition("}")[0], declaration.file, line, ""):
        found.setdefault(name.rpartition("::")[2], []).append(member)  # Some repeat their class.
    return found


def bases_of(declaration: Declaration) -> list[str]:
    head = re.sub(_ANGLES, "", declaration.text.partition("{")[0])
    return re.findall(r"([\w:]+)\s*+(?:,|$)", head.partition(":")[2])


def _declarations(text: str, file: str, line: int, scope: str) -> Iterator[tuple[str, Declaration]]:
    counted = 0
    for start, middle, end in _pieces(text):
        line, counted = line + text.count("\n", counted, start), start
        head, body = text[start:middle], text[middle:end]
        if body.startswith("{") and (namespace := _NAMESPACE.match(head)):
            inner = f"{scope}{namespace[1]}::" if namespace[1] else scope
            yield from _declarations(body[1:-1], file, line + head.count("\n"), inner)
            continue
        whole = head + body
        for name, sort in _names(head[_end_of(_TEMPLATE, head, 0) :].strip(), body):
            yield scope + name, Declaration(sort, file, line, whole)


def _pieces(text: str) -> Iterator[tuple[int, int, int]]:
    """Where each declaration starts, where its braces or its semicolon do, and where it ends."""
    position = start = _end_of(_LEAD, text, 0)
    while mark := _MARK.search(text, position):
        position = block_end(text, mark.end()) if mark[0] == "{" else mark.end()
        if mark[0] in "{};":
            yield start, mark.start(), position
            position = start = _end_of(_LEAD, text, position)


def block_end(text: str, start: int) -> int:
    depth = 1
    for brace in _BRACE.finditer(text, start):
        depth += 1 if brace[0] == "{" else -(brace[0] == "}")
        if not depth:
            return brace.end()
    return len(text)


def _names(head: str, body: str) -> Iterator[tuple[str, Sort]]:
    has_block = body.startswith("{")
    if has_block and (declared := _TYPE.match(head)):
        yield declared[2], Sort.ENUM if declared[1] == "enum" else Sort.CLASS
        if declared[1] == "enum":
            yield from ((name, Sort.ENUMERATOR) for name in _ENUMERATOR.findall(body))
    elif announced := re.fullmatch(r"enum\s+(\w+)", head):
        yield announced[1], Sort.ENUM
    elif head.startswith(USING_NAMESPACE):
        yield USING_NAMESPACE, Sort.VARIABLE
    elif _NO_NAME.match(head):
        return
    elif head.startswith("typedef"):
        yield from ((name, Sort.TYPEDEF) for name in re.findall(r"\w+$", head))
    else:
        plain = head if "operator" in head else re.sub(_ANGLES, "", head)
        function = _FUNCTION.search(plain) if "(" in plain else None
        if function and "=" not in plain[: function.start()]:
            yield "".join(function[1].split()), Sort.FUNCTION if has_block else Sort.PROTOTYPE
        else:
            yield from ((name, Sort.VARIABLE) for name in _VARIABLE.findall(plain))


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start
