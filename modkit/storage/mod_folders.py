"""All the files of one version of a mod, to be compared with another's without holding its art."""

import filecmp
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from modkit.base.errors import file_error
from modkit.base.progress import checkpoint
from modkit.storage import disk
from modkit.storage.backups import Backup
from modkit.storage.contents import DiskFile, Stored, are_same
from modkit.storage.retrying import retried
from modkit.storage.working_copy import WorkingCopy
from parsers import limits
from parsers.text import wide_codec

SETTINGS = "/ini"
"""What the mod's own ini goes by, since its name is that of the mod."""
_HEAD_SIZE = 8000
_WIDE_OPENINGS = (b"\xff\xfe", b"\xfe\xff", b"<\0", b"\0<")
_LARGEST_TEXT = 20_000_000
"""Of a file that is no XML. The largest scripts and scenarios are far below it."""


class ModFolder(NamedTuple):
    """A mod's folder, with any unsaved edits."""

    path: Path
    files: WorkingCopy

    def listing(self, only: Collection[Path] | None = None) -> dict[str, Path]:
        """By name in lower case, as the games see them."""
        every = self.files.list(self.path, "", recursive=True) if only is None else only
        found = {}
        for path in every:
            parts = path.parts[len(self.path.parts) :]
            if disk.VERSION_CONTROL.isdisjoint(parts) and (only is None or self.files.has(path)):
                found["/".join(parts).lower()] = path
        inis = [k for k in found if k.endswith(".ini") and "/" not in k and k != "desktop.ini"]
        own = f"{self.path.name}.ini".lower()
        if only is None and (own in inis or len(inis) == 1):
            found[SETTINGS] = found.pop(own if own in inis else inis[0])
        return found

    def contents(self, path: Path | None) -> Stored:
        """Text is read, and the rest stays on disk."""
        if path is None:
            return None
        return self.files.read(path) if self.is_text(path) else self.files.stored(path)

    def is_text(self, path: Path | None) -> bool:
        if path is None:
            return False
        source = self.files.stored(path) if self.files.is_held(path) else path
        return source is not None and is_text(path, source)

    def reads_alike(self, own: Path, other: "ModFolder", theirs: Path) -> bool:
        """As `has_same`, but a text's line ends do not count."""
        if self.has_same(own, other, theirs):
            return True
        if not (self.is_text(own) and other.is_text(theirs)):
            return False
        return self.files.peek(own).splitlines() == other.files.peek(theirs).splitlines()

    def has_same(self, own: Path | None, other: "ModFolder", theirs: Path | None) -> bool:
        if own is None or theirs is None:
            return own == theirs
        if self.files.is_held(own) or other.files.is_held(theirs):
            return are_same(self.files.stored(own), other.files.stored(theirs))
        checkpoint(own.name)
        try:
            filecmp.clear_cache()
            return own == theirs or retried(own, lambda: filecmp.cmp(own, theirs, shallow=False))
        except OSError as error:
            raise file_error("read", Path(error.filename or theirs), error) from error


def contents_of(backup: Backup, *, is_mod: bool) -> dict[Path, Stored]:
    """A mod's art stays on disk."""
    copies = ((path, backup.copy_of(path)) for path in backup.copies)
    return {
        path: copy.read() if copy and (not is_mod or is_text(path, copy)) else copy
        for path, copy in copies
    }


def is_text(path: Path, source: bytes | DiskFile | Path) -> bool:
    """Whether a file is one to read and merge, told without reading all of it."""
    if isinstance(source, bytes):
        size, head = len(source), source[:_HEAD_SIZE]
    else:
        file = source.path if isinstance(source, DiskFile) else source
        size, head = _size(file), disk.first_bytes(file, _HEAD_SIZE)
    if path.suffix.lower() == ".xml":
        return size <= limits.FILE_BYTES
    return size <= _LARGEST_TEXT and not is_binary(head)


def is_binary(data: bytes) -> bool:
    """Almost any bytes can be read as UTF-16, so only a mark or markup makes a file that."""
    codec = data.startswith(_WIDE_OPENINGS) and wide_codec(data)
    return "\0" in data.decode(codec, "replace") if codec else b"\0" in data


def _size(path: Path) -> int:
    """Opening a pipe waits for ever, so whatever is no file is refused here."""
    if not path.is_file():
        disk.read_if_present(path)
    try:
        return path.stat().st_size
    except OSError as error:
        raise file_error("read", path, error) from error
