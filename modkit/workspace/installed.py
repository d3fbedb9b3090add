"""The mods and the latest saves of the games on this computer. Only folders are read."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from modkit.base.errors import ModkitError
from modkit.base.progress import checkpoint, stoppable
from modkit.storage import disk, settings

LATEST_SAVES = 8
IN_GAME, IN_USERS = "Game folder", "My Games"


@dataclass(frozen=True)
class Installation:
    """Where one game, or one edition of it, keeps things on this computer."""

    title: str
    own_files: Path | None
    """What to open to see the unmodded game, if that can be opened."""
    mod_folders: Mapping[Path, str]
    """Each with a word for where it is."""
    mods_in: Callable[[Path], Iterable[Path]]
    save_folders: Sequence[Path]
    save_suffixes: tuple[str, ...]


class Mod(NamedTuple):
    """A mod or a scenario, with a word for where it is."""

    path: Path
    place: str


class Save(NamedTuple):
    """A saved game, with the time when it was written."""

    path: Path
    time: datetime


@dataclass
class InstalledGame:
    """What there is to open for one game."""

    title: str
    own_files: Path | None
    mods: list[Mod] = field(default_factory=list)
    saves: list[Save] = field(default_factory=list)
    """The latest first."""
    unread: list[ModkitError] = field(default_factory=list)
    """Why a folder is left out."""


def contents_of(installation: Installation) -> InstalledGame:
    game = InstalledGame(installation.title, installation.own_files)

    def listed(folder: Path, find: Callable[[Path], Iterable[Path]]) -> list[Path]:
        checkpoint()
        try:
            return [*find(folder)]
        except ModkitError as error:
            game.unread.append(error)
            return []

    for folder in distinct(installation.mod_folders):
        place = installation.mod_folders[folder]
        game.mods += [Mod(path, place) for path in listed(folder, installation.mods_in)]
    game.mods.sort(key=lambda mod: mod.path.name.lower())
    saves_in = partial(disk.list_files, suffix=installation.save_suffixes, recursive=True)
    for folder in distinct(installation.save_folders):
        for path in listed(folder, saves_in):
            with suppress(OSError, ValueError):  # A running game deletes its old autosaves.
                game.saves.append(Save(path, datetime.fromtimestamp(path.stat().st_mtime)))
    game.saves = sorted(game.saves, key=lambda save: save.time, reverse=True)[:LATEST_SAVES]
    return game


def known_folders(
    game_key: str, usual: Iterable[Path], recognise: Callable[[Path], Path | None]
) -> list[Path]:
    """The game that the user has pointed out, and those in the usual places."""
    found = []
    for folder in stoppable(filter(None, [settings.game_folder(game_key), *usual])):
        with suppress(ModkitError):  # It is only a guess, and may be closed to this user.
            found.append(recognise(folder))
    return distinct(filter(None, found))


def distinct(folders: Iterable[Path]) -> list[Path]:
    """Steam's folder goes by several names, by links and by letter case."""
    firsts: dict[Path, Path] = {}
    for folder in folders:
        firsts.setdefault(disk.real_path(folder), folder)
    return [*firsts.values()]


def mods_under(home: Path, is_mod: Callable[[Path], bool]) -> Iterator[Path]:
    """Those in its `Mods` folder."""
    folder = disk.spelled_as_on_disk(home, "Mods")
    for name in stoppable(disk.names_in(folder)):
        try:
            is_listed = is_mod(folder / name)
        except ModkitError:
            is_listed = True  # Opening it will say what is wrong.
        if is_listed:
            yield folder / name
