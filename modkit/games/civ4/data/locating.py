"""Finding the game and the mod that a save or scenario is played with. Either may be absent."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, cast

from modkit.base.errors import GameNotFoundError, ModkitError, Place
from modkit.games.civ4.data import folders
from modkit.storage import disk
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace import installs
from modkit.workspace.game import Request
from schemas.civ4.editions import SERIES

if TYPE_CHECKING:
    from modkit.games.civ4.data.tables import Civ4Data

_MAP_FOLDERS = ("privatemaps", "publicmaps")


def game_folder(request: Request, *, is_required: bool = False) -> Path | None:
    """A file can do without the game, unless the user names a folder."""
    try:
        return installs.find_game(
            "civ4",
            "Civilization IV",
            next(iter(request.mods), request.path),
            request.base,
            folders.chosen_root if request.base else folders.game_root,
            _usual_roots(request.path),
        )
    except GameNotFoundError:
        if request.base or is_required:
            raise
        return None


def require_mods(request: Request) -> None:
    for mod in request.mods:
        if not _has_assets(mod):
            raise ModkitError("this is not a Civilization IV mod: it has no Assets", Place(mod))


def mods_for(
    request: Request, name: str, root: Path | None, edition: str = folders.EXPANSION
) -> tuple[Path, ...]:
    """Those that the user names, or else the one that the file does, if it can be found."""
    if request.mods:
        return request.mods
    found = next(filter(_is_mod, _places(request.path, name, root, edition)), None)
    return (found,) if found else ()


def load_mods(files: WorkingCopy, root: Path, mods: Sequence[Path], asked: Request) -> "Civ4Data":
    """With the options that a save or a scenario was `asked` for with."""
    from modkit.games.civ4.data.opening import set_up  # A save without a mod needs no XML.

    setup = set_up(Request(mods[-1], root, tuple(mods[:-1]), asked.modules, source=asked.source))
    return cast("Civ4Data", setup.load(files))


def _usual_roots(file: Path) -> Iterator[Path]:
    yield from file.parents
    yield from folders.usual_roots()


def _places(file: Path, name: str, root: Path | None, edition: str) -> Iterator[Path | None]:
    """Where the mod may be, nearest first."""
    if not name:
        if file.parent.name.lower() in _MAP_FOLDERS:
            yield file.parent.parent
        return
    for folder in file.parents:
        yield folder if folder.name.lower() == name.lower() else None
    for folder in file.parents[:2]:
        yield disk.look_for(folder, name)
    editions = sorted(SERIES, key=lambda other: (other.name != edition, -SERIES.index(other)))
    for home in chain(file.parents, *(folders.homes(root, other) for other in editions)):
        yield disk.look_for(home, "Mods", name)
    if file.parent.name.lower() == _MAP_FOLDERS[0]:
        yield file.parent.parent  # Its own mod, under a new name.


def _has_assets(folder: Path) -> bool:
    return disk.find_child(folder, "Assets") is not None


def _is_mod(folder: Path | None) -> bool:
    return folder is not None and _has_assets(folder) and not folders.game_root(folder)
