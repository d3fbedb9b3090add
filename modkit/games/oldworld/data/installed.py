"""Old World on this computer."""

from collections.abc import Iterator
from functools import partial

from modkit.games.oldworld.data import folders
from modkit.storage import disk
from modkit.workspace.installed import IN_USERS, Installation, known_folders, mods_under


def installations() -> Iterator[Installation]:
    games = known_folders("oldworld", folders.usual_installs(), folders.game_infos)
    user = folders.user_folder()
    yield Installation(
        "Old World",
        next(iter(games), None),
        {user: IN_USERS} if user else {},
        partial(mods_under, is_mod=folders.is_mod),
        [disk.look_for(user, "Saves") or user / "Saves"] if user else [],
        (".zip", ".xml"),
    )
