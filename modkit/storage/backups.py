"""Earlier versions of a mod's or a save's files, kept in Modkit's own folder."""

import hashlib
import json
import os
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from modkit import settings
from modkit.errors import ModkitError, Place, file_error
from modkit.storage import disk, stored
from modkit.storage.working_copy import Contents

FORMAT = 1
RECENT_KEPT = 20
BEFORE_SAVE = "before a save"
_MANIFEST = "backup.json"


@dataclass(frozen=True)
class Backup:
    number: int
    time: str
    reason: str
    copies: dict[Path, Path | None]
    """Each file's stored copy, or None if the file did not exist yet."""

    def contents(self) -> dict[Path, Contents]:
        return {file: _read_copy(copy) if copy else None for file, copy in self.copies.items()}


def _read_copy(copy: Path) -> bytes:
    data = disk.read_if_present(copy)
    if data is None:
        raise ModkitError("this part of the backup is gone", Place(copy))
    return data


class Backups:
    """The first backup of each file and the most recent ones are kept; the rest are pruned."""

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

    def first_contents(self) -> dict[Path, Contents]:
        """Each file as it was before Modkit first saved it."""
        contents: dict[Path, Contents] = {}
        for backup in self._firsts(self.all()):
            contents = backup.contents() | contents
        return contents

    def store(self, contents: Mapping[Path, Contents], reason: str) -> Backup:
        number = max(self._numbers(), default=0) + 1
        folder = self.folder / str(number)
        try:
            folder.mkdir(parents=True)
        except OSError as error:
            raise file_error("create", folder, error) from error
        try:
            self._fill(folder, contents, reason)
        except ModkitError:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        return self.get(number)

    def discard(self, backup: Backup) -> None:
        shutil.rmtree(self.folder / str(backup.number), ignore_errors=True)

    def prune(self) -> None:
        backups = self.all()
        firsts = self._firsts(backups)
        for backup in backups[:-RECENT_KEPT]:
            if backup.reason == BEFORE_SAVE and backup not in firsts:
                self.discard(backup)

    def _fill(self, folder: Path, contents: Mapping[Path, Contents], reason: str) -> None:
        files = []
        for index, (path, data) in enumerate(contents.items(), 1):
            copy = None if data is None else f"{index}-{path.name}"
            if copy and data is not None:
                disk.write_atomically(folder / copy, data)
            files.append({"path": path.relative_to(self.root).as_posix(), "copy": copy})
        time = datetime.now().astimezone().isoformat(timespec="seconds")
        manifest = {"format": FORMAT, "time": time, "reason": reason, "files": files}
        # Written last: a folder without it is an unfinished backup, and is ignored.
        disk.write_atomically(folder / _MANIFEST, json.dumps(manifest, indent=2).encode())

    def _numbers(self) -> list[int]:
        return sorted(int(name) for name in disk.names_in(self.folder) if name.isdecimal())

    def _read(self, number: int) -> Backup | None:
        folder = self.folder / str(number)
        try:
            manifest = stored.read_versioned(
                disk.read_if_present(folder / _MANIFEST) or b"", FORMAT
            )
            copies = {}
            for file in stored.part(manifest, "files", list):
                path = stored.path_under(self.root, stored.part(file, "path", str))
                copy = stored.optional_text(file, "copy")
                copies[path] = None if copy is None else stored.path_under(folder, copy)
            time, reason = (stored.part(manifest, key, str) for key in ("time", "reason"))
            datetime.fromisoformat(time)
            return Backup(number, time, reason, copies)
        except (ModkitError, ValueError):
            return None

    @staticmethod
    def _firsts(backups: list[Backup]) -> list[Backup]:
        firsts: list[Backup] = []
        seen: set[Path] = set()
        for backup in backups:
            if backup.reason == BEFORE_SAVE and not seen.issuperset(backup.copies):
                firsts.append(backup)
                seen.update(backup.copies)
        return firsts
