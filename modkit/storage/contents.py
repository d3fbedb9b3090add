"""What a file holds, in memory or left on disk, and how to tell whether that has changed."""

import hashlib
import os
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from modkit.base.errors import ModkitError, Place, file_error
from modkit.base.progress import checkpoint
from modkit.storage import disk
from modkit.storage.retrying import retried
from modkit.storage.stored import sha256_of

_COARSEST_CLOCK_SECONDS = 2

Contents = bytes | None
"""A file's bytes, or None where there is no such file."""
Stamp = tuple[int, int]
"""A file's time and size, which spare reading it just to see that it is the same."""


class ChangedMeanwhileError(ModkitError):
    """A file no longer has the bytes that some work was begun on."""

    def __init__(self, path: Path) -> None:
        super().__init__("another program changed this file while it was being read", Place(path))


@dataclass(frozen=True)
class DiskFile:
    """A file's contents that are left on disk, as a mod's art can run to gigabytes."""

    path: Path = field(compare=False)
    sha256: str
    size: int
    stamp: Stamp | None = field(default=None, compare=False)

    @classmethod
    def at(cls, path: Path) -> "DiskFile | None":
        checkpoint(path.name)
        if not os.path.isfile(path) and disk.read_if_present(path) is None:  # noqa: PTH113
            return None  # Reading has refused a folder, a pipe or a broken link.
        try:
            with retried(path, lambda: path.open("rb")) as stream:
                stamp, digest = stamp_of(path), hashlib.file_digest(stream, "sha256")
                return cls(path, digest.hexdigest(), stream.tell(), stamp)
        except OSError as error:
            raise file_error("read", path, error) from error

    def read(self) -> bytes:
        data = required(self.path, disk.read_if_present(self.path))
        if sha256_of(data) != self.sha256:
            raise ChangedMeanwhileError(self.path)
        return data


Stored = Contents | DiskFile
Files = Mapping[Path, Stored]


def sha256_of_stored(stored: Stored) -> str | None:
    return stored.sha256 if isinstance(stored, DiskFile) else sha256_of(stored)


def sha256_at(path: Path) -> str | None:
    return sha256_of_stored(DiskFile.at(path))


def are_same(first: Stored, second: Stored) -> bool:
    if isinstance(first, DiskFile) or isinstance(second, DiskFile):
        return sha256_of_stored(first) == sha256_of_stored(second)
    return first == second


def moved(stored: Stored, places: Callable[[Path], Path]) -> Stored:
    return replace(stored, path=places(stored.path)) if isinstance(stored, DiskFile) else stored


def fingerprint_of(data: Contents) -> str:
    return "" if data is None else hashlib.sha1(data, usedforsecurity=False).hexdigest()


def stamp_of(path: Path) -> Stamp | None:
    """None if the file is so new that it could change again within the clock's step."""
    with suppress(OSError):
        status = path.stat()
        if time.time() - status.st_mtime > _COARSEST_CLOCK_SECONDS:
            return status.st_mtime_ns, status.st_size
    return None


def required(path: Path, data: Contents) -> bytes:
    if data is None:
        raise ModkitError("there is no such file", Place(path))
    return data
