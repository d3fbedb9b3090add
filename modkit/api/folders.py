"""What needs no open project: starting a mod, and its backups."""

from collections.abc import Iterable
from pathlib import Path
from warnings import warn

from modkit.api import results
from modkit.api.values import PathLike, as_integer, as_path, as_paths, as_text, optional_path
from modkit.edits.new_mod import create_mod, game_of_folder
from modkit.games.catalogue import GAMES, game_by_key
from modkit.storage.file_names import require_possible_on_windows
from modkit.workspace import restoring
from modkit.workspace.game import Request
from modkit.workspace.paths import full_path


def new(path: PathLike, *, game: str | None = None, base: PathLike | None = None) -> list[Path]:
    """Start an empty mod for `game` (`civ4` or `oldworld`), or for the game in folder `base`."""
    require_possible_on_windows(named := as_path(path, "path"))
    folder, given = full_path(named), optional_path(base, "base")
    over = given and full_path(given)
    chosen = game_by_key(as_text(game, "game")) if game else game_of_folder(GAMES, over, folder)
    return create_mod(folder, chosen, over)


def backups(path: PathLike) -> list[results.Backup]:
    """The backups of a mod or save, oldest first."""
    return [
        {"number": b.number, "time": b.time, "reason": b.reason, "files": [*map(str, b.copies)]}
        for b in restoring.backups_of(GAMES, as_path(path, "path")).all()
    ]


def restore(
    path: PathLike,
    *,
    backup: int | None = None,
    first: bool = False,
    base: PathLike | None = None,
    mods: Iterable[PathLike] = (),
) -> list[Path]:
    """Bring back the files from before the last save, of a numbered backup, or the first ones.

    What they replace is backed up too. If it has changes made outside Modkit, that backup is
    never pruned, and a `UserWarning` names it. No link is followed into `base` or `mods`.
    Returns the files written or deleted.
    """
    request = Request(as_path(path, "path"), optional_path(base, "base"), as_paths(mods, "mods"))
    number = None if backup is None else as_integer(backup, "backup")
    restored = restoring.restore(GAMES, request, number, first=first)
    for warning in restored.warnings:
        warn(warning, stacklevel=2)
    return restored.files
