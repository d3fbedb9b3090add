"""Cutting a long list of entries into runs, each of which can be parsed without the others.

The entries' own bytes decide where the cuts fall, so an edit leaves the other runs as they were.
"""

import re
import zlib
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from parsers import limits
from parsers.errors import ParseError
from parsers.xml import guards
from parsers.xml.document import (
    decode_xml,
)

LEAST_BYTES = 128_000
"""Of a slice. On average one is half as long again."""

_MARK = rb"(?:\xef\xbb\xbf)?"
_ASIDES = rb"(?:\s++|<!--.*?-->|<\?.*?\?>)*+"
_START_TAG = rb"""<([\w.-]++)(?:[^<>"'/]++|"[^"]*+"|'[^']*+')*+>"""
_LINE_END = re.compile(rb"\r\n|\n|\r")
_PLAIN_WORD = re.compile(r"[\w.-]+", re.ASCII)
# A word may be written with references, or be broken by CDATA, a comment or an instruction.
# Each has a byte that tells at once if it is worth looking for.
_OTHER_SPELLINGS = {b"&": rb"&#", b"[": rb"<!\[", b"!": rb"-->[\w.-]", b"?": rb"\?>[\w.-]"}
_FEW = 4
_MOST_WORDS = 12
"""Looking for more takes as long as parsing."""


class Slice(NamedTuple):
    """Whole lines of a file, with the tags that make a document of them."""

    start: int
    end: int
    opening: bytes = b""
    closing: bytes = b""
    lines_before: int = 0
    tag: str = ""
    """That of its entries."""

    @property
    def is_whole(self) -> bool:
        return not self.opening and not self.closing

    @property
    def line_shift(self) -> int:
        """How much further down its lines are in the file than in its own document."""
        return self.lines_before - self.opening.count(b"\n")

    @property
    def byte_shift(self) -> int:
        return self.start - len(self.opening)

    def within(self, outer: "Slice") -> "Slice":
        """This is a slice of `outer`'s own document. The same lines, as a slice of its file."""
        return self._replace(
            start=self.start + outer.byte_shift,
            end=min(self.end + outer.byte_shift, outer.end),
            closing=self.closing or outer.closing,
            lines_before=self.lines_before + outer.line_shift,
        )

    def of(self, data: bytes) -> bytes:
        return self.opening + data[self.start : self.end] + self.closing


UNPLACED = Slice(0, 0)
"""Stands for a slice in what is made of it alone, where its place is not known."""


class EntrySearch(NamedTuple):
    """A search for those entries of a document that have one of some words."""

    tag: str
    total: int
    """How many entries it has."""
    words: Sequence[str]
    """Each is a tag or a value."""


def cut(data: bytes) -> list[Slice]:
    """Before some of the entries. Nothing, if the file is short or does not seem to be a list."""
    tag = _repeated_tag(data) if len(data) >= 4 * LEAST_BYTES else None
    frame = _frame(data, tag) if tag else None
    if not frame or not _is_harmless(data):
        return []
    entry_line = re.compile(rb"\n[ \t]*+<%b[\s>]" % re.escape(frame.tag.encode()))
    cuts = [_above_comments(data, at) for at in _cuts(data, frame.first_entry, entry_line)]
    return _slices(data, frame, pairwise([0, *cuts, len(data)])) if cuts else []


def entries_with(data: bytes, search: EntrySearch) -> dict[int, Slice] | None:
    """By number, at least those that have one of the words. None if that takes parsing them all."""
    if len(search.words) > _MOST_WORDS:
        return None
    frame, opening = _frame(data, search.tag), rb"<%b[\s/>]" % re.escape(search.tag.encode())
    starts = [match.start() for match in re.finditer(opening, data)]
    if (
        not frame
        or len(starts) != search.total  # Some are in comments, or within other entries.
        or not all(map(_PLAIN_WORD.fullmatch, search.words))
        or decode_xml(data)[1].is_fallback
    ):
        return None
    found = [position for word in search.words for position in _places(data, word.encode())]
    for sign, way in _OTHER_SPELLINGS.items():
        if data.find(sign, frame.first_entry) > 0:
            found += (match.start() for match in re.finditer(way, data))
    numbers = sorted({bisect(starts, position) - 1 for position in found} - {-1})

    def line_of(number: int) -> int:
        return _line_start(data, starts[number]) if number < len(starts) else len(data)

    spans = [(line_of(number), line_of(number + 1)) for number in numbers]
    if len(numbers) > _FEW + len(starts) // 4 or any(0 in span for span in spans):
        return None
    return dict(zip(numbers, _slices(data, frame, spans), strict=True))


