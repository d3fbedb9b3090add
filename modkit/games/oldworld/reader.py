"""Recognising an Old World mod, or the game's folder."""

from pathlib import Path

from modkit.games.oldworld.data import folders
from modkit.games.oldworld.data.opening import set_up
from modkit.workspace.game import Reader
from modkit.xml.layers import enclosing_folders


def claim(path: Path) -> Path | None:
    for folder in enclosing_folders(path, ("infos",)):
        if infos := folders.game_infos(folder):
            return infos
        if folders.is_mod(folder):
            return folder
    return None


READER = Reader("oldworld", claim, set_up)
