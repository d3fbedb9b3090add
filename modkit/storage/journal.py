"""A note of the save that is under way, from which one that was cut short is completed."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from modkit.base.errors import ModkitError, Place, file_error
from modkit.storage import disk, stored
from modkit.storage.backups import Backup, Backups
from modkit.storage.contents import sha256_at
from modkit.storage.retrying import retried

FORMAT = 2
WAIT_SECONDS = 10.0


class Replacement(NamedTuple):
    """What a save does to one file."""

    path: Path
    target: Path
    """Where the path leads, through any links."""
    staged: Path
    old: str | None
    new: str | None
    """SHA-256 of the contents. None where there is no file."""
    is_in_place: bool = False
    """The file is written over, not replaced, so that its hard links change with it."""

    def commit(self) -> None:
        if self.new is None:
            retried(self.target, partial(self.target.unlink, missing_ok=True))
        elif self.is_in_place:
            disk.write_in_place(self.target, self.staged)
        else:
            retried(self.target, partial(self.staged.replace, self.target))

    def roll_back(self, copy: Path | None) -> None:
        """Through the same temporary name, so that a second crash leaves no stray file."""
        if copy and self.is_in_place:  # The new contents stay staged, for `is_torn`.
            disk.write_in_place(self.target, copy)
            return
        if copy:
            disk.discard(self.staged)
            disk.write_temporary(self.staged, copy, self.target)
        self._replace(new=self.old).commit()

    def is_torn(self, copy: Path | None) -> bool:
        """Whether writing in place stopped midway, in either direction."""
        if not (self.is_in_place and self.target.is_file()):
            return False
        # After a power cut, the rest may be zeros.
        start = retried(self.target, self.target.read_bytes).rstrip(b"\0")
        wholes = (retried(f, f.read_bytes) for f in (self.staged, copy) if f and f.is_file())
        return any(whole.startswith(start) for whole in wholes)


class Journal:
    """The lock on saving a mod or a saved game, and the note of the save that holds it."""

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

    def begin(self, plan: list[Replacement], backup: Backup) -> None:
        files = [
            {
                "path": each.path.relative_to(self._backups.root).as_posix(),
                "target": str(each.target),
                "in_place": each.is_in_place,
                "staged": each.staged.name,
                "old": each.old,
                "new": each.new,
            }
            for each in plan
        ]
        note = {"format": FORMAT, "backup": backup.number, "files": files}
        disk.write_atomically(self._file, json.dumps(note, indent=2).encode())

    def end(self, plan: list[Replacement]) -> None:
        for each in plan:
            disk.discard(each.staged)
        disk.discard(self._file)

    def cancel(self, plan: list[Replacement], backup: Backup) -> None:
        self.end(plan)
        self._backups.discard(backup)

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
        now = {each: sha256_at(each.target) for each in plan}
        try:
            unclear = [e for e in plan if e.is_in_place and now[e] not in (e.old, e.new)]
            torn = [e for e in unclear if e.is_torn(self._backups.get(number).copies.get(e.path))]
            done = [each for each in plan if now[each] == each.new]
            waiting = [each for each in plan if now[each] == each.old or each in torn]
            is_staged = all(sha256_at(each.staged) == each.new for each in waiting)
            if is_staged and len(done) + len(waiting) == len(plan):
                for each in waiting:
                    each.commit()
                outcome = "It has now been completed."
            else:
                copies = self._backups.get(number).copies if done or torn else {}
                if any(each.path not in copies for each in (*done, *torn)):
                    raise self._unusable(f"backup {number} is of other files")
                for each in (*done, *torn):
                    each.roll_back(copies[each.path])
                outcome = "It could not be completed, so none of its changes were kept."
        except OSError as error:
            cause = (
                f"an earlier save was cut short, and cannot be completed: {error.strerror}. "
                f"Close what has the files open, and try again. Backup {number} has the old ones."
            )
            raise ModkitError(cause, Place(self._backups.root)) from error
        self.end(plan)
        return [f"An earlier save of {self._backups.root.name} was cut short. {outcome}"]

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
        target, is_in_place = path, False
        if isinstance(file, dict) and "target" in file:
            target = Path(stored.part(file, "target", str))
            is_in_place = stored.part(file, "in_place", bool)
            if target not in (disk.real_path(path), disk.real_path(path.parent) / path.name):
                raise ValueError(f"{path} no longer leads to {target}")
        else:
            disk.require_inside(path, self._backups.root)
        staged = stored.path_under(target.parent, stored.part(file, "staged", str))
        if staged.parent != target.parent or not staged.name.endswith(disk.TEMPORARY_SUFFIX):
            raise ValueError(f"{staged.name} is no temporary file")
        old, new = (stored.optional_text(file, key) for key in ("old", "new"))
        return Replacement(path, target, staged, old, new, is_in_place)


def recover_all(subjects: Iterable[Path]) -> list[str]:
    """To be called before mods or a saved game are read. Says what it has mended."""
    return [notice for subject in subjects for notice in Journal(Backups(subject)).recover()]
