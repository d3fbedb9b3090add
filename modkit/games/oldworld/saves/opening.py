"""Reading a save with the XML that it was played with."""

from dataclasses import replace

from modkit.base.errors import GameNotFoundError
from modkit.games.oldworld.data import folders
from modkit.games.oldworld.saves.contents import Contents
from modkit.games.oldworld.saves.data import SaveData
from modkit.games.oldworld.saves.reading import Save
from modkit.games.oldworld.saves.ruleset import Ruleset
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace import installs
from modkit.workspace.game import Game, Request, Setup
from parsers.oldworld.save import SaveFile


def set_up(request: Request, game: Game) -> Setup:
    path, xml = request.path, _xml_setup(request, game)
    title = " with ".join([f"{game.title}'s XML", *(mod.name for mod in request.mods)])

    def load(files: WorkingCopy) -> SaveData:
        save = files.parsed(path, _parse)
        rules = Ruleset(xml.load(files), title) if xml else Ruleset(None)
        return SaveData(Contents(path, save, rules, bool(request.mods)))

    watched = {path.parent: False} | dict.fromkeys(request.mods, True)
    return Setup(load, load, watched, labels=("Saved", "Saved"), is_small=True)


def _parse(data: bytes) -> Save:
    return Save(SaveFile(data))


def _xml_setup(request: Request, game: Game) -> Setup | None:
    """A save can do without the game, unless the user names a folder or a mod."""
    usual, start = folders.usual_installs(), next(iter(request.mods), request.path)
    try:
        infos = installs.find_game(
            game.key, game.title, start, request.base, game.game_folder, usual
        )
    except GameNotFoundError:
        if request.base or request.mods:
            raise
        return None
    from modkit.games.oldworld.game import (
        GAME,  # With its checks and its editor, it is slow to import.
    )

    return GAME.set_up(replace(request, path=infos))
