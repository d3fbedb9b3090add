"""The files as the user sees them: what is on disk, under the edits that are not saved yet."""

import hashlib
import os
import time
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from modkit.base.errors import ModkitError, Place, file_error
from modkit.base.progress import checkpoint
from modkit.storage import disk
from modkit.storage.retrying import retried
from modkit.storage.stored import sha256_of
from parsers import code_pages
from parsers.errors import ParseError

_COARSEST_CLOCK_SECONDS = 2

T = TypeVar("T")
Contents = bytes | None
"""A file's bytes, or None where there is no such file."""


@dataclass(frozen=True)
class DiskFile:
    """A file's contents that are left on disk, as a mod's art can run to gigabytes."""

    path: Path = field(compare=False)
    sha256: str
    size: int
    stamp: tuple[int, int] | None = field(default=None, compare=False)

    @classmethod
    def at(cls, path: Path) -> "DiskFile | None":
        checkpoint(path.name)
        if not os.path.isfile(path) and disk.read_if_present(path) is None:  # noqa: PTH113
            return None  # Reading has refused a folder, a pipe or a broken link.
        try:
            with retried(path, lambda: path.open("rb")) as stream:
                stamp, digest = _stamp(path), hashlib.file_digest(stream, "sha256")
                return cls(path, digest.hexdigest(), stream.tell(), stamp)
        except OSError as error:
            raise file_error("read", path, error) from error

    def read(self) -> bytes:
        data = _required(self.path, disk.read_if_present(self.path))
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


class Trace(NamedTuple):
    """What tells whether a file that is not in memory has changed."""

    fingerprint: str
    stamp: tuple[int, int] | None
    """Its time and size, which spare reading it just to see that it is the same."""


class ChangedMeanwhileError(ModkitError):
    def __init__(self, path: Path) -> None:
        super().__init__("another program changed this file while it was being read", Place(path))


