"""Copies of the unsaved edits, from which they come back after a crash."""

import io
import json
import uuid
import zipfile
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from modkit.errors import ModkitError
from modkit.storage import disk, stored
from modkit.storage.backups import Backup, Backups
from modkit.storage.stored import sha256_of
from modkit.storage.working_copy import Contents, WorkingCopy

FORMAT = 1
_MANIFEST = "edits.json"
_ZIP_FAULTS = (zipfile.BadZipFile, EOFError, KeyError, RuntimeError)


class Edit(NamedTuple):
    saved: Contents
    unsaved: Contents


class Recovered(NamedTuple):
    backup: Backup
    still_fits: bool
    """The files on disk are those that the edits were made to."""


class UnsavedCopy:
    """Each window has one, and holds its lock for as long as it lives."""

    def __init__(self, files: WorkingCopy, backups: Backups) -> None:
        self.failure = ""
        """Why the latest edits have no copy."""
        self._files, self._backups = files, backups
        self._file = backups.folder / f"unsaved-{uuid.uuid4().hex[:12]}.zip"
        self._lock = _lock_of(self._file)
        self._edits: dict[Path, Edit] = {}
        self._written = self._edits
        self._writer = ThreadPoolExecutor(1)  # Waiting for the disk must not delay typing.

    def note_edits(self) -> None:
        saved = self._files.read_saved
        edits = {path: Edit(saved(path), data) for path, data in self._files.edits.items()}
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
        for file in sorted(filter(Path.is_file, self._backups.folder.glob("unsaved-*.zip"))):
            lock = _lock_of(file)
            # Its window is alive, or the copy is damaged or of a later format: it stays.
            with suppress(OSError, ValueError, *_ZIP_FAULTS):
                with lock:
                    contents, bases = self._read(file)
                    now = {path: disk.read_if_present(path) for path in contents}
                    lost = {path: data for path, data in contents.items() if now[path] != data}
                    backup = lost and self._backups.store(lost, "unsaved edits, recovered")
                    file.unlink()
                _remove(file, lock)
                if backup:
                    yield Recovered(backup, all(sha256_of(now[p]) == bases[p] for p in lost))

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
                self._file.unlink(missing_ok=True)
            self._written, self.failure = edits, ""
        except (ModkitError, OSError) as error:
            self.failure = str(error)

    def _archive(self, edits: Mapping[Path, Edit]) -> bytes:
        buffer, files = io.BytesIO(), []
        with zipfile.ZipFile(buffer, "w") as archive:
            for number, (path, edit) in enumerate(edits.items(), 1):
                copy = None if edit.unsaved is None else f"{number}{path.suffix}"
                if copy:
                    archive.writestr(copy, edit.unsaved or b"")
                relative = path.relative_to(self._backups.root).as_posix()
                files.append({"path": relative, "copy": copy, "over": sha256_of(edit.saved)})
            archive.writestr(_MANIFEST, json.dumps({"format": FORMAT, "files": files}, indent=2))
        return buffer.getvalue()

    def _read(self, file: Path) -> tuple[dict[Path, Contents], dict[Path, str | None]]:
        with zipfile.ZipFile(file) as archive:
            if any(member.compress_type != zipfile.ZIP_STORED for member in archive.infolist()):
                raise ValueError(
                    "Modkit never compresses this file, and this may inflate without end"
                )
            manifest = stored.read_versioned(archive.read(_MANIFEST), FORMAT)
            contents, bases = {}, {}
            for each in stored.part(manifest, "files", list):
                path = stored.path_under(self._backups.root, stored.part(each, "path", str))
                copy = stored.optional_text(each, "copy")
                contents[path] = None if copy is None else archive.read(copy)
                bases[path] = stored.optional_text(each, "over")
            return contents, bases


def _lock_of(file: Path) -> FileLock:
    return FileLock(file.with_suffix(".lock"), blocking=False, thread_local=False)


def _remove(file: Path, lock: FileLock) -> None:
    disk.discard(file)
    lock.release()
    disk.discard(file.with_suffix(".lock"))
