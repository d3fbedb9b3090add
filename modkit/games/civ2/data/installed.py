"""Civilization II on this computer. It keeps scenarios and saves in its own folder."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from modkit.games.civ2.data import folders
from modkit.storage import disk
from modkit.workspace import installs
from modkit.workspace.installed import IN_GAME, Installation, known_folders
from schemas.civ2.names import SAVE_SUFFIXES

_SCENARIO = ".scn"


def installations() -> Iterator[Installation]:
    games = known_folders("civ2", folders.usual_folders(), _as_game)
    diverted = filter(None, map(installs.virtual_store, games))
    places = dict.fromkeys(games, IN_GAME) | dict.fromkeys(diverted, "VirtualStore")
    yield Installation(
        "Civilization II",
        None,
        places,
        partial(disk.list_files, suffix=_SCENARIO, recursive=True),
        [*places],
        tuple(suffix for suffix in SAVE_SUFFIXES if suffix != _SCENARIO),
    )


def _as_game(folder: Path) -> Path | None:
    """Not Test of Time's `Original`, which is only one of its games."""
    return folder if folders.game_folder(folder) else None
