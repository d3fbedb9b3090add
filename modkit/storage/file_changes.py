"""What saving would do to a file, as text."""

import difflib
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from modkit.storage.contents import Contents, DiskFile, Stored
from modkit.storage.mod_folders import is_binary, is_text
from modkit.storage.working_copy import WorkingCopy
from parsers.xml.document import decode_xml

Opcode = tuple[Any, int, int, int, int]
"""As in difflib: what happens, to which old lines, giving which new ones."""


def change_text(files: WorkingCopy, path: Path, inherited: Callable[[Path], Contents]) -> str:
    """A file's change, as a unified diff if it is text. A new file may copy an inherited one."""
    if (after := files.stored(path)) is None:
        return f"{path} is deleted"
    before = files.stored_saved(path)
    if _is_art(before) or _is_art(after):
        return _size_change(path, before, after)
    old, new = files.read_saved(path), files.require(path)
    if is_binary(new if old is None else old):
        if old is None or len(old) != len(new):
            return _size_change(path, old, new)
        changed = [n for n, (a, b) in enumerate(zip(old, new, strict=True)) if a != b]
        return "\n".join(
            [str(path), *(f"offset {n}: {old[n]:02x} -> {new[n]:02x}" for n in changed)]
        )
    source = inherited(path) if old is None else old
    label = str(path) if old is not None else "(the inherited file)" if source else "(no file)"
    texts = (decode_xml(data, files.code_page)[0] for data in (source or b"", new))
    hunks = [*_hunks(*map(str.splitlines, texts))]
    return "\n".join([f"--- {label}", f"+++ {path}", *hunks]) if hunks else ""


def _is_art(stored: Stored) -> bool:
    """Or anything else that a merge brings in whole, and that is best left unread."""
    return isinstance(stored, DiskFile) and not is_text(stored.path, stored)


def _size_change(path: Path, old: Stored, new: bytes | DiskFile) -> str:
    size = new.size if isinstance(new, DiskFile) else len(new)
    return f"{path} is {'added' if old is None else 'replaced'}: {size:,} bytes"


def _hunks(old: list[str], new: list[str]) -> Iterator[str]:
    for group in _Matcher(old, new).get_grouped_opcodes():
        first, last = group[0], group[-1]
        yield f"@@ -{_span(first[1], last[2])} +{_span(first[3], last[4])} @@"
        for tag, start, end, new_start, new_end in group:
            yield from ((" " if tag == "equal" else "-") + line for line in old[start:end])
            yield from () if tag == "equal" else (f"+{line}" for line in new[new_start:new_end])


def _span(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{start + (end > start)},{end - start}"


class _Matcher(difflib.SequenceMatcher[str]):
    """difflib's hunks without its search, which takes quadratic time on XML's repeated lines."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        super().__init__()
        self._old, self._new = old, new

    def get_opcodes(self) -> list[Opcode]:
        joined: list[Opcode] = []
        for tag, start, end, new_start, new_end in _opcodes(self._old, self._new):
            if joined and (joined[-1][0] == "equal") == (tag == "equal"):
                tag, start, _, new_start, _ = joined.pop()
            joined.append((tag, start, end, new_start, new_end))
        return joined


def _opcodes(old: list[str], new: list[str]) -> Iterator[Opcode]:
    """Only the short runs between anchors are searched, so the time grows as the file does."""
    from rapidfuzz.distance import Levenshtein  # Slow to import.

    start = new_start = 0
    for end, new_end in (*_anchors(old, new), (len(old), len(new))):
        before, after = old[start:end], new[new_start:new_end]
        if before == after:
            yield from [("equal", start, end, new_start, new_end)] if before else ()
        else:
            for tag, a, b, c, d in Levenshtein.opcodes(before, after, score_hint=64).as_list():
                yield tag, start + a, start + b, new_start + c, new_start + d
        start, new_start = end, new_end


def _anchors(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """The most lines that each side has once and in the same order, as in a patience diff."""
    old_counts, new_counts = Counter(old), Counter(new)
    places = {line: n for n, line in enumerate(new) if new_counts[line] == old_counts[line] == 1}
    ends: list[int] = []  # For each length of a rising run, the lowest place where one ends.
    lengths = []
    for number, line in enumerate(old):
        if line in places:
            length = bisect_left(ends, places[line])
            ends[length : length + 1] = [places[line]]
            lengths.append((length, number, places[line]))
    anchors: list[tuple[int, int]] = []
    for length, number, place in reversed(lengths):
        if length == len(ends) - len(anchors) - 1:
            anchors.append((number, place))
    return anchors[::-1]
