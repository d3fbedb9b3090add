"""All that is kept of a script: what it calls, imports and defines, and why it is refused."""

import re
import string
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from heapq import merge
from itertools import islice
from typing import NamedTuple

from parsers import limits
from parsers.errors import ParseError
from parsers.python.blocks import Definition, Outline
from parsers.python.faults import Fault, too_new
from parsers.python.lines import logical_lines
from parsers.python.unbound import unbound_names
from parsers.text import require_few_lines, wide_codec

_WORD_BYTES = f"{string.ascii_letters}{string.digits}_".encode()
_ONLY_WORDS = bytes(byte if byte in _WORD_BYTES else ord(" ") for byte in range(256))
_QUOTED_WORD = re.compile(rb"""^["']++(\w++(?:%|(?=["']++$)))""", re.MULTILINE)
_IMPORT = re.compile(rb"(?:^|;)\s*+(?:from\s++(\w+)[\w. ]*?\s)?import\b([^;]*)")
_IMPORTED = re.compile(rb"(?:^|,)[\s(]*+(\w+|\*)")
_NAME_MAKERS = re.compile(r"\b(?:globals|exec|execfile)\b")
_GLOBAL = re.compile(rb"global\s[^\n]*")
_IF = re.compile(rb"^\s*+if\b[^\n]*", re.MULTILINE)
# What follows a method's name, up to a string that is the whole of its last or first argument.
_ARGUMENTS = (
    rb'\s*+\(\s*+(?:(?:\w++\s*+\.\s*+|\w++\(\)\.)*+(?P<first>\w++)\s*+,[^"\n,]*+,\s*+)?'
    rb'[uUrR]{0,2}+(?P<string>" *+")\s*+[,)]'
)
_COMPARED_WITH_NONE = re.compile(rb"[\s)]*+(?:(?:[!=]=|<>|>)\s*+-\s*+1|(?:>=|<)\s*+0)\b")
# The result of a getter, which is never a tuple itself, alone in brackets.
_LONE_VALUE = re.compile(
    rb'getText\(\s*+[uU]?" *+"\s*+,\s*+\(\s*+'
    rb"(?:\w++(?:\([^()\n]*+\))?\.)++get\w*+\([^()\n]*+\)(?=\s*+\)\s*+\))"
)
_LONGEST_RECEIVER = 80
_MOST_FAULTS = 100
_MOST_ALIASES = 100
_FUTURES = ("nested_scopes", "generators", "division")


class Call(NamedTuple):
    """How a string is passed to a method. Many strings are passed in the same way."""

    method: str
    first: str
    """The name that is the first of two arguments before the string, if it has those."""
    outer: str
    """The function that takes the call's result as its first argument, if one does."""
    is_tested: bool
    """The result is at once compared with -1."""


class Import(NamedTuple):
    """A module that a statement imports, or a name that it takes from one."""

    module: str
    name: str
    """`*` for all, and empty for the module itself."""
    offset: int
    in_try: bool


class Script(NamedTuple):
    """What one file of Python says. Offsets count its bytes. Words have spaces between them."""

    faults: Sequence[Fault]
    calls: Mapping[Call, Mapping[str, Sequence[int]]]
    """The strings that are passed to the methods that were asked for, each with its offsets."""
    imports: Sequence[Import]
    definitions: Sequence[tuple[str, int, int]]
    """As `Definition`, in the order of their starts."""
    global_words: str
    """All that the module may have at its top level."""
    used_words: str
    """All in its code, apart from the names that `def` gives."""
    quoted_words: str
    """The strings that are one word each, and the starts of patterns, as `UNIT_%` of `UNIT_%s`."""
    unbound: Sequence[tuple[str, int]] = ()
    """The variables that nothing in it gives a value, each with the offset of a use."""
    missing_commas: Sequence[int] = ()
    """Where the one value for `getText` lacks the comma that would make it a tuple."""

    @property
    def makes_names(self) -> bool:
        """Whether it may give itself names that it does not spell out."""
        return bool(_NAME_MAKERS.search(self.used_words))

    def definition_at(self, offset: int) -> str:
        """The name of the innermost function or class there, if there is one."""
        around = (name for name, start, end in reversed(self.definitions) if start <= offset < end)
        return next(around, "")


