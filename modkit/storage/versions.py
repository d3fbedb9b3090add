"""Versions of the same files that share what was read, since most of it is alike in all."""

from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import TypeVar

from modkit.storage.contents import Contents, Stored
from modkit.storage.working_copy import WorkingCopy

T = TypeVar("T")


class Version(WorkingCopy):
    """A working copy with edits of its own, over the saved files of another."""

    def __init__(self, shared: WorkingCopy, edits: Mapping[Path, Stored]) -> None:
        super().__init__(shared.code_page)
        self._shared = shared
        for path, contents in edits.items():
            self.write(path, contents)

    def read_saved(self, path: Path) -> Contents:
        self._saved[path] = data = self._shared.read_saved(path)
        return data

    def remember(self, purpose: Hashable, inputs: object, build: Callable[[], T]) -> T:
        """What depends on nothing but a file's bytes serves every version that has those."""
        if isinstance(inputs, bytes):
            return self._shared.remember((purpose, inputs), None, build)
        return super().remember(purpose, inputs, build)
