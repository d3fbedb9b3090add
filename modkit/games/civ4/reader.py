"""Recognising a Civilization IV mod, or the game's folder."""

from pathlib import Path

from modkit.games.civ4.data import folders
from modkit.games.civ4.data.opening import set_up
from modkit.workspace.game import Reader
from modkit.xml.layers import enclosing_folders


def claim(path: Path) -> Path | None:
    for folder in enclosing_folders(path, ("assets", "xml", "modules")):
        if root := folders.game_root(folder):
            return root
        if folders.is_mod(folder):
            return folder
    return None


READER = Reader("civ4", claim, set_up)
