"""The games that Modkit knows, and telling them apart."""

import importlib
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from modkit.base.errors import ModkitError, Place
from modkit.model.tables import GameData
from modkit.storage import disk
from modkit.workspace.game import Game, Request

GAME_KEYS = ("civ2", "civ4", "oldworld")
# Each is a package with a `game.GAME`. They are imported one by one, only as far as needed.
_READERS = (
    "civ2",
    "civ4.scenarios",
    "civ4.saves",
    "oldworld.saves",
    "civ4",
    "oldworld",
)
# Content decides, but the reader that a name suggests is asked first, which spares the others.
_LIKELY_READERS = {".civbeyondswordsave": "civ4.saves", ".zip": "oldworld.saves"}
_FOLDER_SIGNS = {"modinfo.xml": "oldworld", "assets": "civ4"}
_MOD_FOLDERS = ("mods", "scenario")


def game_by_key(key: str) -> Game:
    if key not in GAME_KEYS:
        raise ModkitError(f"there is no game called {key}. The games are {', '.join(GAME_KEYS)}.")
    return _reader(key)


def all_games() -> Iterator[Game]:
    """A game whose saves share little with its mods is here once for each."""
    return map(_reader, _READERS)


def _reader(package: str) -> Game:
    game: Game = importlib.import_module(f"modkit.games.{package}.game").GAME
    return game


def identify(path: Path) -> tuple[Game, Path]:
    """The game that a path belongs to, told from its content, and what to open for it."""
    game, subject = _claim(path)
    real = disk.real_path(subject)
    # Only a mod goes by the name of a link. A game's folder must never pass for one.
    is_alias = real != subject and (
        subject.is_symlink() if subject.is_file() else _is_in_game(game, real)
    )
    return _claim(real) if is_alias else (game, subject)


def _is_in_game(game: Game, folder: Path) -> bool:
    subject = game.claim(folder)
    return subject is not None and game.game_folder(subject) is not None


def _claim(path: Path) -> tuple[Game, Path]:
    if not path.exists():
        raise ModkitError("there is no such file or folder", Place(path))
    likely = _likely_reader(path)
    for game in map(_reader, sorted(_READERS, key=lambda package: package != likely)):
        if subject := game.claim(path):
            return game, subject
    for game in all_games():
        if cause := game.near_miss(path):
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


def _likely_reader(path: Path) -> str | None:
    try:
        names = {child.name.lower() for child in path.iterdir()}
    except OSError:
        return _LIKELY_READERS.get(path.suffix.lower())
    if any(name.endswith(".scn") for name in names):
        return None
    return next((reader for sign, reader in _FOLDER_SIGNS.items() if sign in names), None)


def resolve(request: Request) -> tuple[Game, Request]:
    """The game, and the request with full paths and with what is to be opened."""
    disk.require_no_broken_link(request.path)
    game, path = identify(full_path(request.path))
    base = request.base and full_path(request.base)
    given = map(full_path, request.mods)
    mods = tuple(mod for mod in given if disk.real_path(mod) != disk.real_path(path))
    return game, replace(request, path=path, base=base, mods=mods)


def summary_report(game: Game, path: Path, data: GameData) -> dict[str, Any]:
    return {"game": game.key, "path": str(path), **data.summary()}


def full_path(path: str | Path) -> Path:
    """With links resolved, except from a Mods folder down: the game knows a mod by that place."""
    # Not by pathlib, which raises on a name such as `~old.sav`.
    given = Path(os.path.expanduser(path))  # noqa: PTH111
    given = given if given.is_absolute() else (_current_folder() / given).absolute()
    real = disk.real_path(given)
    for above in given.parents:
        inner = given.relative_to(above.parent)
        if above.name.lower() in _MOD_FOLDERS and ".." not in inner.parts:
            kept = full_path(above.parent) / inner
            return real if kept == real else kept  # Windows finds them equal in any letter case.
    return real


def _current_folder() -> Path:
    """As the shell shows it, which may be through a link."""
    actual, shown = Path.cwd(), Path(os.environ.get("PWD", ""))
    return shown if shown.is_absolute() and disk.real_path(shown) == actual else actual
