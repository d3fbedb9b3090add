"""A WorldBuilder scenario, read the way the game's own script reads it.

Only the blocks are found at first. A block's lines are read when they are asked for.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from parsers.civ4.worldbuilder_privacy import without_secrets
from parsers.code_pages import WESTERN
from parsers.errors import ParseError
from parsers.text import decode, require_few_lines, wide_codec
from schemas.civ4.worldbuilder import COMMA_LIST, JOINED, KEYS, READ_ALONE

ORDER = ("Game", "Team", "Player", "Map", "Plot", "Sign")
CULTURE_KEY = re.compile(r"Player(0|[1-9][0-9]{0,2})Culture")
_NESTED = ("Unit", "City")
_COUNTED = 4096
_NAMES = {name.encode(): name for name in (*ORDER, *_NESTED)}
_MARKER = re.compile(rb"[\n,][ \t]*(Begin|End)(%s)(?==|\s*?(?:[,\n]|\Z))" % b"|".join(_NAMES))
_VERSION = re.compile(rb"(?:^|,|\A\xef\xbb\xbf)[ \t]*Version=([^,=\n]*)", re.MULTILINE)
_PARTNERS = frozenset(JOINED.values())
_RANKS = {block: {key: rank for rank, key in enumerate(keys)} for block, keys in KEYS.items()}


@dataclass(eq=False, slots=True)
class Block:
    """The lines from a `Begin` word to its `End` word."""

    name: str
    start: int
    """Where its opening word is."""
    end: int = 0
    """Where its closing word is."""
    plot: "Block | None" = None
    inner: list["Block"] = field(default_factory=list)


class Value(NamedTuple):
    """A key, with the bytes of its value and their span."""

    key: str
    raw: bytes
    start: int
    end: int
    """A key without `=` is its own value, and the span is then the key's."""
    is_bare: bool


class Line(NamedTuple):
    """A line that the game takes a value from. The spans of its values count from its start."""

    start: int
    end: int
    """Past its line end."""
    values: tuple[Value, ...]
    """One, or the two that are joined."""


class ScenarioFile:
    """A scenario's bytes, and where its blocks lie in them."""

    def __init__(self, data: bytes, code_page: str = WESTERN) -> None:
        self.data, self._code_page = data, code_page
        self.blocks: dict[str, list[Block]] = {name: [] for name in _NAMES.values()}
        self.unclosed: list[Block] = []
        """Each runs on into the next of its kind, and the game reads the two as one."""
        _require_text(require_few_lines(data))
        self._find_blocks()

    @cached_property
    def codec(self) -> str:
        """The game's own, unless the whole file is valid UTF-8 beyond ASCII."""
        text, encoding = decode(self.data)
        if not (encoding.is_fallback or text.isascii()):
            return encoding.codec
        return "latin-1" if self._code_page == WESTERN else self._code_page

    @cached_property
    def version(self) -> re.Match[bytes] | None:
        return _VERSION.search(self.data, 0, self.blocks["Game"][0].start)

    def line_number(self, offset: int) -> int:
        block, within = divmod(max(0, min(offset, len(self.data))), _COUNTED)
        start = block * _COUNTED
        return self._lines_before[block] + self.data.count(b"\n", start, start + within) + 1

    @cached_property
    def _lines_before(self) -> list[int]:
        """At every so many bytes, since counting from the start for each key is slow."""
        starts = range(0, len(self.data), _COUNTED)
        return [0, *accumulate(self.data.count(b"\n", at, at + _COUNTED) for at in starts)]

    def lines(self, block: Block) -> Iterator[Line]:
        """The block's own, without those of its units and city."""
        for start, end in self._own_spans(block):
            for text in self.data[start:end].split(b"\n"):
                if values := _values_taken(block.name, text):
                    yield Line(start, start + len(text) + 1, values)
                start += len(text) + 1

    def texts(self, block: Block) -> Mapping[str, str]:
        """The last value of each key. This is the quick way through thousands of plots."""
        body = self.data[block.start : block.end]
        if block.inner:
            body = b"\n".join(self.data[start:end] for start, end in self._own_spans(block))
        return _texts(block.name, body, self.codec)

    def _own_spans(self, block: Block) -> Iterator[tuple[int, int]]:
        start = block.start
        for inner in block.inner:
            yield start, inner.start
            start = inner.end
        yield start, block.end

    def _find_blocks(self) -> None:
        current: Block | None = None
        # The added line end makes each match's offsets one more than the file's.
        for marker in _MARKER.finditer(b"\n" + self.data):
            name, offset = _NAMES[marker[2]], marker.start(1) - 1
            if marker[1] == b"End":
                if current and current.name == name:
                    current.end, current = offset, current.plot
            elif name in _NESTED and current and current.name == "Plot":
                plot, current = current, Block(name, offset, plot=current)
                plot.inner.append(current)
                self.blocks[name].append(current)
            elif current:
                self.unclosed += [current] * (current not in self.unclosed[-1:])
            elif name not in _NESTED:
                self.blocks[name].append(current := Block(name, offset))
        self._require_whole(current)

    def _require_whole(self, left_open: Block | None) -> None:
        if left_open:
            name = left_open.name
            raise ParseError(
                f"this Begin{name} has no End{name}: the file is cut short or damaged, and the "
                "game would hang on it",
                line=self.line_number(left_open.start),
            )
        last_line = self.data[self.data.rfind(b"\n") + 1 :].strip()
        if last_line and any((b"Begin" + name).startswith(last_line) for name in _NAMES):
            cause = "the file is cut short in the first line of a block"
            raise ParseError(cause, line=self.line_number(len(self.data)))
        if not self.blocks["Game"]:
            raise ParseError("there is no BeginGame line, so the game reads nothing", line=1)