class WorkingCopy:
    def __init__(self, code_page: str | None = None) -> None:
        self.code_page = code_page or code_pages.of_system()
        """That of the text which does not name its own encoding."""
        self.revision = 0
        """Rises whenever anything that was read may have changed."""
        self._saved: dict[Path, Stored] = {}
        self._edited: dict[Path, Stored] = {}
        self._skimmed: dict[Path, Trace] = {}
        """The files that were read but not kept."""
        self._listings: dict[tuple[Path, disk.Suffix, bool], list[Path]] = {}
        self._derived: dict[Hashable, tuple[Sequence[object], Any]] = {}
        self._kept: dict[Hashable, tuple[object, Any]] = {}
        self._recordings: list[dict[Path, Stored]] = []

    @property
    def edits(self) -> dict[Path, Stored]:
        return dict(sorted(self._edited.items()))

    @property
    def is_recording(self) -> bool:
        """An edit is under way, and may still be taken back."""
        return bool(self._recordings)

    def read(self, path: Path) -> Contents:
        return self._loaded(self._edited[path]) if path in self._edited else self.read_saved(path)

    def stored(self, path: Path) -> Stored:
        """As `read`, but a file that is not in memory stays out of it."""
        return self._edited[path] if path in self._edited else self.stored_saved(path)

    def stored_saved(self, path: Path) -> Stored:
        return self._saved[path] if self.is_held(path) else DiskFile.at(path)

    def read_saved(self, path: Path) -> Contents:
        """The file as it was on disk when it was last read or written."""
        if path not in self._saved:
            checkpoint(path.name)
            is_traced = path in self._skimmed
            self._saved[path] = self._read_traced(path) if is_traced else disk.read_if_present(path)
            self._skimmed.pop(path, None)
        return self._loaded(self._saved[path])

    def has(self, path: Path) -> bool:
        return self.stored(path) is not None if self.is_held(path) else path.exists()

    def is_held(self, path: Path) -> bool:
        return path in self._saved

    def skim(self, path: Path) -> bytes:
        """As `require`, but a file that is not in memory yet does not stay there."""
        if self.is_held(path):
            return self.require(path)
        return _required(path, self._read_traced(path))

    def fingerprint(self, path: Path) -> str:
        """Stands for a file's contents."""
        if self.is_held(path):
            data = self.read(path)
            return self.derived((path, fingerprint_of), [data], lambda: fingerprint_of(data))
        if path not in self._skimmed:
            self._read_traced(path)
        return self._skimmed[path].fingerprint

    def traces(self) -> dict[Path, Trace]:
        """Of every file that was read."""
        held = (
            (path, data) for path, data in self._saved.items() if not isinstance(data, DiskFile)
        )
        return self._skimmed | {path: Trace(fingerprint_of(data), None) for path, data in held}

    def watch(self, traces: Mapping[Path, Trace]) -> None:
        """Notice from now on when files change that another process has read for us."""
        unread = {path: trace for path, trace in traces.items() if not self.is_held(path)}
        self._skimmed = unread | self._skimmed

    def skimmed(self, path: Path, reader: Callable[..., T], *arguments: Hashable) -> T:
        """What a reader makes of a file, which is kept in place of the file."""
        key = (path, reader, arguments)
        known = self._derived.get(key)
        if known is None or known[0] != self.fingerprint(path):
            found = parse_file(path, self.skim(path), reader, *arguments)
            known = self._derived[key] = self.fingerprint(path), found
        return cast(T, known[1])

    def release(self, reader: Callable[..., object]) -> None:
        """Forget what a reader made of each file."""
        for key in [k for k in self._derived if isinstance(k, tuple) and k[1:2] == (reader,)]:
            del self._derived[key]

    def require(self, path: Path) -> bytes:
        return _required(path, self.read(path))

    def list(self, folder: Path, suffix: disk.Suffix, *, recursive: bool) -> list[Path]:
        """The files in a folder, with those that edits create and without those they delete."""
        key = (folder, suffix, recursive)
        if key not in self._listings:
            self._listings[key] = _listing(*key)
        changed = {
            path: data is not None
            for path, data in self._edited.items()
            if None in (data, self._saved[path]) and _within(path, *key)
        }
        return _amended(self._listings[key], changed)

    def derived(self, key: Hashable, sources: Sequence[object], build: Callable[[], T]) -> T:
        """What `build` gave last time, if its sources are the very same objects."""
        known = self._derived.get(key)
        if known is None or [*map(id, known[0])] != [*map(id, sources)]:
            checkpoint()
            known = self._derived[key] = (sources, build())
        return cast(T, known[1])

    def kept(self, purpose: Hashable, inputs: object, build: Callable[[], T]) -> T:
        """What `build` last gave for this purpose, if the inputs are equal."""
        known = self._kept.get(purpose)
        if known is None or known[0] != inputs:
            known = self._kept[purpose] = inputs, build()
        return cast(T, known[1])

    def parsed(self, path: Path, parser: Callable[[bytes], T]) -> T:
        data = self.require(path)
        return self.derived((path, parser), [data], lambda: parse_file(path, data, parser))

    def decoded(self, path: Path, parser: Callable[[bytes, str], T]) -> T:
        """As `parsed`, for a parser of text, which is given the code page too."""
        data, page = self.require(path), self.code_page
        return self.derived((path, parser), [data], lambda: parse_file(path, data, parser, page))

    def write(self, path: Path, data: Stored) -> None:
        if not self.is_held(path) and isinstance(data, bytes):
            self.read_saved(path)
        if are_same(data, before := self.stored(path)):
            return
        self._saved.setdefault(path, before)
        for recording in self._recordings:
            recording.setdefault(path, before)
        self._edited[path] = data
        self._settle(path)

    @contextmanager
    def recording(self) -> Iterator[dict[Path, Stored]]:
        """Collect the former contents of the files written in a block; restore them if it fails."""
        before: dict[Path, Stored] = {}
        self._recordings.append(before)
        try:
            yield before
        except BaseException:
            for path, data in before.items():
                self.write(path, data)
            raise
        finally:
            self._recordings.pop()

    def changed_on_disk(self) -> dict[Path, Stored]:
        """What the disk now holds for each file that another program changed since it was read."""
        changed: dict[Path, Stored] = {}
        touched = [p for p, (_, stamp) in self._skimmed.items() if not stamp or stamp != _stamp(p)]
        for path in (*self._saved, *touched):
            # Still locked by the program that writes it, if this fails. Its next event retries.
            with suppress(ModkitError):
                if not self.is_held(path):
                    data = disk.read_if_present(path)
                    if fingerprint_of(data) != self._skimmed[path].fingerprint:
                        changed[path] = data
                elif not are_same(now := self.on_disk(path), self._saved[path]):
                    changed[path] = now
        return changed

    def on_disk(self, path: Path) -> Stored:
        """What the disk holds now. It is in memory only if the file's other versions are."""
        saved = self._saved.get(path)
        if isinstance(saved, DiskFile) and saved.stamp and saved.stamp == _stamp(path):
            return saved
        is_left = isinstance(saved, DiskFile) or isinstance(self._edited.get(path), DiskFile)
        return DiskFile.at(path) if is_left else disk.read_if_present(path)

    def note_on_disk(self, path: Path, data: Stored) -> None:
        """Record what the disk holds. An unsaved edit of the file stays in effect."""
        self._saved[path] = data
        self._skimmed.pop(path, None)
        for key, listing in self._listings.items():
            if _within(path, *key):
                self._listings[key] = _amended(listing, {path: data is not None})
        self._settle(path)

    def newcomers(self) -> set[Path]:
        """The files that a rescan would find, and that were not there before."""
        found = (set(_listing(*key)).difference(known) for key, known in self._listings.items())
        return set().union(*found)

    def take_over(self, other: "WorkingCopy", places: Callable[[Path], Path]) -> None:
        """Go on with another's edits, of files that lie elsewhere now."""
        for path, saved in other._saved.items():
            if (place := places(path)) != path:
                self._saved[place] = moved(saved, places)
        self._edited = {places(path): moved(data, places) for path, data in other._edited.items()}
        self._derived.clear()
        self.revision += 1

    def rescan(self) -> bool:
        """List the folders again, and say whether files came or went."""
        before = self._listings
        self._listings = {key: _listing(*key) for key in before}
        if self._listings != before:
            self.revision += 1
        return self._listings != before

    def _read_traced(self, path: Path) -> Contents:
        checkpoint(path.name)
        stamp, data = _stamp(path), disk.read_if_present(path)
        before, self._skimmed[path] = self._skimmed.get(path), Trace(fingerprint_of(data), stamp)
        if before and before.fingerprint != self._skimmed[path].fingerprint:
            self.revision += 1
        return data

    def _settle(self, path: Path) -> None:
        if path in self._edited and are_same(self._edited[path], self._saved[path]):
            del self._edited[path]
        if path not in self._edited and isinstance(self._saved[path], DiskFile):
            del self._saved[path]
        self.revision += 1

    def _loaded(self, stored: Stored) -> Contents:
        if isinstance(stored, DiskFile):
            return self.kept((DiskFile, stored.path), stored, stored.read)
        return stored


