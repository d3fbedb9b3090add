"""The files as the user sees them: what is on disk, under the edits that are not saved yet."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from modkit.base.errors import ModkitError, Place
from modkit.base.progress import checkpoint
from modkit.storage import disk
from modkit.storage.contents import (
    Contents,
    DiskFile,
    Stamp,
    Stored,
    are_same,
    fingerprint_of,
    moved,
    required,
    stamp_of,
)
from parsers import code_pages, limits
from parsers.errors import ParseError

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


class FileState(NamedTuple):
    """What tells whether a file that is not in memory has changed."""

    fingerprint: str
    stamp: Stamp | None


_ListingKey = tuple[Path, disk.Suffix, bool]


class FolderState(NamedTuple):
    """What tells whether files have come or gone, or whether one that was not read has changed."""

    listings: dict[_ListingKey, str]
    """The fingerprint of each."""
    stamps: dict[Path, Stamp | None]


@dataclass(slots=True)
class _Remembered:
    """A result, and the inputs that it holds for."""

    inputs: object
    result: Any


class WorkingCopy:
    """Reads and writes files without touching the disk's, and remembers what is made of them."""

    def __init__(self, code_page: str | None = None) -> None:
        self.code_page = code_page or code_pages.of_system()
        """That of the text which does not name its own encoding."""
        self.revision = 0
        """Rises whenever anything that was read may have changed."""
        self._saved: dict[Path, Stored] = {}
        self._edited: dict[Path, Stored] = {}
        self._peeked: dict[Path, FileState] = {}
        """The files that were read but not kept."""
        self._listings: dict[_ListingKey, list[Path]] = {}
        self._glanced = FolderState({}, {})
        """With the listings that only another process has made."""
        self._remembered: dict[Hashable, _Remembered] = {}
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
            was_peeked = path in self._peeked
            self._saved[path] = self._peek(path) if was_peeked else disk.read_if_present(path)
            self._peeked.pop(path, None)
        return self._loaded(self._saved[path])

    def has(self, path: Path) -> bool:
        return self.stored(path) is not None if self.is_held(path) else path.exists()

    def is_held(self, path: Path) -> bool:
        return path in self._saved

    def peek(self, path: Path) -> bytes:
        """As `require`, but a file that is not in memory yet does not stay there."""
        if self.is_held(path):
            return self.require(path)
        return required(path, self._peek(path))

    def fingerprint(self, path: Path) -> str:
        """Stands for a file's contents."""
        if self.is_held(path):
            data = self.read(path)
            return self.remember((path, fingerprint_of), data, lambda: fingerprint_of(data))
        if path not in self._peeked:
            self._peek(path)
        return self._peeked[path].fingerprint

    def file_states(self) -> dict[Path, FileState]:
        """Of every file that was read."""
        held = (
            (path, data) for path, data in self._saved.items() if not isinstance(data, DiskFile)
        )
        return self._peeked | {path: FileState(fingerprint_of(data), None) for path, data in held}

    def watch(self, file_states: Mapping[Path, FileState]) -> None:
        """Notice from now on when files change that another process has read for us."""
        unread = {path: state for path, state in file_states.items() if not self.is_held(path)}
        self._peeked = unread | self._peeked

    def stamp(self, path: Path) -> Stamp | None:
        """Stands for a file that is too large or too common to read whole. `rescan` renews it."""
        if path not in self._glanced.stamps:
            self._glanced.stamps[path] = _status(path)
        return self._glanced.stamps[path]

    def folder_state(self, folders: Collection[Path]) -> FolderState:
        """Of all that was listed or stamped within these."""

        def is_within(path: Path) -> bool:
            return any(map(path.is_relative_to, folders))

        return FolderState(
            {key: _names_in(paths) for key, paths in self._listings.items() if is_within(key[0])},
            {path: stamp for path, stamp in self._glanced.stamps.items() if is_within(path)},
        )

    def watch_folders(self, state: FolderState) -> None:
        """As `watch`, for what another process has listed or stamped."""
        self._glanced = FolderState(state.listings, state.stamps | self._glanced.stamps)

    def require(self, path: Path) -> bytes:
        return required(path, self.read(path))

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

    def remember(self, purpose: Hashable, inputs: object, build: Callable[[], T]) -> T:
        """What `build` last gave for this purpose, unless the inputs have changed since.

        Only the latest result for a purpose is kept, so edits leave nothing behind.
        """
        if not (known := self._recall(purpose, inputs)):
            checkpoint()
            known = self._remembered[purpose] = _Remembered(inputs, build())
        return cast(T, known.result)

    def forget_results(self) -> None:
        """To free their memory. They are worked out again when they are next asked for."""
        self._remembered.clear()
        self.revision += 1

    def remember_each(
        self,
        purpose: Hashable,
        inputs: Mapping[K, object],
        build: Callable[[Sequence[K]], Iterable[T]],
    ) -> dict[K, T]:
        """As `remember` for many things at once, and between runs. `build` gets the unknown ones.

        The results must be plain data, and `repr` must tell all the arguments apart.
        """
        from modkit.storage import cache  # SQLite is slow to import, and only checks need it.

        known = {thing: self._recall((purpose, thing), its) for thing, its in inputs.items()}
        keys = {
            thing: cache.key_for(purpose, thing, inputs[thing], self.code_page)
            for thing, remembered in known.items()
            if not remembered
        }
        revision, found = self.revision, cache.recall(keys.values())
        new = [thing for thing, key in keys.items() if key not in found]
        built = dict(zip(map(keys.__getitem__, new), build(new) if new else (), strict=True))
        found |= built
        results = {k: old.result if old else found[keys[k]] for k, old in known.items()}
        if revision == self.revision:  # Or else a file has changed, and the inputs are untrue.
            cache.store(built)
            self._remembered.update(
                ((purpose, k), _Remembered(inputs[k], results[k])) for k in keys
            )
        return results

    def parsed(
        self, path: Path, parser: Callable[..., T], *arguments: Hashable, hold: bool = True
    ) -> T:
        """What a parser makes of a file's bytes. One of text takes `code_page` after them.

        Without `hold`, only the result stays in memory.
        """
        purpose = path, parser, arguments
        known = None if hold else self._remembered.get(purpose)
        if known and known.inputs == self.fingerprint(path):
            return cast(T, known.result)
        data = self.require(path) if hold else self.peek(path)
        inputs = data if hold else self.fingerprint(path)
        return self.remember(purpose, inputs, lambda: parse_file(path, data, parser, *arguments))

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
        touched = [p for p, (_, stamp) in self._peeked.items() if not stamp or stamp != stamp_of(p)]
        for path in (*self._saved, *touched):
            # Still locked by the program that writes it, if this fails. Its next event retries.
            with suppress(ModkitError):
                if not self.is_held(path):
                    data = disk.read_if_present(path)
                    if fingerprint_of(data) != self._peeked[path].fingerprint:
                        changed[path] = data
                elif not are_same(now := self.on_disk(path), self._saved[path]):
                    changed[path] = now
        return changed

    def on_disk(self, path: Path) -> Stored:
        """What the disk holds now. It is in memory only if the file's other versions are."""
        saved = self._saved.get(path)
        if isinstance(saved, DiskFile) and saved.stamp and saved.stamp == stamp_of(path):
            return saved
        is_left = isinstance(saved, DiskFile) or isinstance(self._edited.get(path), DiskFile)
        return DiskFile.at(path) if is_left else disk.read_if_present(path)

    def note_on_disk(self, path: Path, data: Stored) -> None:
        """Record what the disk holds. An unsaved edit of the file stays in effect."""
        self._saved[path] = data
        self._peeked.pop(path, None)
        for key, listing in self._listings.items():
            if _within(path, *key):
                self._listings[key] = _amended(listing, {path: data is not None})
        self._settle(path)

    def newcomers(self) -> set[Path]:
        """The files that a rescan would find anew, but for those too large to be read."""
        found = (set(_listing(*key)).difference(known) for key, known in self._listings.items())
        sizes = ((path, (_status(path) or (0, 0))[1]) for paths in found for path in paths)
        return {path for path, size in sizes if size <= limits.FILE_BYTES}

    def take_over(self, other: "WorkingCopy", places: Callable[[Path], Path]) -> None:
        """Go on with another's edits, of files that lie elsewhere now."""
        for path, saved in other._saved.items():
            if (place := places(path)) != path:
                self._saved[place] = moved(saved, places)
        self._edited = {places(path): moved(data, places) for path, data in other._edited.items()}
        self._remembered.clear()
        self.revision += 1

    def rescan(self) -> bool:
        """List the folders again, and say whether files came or went, or a stamp has changed."""
        theirs = {k: v for k, v in self._glanced.listings.items() if k not in self._listings}
        before = self._listings, FolderState(theirs, self._glanced.stamps)
        self._listings = {key: _listing(*key) for key in self._listings}
        self._glanced = FolderState(
            {key: _names_in(_listing(*key)) for key in theirs},
            {path: _status(path) for path in self._glanced.stamps},
        )
        if has_changed := (self._listings, self._glanced) != before:
            self.revision += 1
        return has_changed

    def _recall(self, purpose: Hashable, inputs: object) -> _Remembered | None:
        known = self._remembered.get(purpose)
        if known is None or not (known.inputs is inputs or known.inputs == inputs):
            return None
        known.inputs = inputs  # The same objects compare more quickly.
        return known

    def _peek(self, path: Path) -> Contents:
        checkpoint(path.name)
        stamp, data = stamp_of(path), disk.read_if_present(path)
        before, self._peeked[path] = self._peeked.get(path), FileState(fingerprint_of(data), stamp)
        if before and before.fingerprint != self._peeked[path].fingerprint:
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
            return self.remember((DiskFile, stored.path), stored, stored.read)
        return stored


def parse_file(path: Path, data: bytes, parser: Callable[..., T], *arguments: object) -> T:
    """Run a parser, and add the file's name to whatever it refuses."""
    try:
        return parser(data, *arguments)
    except ParseError as error:
        raise ModkitError(
            error.cause, Place(path, error.line, error.offset, error.column)
        ) from error


def _listing(folder: Path, suffix: disk.Suffix, recursive: bool) -> list[Path]:
    return sorted(disk.list_files(folder, suffix, recursive=recursive), key=_alphabetical)


def _names_in(listing: list[Path]) -> str:
    return fingerprint_of(b"\0".join(map(bytes, listing)))


def _status(path: Path) -> Stamp | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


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
