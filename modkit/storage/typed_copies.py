"""Typed text that could not become an edit, kept as a plain file so that it is never lost."""

import uuid
from pathlib import Path

from modkit.storage import disk
from modkit.storage.backups import Backups

_FOLDER, _UNTOLD = "typed", ".untold"


class TypedCopy:
    """The copy of one file, with what was typed in it."""

    def __init__(self, backups: Backups, name: str) -> None:
        self.path = backups.folder / _FOLDER / f"{uuid.uuid4().hex[:6]}-{name}"
        self._untold = self.path.with_name(self.path.name + _UNTOLD)

    def write(self, data: bytes) -> None:
        disk.write_atomically(self._untold, b"")
        disk.write_atomically(self.path, data)

    def note_told(self) -> None:
        disk.discard(self._untold)

    def discard(self) -> None:
        disk.discard(self.path)
        disk.discard(self._untold)


def left_by_crashes(backups: Backups) -> list[Path]:
    """The copies that the user has not been told of. Each is given only once."""
    marks = [*disk.list_files(backups.folder / _FOLDER, _UNTOLD, recursive=False)]
    for mark in marks:
        disk.discard(mark)
    return [mark.with_suffix("") for mark in marks]