def parse_file(path: Path, data: bytes, parser: Callable[..., T], *arguments: object) -> T:
    """Run a parser, and add the file's name to whatever it refuses."""
    try:
        return parser(data, *arguments)
    except ParseError as error:
        raise ModkitError(
            error.cause, Place(path, error.line, error.offset, error.column)
        ) from error


def fingerprint_of(data: Contents) -> str:
    return "" if data is None else hashlib.sha1(data, usedforsecurity=False).hexdigest()


def _stamp(path: Path) -> tuple[int, int] | None:
    """None if the file is so new that it could change again within the clock's step."""
    with suppress(OSError):
        status = path.stat()
        if time.time() - status.st_mtime > _COARSEST_CLOCK_SECONDS:
            return status.st_mtime_ns, status.st_size
    return None


def _required(path: Path, data: Contents) -> bytes:
    if data is None:
        raise ModkitError("there is no such file", Place(path))
    return data


def _listing(folder: Path, suffix: disk.Suffix, recursive: bool) -> list[Path]:
    return sorted(disk.list_files(folder, suffix, recursive=recursive), key=_alphabetical)


def _amended(listing: list[Path], is_present: dict[Path, bool]) -> list[Path]:
    if not is_present:
        return listing.copy()
    kept = [path for path in listing if path not in is_present]
    return sorted([*kept, *filter(is_present.get, is_present)], key=_alphabetical)


def _alphabetical(path: Path) -> tuple[str, str]:
    return str(path).lower(), str(path)


def _within(path: Path, folder: Path, suffix: disk.Suffix, recursive: bool) -> bool:
    inside = path.is_relative_to(folder) if recursive else path.parent == folder
    return inside and path.name.lower().endswith(suffix)
