"""Copies of the unsaved edits, from which they come back after a crash."""

import io
import json
import uuid
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from modkit.base.errors import ModkitError
from modkit.base.words import listed
from modkit.storage import disk, stored
from modkit.storage.backups import Backup, Backups
from modkit.storage.contents import DiskFile, Stored, are_same, sha256_of_stored
from modkit.storage.retrying import retried
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.history import History, Step

FORMAT = 2
_MANIFEST = "edits.json"
_ZIP_FAULTS = (zipfile.BadZipFile, EOFError, KeyError, RuntimeError)


class Edit(NamedTuple):
    """One file with unsaved edits."""

    saved: Stored
    unsaved: Stored
    is_joint: bool
    """An edit that changed it changed other files too."""


class Recovered(NamedTuple):
    """The unsaved edits of a window that has died."""

    backup: Backup
    edits: Mapping[Path, Edit]
    """Empty if the files that they were made to are not known any more."""

    def load(self, files: WorkingCopy, history: History) -> None:
        """As edits of the files as they were. What has changed since is an outside change."""
        joint = [path for path, edit in self.edits.items() if edit.is_joint]
        for paths in filter(None, (joint, *([p] for p in self.edits if p not in joint))):
            for path in paths:
                files.note_on_disk(path, self.edits[path].saved)
            with history.step(f"Recover {listed(path.name for path in paths)}"):
                for path in paths:
                    files.write(path, self.edits[path].unsaved)


class UnsavedCopy:
    """One window's archive of its unsaved edits, locked for as long as the window lives."""

    def __init__(self, files: WorkingCopy, backups: Backups) -> None:
        self.failure = ""
        """Why the latest edits have no copy."""
        self._files, self._backups = files, backups
        self._file = backups.folder / f"unsaved-{uuid.uuid4().hex[:12]}.zip"
        self._lock = _lock_of(self._file)
        self._edits: dict[Path, Edit] = {}
        self._written = self._edits
        self._writer = ThreadPoolExecutor(1)  # Waiting for the disk must not delay typing.

    def note_edits(self, changesets: Iterable[Step] = ()) -> None:
        saved = self._files.stored_saved
        joint = {path for step in changesets for path in step.forward}
        edits = {p: Edit(saved(p), data, p in joint) for p, data in self._files.edits.items()}
        if edits != self._edits:
            self._edits = edits
            self._writer.submit(self._write)

    def wait(self) -> None:
        self._writer.submit(self._write).result()

    def close(self) -> None:
        """The user has saved the edits, or chosen to discard them."""
        self._writer.shutdown(cancel_futures=True)
        _remove(self._file, self._lock)

    def recover(self) -> Iterator[Recovered]:
        """Turn the copies of windows that have died into backups, so that none can be lost."""
        zips = disk.list_files(self._backups.folder, ".zip", recursive=False)
        for file in sorted(file for file in zips if file.match("unsaved-*") and file.is_file()):
            lock = _lock_of(file)
            # Its window is alive, or the copy is damaged or of a later format: it stays.
            with suppress(OSError, ValueError, *_ZIP_FAULTS):
                with lock:
                    edits, is_whole = self._read(file)
                    lost = {path: edit.unsaved for path, edit in edits.items()}
                    backup = lost and self._backups.store(lost, "unsaved edits, recovered")
                    retried(file, file.unlink)
                _remove(file, lock)
                if backup:
                    yield Recovered(backup, edits if is_whole else {})

    def _write(self) -> None:
        edits = self._edits
        if edits is self._written:
            return
        try:
            if edits:
                if not self._lock.is_locked:
                    self._lock.acquire()
                disk.write_atomically(self._file, self._archive(edits))
            else:
                retried(self._file, lambda: self._file.unlink(missing_ok=True))
            self._written, self.failure = edits, ""
        except (ModkitError, OSError) as error:
            self.failure = str(error)

    def _archive(self, edits: Mapping[Path, Edit]) -> bytes:
        buffer, files = io.BytesIO(), []
        with zipfile.ZipFile(buffer, "w") as archive:

            def member(name: str, data: Stored) -> str | None:
                if isinstance(data, bytes):
                    archive.writestr(name, data)
                return name if isinstance(data, bytes) else None

            for number, (path, (saved, unsaved, is_joint)) in enumerate(edits.items(), 1):
                entry: dict[str, object] = {
                    "path": path.relative_to(self._backups.root).as_posix(),
                    "copy": member(f"{number}{path.suffix}", unsaved),
                    "over": sha256_of_stored(saved),
                    "original": member(f"{number}-original{path.suffix}", saved),
                    "joint": is_joint,
                }
                if isinstance(unsaved, DiskFile):
                    entry |= {"source": str(unsaved.path), "sha256": unsaved.sha256}
                files.append(entry)
            archive.writestr(_MANIFEST, json.dumps({"format": FORMAT, "files": files}, indent=2))
        return buffer.getvalue()

    def _read(self, file: Path) -> tuple[dict[Path, Edit], bool]:
        """The edits that the disk lacks, and whether they can all be loaded."""
        with zipfile.ZipFile(file) as archive:
            if any(member.compress_type != zipfile.ZIP_STORED for member in archive.infolist()):
                raise ValueError(
                    "Modkit never compresses this file, and this may inflate without end"
                )
            manifest = stored.read_versioned(archive.read(_MANIFEST), FORMAT)
            edits, is_whole = {}, True
            for each in stored.part(manifest, "files", list):
                path = stored.path_under(self._backups.root, stored.part(each, "path", str))
                copy, over = (stored.optional_text(each, key) for key in ("copy", "over"))
                unsaved: Stored = None if copy is None else archive.read(copy)
                if "source" in each and (unsaved := _source_of(each)) is None:
                    is_whole = False
                    continue
                now = DiskFile.at(path) if copy is None else disk.read_if_present(path)
                if not are_same(now, unsaved):
                    saved = None if over is None else now
                    if each.get("original") is not None:
                        saved = archive.read(stored.part(each, "original", str))
                    is_whole &= sha256_of_stored(saved) == over
                    edits[path] = Edit(saved, unsaved, bool(each.get("joint", True)))
            return edits, is_whole


def _source_of(record: object) -> DiskFile | None:
    """The art that a merge was to copy, if it is still there and the same."""
    name = stored.part(record, "source", str)
    found = DiskFile.at(Path(name)) if stored.is_possible_path(name) else None
    return found if found and found.sha256 == stored.part(record, "sha256", str) else None


def _lock_of(file: Path) -> FileLock:
    return FileLock(file.with_suffix(".lock"), blocking=False, thread_local=False)


def _remove(file: Path, lock: FileLock) -> None:
    disk.discard(file)
    lock.release()
    disk.discard(file.with_suffix(".lock"))
