"""Versions of the same files that share what was read, since most of it is alike in all."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from modkit.storage.working_copy import Contents, Stored, WorkingCopy

T = TypeVar("T")


class Version(WorkingCopy):
    def __init__(self, shared: WorkingCopy, edits: Mapping[Path, Stored]) -> None:
        super().__init__(shared.code_page)
        self._shared = shared
        for path, contents in edits.items():
            self.write(path, contents)

    def read_saved(self, path: Path) -> Contents:
        self._saved[path] = data = self._shared.read_saved(path)
        return data

    def derived(self, key: Hashable, sources: Sequence[object], build: Callable[[], T]) -> T:
        if not sources:  # Nothing tells it apart, so it is this version's own state.
            return super().derived(key, sources, build)
        return self._shared.derived((key, *map(id, sources)), sources, build)