class _Frame(NamedTuple):
    """What stands around the entries."""

    tag: str
    first_entry: int
    opening: bytes
    closing: bytes


def _repeated_tag(data: bytes) -> str | None:
    """What the entries seem to be called: the root's first child, or the first child of that."""
    step = _ASIDES + _START_TAG
    head = re.match(_MARK + step + step + b"(?:" + step + b")?", data, re.DOTALL)
    for tag in filter(None, head.groups()[1:]) if head else ():
        if head and any(data.find(way % tag, head.end()) > 0 for way in (b"<%b>", b"<%b ")):
            return tag.decode()
    return None


def _frame(data: bytes, tag: str) -> _Frame | None:
    outer = _MARK + _ASIDES + _START_TAG + b"(?:" + _ASIDES + _START_TAG + b")??"
    entry = rb"(?=(%b)<%b[\s>])" % (_ASIDES, re.escape(tag.encode()))
    head, newline = re.match(outer + entry, data, re.DOTALL), _LINE_END.search(data)
    if not head or not newline or newline[0] == b"\r":
        return None
    closing = b"".join(b"</%b>" % name for name in (head[2], head[1]) if name)
    return _Frame(tag, head.end(3), head[0] + newline[0], closing)


def _slices(data: bytes, frame: _Frame, spans: Iterable[tuple[int, int]]) -> list[Slice]:
    slices, counted, lines = [], 0, 0
    for start, end in spans:
        counted, lines = start, lines + data.count(b"\n", counted, start)
        tags = frame.opening if start else b"", frame.closing if end < len(data) else b""
        slices.append(Slice(start, end, *tags, lines, frame.tag))
    return slices


def _places(data: bytes, word: bytes) -> Iterator[int]:
    position = -1
    while (position := data.find(word, position + 1)) >= 0:
        yield position


def _line_start(data: bytes, position: int) -> int:
    """0 unless only space precedes the position on its line."""
    start = data.rfind(b"\n", 0, position) + 1
    return 0 if data[start:position].strip() else start


def _cuts(data: bytes, last: int, entry_line: re.Pattern[bytes]) -> Iterator[int]:
    while True:
        lines = (match.start() + 1 for match in entry_line.finditer(data, last + LEAST_BYTES))
        # The longer an entry, the likelier a cut after it, so that slices are alike in size.
        chosen = (
            end
            for start, end in pairwise(lines)
            if zlib.crc32(data[start:end]) % LEAST_BYTES < 2 * (end - start)
        )
        end = next((end for end in chosen if not _is_in_comment(data, last, end)), None)
        if end is None:
            return
        yield (last := end)


def _is_in_comment(data: bytes, start: int, position: int) -> bool:
    """`start` is an earlier place that lies in none."""
    opening = data.rfind(b"<!--", start, position)
    return opening >= 0 and data.find(b"-->", opening, position) < 0


def _above_comments(data: bytes, line: int) -> int:
    """The comments on the lines above an entry are part of it."""
    while (end := data.rfind(b">", 0, line) + 1) and data.endswith(b"-->", 0, end):
        if not (above := _line_start(data, data.rfind(b"<!--", 0, end))):
            break
        line = above
    return line


def _is_harmless(data: bytes) -> bool:
    """The limits are on the file as a whole."""
    try:
        if len(data) > limits.XML_TAGS:  # Each slice is guarded too, and has all of the prolog.
            guards.require_harmless(data.decode("latin-1"))
    except ParseError:
        return False
    return True
