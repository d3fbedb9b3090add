"""Earlier versions of a mod's or a save's files, kept in Modkit's own folder."""

import hashlib
import json
import os
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from modkit.base.errors import ModkitError, Place, file_error
from modkit.storage import disk, settings, stored
from modkit.storage.contents import ChangedMeanwhileError, DiskFile, Files, sha256_of_stored

FORMAT = 2
RECENT_KEPT = 20
BEFORE_SAVE = "before a save"
_BEFORE_RESTORE = "changes made outside Modkit, set aside by a restore"
_MANIFEST = "backup.json"
_Digests = Mapping[Path, str | None]


@dataclass(frozen=True)
class Backup:
    """Some files as they were at one time."""

    number: int
    time: str
    reason: str
    copies: dict[Path, Path | None]
    """Each file's stored copy, or None if the file did not exist yet."""
    saved: _Digests
    """The SHA-256 of what a save then put in each file's place. Format 1 does not tell."""

    def copy_of(self, file: Path) -> DiskFile | None:
        if (copy := self.copies[file]) is None:
            return None
        if found := DiskFile.at(copy):
            return found
        raise ModkitError("this part of the backup is gone", Place(copy))


class Backups:
    """The backups of one mod or saved game. Each file's first and the most recent ones are kept."""

    def __init__(self, subject: Path) -> None:
        self.root = subject if subject.is_dir() else subject.parent
        real = disk.real_path(subject)  # Through a link or not, a mod has one set, and one lock.
        digest = hashlib.sha256(os.fsencode(os.path.normcase(real))).hexdigest()
        self.folder = settings.home() / "backups" / f"{real.name[:40]}-{digest[:12]}"

    def all(self) -> list[Backup]:
        """Oldest first."""
        found = (self._read(number) for number in self._numbers())
        return [backup for backup in found if backup]

    def get(self, number: int) -> Backup:
        if backup := self._read(number):
            return backup
        raise ModkitError(f"there is no backup number {number}", Place(self.root))

    def saves(self) -> list[Backup]:
        return [backup for backup in self.all() if backup.reason == BEFORE_SAVE]

    def firsts(self) -> dict[Path, Backup]:
        """For each file, the backup from before Modkit first saved it."""
        return {file: backup for backup in reversed(self.saves()) for file in backup.copies}

    def last_saved(self, file: Path) -> str | None:
        """The SHA-256 of what Modkit last wrote there, if that is known."""
        saves = (backup for backup in reversed(self.saves()) if file in backup.copies)
        return next((backup.saved.get(file) for backup in saves), None)

    def set_aside(self, restored: Mapping[Path, Backup]) -> Backup | None:
        """Keep for good what may be others' work, done since the backup that is to replace it."""
        saves, changed = self.saves(), {}
        for file, backup in restored.items():
            now = DiskFile.at(file)
            if now and now != backup.copy_of(file) and not _only_saved(now, backup, saves):
                changed[file] = now
        return self.store(changed, _BEFORE_RESTORE) if changed else None

    def store(self, contents: Files, reason: str, saved: _Digests | None = None) -> Backup:
        number = max(self._numbers(), default=0) + 1
        folder = self.folder / str(number)
        try:
            folder.mkdir(parents=True)
        except OSError as error:
            raise file_error("create", folder, error) from error
        try:
            self._fill(folder, contents, reason, saved or {})
        except ModkitError:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        return self.get(number)

    def discard(self, backup: Backup) -> None:
        folder = self.folder / str(backup.number)
        disk.discard(folder / _MANIFEST)  # Then it is no backup, whatever a scanner still holds.
        shutil.rmtree(folder, ignore_errors=True)

    def prune(self) -> None:
        firsts = {backup.number for backup in self.firsts().values()}
        for backup in self.all()[:-RECENT_KEPT]:
            if backup.reason == BEFORE_SAVE and backup.number not in firsts:
                self.discard(backup)

    def _fill(self, folder: Path, contents: Files, reason: str, saved: _Digests) -> None:
        files = []
        for index, (path, data) in enumerate(contents.items(), 1):
            copy = None
            if data is not None:
                copy = f"{index}-{path.name}"
                disk.write_atomically(folder / copy, source_of(data))
                require_copied(data, folder / copy)
            file = {"path": path.relative_to(self.root).as_posix(), "copy": copy}
            files.append(file | ({"saved": saved[path]} if path in saved else {}))
        time = datetime.now().astimezone().isoformat(timespec="seconds")
        manifest = {"format": FORMAT, "time": time, "reason": reason, "files": files}
        # Written last: a folder without it is an unfinished backup, and is ignored.
        disk.write_atomically(folder / _MANIFEST, json.dumps(manifest, indent=2).encode())

    def _numbers(self) -> list[int]:
        return sorted(int(name) for name in disk.names_in(self.folder) if name.isdecimal())

    def _read(self, number: int) -> Backup | None:
        folder = self.folder / str(number)
        # Being locked is an error, or an earlier backup would pass for the last.
        data = disk.read_if_present(folder / _MANIFEST)
        try:
            manifest = stored.read_versioned(data or b"", FORMAT)
            copies, saved = {}, {}
            for file in stored.part(manifest, "files", list):
                path = stored.path_under(self.root, stored.part(file, "path", str))
                copy = stored.optional_text(file, "copy")
                copies[path] = None if copy is None else stored.path_under(folder, copy)
                if "saved" in file:
                    saved[path] = stored.optional_text(file, "saved")
            time, reason = (stored.part(manifest, key, str) for key in ("time", "reason"))
            datetime.fromisoformat(time)
            return Backup(number, time, reason, copies, saved)
        except ValueError:
            return None


def _only_saved(now: DiskFile, backup: Backup, saves: list[Backup]) -> bool:
    """Whether Modkit's own saves lead from a backup's copy to the file as it is now."""
    file, expected = now.path, sha256_of_stored(backup.copy_of(now.path))
    for save in saves:
        if save.number >= backup.number and file in save.copies:
            if file not in save.saved or sha256_of_stored(save.copy_of(file)) != expected:
                return False
            expected = save.saved[file]
    return now.sha256 == expected


def source_of(data: bytes | DiskFile) -> bytes | Path:
    return data.path if isinstance(data, DiskFile) else data


def require_copied(data: bytes | DiskFile, copy: Path) -> None:
    if isinstance(data, DiskFile) and DiskFile.at(copy) != data:
        raise ChangedMeanwhileError(data.path)
