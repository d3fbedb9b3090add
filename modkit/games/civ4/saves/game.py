"""Civilization IV's saves, as the rest of Modkit sees them."""

import struct
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from modkit.model.address import Address
from modkit.model.difference import Difference
from modkit.model.read_only import NoEditor
from modkit.model.tables import GameData
from modkit.storage.disk import first_bytes
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.game import Game, Request, Setup

if TYPE_CHECKING:
    from modkit.rules.game_state import GameState
    from modkit.rules.timeline import Calendar

_HEAD = struct.Struct("<2I5s")
_VERSIONS = range(100, 400)
_SUFFIXES = (".civbeyondswordsave", ".civwarlordssave", ".civ4savedgame")


class Civ4Saves(Game):
    """Telling any file's kind imports this module, so it imports the reader only on opening."""

    key = "civ4"
    title = "Civilization IV"
    rules = ()
    editor = NoEditor
    first_view = Address("player")
    is_played_with_mod = True
    folder_hint = "The right folder holds Assets, Warlords and Beyond the Sword."

    @property
    def calendar(self) -> "Calendar":
        from modkit.games.civ4.saves.timeline import CALENDAR

        return CALENDAR

    def claim(self, path: Path) -> Path | None:
        """A save starts with its version, and the mod that it needs: none, or one under Mods."""
        if not path.is_file():
            return None
        head = first_bytes(path, _HEAD.size)
        if len(head) < _HEAD.size:
            return None
        version, mod_length, mod = _HEAD.unpack(head)
        is_for_mod = mod.lower() in (b"mods\\", b"mods/")
        is_likely = mod_length == 0 or path.suffix.lower() in _SUFFIXES
        return path if is_for_mod or (version in _VERSIONS and is_likely) else None

    def near_miss(self, path: Path) -> str:
        if path.suffix.lower() not in _SUFFIXES or not path.is_file():
            return ""
        return (
            "header: the file is cut short or damaged, as it does not start with a save's version"
        )

    def game_folder(self, folder: Path) -> Path | None:
        from modkit.games.civ4.data import folders

        return folders.game_root(folder)

    def set_up(self, request: Request) -> Setup:
        from modkit.games.civ4.data.locating import game_folder
        from modkit.games.civ4.saves.catalogue import catalogues
        from modkit.games.civ4.saves.contents import Contents
        from modkit.games.civ4.saves.data import SaveData
        from parsers.civ4.save.file import SaveFile

        path, root = request.path, game_folder(request, is_required=bool(request.mods))

        def load(files: WorkingCopy) -> SaveData:
            file = files.decoded(path, SaveFile)
            return SaveData(Contents(path, file, catalogues(request, root, file.mod, files)))

        watched = {path.parent: False} | dict.fromkeys(request.mods, True)
        return Setup(load, load, watched, labels=("Saved", "Saved"), is_small=True)

    def game_state(self, request: Request) -> "GameState":
        from modkit.games.civ4.saves.game_state import read_game_state

        return read_game_state(request)

    def compare(self, old: GameData, new: GameData) -> Sequence[Difference]:
        from modkit.games.civ4.saves.compare import compare

        return list(compare(old, new))


GAME = Civ4Saves()
