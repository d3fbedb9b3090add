"""Old World's folders. All of its locations are unverified, so several are tried."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from modkit.storage import disk
from modkit.workspace import installs
from modkit.xml.layers import Layer, Owner

MOD_INFO = "ModInfo.xml"


def game_infos(folder: Path) -> Path | None:
    """The game's `Infos`, given the install folder, a copy of its data, or anything between."""
    if disk.find_child(folder, MOD_INFO) or disk.look_for(folder.parent, MOD_INFO):
        return None
    route = ("Reference", "XML", "Infos")
    for start in range(len(route) + 1):
        if marker := disk.find_child(folder, *route[start:], "globalsInt.xml"):
            return marker.parent
    return None


def is_mod(folder: Path) -> bool:
    return bool(disk.find_child(folder, MOD_INFO) or disk.find_child(folder, "Infos"))


def usual_installs() -> Iterator[Path]:
    for library in installs.steam_libraries():
        yield library / "common" / "Old World"
    yield from installs.gog_folders("Old World")
    yield from installs.epic_folders()
    yield from (programs / "Epic Games/OldWorld" for programs in installs.program_folders())


def user_folder() -> Path | None:
    folders = [
        installs.documents_folder() / "My Games" / "OldWorld",
        Path.home() / "Library/Application Support/OldWorld",
        Path.home() / ".local/share/OldWorld",
    ]
    if sys.platform == "win32" and "APPDATA" in os.environ:
        folders.append(Path(os.environ["APPDATA"], "OldWorld"))
    return next((folder for folder in folders if folder.is_dir()), None)


def mod_layer(mod: Path, owner: Owner) -> Layer:
    """Data lies in `Infos`, except in translations, which keep it beside `ModInfo.xml`."""
    infos = disk.spelled_as_on_disk(mod, "Infos")
    loose = [
        p
        for p in disk.list_files(mod, ".xml", recursive=False)
        if p.name.lower() != MOD_INFO.lower()
    ]
    return Layer(mod.name, mod if loose and not disk.find_child(mod, "Infos") else infos, owner)
