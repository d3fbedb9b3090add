"""Old World's saves, as the rest of Modkit sees them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from modkit.model.address import Address
from modkit.model.read_only import NoEditor
from modkit.storage.disk import first_bytes
from modkit.workspace.game import Game, Request, Setup

if TYPE_CHECKING:
    from modkit.model.difference import Difference
    from modkit.model.tables import GameData
    from modkit.rules.game_state import GameState
    from modkit.rules.timeline import Calendar

_HEAD_SIZE = 8192
_ZIP = b"PK\x03\x04"
# A table's file has the same root, but without these attributes and with entries inside.
_ROOT = (
    rb"<Root\s(?:[^<]*?\s)?(?:MapWidth|GameId|SaveDate|TurnScale)\s*="
    rb"|<Root\b[^<]*<(?:Team|Game|Player|City|Tile)\b"
)


class OldWorldSaves(Game):
    """Telling any file's kind imports this module, so it imports the rest on first use."""

    key = "oldworld"
    title = "Old World"
    rules = ()
    editor = NoEditor
    first_view = Address("player")
    is_played_with_mod = True
    folder_hint = "The right folder holds Reference, with XML and Infos inside."

    @property
    def calendar(self) -> Calendar:
        from modkit.games.oldworld.saves.timeline import CALENDAR

        return CALENDAR

    def claim(self, path: Path) -> Path | None:
        """No other game has zips, so any is taken, and reading it says if it is no save."""
        if not path.is_file():
            return None
        head = first_bytes(path, _HEAD_SIZE)
        is_save = head.startswith(_ZIP) or re.search(_ROOT, head.replace(b"\0", b""))
        return path if is_save else None

    def near_miss(self, path: Path) -> str:
        if not (path.is_file() and (path.suffix.lower() == ".zip" or path.name.startswith("OW-"))):
            return ""
        return "the file is cut short or damaged: it starts like neither a zip nor a save's XML"

    def game_folder(self, folder: Path) -> Path | None:
        from modkit.games.oldworld.data import folders

        return folders.game_infos(folder)

    def set_up(self, request: Request) -> Setup:
        from modkit.games.oldworld.saves import opening

        return opening.set_up(request, self)

    def game_state(self, request: Request) -> GameState:
        from modkit.games.oldworld.saves.data import SaveData
        from modkit.games.oldworld.saves.game_state import game_state_of
        from modkit.storage.working_copy import WorkingCopy

        data = self.set_up(request).load(WorkingCopy())
        assert isinstance(data, SaveData)
        return game_state_of(data.contents, request)

    def compare(self, old: GameData, new: GameData) -> Sequence[Difference]:
        from modkit.games.oldworld.saves.compare import compare

        return list(compare(old, new))


GAME = OldWorldSaves()
