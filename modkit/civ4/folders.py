"""Civilization IV's folders, and the layers that they make."""

from collections.abc import Iterator
from pathlib import Path

from modkit import installs
from modkit.storage import disk
from modkit.xml.layers import Layer, Owner
from parsers.errors import ParseError
from parsers.ini import read_ini

EXPANSION = "Beyond the Sword"
_STEAM_APP = "8800"
_DISC_FOLDERS = (
    "Firaxis Games/Sid Meier's Civilization 4",
    "2K Games/Firaxis Games/Sid Meier's Civilization 4 Complete",
    "2K Games/Firaxis Games/Sid Meier's Civilization 4 Gold",
)


def game_root(folder: Path) -> Path | None:
    """The folder that holds all three editions, given it or one of the editions in it."""
    is_edition = folder.name.lower() in (EXPANSION.lower(), "warlords")
    for root in (folder, folder.parent) if is_edition else (folder,):
        if disk.find_child(root, EXPANSION, "Assets", "XML"):
            return root
    return None


def usual_roots() -> Iterator[Path]:
    yield from installs.registry_folders(
        "Firaxis Games\\Sid Meier's Civilization 4 - Beyond the Sword", "INSTALLDIR"
    )
    for library in installs.steam_libraries():
        yield library / "common" / "Sid Meier's Civilization IV Beyond the Sword"
    for programs in installs.program_folders():
        yield from (programs / name for name in _DISC_FOLDERS)


def user_folder(mod: Path | None = None) -> Path | None:
    """The player's own folder, which holds `CustomAssets` and `MODS`."""
    if mod and disk.find_child(mod.parent.parent, "CustomAssets"):
        return mod.parent.parent
    return next((folder for folder in _usual_user_folders() if folder.is_dir()), None)


def game_layers(root: Path) -> list[Layer]:
    editions = (
        ("Civilization IV", disk.find_child(root, "Assets")),
        ("Warlords", disk.find_child(root, "Warlords", "Assets")),
        (EXPANSION, disk.find_child(root, EXPANSION, "Assets")),
    )
    return [Layer(name, assets, Owner.GAME) for name, assets in editions if assets]


def mod_layer(mod: Path, owner: Owner) -> Layer:
    return Layer(mod.name, disk.spelled_as_on_disk(mod, "Assets"), owner)


def custom_assets_layers(mod: Path) -> list[Layer]:
    user = user_folder(mod)
    assets = user and disk.find_child(user, "CustomAssets")
    return [Layer("CustomAssets", assets, Owner.OTHER_MOD)] if assets else []


def ini_file(mod: Path) -> Path:
    return disk.spelled_as_on_disk(mod, f"{mod.name}.ini")


def switches_in(ini: bytes | None) -> set[str]:
    try:
        config = read_ini(ini or b"").get("config", {})
    except ParseError:
        return set()
    return {key for key, setting in config.items() if setting.is_on}


def _usual_user_folders() -> Iterator[Path]:
    documents = installs.documents_folder()
    yield documents / "My Games" / EXPANSION
    yield documents / "Civilization IV Beyond the Sword"
    for library in installs.steam_libraries():
        proton = library / "compatdata" / _STEAM_APP / "pfx/drive_c/users/steamuser"
        yield from (
            proton / name / "My Games" / EXPANSION for name in ("Documents", "My Documents")
        )
