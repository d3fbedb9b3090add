"""The demo's games, laid out as their installers do."""

import shutil

from tests.helpers import write

PROGRAM = "Beyond the Sword/Civ4BeyondSword.exe"


def install_civ4(demo, home, name="Sid Meier's Civilization IV Beyond the Sword"):
    """In Steam's library. Its program is an empty file."""
    root = shutil.copytree(demo.civ4.base, home / ".local/share/Steam/steamapps/common" / name)
    write(root / PROGRAM, "")
    return root


def install_mod(demo, folder):
    return shutil.copytree(demo.civ4.path, folder)


def my_games(home, name="Beyond the Sword"):
    return home / "Documents/My Games" / name
