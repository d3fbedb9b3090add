"""Where a mod's C++ is. Its folder has no fixed name, so it is known by its files."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from modkit.base.errors import ModkitError, Place

_SIGNS = {"cvplayer.cpp", "cvxmlloadutilityset.cpp"}
_SIGNS_OF_A_REPOSITORY = (".git", ".svn", ".hg", ".gitignore", ".gitattributes")
_A_COPY = re.compile(r"(?<![a-z])(?:backups?|bak|old|orig(?:inal)?|copy|stock|vanilla)(?![a-z])")
_DEEPEST, _FARTHEST_UP = 3, 3


class _Search(NamedTuple):
    """What lies under a folder."""

    sources: list[Path]
    """The nearest, if there are several at one depth."""
    other_mods: int


def source_folders(mod: Path) -> list[Path]:
    """Those in the mod, or else in its repository. With several, it is not known which is built."""
    if inside := _search(mod, mod).sources:
        return inside
    for above in mod.parents[:_FARTHEST_UP]:
        names = _listing(above)
        if "assets" in names or above == Path.home():  # The game itself comes with the stock C++.
            break
        if any(sign in names for sign in _SIGNS_OF_A_REPOSITORY):
            sources, other_mods = _search(above, mod)
            # Of several mods in one repository, only one with a DLL can claim its source.
            has_dll = "cvgamecoredll.dll" in _listing(_listing(mod).get("assets", mod))
            return sources if has_dll or not other_mods else []
    return []


def named_source(folder: Path) -> Path:
    """The source in or under a folder that the user names."""
    sources = _search(folder, folder).sources
    if len(sources) > 1:
        names = " and ".join(str(each.relative_to(folder)) for each in sources)
        raise ModkitError(f"there is C++ in {names}. Name one of them.", Place(folder))
    if not sources:
        cause = "this is not the C++ of a DLL: it has no CvPlayer.cpp or CvXMLLoadUtilitySet.cpp"
        raise ModkitError(cause if folder.is_dir() else "there is no such folder", Place(folder))
    return sources[0]


def _search(top: Path, mod: Path) -> _Search:
    level, other_mods = [top], 0
    for _ in range(_DEEPEST + 1):
        listed = {folder: _listing(folder) for folder in level}
        others = [f for f, names in listed.items() if "assets" in names and f not in (top, mod)]
        other_mods += len(others)
        own = {folder: names for folder, names in listed.items() if folder not in others}
        if sources := [folder for folder, names in own.items() if _SIGNS & names.keys()]:
            return _Search(sources, other_mods)
        level = [
            path
            for folder, names in own.items()
            if folder.parent.name.lower() != "assets"  # Below that is only the data.
            for name, path in names.items()
            if not name.startswith(".") and not _A_COPY.search(name) and path.is_dir()
        ]
    return _Search([], other_mods)


def _listing(folder: Path) -> dict[str, Path]:
    """By lower-case name. Of the files, only those that tell something."""
    with suppress(OSError), os.scandir(folder) as children:
        return {
            child.name.lower(): folder / child.name
            for child in sorted(children, key=lambda child: child.name)
            if child.is_dir()
            or child.name.lower().endswith((".cpp", ".dll"))
            or child.name[0] == "."
        }
    return {}
