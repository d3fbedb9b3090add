"""Finding the game's folder, and telling it from a scenario's."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from modkit.base.errors import GameNotFoundError, Place
from modkit.storage import disk, settings
from modkit.workspace import installs

# The French and German editions have their own extensions.
SUFFIXES = (".txt", ".fre", ".ger")
# Test of Time keeps each of its own games in a folder beside the program.
_SHIPPED_GAMES = ("original", "extendedoriginal", "fantasy", "scifi")


def game_folder(folder: Path) -> Path | None:
    """The folder with the stock rules. Test of Time keeps them in `Original`."""
    for candidate in (folder, disk.find_child(folder, "Original")):
        if candidate and any(disk.find_child(candidate, f"rules{suffix}") for suffix in SUFFIXES):
            return candidate
    return None


def find_game_folder(file: Path, chosen: Path | None) -> Path | None:
    if chosen:
        if found := game_folder(chosen):
            return found
        raise GameNotFoundError(
            "this is not the game's folder: it has no RULES.TXT", "civ2", Place(chosen)
        )
    # A scenario's folder has a RULES.TXT too, so above a file only the program tells.
    above = (folder for folder in file.parents if _has_program(folder))
    return next(filter(None, map(game_folder, chain(above, _known_folders()))), None)


def is_games_own(folder: Path, game: Path | None) -> bool:
    """Whether the folder is part of any installed game, not only of the one that is in use."""
    known = {found.resolve() for found in (game, *map(game_folder, _known_folders())) if found}
    if folder.resolve() in known or _has_program(folder):
        return True
    if "".join(filter(str.isalpha, folder.name.lower())) not in _SHIPPED_GAMES:
        return False
    original = disk.look_for(folder.parent, "Original")
    return original is not None and (original.resolve() in known or _has_program(folder.parent))


def usual_folders() -> Iterator[Path]:
    for programs in installs.program_folders():
        for pattern in ("MicroProse*/Civ*", "MicroProse*/Test of Time"):
            yield from sorted(programs.glob(pattern))
    yield from (drive / "MPS/CIV2" for drive in installs.system_drive())


def _has_program(folder: Path) -> bool:
    return disk.look_for(folder, "civ2.exe") is not None


def _known_folders() -> Iterator[Path]:
    if chosen := settings.game_folder("civ2"):
        yield chosen
    yield from usual_folders()
