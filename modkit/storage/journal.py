"""A note of the save that is under way, from which one that was cut short is completed."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from modkit.errors import ModkitError, Place, file_error
from modkit.storage import disk, stored
from modkit.storage.backups import Backup, Backups
from modkit.storage.retrying import retried
from modkit.storage.stored import sha256_of
from modkit.storage.working_copy import Contents

FORMAT = 1
WAIT_SECONDS = 10.0


class Replacement(NamedTuple):
    path: Path
    staged: Path
    old: str | None
    new: str | None
    """SHA-256 of the contents. None where there is no file."""

    def put_in_place(self) -> None:
        if self.new is None:
            retried(self.path, partial(self.path.unlink, missing_ok=True))
        else:
            retried(self.path, partial(self.staged.replace, self.path))


class Journal:
    def __init__(self, backups: Backups) -> None:
        self._backups = backups
        self._file = backups.folder / "saving.json"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One process saves at a time. The system frees the lock of one that dies."""
        from filelock import FileLock, Timeout  # Slow to import, and reading needs no lock.

        lock = FileLock(self._file.with_suffix(".lock"), timeout=WAIT_SECONDS)
        try:
            lock.acquire()
        except Timeout as error:
            cause = "another Modkit is saving this, and has not finished. Nothing was changed."
            raise ModkitError(cause, Place(self._backups.root)) from error
        except OSError as error:
            raise file_error("create", self._backups.folder, error) from error
        try:
            yield
        finally:
            lock.release()

    def begin(
        self, old: Mapping[Path, Contents], new: Mapping[Path, Contents], backup: Backup
    ) -> list[Replacement]:
        plan = [
            Replacement(path, disk.temporary_for(path), sha256_of(data), sha256_of(new[path]))
            for path, data in old.items()
        ]
        files = [
            {
                "path": each.path.relative_to(self._backups.root).as_posix(),
                "staged": each.staged.name,
                "old": each.old,
                "new": each.new,
            }
            for each in plan
        ]
        note = {"format": FORMAT, "backup": backup.number, "files": files}
        disk.write_atomically(self._file, json.dumps(note, indent=2).encode())
        return plan

    def end(self, plan: list[Replacement]) -> None:
        for each in plan:
            disk.discard(each.staged)
        disk.discard(self._file)

    def recover(self) -> list[str]:
        """Make the files of a save that was cut short all new or all old, and say which."""
        if not self._file.exists():
            return []
        with self.locked():
            return self.recover_while_locked()

    def recover_while_locked(self) -> list[str]:
        note = disk.read_if_present(self._file)
        if note is None:
            return []
        number, plan = self._read(note)
        now = {each: sha256_of(disk.read_if_present(each.path)) for each in plan}
        done = [each for each in plan if now[each] == each.new]
        waiting = [each for each in plan if now[each] == each.old]
        is_staged = all(sha256_of(disk.read_if_present(e.staged)) == e.new for e in waiting)
        try:
            if is_staged and len(done) + len(waiting) == len(plan):
                for each in waiting:
                    each.put_in_place()
                outcome = "It has now been completed."
            else:
                old = self._backups.get(number).contents() if done else {}
                if any(each.path not in old for each in done):
                    raise self._unusable(f"backup {number} is of other files")
                self.roll_back(done, old)
                outcome = "It could not be completed, so none of its changes were kept."
        except OSError as error:
            cause = (
                f"an earlier save was cut short, and cannot be completed: {error.strerror}. "
                f"Close what has the files open, and try again. Backup {number} has the old ones."
            )
            raise ModkitError(cause, Place(self._backups.root)) from error
        self.end(plan)
        return [f"An earlier save of {self._backups.root.name} was cut short. {outcome}"]

    @staticmethod
    def roll_back(done: list[Replacement], old: Mapping[Path, Contents]) -> None:
        """Through the same temporary names, so that a second crash leaves no stray file."""
        for each in done:
            if (data := old[each.path]) is not None:
                disk.discard(each.staged)
                disk.write_temporary(each.staged, data, each.path)
            each._replace(new=each.old).put_in_place()

    def _read(self, note: bytes) -> tuple[int, list[Replacement]]:
        try:
            content = stored.read_versioned(note, FORMAT)
            plan = [self._replacement(file) for file in stored.part(content, "files", list)]
            return stored.part(content, "backup", int), plan
        except ValueError as error:
            raise self._unusable(str(error)) from error

    def _unusable(self, why: str) -> ModkitError:
        cause = (
            f"this note of a save that was cut short cannot be read ({why}). Delete it to go "
            "on; the latest backup has the files from before that save."
        )
        return ModkitError(cause, Place(self._file))

    def _replacement(self, file: object) -> Replacement:
        path = stored.path_under(self._backups.root, stored.part(file, "path", str))
        staged = stored.path_under(path.parent, stored.part(file, "staged", str))
        if staged.parent != path.parent or not staged.name.endswith(disk.TEMPORARY_SUFFIX):
            raise ValueError(f"{staged.name} is no temporary file")
        disk.require_inside(path, self._backups.root)
        return Replacement(path, staged, *(stored.optional_text(file, k) for k in ("old", "new")))


def recover_all(subjects: Iterable[Path]) -> list[str]:
    """To be called before mods or a saved game are read. Says what it has mended."""
    return [notice for subject in subjects for notice in Journal(Backups(subject)).recover()]
