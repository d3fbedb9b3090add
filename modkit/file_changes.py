"""What saving would do to a file, as text."""

import difflib
from pathlib import Path

from modkit.storage.working_copy import Contents
from parsers.text import decode


def change_text(path: Path, old: Contents, new: Contents, source: Contents = None) -> str:
    """A file's change, as a unified diff if it is text. `source` is what a new file copies."""
    if new is None:
        return f"{path} is deleted"
    if old is None and _is_binary(new):
        return f"{path} is added: {len(new):,} bytes"
    if old is not None and _is_binary(old):
        changed = [n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b]
        rows = (f"offset {n}: {old[n]:02x} -> {new[n]:02x}" for n in changed)
        return "\n".join([str(path), *rows])
    before = old if old is not None else source or b""
    label = str(path) if old is not None else "(the inherited file)" if source else "(no file)"
    old_lines, new_lines = (decode(data)[0].splitlines() for data in (before, new))
    return "\n".join(difflib.unified_diff(old_lines, new_lines, label, str(path), lineterm=""))


def _is_binary(data: bytes) -> bool:
    return b"\0" in data and not data.startswith((b"\xff\xfe", b"\xfe\xff"))
