"""Recognising and loading Civilization II's saves, scenarios, maps and CIV.INI."""

from collections.abc import Callable
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.games.civ2.data import folders
from modkit.games.civ2.data.saved_game import SavedGame
from modkit.games.civ2.data.text_files import TextFiles
from modkit.games.civ2.saves.data import SaveData
from modkit.model.file_data import FileData
from modkit.storage import disk
from modkit.storage.contents import Contents
from modkit.storage.working_copy import WorkingCopy, parse_file
from modkit.workspace.game import Reader, Request, Setup
from parsers.civ2.grid import MapFile, starts_like_a_map
from parsers.civ2.layout import SIGNATURE
from parsers.civ2.save import SaveFile
from schemas.civ2.names import SAVE_SUFFIXES

TITLE = "Civilization II"
_HEAD_SIZE = 16
_MOST_NAMED = 5


def claim(path: Path) -> Path | None:
    """A scenario's folder, or one of its text files, stands for the scenario."""
    if path.is_file() and (
        _is_ini(path) or _is_save(path) or starts_like_a_map(disk.first_bytes(path, _HEAD_SIZE))
    ):
        return path
    scenarios = _saves_for(path, ".scn")
    return scenarios[0] if len(scenarios) == 1 else None


def near_miss(path: Path) -> str:
    saves = [save.name for suffix in SAVE_SUFFIXES for save in _saves_for(path, suffix)]
    listed = ", ".join(saves[:_MOST_NAMED]) + ", …" * (len(saves) > _MOST_NAMED)
    if not _is_text_file(path):
        cause = f"this folder has no single {TITLE} scenario. Open one of: {listed}"
        return cause if saves else ""
    cause = f"{TITLE}'s {path.name} is opened with its scenario"
    if saves:
        return f"{cause}, and no single scenario is beside it. Open one of: {listed}"
    return f"{cause}, and no scenario is beside it. Put it in a scenario's folder."


def set_up(request: Request) -> Setup:
    path, is_save = request.path, _is_save(request.path)
    if request.mods:
        raise ModkitError("Civilization II has no mods to load", Place(request.mods[0]))
    game_folder = folders.find_game_folder(path, request.base)
    is_in_game = folders.is_games_own(path.parent, game_folder)

    def read(files: WorkingCopy, read_bytes: Callable[[Path], Contents]) -> FileData:
        data = read_bytes(path)
        texts = TextFiles(files, read_bytes, path.parent, game_folder, is_in_game=is_in_game)
        if data is None:
            raise ModkitError("the file is gone. Saving writes it again.", Place(path))
        if is_save:
            return SaveData(
                SavedGame(path, parse_file(path, data, SaveFile, files.code_page), texts)
            )
        return _read_other(path, data, texts)

    def load_saved(files: WorkingCopy) -> FileData:
        try:
            return read(files, files.read_saved)
        except ModkitError:
            return read(files, files.read)  # What is on disk is gone or broken.

    return Setup(
        lambda files: read(files, files.read),
        load_saved,
        watched={path.parent: False},
        labels=("Saved", "Edited"),
        has_rules=is_save,
        is_small=True,
    )


def _read_other(path: Path, data: bytes, texts: TextFiles) -> FileData:
    from modkit.games.civ2.data.ini import IniData
    from modkit.games.civ2.saves.map_file import MapData

    if _is_ini(path):
        return IniData(path, data)
    return MapData(path, parse_file(path, data, MapFile), texts)


def _is_save(path: Path) -> bool:
    return disk.first_bytes(path, _HEAD_SIZE).startswith(SIGNATURE)


def _is_text_file(path: Path) -> bool:
    is_named_so = path.stem.lower() in ("rules", "labels", "events")
    return is_named_so and path.suffix.lower() in folders.SUFFIXES and path.is_file()


def _saves_for(path: Path, suffix: str) -> list[Path]:
    """Those in a folder, or beside one of the game's text files."""
    folder = path.parent if _is_text_file(path) else path
    files = filter(Path.is_file, disk.list_files(folder, suffix, recursive=False))
    return sorted(filter(_is_save, files))


def _is_ini(path: Path) -> bool:
    return path.name.lower() == "civ.ini"


READER = Reader("civ2", claim, set_up, near_miss)
