"""Putting a backup's files back on disk, without losing what others have done to them since."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from modkit.base.errors import ModkitError, Place
from modkit.base.words import listed
from modkit.model.tables import GameData
from modkit.storage import disk
from modkit.storage.backups import Backup, Backups
from modkit.storage.saving import save_files
from modkit.workspace.game import Games, Request
from modkit.workspace.links import Links
from modkit.workspace.paths import full_path
from modkit.workspace.workspace import Workspace


class Restored(NamedTuple):
    """The files that a restore wrote or deleted, and the backup of others' changes to them."""

    files: list[Path]
    set_aside: Backup | None

    @property
    def warnings(self) -> list[str]:
        if self.set_aside is None:
            return []
        names, number = listed(path.name for path in self.set_aside.copies), self.set_aside.number
        return [
            f"{names} may have been changed outside Modkit since that backup. What was there is "
            f"kept for good as backup {number}; `restore --backup {number}` brings it back."
        ]


def restore(
    games: Games, request: Request, number: int | None = None, *, first: bool = False
) -> Restored:
    backups = backups_of(games, request.path)
    chosen, set_aside = _chosen(backups, number, first, request.path), list[Backup | None]()
    contents = {file: backup.copy_of(file) for file, backup in chosen.items()}
    links = Links(games, request, partial(_data_if_readable, games, request))
    files = save_files(
        contents, backups, lambda: set_aside.append(backups.set_aside(chosen)), links
    )
    return Restored([*files], next(iter(set_aside), None))


def backups_of(games: Games, path: str | Path) -> Backups:
    """Works for a file that is gone or damaged too, which is when a backup is needed."""
    subject = full_path(path)
    subject = disk.real_path(subject) if subject.is_symlink() and subject.is_file() else subject
    own = Backups(subject)
    return own if own.all() else Backups(games.identify(subject)[1])


def _chosen(backups: Backups, number: int | None, first: bool, path: Path) -> dict[Path, Backup]:
    """The backup to take each file from."""
    if number is None and not backups.saves():
        cause = "Modkit has never saved this, so it has no backup"
        raise ModkitError(cause, Place(full_path(path)))
    if number is None and first:
        return backups.firsts()
    backup = backups.saves()[-1] if number is None else backups.get(number)
    return dict.fromkeys(backup.copies, backup)


def _data_if_readable(games: Games, request: Request) -> GameData | None:
    with suppress(ModkitError):
        return Workspace(request, games).data
    return None
