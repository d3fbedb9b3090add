"""Civilization IV's folders, and the layers that they make."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from modkit.base.errors import ModkitError
from modkit.storage import disk
from modkit.workspace import installs
from modkit.xml.layers import Layer, Owner
from parsers.errors import ParseError
from parsers.ini import Setting, read_ini
from schemas.civ4.editions import (
    BEYOND_THE_SWORD,
    COLONIAL_TABLES,
    COLONIZATION,
    ORIGINAL,
    SERIES,
    WARLORDS,
    Edition,
    layered_in,
)

EXPANSION = BEYOND_THE_SWORD.name
_EXPANSIONS = (BEYOND_THE_SWORD, WARLORDS)
_DISC_FOLDERS = (
    "Firaxis Games/Sid Meier's Civilization 4",
    "2K Games/Firaxis Games/Sid Meier's Civilization 4 Complete",
    "2K Games/Firaxis Games/Sid Meier's Civilization 4 Gold",
    "CYBERFRONT/Sid Meier's Civilization 4(J)",
)
_REGISTRY_KEY = "Firaxis Games\\Sid Meier's Civilization 4"
_JAPANESE = "(J)"  # That release ends the names of its folders so.
_STEAM_APPS = {ORIGINAL: "3900", WARLORDS: "3990", BEYOND_THE_SWORD: "8800", COLONIZATION: "16810"}
# The player's own folder, in My Games and as the Mac versions have it in Documents.
_USER_FOLDERS = {
    ORIGINAL: ("Sid Meier's Civilization 4", "Civilization IV"),
    WARLORDS: ("Warlords", "Civilization IV Warlords"),
    BEYOND_THE_SWORD: (EXPANSION, "Civilization IV Beyond the Sword"),
    COLONIZATION: ("Sid Meier's Civilization IV Colonization", "Civilization IV Colonization"),
}
_MOD_SETTINGS = {"modularloading", "nocustomassets"}


def game_root(folder: Path) -> Path | None:
    """The folder that holds the editions, given it, one of those, or GOG's folder around it."""
    if folder.name.lower().endswith("complete") or disk.look_for(folder, "Civ4Colonization"):
        inner = disk.look_for(folder, "Civ4")
        if root := inner and game_root(inner):
            return root
    for root in (folder, folder.parent) if _expansion_named(folder) else (folder,):
        if any(_is_installed(root, edition) for edition in _EXPANSIONS):
            return root
    return folder if _is_lone_game(folder) and not _has_colonial_tables(folder) else None


def chosen_root(folder: Path) -> Path | None:
    """As `game_root`, for a folder that the user says is the game's, which may hold only data."""
    is_original = _has_base_files(folder) and not _has_colonial_tables(folder)
    return game_root(folder) or (folder if is_original and not ini_file(folder).exists() else None)


def is_mod(folder: Path) -> bool:
    """Old World mods can have an Assets folder too, so that alone does not tell."""
    if disk.find_child(folder, "ModInfo.xml") or disk.find_child(folder, "Infos"):
        return False
    return bool(disk.find_child(folder, "Assets") or ini_file(folder).is_file())


def is_colonization_install(folder: Path) -> bool:
    return _is_lone_game(folder) and _has_colonial_tables(folder)


def installed_editions(root: Path) -> list[Edition]:
    """The earliest first."""
    return [edition for edition in SERIES if _is_installed(root, edition)]


def edition_at(folder: Path) -> Edition | None:
    """The edition that is installed in a folder, or that keeps the player's files there."""
    if root := game_root(folder):
        return ORIGINAL if root == folder else _expansion_named(folder)
    if is_colonization_install(folder):
        return COLONIZATION
    for edition, names in _USER_FOLDERS.items():
        if _plain_name(folder) in map(str.lower, names):
            # Anybody may name a folder after the whole series.
            return edition if edition is not ORIGINAL or _is_user_folder(folder) else None
    return None


def folder_of(root: Path, edition: Edition) -> Path:
    if edition is ORIGINAL:
        return root
    return _installed_folder(root, edition) or disk.spelled_as_on_disk(root, edition.name)


def homes(root: Path | None, edition: Edition) -> Iterator[Path]:
    """The folders in which an edition looks for `Mods`."""
    yield from filter(None, [user_folder(edition), root and folder_of(root, edition)])


def edition_linking_to(mod: Path, root: Path) -> Edition | None:
    """The latest whose `Mods` folder has a link to a mod that is kept elsewhere."""
    for edition in reversed(installed_editions(root)):
        for home in homes(root, edition):
            with suppress(OSError, ModkitError):
                if disk.real_path(mod) in map(
                    disk.real_path, disk.spelled_as_on_disk(home, "Mods").iterdir()
                ):
                    return edition
    return None


def usual_roots() -> Iterator[Path]:
    for edition in reversed(SERIES):
        ending = "" if edition is ORIGINAL else f" - {edition.name}"
        yield from installs.registry_folders(_REGISTRY_KEY + ending, "INSTALLDIR")
        for library in installs.steam_libraries():
            yield library / "common" / f"Sid Meier's Civilization IV{ending.replace(' - ', ' ')}"
        if edition is BEYOND_THE_SWORD:  # These have it too, so they precede an earlier edition.
            yield from _bundles()


