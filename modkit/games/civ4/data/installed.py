"""The editions of Civilization IV on this computer, and starting one with a mod."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.games.civ4.data import folders
from modkit.storage import disk
from modkit.workspace.installed import IN_GAME, IN_USERS, Installation, known_folders, mods_under
from modkit.workspace.launching import Launch
from schemas.civ4.editions import (
    BEYOND_THE_SWORD,
    COLONIZATION,
    ORIGINAL,
    SCENARIO_SUFFIXES,
    SERIES,
    WARLORDS,
    Edition,
)

_PROGRAMS = {
    BEYOND_THE_SWORD: "Civ4BeyondSword.exe",
    WARLORDS: "Civ4Warlords.exe",
    ORIGINAL: "Civilization4.exe",
    COLONIZATION: "Colonization.exe",
}
_SAVE_SUFFIXES = (".civbeyondswordsave", *SCENARIO_SUFFIXES)
_ADVICE = (
    "Mods' own instructions start the game this way, but it has not been tried from Modkit. If "
    "the mod's name is not in the game's main menu, choose Advanced > Load a Mod there. A game "
    "from Steam forgets the mod unless Steam is already running."
)
_mods_in = partial(mods_under, is_mod=folders.is_mod)


def installations() -> Iterator[Installation]:
    roots = _roots()
    for edition in _PROGRAMS:
        user, installs = folders.user_folder(edition), _installs(edition, roots)
        # A game's folder opens as its latest edition.
        whole = (root for root in roots if folders.installed_editions(root)[-1] is edition)
        series = "" if edition is ORIGINAL else f"{ORIGINAL.name}: "
        yield Installation(
            series + edition.name,
            next(iter(installs) if edition is COLONIZATION else whole, None),
            dict.fromkeys(installs, IN_GAME) | ({user: IN_USERS} if user else {}),
            _mods_in,
            [disk.look_for(user, "Saves") or user / "Saves"] if user else [],
            _SAVE_SUFFIXES,
        )


def launch(mod: Path, edition: Edition) -> Launch:
    """Never a game that is only found above the mod, since it may have come with a download."""
    installs, name = _installs(edition, _roots()), _PROGRAMS[edition]
    programs = [*filter(None, (disk.look_for(install, name) for install in installs))]
    user, real = folders.user_folder(edition), disk.real_path(mod)
    homes = [(program.parent, program) for program in programs]
    for home, program in [*homes, *((user, program) for program in programs if user)]:
        if same := [other for other in _mods_in(home) if disk.real_path(other) == real]:
            listed = mod if mod in same else same[0]  # The game knows it by the name of its link.
            return Launch(mod, program, f"mod=\\{listed.name}", _ADVICE)
    if not programs:
        hint = " If the game is elsewhere, point it out under File > Game Folder."
        raise ModkitError(f"{name} is in none of the usual places.{hint * (edition in SERIES)}")
    places = " or ".join(str(home / "Mods") for home in (programs[0].parent, user) if home)
    cause = (
        f"the game loads a mod only from {places}. Move or link this one there, or point out "
        "another copy of the game under File > Game Folder."
    )
    raise ModkitError(cause, Place(mod))


def _roots() -> list[Path]:
    return known_folders("civ4", folders.usual_roots(), folders.game_root)


def _installs(edition: Edition, roots: list[Path]) -> list[Path]:
    """The folders that an edition's program belongs in."""
    if edition is COLONIZATION:
        return known_folders("civ4", folders.usual_colonizations(roots), _as_colonization)
    having = (root for root in roots if edition in folders.installed_editions(root))
    return [folders.folder_of(root, edition) for root in having]


def _as_colonization(folder: Path) -> Path | None:
    return folder if folders.is_colonization_install(folder) else None