def read_script(source: bytes, methods: Collection[str]) -> Script:
    """A script that Python refuses is still read as far as it can be."""
    from parsers.python.statements import faults_in  # tree-sitter is not needed for cached ones.

    if len(source) > limits.SCRIPT_BYTES:
        limit = limits.megabytes(limits.SCRIPT_BYTES)
        raise ParseError(f"the script is larger than the limit of {limit}")
    if wide_codec(source):
        fault = Fault(0, "it is saved as UTF-16", "Save it as ANSI or UTF-8.")
        return Script([fault], {}, [], [], "", "", "")
    lines, strings, unmatched = logical_lines(require_few_lines(source, limits.SCRIPT_LINES))
    outline, code = Outline(lines), b"\n".join(lines)
    imports = [*_imports(outline)]
    faults = faults_in(outline.statements), filter(None, [outline.fault]), _new_futures(imports)
    global_words = _global_words(code, outline.definitions)
    return Script(
        [unmatched] if unmatched else _up_to_an_error(*faults),
        _calls(code, source, methods),
        imports,
        [(name, start, end) for name, start, end in outline.definitions],
        global_words,
        _words(code.replace(b"def ", b"def_")),
        b" ".join(sorted({*_QUOTED_WORD.findall(b"\n".join(strings))})).decode(),
        [*unbound_names(code, outline.definitions, global_words.encode().split())],
        [found.end() for found in _LONE_VALUE.finditer(code)],
    )


def conditions_in(source: bytes) -> list[bytes]:
    """The `if` lines of some code."""
    return _IF.findall(b"\n".join(logical_lines(source).lines))


def _up_to_an_error(*faults: Iterable[Fault]) -> list[Fault]:
    """What comes after a plain error may only follow from it."""
    found = []
    for fault in merge(*faults, key=lambda fault: fault.offset):
        found.append(fault)
        if not fault.is_too_new or len(found) == _MOST_FAULTS:
            break
    return found


def _new_futures(imports: Iterable[Import]) -> Iterator[Fault]:
    for module, name, offset, _ in imports:
        if module == "__future__" and name not in ("", *_FUTURES):
            yield too_new(offset, f"the future feature {name}", "Remove it.")


def _calls(
    code: bytes, source: bytes, methods: Collection[str]
) -> dict[Call, dict[str, list[int]]]:
    found: dict[tuple[bytes, bytes, bytes, bool], dict[str, list[int]]] = {}
    for method, name in _spellings(code, methods):
        for call in re.finditer(rb"%s(?<!\w%s)%s" % (name, name, _ARGUMENTS), code):
            start, end = call.span("string")
            literal = source[start:end]
            if (text := literal.strip(literal[:1])) and b"\\" not in text:
                before = code[max(0, call.start() - _LONGEST_RECEIVER) : call.start()]
                is_tested = bool(_COMPARED_WITH_NONE.match(code, call.end()))
                way = method, call["first"] or b"", _outer_call(before), is_tested
                offsets = found.setdefault(way, {}).setdefault(text.decode("latin-1"), [])
                offsets.append(start + (len(literal) - len(text)) // 2)
    return {
        Call(method.decode(), first.decode(), outer.decode(), is_tested): strings
        for (method, first, outer, is_tested), strings in found.items()
    }


def _spellings(code: bytes, methods: Collection[str]) -> Iterator[tuple[bytes, bytes]]:
    """Each method that the code names, with that name and those that it is assigned to."""
    for method in (method for method in map(str.encode, methods) if method in code):
        names = {method: None}
        for found in islice(re.finditer(rb"\.%s *+(?:\n|\Z)" % method, code), _MOST_ALIASES):
            line = code[code.rfind(b"\n", 0, found.start()) + 1 : found.start()]
            if alias := re.match(rb"\s*+(?:\w++\.)*+(\w++)\s*+=(?!=)", line):
                names[alias[1]] = None
        yield from (
            (method, name) for name in names if name == method or name.decode() not in methods
        )


def _outer_call(before: bytes) -> bytes:
    """The name before the last bracket, if only a receiver such as `gc.` follows that."""
    head, bracket, receiver = before.replace(b"().", b".").rpartition(b"(")
    if not bracket or receiver.translate(None, _WORD_BYTES + b". \t"):
        return b""
    head = head.rstrip()
    return head[len(head.rstrip(_WORD_BYTES)) :]


def _imports(outline: Outline) -> Iterator[Import]:
    for at, in_try in outline.imports.items():
        for statement in _IMPORT.finditer(outline.statements[at]):
            source = (statement[1] or b"").decode()
            if source:
                yield Import(source, "", at + statement.start(1), in_try)
            for item in _IMPORTED.finditer(statement[2]):
                name, offset = item[1].decode(), at + statement.start(2) + item.start(1)
                yield Import(source or name, name if source else "", offset, in_try)


def _global_words(code: bytes, definitions: Sequence[Definition]) -> str:
    parts, position = _GLOBAL.findall(code), 0
    for name, start, end in definitions:
        if start >= position:
            parts += [code[position:start], name.encode()]
            position = end
    return _words(b" ".join([*parts, code[position:]]))


def _words(code: bytes) -> str:
    return b" ".join(sorted(set(code.translate(_ONLY_WORDS).split()))).decode()
