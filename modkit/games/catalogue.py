"""The games that Modkit knows, and telling them apart."""

import importlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from modkit.base.errors import ModkitError, Place
from modkit.storage import disk, settings
from modkit.workspace.game import Game, Games, Reader, Request
from modkit.workspace.paths import full_path

if TYPE_CHECKING:
    from modkit.workspace.installed import InstalledGame
    from modkit.workspace.workspace import Workspace

GAME_KEYS = ("civ2", "civ4", "oldworld")
_BY_USE = ("civ4", "oldworld", "civ2")  # Most mods are for the first.
# Each package has a `reader.READER` and a `game.GAME`, which are imported only when needed.
_PACKAGES = ("civ2", "civ4.scenarios", "civ4.saves", "oldworld.saves", "civ4", "oldworld")
# Content decides, but the reader that a name suggests is asked first, which spares the others.
_LIKELY_BY_SUFFIX = {".civbeyondswordsave": "civ4.saves", ".zip": "oldworld.saves"}
_LIKELY_BY_CHILD = {"modinfo.xml": "oldworld", "assets": "civ4"}


def open_workspace(request: Request) -> "Workspace":
    from modkit.workspace.workspace import Workspace  # `inspect` does without it.

    return Workspace(request, GAMES)


def game_by_key(key: str) -> Game:
    if key not in GAME_KEYS:
        raise ModkitError(f"there is no game called {key}. The games are {', '.join(GAME_KEYS)}.")
    return _game(key)


def all_games() -> Iterator[Game]:
    """A game whose saves share little with its mods is here once for each."""
    return map(_game, _PACKAGES)


def identify(path: Path) -> tuple[Game, Path]:
    """The game that a path belongs to, told from its content, and what to open for it."""
    package, subject = _package_of(path)
    return _game(package), subject


def reader_of(path: Path) -> tuple[Reader, Path]:
    """As `identify`, but without importing the game's rules and editor."""
    package, subject = _package_of(path)
    return _reader(package), subject


GAMES = Games(all_games, identify)


def installed_games() -> "list[InstalledGame]":
    """Those that have anything to open."""
    from modkit.workspace.installed import contents_of

    modules = (importlib.import_module(f"modkit.games.{key}.data.installed") for key in _BY_USE)
    games = (contents_of(each) for module in modules for each in module.installations())
    return [game for game in games if game.own_files or game.mods or game.saves or game.unread]


def add_game(folder: Path) -> None:
    """Remember a folder as that of whichever game it holds."""
    for game in map(_game, _BY_USE):
        if game.game_folder(folder):
            return settings.remember_game_folder(game.key, folder)
    hints = (f"{game.title}: {game.folder_hint}" for game in map(_game, GAME_KEYS))
    raise ModkitError("\n".join(["this is not a game's folder.", *hints]), Place(folder))


def _reader(package: str) -> Reader:
    reader: Reader = importlib.import_module(f"modkit.games.{package}.reader").READER
    return reader


def _game(package: str) -> Game:
    game: Game = importlib.import_module(f"modkit.games.{package}.game").GAME
    return game


def _package_of(path: Path) -> tuple[str, Path]:
    disk.require_no_broken_link(path)
    package, subject = _claim(full_path(path))
    real = disk.real_path(subject)
    # Only a mod goes by the name of a link. A game's folder must never pass for one.
    is_alias = real != subject and (
        subject.is_symlink() if subject.is_file() else _is_in_game(_game(package), real)
    )
    return _claim(real) if is_alias else (package, subject)


def _is_in_game(game: Game, folder: Path) -> bool:
    subject = game.reader.claim(folder)
    return subject is not None and game.game_folder(subject) is not None


def _claim(path: Path) -> tuple[str, Path]:
    if not path.exists():
        raise ModkitError("there is no such file or folder", Place(path))
    likely = _likely_package(path)
    for package in sorted(_PACKAGES, key=lambda package: package != likely):
        if subject := _reader(package).claim(path):
            return package, subject
    for reader in map(_reader, _PACKAGES):
        if cause := reader.near_miss and reader.near_miss(path):
            raise ModkitError(cause, Place(path))
    if path.is_dir():
        raise ModkitError(
            "this is not a mod or a game's folder. A Civilization II scenario has a .scn file, a "
            "Civilization IV mod an Assets folder, and an Old World mod ModInfo.xml or an Infos "
            "folder.",
            Place(path),
        )
    raise ModkitError(
        "header: this is not a file that Modkit reads. A Civilization II save starts with "
        "CIVILIZE, a map with its size, a Civilization IV save with its version, and a mod's XML "
        "file lies in its mod.",
        Place(path, offset=0),
    )


def _likely_package(path: Path) -> str | None:
    try:
        names = {child.name.lower() for child in path.iterdir()}
    except OSError:
        return _LIKELY_BY_SUFFIX.get(path.suffix.lower())
    if any(name.endswith(".scn") for name in names):
        return None
    return next((package for name, package in _LIKELY_BY_CHILD.items() if name in names), None)
