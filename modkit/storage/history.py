"""Undo and redo, as splices and their inverses."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from modkit.data.address import Address
from modkit.errors import ModkitError, Place
from modkit.storage.working_copy import Contents, WorkingCopy
from parsers.splice import Splice, difference, spliced


class FilePatch(NamedTuple):
    splice: Splice | None
    """None deletes the file. A missing file is spliced as an empty one."""
    checksum: int
    """Of the bytes that the splice was made for. On any others it would do damage."""


Patch = dict[Path, FilePatch]


@dataclass(frozen=True)
class Step:
    label: str
    subject: Address | None
    forward: Patch
    backward: Patch


class History:
    def __init__(self, files: WorkingCopy) -> None:
        self._files = files
        self._done: list[Step] = []
        self._undone: list[Step] = []

    @property
    def next_undo(self) -> Step | None:
        return self._done[-1] if self._done else None

    @property
    def next_redo(self) -> Step | None:
        return self._undone[-1] if self._undone else None

    def touches(self, path: Path) -> bool:
        return any(path in step.forward for step in (*self._done, *self._undone))

    @contextmanager
    def step(self, label: str, subject: Address | None = None) -> Iterator[None]:
        """Make all that a block writes one step, or nothing at all if the block fails."""
        with self._files.recording() as before:
            yield
        self.add(label, before, subject)

    def add(self, label: str, before: dict[Path, Contents], subject: Address | None = None) -> None:
        """Record that these files have changed from `before` to what they hold now."""
        forward, backward = {}, {}
        for path, old in before.items():
            if (new := self._files.read(path)) != old:
                forward[path], backward[path] = _patch(old, new), _patch(new, old)
        if forward:
            self._done.append(Step(label, subject, forward, backward))
            self._undone.clear()

    def undo(self) -> Step | None:
        if step := self.next_undo:
            self._apply(step.backward)
            self._undone.append(self._done.pop())
        return step

    def redo(self) -> Step | None:
        if step := self.next_redo:
            self._apply(step.forward)
            self._done.append(self._undone.pop())
        return step

    def _apply(self, patch: Patch) -> None:
        current = {path: self._files.read(path) or b"" for path in patch}
        for path, (_, checksum) in patch.items():
            if zlib.crc32(current[path]) != checksum:
                raise ModkitError(
                    "this step no longer fits the file, which has changed", Place(path)
                )
        for path, (splice, _) in patch.items():
            self._files.write(path, None if splice is None else spliced(current[path], [splice]))


def _patch(old: Contents, new: Contents) -> FilePatch:
    return FilePatch(None if new is None else difference(old or b"", new), zlib.crc32(old or b""))