def usual_colonizations(roots: Iterable[Path]) -> Iterator[Path]:
    """GOG installs it beside the series."""
    name = "Sid Meier's Civilization IV Colonization"
    yield from installs.registry_folders(f"Firaxis Games\\{name}", "INSTALLDIR")
    yield from (library / "common" / name for library in installs.steam_libraries())
    yield from (root.parent / "Civ4Colonization" for root in roots)


def user_folder(edition: Edition = BEYOND_THE_SWORD, mod: Path | None = None) -> Path | None:
    """The player's own folder, which holds `CustomAssets` and `MODS`."""
    if mod and disk.look_for(mod.parent.parent, "CustomAssets"):
        return mod.parent.parent
    return next((folder for folder in _usual_user_folders(edition) if folder.is_dir()), None)


def game_layers(root: Path, edition: Edition = BEYOND_THE_SWORD) -> list[Layer]:
    found = ((e, disk.find_child(folder_of(root, e), "Assets")) for e in layered_in(edition))
    return [Layer(edition.name, assets, Owner.GAME) for edition, assets in found if assets]


def mod_layer(mod: Path, owner: Owner) -> Layer:
    return Layer(mod.name, disk.spelled_as_on_disk(mod, "Assets"), owner)


def custom_assets_layers(mod: Path, edition: Edition) -> list[Layer]:
    user = user_folder(edition, mod)
    assets = user and disk.find_child(user, "CustomAssets")
    return [Layer("CustomAssets", assets, Owner.OTHER_MOD)] if assets else []


def ini_file(mod: Path) -> Path:
    """The one named after the folder. A copied or renamed folder keeps it under its old name."""
    named = disk.spelled_as_on_disk(mod, f"{mod.name}.ini")
    if named.exists() or not disk.find_child(mod, "Assets"):
        return named
    others = [path for path in disk.list_files(mod, ".ini", recursive=False) if _is_mod_ini(path)]
    # Of several, `Dawn.ini` goes with `Dawn - Copy`.
    alike = [path for path in others if mod.name.lower().startswith(path.stem.lower())]
    return max(alike, key=lambda p: len(p.name), default=others[0] if len(others) == 1 else named)


def settings_in(ini: bytes | None) -> dict[str, Setting]:
    try:
        return read_ini(ini or b"").get("config", {})
    except ParseError:
        return {}


def switches_in(ini: bytes | None) -> set[str]:
    return {key for key, setting in settings_in(ini).items() if setting.is_on}


def _is_mod_ini(path: Path) -> bool:
    with suppress(ModkitError):
        is_the_games = path.stem.lower().lstrip("_") == "civilizationiv"
        return not is_the_games and bool(
            _MOD_SETTINGS.intersection(settings_in(disk.read_if_present(path)))
        )
    return False


def _bundles() -> Iterator[Path]:
    for bundle in ("Complete", "Gold"):
        yield from installs.registry_folders(f"{_REGISTRY_KEY} {bundle}", "INSTALLDIR")
    for programs in installs.program_folders():
        yield from (programs / name for name in _DISC_FOLDERS)
    yield from installs.gog_folders("Civilization IV Complete")


def _installed_folder(root: Path, expansion: Edition) -> Path | None:
    found = (disk.look_for(root, expansion.name + ending) for ending in ("", _JAPANESE))
    return next((f for f in found if f and disk.look_for(f, "Assets", "XML")), None)


def _plain_name(folder: Path) -> str:
    return folder.name.lower().removesuffix(_JAPANESE.lower())


def _expansion_named(folder: Path) -> Edition | None:
    return next((e for e in _EXPANSIONS if e.name.lower() == _plain_name(folder)), None)


def _is_installed(root: Path, edition: Edition) -> bool:
    if edition is ORIGINAL:
        return disk.look_for(root, "Assets", "XML") is not None
    return _installed_folder(root, edition) is not None


def _is_lone_game(folder: Path) -> bool:
    """A game without expansions has `Assets` as a mod does, so it takes more to tell."""
    signs = ("Civilization4.exe", "Colonization.exe", "Mods")
    return _has_base_files(folder) and any(disk.look_for(folder, sign) for sign in signs)


def _has_base_files(folder: Path) -> bool:
    return disk.look_for(folder, "Assets", "XML", "CIV4GlobalDefinesSchema.xml") is not None


def _has_colonial_tables(folder: Path) -> bool:
    paths = (path.split("/") for path in COLONIAL_TABLES.values())
    return any(disk.look_for(folder, "Assets", "XML", *names) for names in paths)


def _is_user_folder(folder: Path) -> bool:
    signs = (disk.look_for(folder, name) for name in ("CustomAssets", "CivilizationIV.ini"))
    return folder.parent.name.lower() == "my games" or any(signs)


def _usual_user_folders(edition: Edition) -> Iterator[Path]:
    documents, (on_windows, on_a_mac) = installs.documents_folder(), _USER_FOLDERS[edition]
    yield from (documents / "My Games" / (on_windows + ending) for ending in ("", _JAPANESE))
    yield documents / on_a_mac
    for library in installs.steam_libraries():
        proton = library / "compatdata" / _STEAM_APPS[edition] / "pfx/drive_c/users/steamuser"
        yield from (
            proton / name / "My Games" / on_windows for name in ("Documents", "My Documents")
        )
