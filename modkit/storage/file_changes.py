"""What saving would do to a file, as text."""

from collections.abc import Callable, Iterator
from pathlib import Path

from modkit.base.sequences import Hunk, hunks
from modkit.storage.contents import Contents, DiskFile, Stored
from modkit.storage.mod_folders import is_binary, is_text
from modkit.storage.working_copy import WorkingCopy
from parsers.xml.document import decode_xml

_CONTEXT = 3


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
    lines = [*_unified_diff(*map(str.splitlines, texts))]
    return "\n".join([f"--- {label}", f"+++ {path}", *lines]) if lines else ""


def _is_art(stored: Stored) -> bool:
    """Or anything else that a merge brings in whole, and that is best left unread."""
    return isinstance(stored, DiskFile) and not is_text(stored.path, stored)


def _size_change(path: Path, old: Stored, new: bytes | DiskFile) -> str:
    size = new.size if isinstance(new, DiskFile) else len(new)
    return f"{path} is {'added' if old is None else 'replaced'}: {size:,} bytes"


def _unified_diff(old: list[str], new: list[str]) -> Iterator[str]:
    """Not by difflib, whose search takes quadratic time on XML's repeated lines."""
    groups: list[list[Hunk]] = []
    for hunk in hunks(old, new):
        if not groups or hunk.start - groups[-1][-1].end > 2 * _CONTEXT:
            groups.append([])
        groups[-1].append(hunk)
    for group in groups:
        first, last = group[0], group[-1]
        above, below = min(_CONTEXT, first.start), min(_CONTEXT, len(old) - last.end)
        shown, end = first.start - above, last.end + below
        yield f"@@ -{_span(shown, end)} +{_span(first.new_start - above, last.new_end + below)} @@"
        for hunk in group:
            yield from (f" {line}" for line in old[shown : hunk.start])
            yield from (f"-{line}" for line in old[hunk.start : hunk.end])
            yield from (f"+{line}" for line in new[hunk.new_start : hunk.new_end])
            shown = hunk.end
        yield from (f" {line}" for line in old[shown:end])


def _span(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{start + (end > start)},{end - start}"
