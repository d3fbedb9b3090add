"""How statements nest, by the rules of Python 2.4. tree-sitter would accept any indentation."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from parsers.python.faults import Fault, too_new

_TAB_STOP = 8
_DEEPEST = 100
_TABS = f"A tab reaches the next multiple of {_TAB_STOP} columns."
_KEYWORD = re.compile(
    rb"(?:@|(?:if|elif|else|for|while|try|except|finally|def|class|return|break|continue|yield"
    rb"|import|from)\b)"
)
_DEFINED_NAME = re.compile(rb"\w+\s*(\w*)")
_FOLLOWS = {
    b"elif": (b"if", b"elif"),
    b"else": (b"if", b"elif", b"for", b"while", b"except"),
    b"except": (b"try", b"except"),
    b"finally": (b"try",),
}
_UNFINISHED = {b"try": "except or finally", b"@": "function"}


class Definition(NamedTuple):
    """A function or a class, and the bytes that it spans."""

    name: str
    """After those that it lies in, as `Class.method`."""
    start: int
    end: int


@dataclass(slots=True)
class _Block:
    """One level of indentation, and what it lies in."""

    width: int
    definition: int | None = None
    """The number of the one whose body this is."""
    prefix: str = ""
    in_function: bool = False
    in_loop: bool = False
    in_try: bool = False
    keyword: bytes = b""
    """That of its latest statement."""
    keyword_at: int = 0


class Outline:
    """A script's statements and definitions, and the first fault in how they are nested."""

    def __init__(self, lines: Iterable[bytes]) -> None:
        self.statements: dict[int, bytes] = {}
        """By their offsets. Of a compound one, each clause's first line is one."""
        self.definitions: list[Definition] = []
        self.imports: dict[int, bool] = {}
        """The offsets of the statements that start as imports, and whether each is in a `try`."""
        self.fault: Fault | None = None
        self._blocks = [_Block(0)]
        self._read(lines)

    def _read(self, lines: Iterable[bytes]) -> None:
        block, is_header, end, at = self._blocks[0], False, -1, 0
        widths: dict[bytes, int] = {}
        for line in lines:
            end += len(line) + 1
            if not (text := line.lstrip()):
                continue
            at, margin = end - len(text), line[: -len(text)]
            if (width := widths.get(margin)) is None:
                width = widths[margin] = len(margin.rpartition(b"\f")[2].expandtabs(_TAB_STOP))
            if is_header or width != block.width:
                block = self._enter(width, at) if is_header else self._leave(width, at)
            self.statements[at] = text = text.rstrip()
            is_header = text[-1:] == b":"
            if (found := _KEYWORD.match(text)) or block.keyword:
                self._note(block, found[0] if found else b"", at)
        if is_header:
            self._refuse(Fault(at, "no indented block follows this line", "Add one, such as pass."))
        self._note(self._leave(0, end), b"", end)

    def _enter(self, width: int, at: int) -> _Block:
        outer = self._blocks[-1]
        if width <= outer.width:
            cause = "this line should start an indented block"
            self._refuse(Fault(at, cause, f"Indent it further. {_TABS}"))
            return self._leave(width, at)
        if len(self._blocks) >= _DEEPEST:
            self._refuse(Fault(at, f"more than {_DEEPEST} blocks lie within each other here"))
            return outer
        if (keyword := outer.keyword) in (b"def", b"class"):
            found = _DEFINED_NAME.match(self.statements[outer.keyword_at])
            name = outer.prefix + (found[1].decode() if found else "")
            block = _Block(width, len(self.definitions), f"{name}.", keyword == b"def")
            self.definitions.append(Definition(name, outer.keyword_at, at))
        else:
            in_loop = outer.in_loop or keyword in (b"for", b"while")
            in_try = outer.in_try or keyword in (b"try", b"except")
            block = _Block(width, None, outer.prefix, outer.in_function, in_loop, in_try)
        self._blocks.append(block)
        return block

    def _leave(self, width: int, at: int) -> _Block:
        blocks = self._blocks
        if width > blocks[-1].width:
            cause = "this line is indented, but no block starts here"
            self._refuse(Fault(at, cause, f"Line it up with the line before. {_TABS}"))
        while width < blocks[-1].width:
            left = blocks.pop()
            if width > blocks[-1].width:
                cause = "this line is indented like no block around it"
                self._refuse(Fault(at, cause, f"Line it up with its block. {_TABS}"))
            if left.keyword in _UNFINISHED:
                self._note(left, b"", at)
            if left.definition is not None:
                name, start, _ = self.definitions[left.definition]
                self.definitions[left.definition] = Definition(name, start, at)
        return blocks[-1]

    def _note(self, block: _Block, keyword: bytes, at: int) -> None:
        """Take the next statement of a block, which must suit the one before and the place."""
        before = block.keyword
        if keyword in _FOLLOWS:
            if before not in _FOLLOWS[keyword]:
                self._refuse(_stray_clause(keyword, before, at))
        elif before in _UNFINISHED:
            if (before, keyword) == (b"@", b"class"):
                advice = "Call the decorator after the class."
                self._refuse(too_new(block.keyword_at, "decorators on classes", advice))
            elif before != b"@" or keyword not in (b"@", b"def"):
                cause = f"no {_UNFINISHED[before]} follows this {before.decode()}"
                self._refuse(Fault(block.keyword_at, cause, "Add it, or line it up."))
        if keyword in (b"return", b"yield"):
            if not block.in_function:
                self._refuse(_stray_jump(keyword, "function", at))
        elif keyword in (b"break", b"continue"):
            if not block.in_loop:
                self._refuse(_stray_jump(keyword, "loop", at))
        elif keyword in (b"import", b"from"):
            self.imports[at] = block.in_try
        block.keyword, block.keyword_at = keyword, at

    def _refuse(self, fault: Fault) -> None:
        self.fault = self.fault or fault


def _stray_clause(keyword: bytes, before: bytes, at: int) -> Fault:
    if keyword == b"finally" and before in (b"except", b"else"):
        advice = "Put a try with the except inside a try with the finally."
        return too_new(at, "except and finally on one try", advice)
    cause = f"this {keyword.decode()} belongs to no {_FOLLOWS[keyword][0].decode()}"
    return Fault(at, cause, f"Check its indentation. {_TABS}")


def _stray_jump(keyword: bytes, needed: str, at: int) -> Fault:
    return Fault(at, f"this {keyword.decode()} is in no {needed}", "Check its indentation.")
