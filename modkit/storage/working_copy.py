"""The files as the user sees them: what is on disk, under the edits that are not saved yet."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

from modkit.errors import ModkitError, Place
from modkit.storage import disk
from parsers.errors import ParseError

T = TypeVar("T")
Contents = bytes | None
"""A file's bytes, or None where there is no such file."""


class WorkingCopy:
    def __init__(self) -> None:
        self.revision = 0
        """Rises whenever anything that was read may have changed."""
        self._saved: dict[Path, Contents] = {}
        self._edited: dict[Path, Contents] = {}
        self._listings: dict[tuple[Path, str, bool], set[Path]] = {}
        self._derived: dict[Hashable, tuple[Sequence[object], Any]] = {}
        self._recordings: list[dict[Path, Contents]] = []

    @property
    def edits(self) -> dict[Path, Contents]:
        return dict(sorted(self._edited.items()))

    @property
    def is_recording(self) -> bool:
        """An edit is under way, and may still be taken back."""
        return bool(self._recordings)

    def read(self, path: Path) -> Contents:
        return self._edited[path] if path in self._edited else self.read_saved(path)

    def read_saved(self, path: Path) -> Contents:
        """The file as it was on disk when it was last read or written."""
        if path not in self._saved:
            self._saved[path] = disk.read_if_present(path)
        return self._saved[path]

    def require(self, path: Path) -> bytes:
        data = self.read(path)
        if data is None:
            raise ModkitError("there is no such file", Place(path))
        return data

    def list(self, folder: Path, suffix: str, *, recursive: bool) -> list[Path]:
        """The files in a folder, with those that edits create and without those they delete."""
        key = (folder, suffix, recursive)
        if key not in self._listings:
            self._listings[key] = set(disk.list_files(folder, suffix, recursive=recursive))
        present = {path for path in self._listings[key] if path not in self._edited}
        present.update(
            path for path, data in self._edited.items() if data is not None and _within(path, *key)
        )
        return sorted(present, key=lambda path: (str(path).lower(), str(path)))

    def derived(self, key: Hashable, sources: Sequence[object], build: Callable[[], T]) -> T:
        """What `build` gave last time, if its sources are the very same objects."""
        known = self._derived.get(key)
        if known is None or [*map(id, known[0])] != [*map(id, sources)]:
            known = self._derived[key] = (sources, build())
        return cast(T, known[1])

    def parsed(self, path: Path, parser: Callable[[bytes], T]) -> T:
        data = self.require(path)
        return self.derived((path, parser), [data], lambda: parse_file(path, data, parser))

    def write(self, path: Path, data: Contents) -> None:
        before = self.read(path)
        if data == before:
            return
        for recording in self._recordings:
            recording.setdefault(path, before)
        self._edited[path] = data
        self._settle(path)

    @contextmanager
    def recording(self) -> Iterator[dict[Path, Contents]]:
        """Collect the former contents of the files written in a block; restore them if it fails."""
        before: dict[Path, Contents] = {}
        self._recordings.append(before)
        try:
            yield before
        except BaseException:
            for path, data in before.items():
                self.write(path, data)
            raise
        finally:
            self._recordings.pop()

    def changed_on_disk(self) -> dict[Path, Contents]:
        """What the disk now holds for each file that another program changed since it was read."""
        changed = {}
        for path, known in self._saved.items():
            try:
                now = disk.read_if_present(path)
            except ModkitError:
                continue  # Still locked by the program that writes it; its next event retries.
            if now != known:
                changed[path] = now
        return changed

    def note_on_disk(self, path: Path, data: Contents) -> None:
        """Record what the disk holds. An unsaved edit of the file stays in effect."""
        self._saved[path] = data
        for key, listing in self._listings.items():
            if _within(path, *key):
                (listing.discard if data is None else listing.add)(path)
        self._settle(path)

    def rescan(self) -> bool:
        """List the folders again, and say whether files came or went."""
        before = self._listings
        self._listings = {
            (folder, suffix, recursive): set(disk.list_files(folder, suffix, recursive=recursive))
            for folder, suffix, recursive in before
        }
        if self._listings != before:
            self.revision += 1
        return self._listings != before

    def _settle(self, path: Path) -> None:
        if path in self._edited and self._edited[path] == self._saved[path]:
            del self._edited[path]
        self.revision += 1


def parse_file(path: Path, data: bytes, parser: Callable[[bytes], T]) -> T:
    """Run a parser, and add the file's name to whatever it refuses."""
    try:
        return parser(data)
    except ParseError as error:
        raise ModkitError(
            error.cause, Place(path, error.line, error.offset, error.column)
        ) from error


def _within(path: Path, folder: Path, suffix: str, recursive: bool) -> bool:
    inside = path.is_relative_to(folder) if recursive else path.parent == folder
    return inside and path.name.lower().endswith(suffix)
