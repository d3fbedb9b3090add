"""A script as its logical lines, without what strings and comments hold. Offsets stay the same."""

import codecs
import re
from typing import NamedTuple

from parsers.python.faults import Fault

_NOT_CODE = re.compile(
    rb"#[^\r\n]*+|\\(?:\r*+\n|\r)"
    rb'|"""(?:[^"\\]++|\\.|"(?!""))*+(""")?'
    rb"|'''(?:[^'\\]++|\\.|'(?!''))*+(''')?"
    rb'|"(?:[^"\\\r\n]++|\\\r*+\n|\\.)*+(")?'
    rb"|'(?:[^'\\\r\n]++|\\\r*+\n|\\.)*+(')?",
    re.DOTALL,
)
_END_OF_DOS_FILE = b"\x1a"
_BRACKET = re.compile(rb"[][(){}]")
_CLOSING = dict(zip(b"([{", b")]}", strict=True))
_ALL_ROUND = bytes.maketrans(b"[{]}", b"(())")
_NO_BRACKETS = bytes(set(range(256)).difference(b"()[]{}\n"))


class Lines(NamedTuple):
    """A script's code, in which a comment is spaces, and a string is spaces in double quotes."""

    lines: list[bytes]
    """Each stands for as many bytes as it has, and one for its end."""
    strings: set[bytes]
    """As they are written, with their quotes."""
    fault: Fault | None
    """The first quote or bracket that lacks its partner."""


def logical_lines(source: bytes) -> Lines:
    strings: set[bytes] = set()
    unclosed: list[int] = []

    def blanked(found: re.Match[bytes]) -> bytes:
        text = found[0]
        if found.lastindex:
            strings.add(text)
            return b'"'.ljust(len(text) - 1) + b'"'
        if text[0] in b"\"'":
            unclosed.append(found.start())
        return b" " * len(text)

    if source.startswith(codecs.BOM_UTF8):
        source = source.replace(codecs.BOM_UTF8, b"\n\n\n", 1)
    code = _NOT_CODE.sub(blanked, source.rstrip(_END_OF_DOS_FILE))
    lines, fault = _joined_in_brackets(code.replace(b"\r\n", b" \n").replace(b"\r", b"\n"))
    if unclosed:
        fault = Fault(unclosed[0], "this string is never closed", "Add its closing quote.")
    return Lines(lines, strings, fault)


def _joined_in_brackets(code: bytes) -> tuple[list[bytes], Fault | None]:
    physical = code.split(b"\n")
    # Most lines have only pairs, and taking those out at once leaves little to count.
    left = code.translate(_ALL_ROUND, _NO_BRACKETS).replace(b"()", b"").replace(b"()", b"")
    lines: list[bytes] = []
    depth = first = done = 0
    for number, brackets in enumerate(left.split(b"\n")):
        if brackets:
            first = first if depth else number
            depth += 2 * brackets.count(b"(") - len(brackets)
            if depth < 0:
                break
            if depth == 0:
                lines += [*physical[done:first], b" ".join(physical[first : number + 1])]
                done = number + 1
    return lines + physical[done:], _unmatched_bracket(code) if depth else None


def _unmatched_bracket(code: bytes) -> Fault:
    opened: list[int] = []
    for found in _BRACKET.finditer(code):
        at = found.start()
        if code[at] in _CLOSING:
            opened.append(at)
        elif not opened:
            return Fault(at, f"this {chr(code[at])} closes nothing", "Remove it, or open it.")
        elif _CLOSING[code[opened[-1]]] == code[at]:
            opened.pop()
        else:
            break
    return Fault(opened[-1], f"this {chr(code[opened[-1]])} is never closed", "Close it.")
