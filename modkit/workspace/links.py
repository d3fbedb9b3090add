"""Which links out of a mod a save may go through. A downloaded mod can hold any link."""

import os
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path

from modkit.model.tables import GameData
from modkit.storage import disk, settings
from modkit.workspace.game import Game, Games, Request
from modkit.workspace.paths import full_path

_DATA_FOLDERS = ("assets", "infos")
_DATA_SUFFIXES = (".xml", ".xsd", ".dds")


class Links:
    """The guard that lets a mod link to a checkout, but keeps a save out of the game's files."""

    def __init__(self, games: Games, request: Request, data: Callable[[], GameData | None]) -> None:
        """`data` is only asked for if there is a link."""
        self._games, self._request, self._data = games, request, data

    def may_follow(self, path: Path, mod: Path) -> bool:
        inner, real = path.relative_to(mod).parts, disk.real_path(path)
        if len(inner) < 2 or inner[0].lower() not in _DATA_FOLDERS or self._is_foreign(real):
            return False
        is_same_place = _folded(real.parts[-len(inner) :]) == _folded(inner)
        if _is_in_checkout(real):
            keeps_name = real.name.lower() == path.name.lower()
            return is_same_place or (keeps_name and real.suffix.lower() in _DATA_SUFFIXES)
        return is_same_place and not _is_installed(real.parents[len(inner) - 1])

    def may_share(self, path: Path, mod: Path) -> bool:
        """Whether a hard link's twins may change with it: none is the game's or another mod's."""
        suffix, own = path.suffix.lower(), disk.real_path(mod)
        others = (f for at in self._foreign for f in disk.list_files(at, suffix, recursive=True))
        twins = (other for other in others if other.exists() and other.samefile(path))
        return all(disk.real_path(twin).is_relative_to(own) for twin in twins)

    @cached_property
    def _foreign(self) -> list[Path]:
        """The folders that the mod or scenario builds on."""
        from modkit.xml.data import XmlData  # A saved game is opened without it.

        if isinstance(data := self._data(), XmlData):
            return [disk.real_path(layer.folder) for layer in data.layers[:-1]]
        games = list(self._games.all())
        remembered = map(settings.game_folder, dict.fromkeys(game.key for game in games))
        places = (self._request.base, *remembered, *full_path(self._request.path).parents)
        return [folder for folder in filter(None, places) if _is_game(folder, games)]

    def _is_foreign(self, real: Path) -> bool:
        games = [game for game in self._games.all() if game.has_mods]
        is_loaded = any(map(real.is_relative_to, self._foreign))
        return is_loaded or any(_is_game(folder, games) for folder in real.parents)


def _is_game(folder: Path, games: Iterable[Game]) -> bool:
    return os.access(folder, os.R_OK) and any(game.game_folder(folder) for game in games)


def _folded(names: tuple[str, ...]) -> list[str]:
    return [name.lower() for name in names]


def _is_in_checkout(path: Path) -> bool:
    """Some keep their whole home folder under version control, which makes it no mod."""
    home = disk.real_path(Path.home())
    folders = (folder for folder in path.parents if not home.is_relative_to(folder))
    return any(disk.look_for(folder, name) for folder in folders for name in disk.VERSION_CONTROL)


def _is_installed(folder: Path) -> bool:
    """Another mod in a Mods folder, or a program that has an Assets folder of its own."""
    is_program = any(name.lower().endswith(".exe") for name in disk.names_in(folder))
    return is_program or folder.parent.name.lower() == "mods"