def _require_text(data: bytes) -> None:
    if not data.strip():
        raise ParseError("the file is empty")
    if wide_codec(data) and data.strip(b"\0"):
        raise ParseError("the file is UTF-16, which the game cannot read. Save it as ANSI.", line=1)
    if data.startswith(b"application/json"):
        raise ParseError("this is a mod's own JSON format, not a WorldBuilder scenario", line=1)
    if (zero := data.find(b"\0")) >= 0:
        cause = "there is a zero byte, so the file is damaged or is no WorldBuilder scenario"
        raise ParseError(cause, line=data.count(b"\n", 0, zero) + 1)
    if b"\r" in data and b"\n" not in data:
        cause = "lines end in CR alone, so the game reads one long line. Save it with CR LF."
        raise ParseError(cause, line=1)


@lru_cache(maxsize=2**16)
def value_text(key: str, raw: bytes, codec: str) -> str:
    """A value as text, with what is private blanked before anything can pass it on."""
    return without_secrets(f"{key}={raw.decode(codec, 'replace')}").partition("=")[2]


@lru_cache(maxsize=2**16)
def _texts(block: str, body: bytes, codec: str) -> Mapping[str, str]:
    """An edit leaves all but one block as they were."""
    values = (value for line in body.split(b"\n") for value in _values_taken(block, line))
    return {value.key: value_text(value.key, value.raw, codec) for value in values}


@lru_cache(maxsize=2**16)
def _values_taken(block: str, line: bytes) -> tuple[Value, ...]:
    """What the game takes from a line. Most lines occur many times."""
    ranks, values = _RANKS[block], _pieces(line)
    known = [k for k in values if k in ranks or (block == "City" and CULTURE_KEY.fullmatch(k))]
    for key in sorted(known, key=lambda key: ranks.get(key, len(ranks))):
        value = values[key]
        if key == COMMA_LIST and not value.is_bare:
            end = len(line.rstrip())
            return (value._replace(raw=line[value.start : end], end=end),)
        if JOINED.get(key) in values:
            return value, values[JOINED[key]]
        if key in READ_ALONE or not (key in JOINED or key in _PARTNERS):
            return (value,)
    return ()


def _pieces(line: bytes) -> dict[str, Value]:
    """Cut at commas, trimmed, then cut at `=`. Nothing is quoted, and nothing is a comment."""
    values: dict[str, Value] = {}
    position = 0
    for piece in line.split(b","):
        name, *rest = piece.strip().split(b"=")
        raw, key = rest[0] if rest else name, name.decode("latin-1")
        start = position + len(piece) - len(piece.lstrip()) + (len(name) + 1 if rest else 0)
        values.setdefault(key, Value(key, raw, start, start + len(raw), not rest))
        position += len(piece) + 1
    return values
