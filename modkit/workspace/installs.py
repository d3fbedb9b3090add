"""Where games tend to be installed. Every place is a guess, for the caller to verify."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from modkit.base.errors import GameNotFoundError, ModkitError, Place
from modkit.storage import disk, settings, stored

_WHOLE_LINE = re.compile(r'\s*+(?:[{}]|(?:"(?:[^"\\]|\\.)*+"\s*+){1,2})\s*+')


def find_game(
    game_key: str,
    title: str,
    mod: Path,
    chosen: Path | None,
    recognise: Callable[[Path], Path | None],
    usual_places: Iterable[Path],
) -> Path:
    """The chosen folder; else one above the mod, in the settings or in a usual place."""
    if chosen is not None:
        if found := recognise(chosen):
            return found
        raise GameNotFoundError(f"this is not {title}'s folder", game_key, Place(chosen))
    remembered, closed = settings.game_folder(game_key), ""
    above = dict.fromkeys((*mod.parents, *disk.real_path(mod).parents))
    for folder in chain(above, [remembered] if remembered else [], usual_places):
        try:
            if found := recognise(folder):
                return found
        except ModkitError as error:
            # Any folder above a mod may be closed. A closed part of a game must not be passed over.
            if error.place and folder in error.place.file.parents:
                raise
            closed = f" It may be in {error}"
    raise GameNotFoundError(
        f"cannot find {title}, which this mod builds on. Name the game's folder with --base."
        + closed,
        game_key,
        Place(mod),
    )


def steam_libraries() -> Iterator[Path]:
    """The `steamapps` folder of each Steam library."""
    for steam in _steam_folders():
        yield steam / "steamapps"
        for library in _listed_libraries(steam / "steamapps" / "libraryfolders.vdf"):
            yield library / "steamapps"


def program_folders() -> list[Path]:
    names = ("ProgramFiles(x86)", "ProgramFiles")
    return [Path(os.environ[name]) for name in names if name in os.environ]


def documents_folder() -> Path:
    import platformdirs

    return platformdirs.user_documents_path()


def system_drive() -> list[Path]:
    """The root of Windows' own drive. Elsewhere there is none."""
    return [Path(os.environ["SYSTEMDRIVE"] + os.sep)] if "SYSTEMDRIVE" in os.environ else []


def virtual_store(folder: Path) -> Path | None:
    """Where Windows puts what an old program writes into its own folder under Program Files."""
    local = os.environ.get("LOCALAPPDATA")
    return Path(local, "VirtualStore", *folder.parts[1:]) if local else None


def gog_folders(usual_name: str) -> Iterator[Path]:
    """Those of all the games that GOG has registered, and the usual ones for one game."""
    yield from registry_folders("GOG.com\\Games\\*", "path")
    for above in (*program_folders(), *system_drive(), Path.home()):
        yield from (above / games / usual_name for games in ("GOG Galaxy/Games", "GOG Games"))


def epic_folders() -> Iterator[Path]:
    """Those of all the games that Epic's launcher has installed."""
    if data := os.environ.get("PROGRAMDATA"):
        manifests = Path(data, "Epic/EpicGamesLauncher/Data/Manifests")
        for manifest in sorted(manifests.glob("*.item")):
            with suppress(ModkitError, ValueError):
                content = stored.read_json(disk.read_if_present(manifest) or b"")
                yield from _as_folders([stored.part(content, "InstallLocation", str)])


def registry_folders(key: str, name: str) -> list[Path]:
    """The folders named under `SOFTWARE`, for this user or the machine. `\\*` is every subkey."""
    values: list[object] = []
    if sys.platform == "win32":
        import winreg

        parent = "SOFTWARE\\" + key.removesuffix("\\*")
        access = winreg.KEY_READ | winreg.KEY_WOW64_32KEY
        for hive in (winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE):
            with suppress(OSError), winreg.OpenKey(hive, parent, 0, access) as opened:
                subkeys = (winreg.EnumKey(opened, n) for n in range(winreg.QueryInfoKey(opened)[0]))
                for subkey in subkeys if key.endswith("*") else [""]:
                    with suppress(OSError), winreg.OpenKey(opened, subkey, 0, access) as inner:
                        values.append(winreg.QueryValueEx(inner, name)[0])
    return _as_folders(values)


def _as_folders(values: Iterable[object]) -> list[Path]:
    """An empty value would stand for the current folder, which may be a downloaded mod."""
    texts = (value for value in values if isinstance(value, str) and stored.is_possible_path(value))
    return [folder for folder in map(Path, texts) if folder.is_absolute()]


def _steam_folders() -> Iterator[Path]:
    yield from registry_folders("Valve\\Steam", "SteamPath")
    yield from (folder / "Steam" for folder in program_folders())
    for relative in (
        ".local/share/Steam",
        ".steam/steam",
        ".var/app/com.valvesoftware.Steam/.local/share/Steam",
        "Library/Application Support/Steam",
    ):
        yield Path.home() / relative


def _listed_libraries(listing: Path) -> list[Path]:
    import vdf

    try:
        lines = (disk.read_if_present(listing) or b"").decode(errors="replace").splitlines()
        # Steam writes no other lines, and vdf takes quadratic time over one with an open quote.
        sections = vdf.loads("\n".join(filter(_WHOLE_LINE.fullmatch, lines))).values()
    except (ModkitError, SyntaxError):
        return []
    # Before 2021 a library was a bare path; now it is a block with a `path`.
    paths = [
        library.get("path") if isinstance(library, dict) else library
        for section in sections
        if isinstance(section, dict)
        for number, library in section.items()
        if number.isdecimal()
    ]
    return _as_folders(paths)
