"""Reading a save with the XML that it was played with."""

from dataclasses import replace

from modkit.base.errors import GameNotFoundError
from modkit.games.oldworld.data import opening
from modkit.games.oldworld.saves.data import SaveData
from modkit.games.oldworld.saves.infos import Infos
from modkit.games.oldworld.saves.saved_game import SavedGame
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.game import Request, Setup
from parsers.oldworld.save import SaveFile


def set_up(request: Request) -> Setup:
    path, xml = request.path, _xml_setup(request)
    title = " with ".join(["Old World's XML", *(mod.name for mod in request.mods)])

    def load(files: WorkingCopy) -> SaveData:
        file = files.parsed(path, SaveFile)
        infos = Infos(xml.load(files), title) if xml else Infos(None)
        return SaveData(SavedGame(path, file, infos, has_mods=bool(request.mods)))

    watched = {path.parent: False} | dict.fromkeys(request.mods, True)
    return Setup(load, load, watched, labels=("Saved", "Saved"), is_small=True)


def _xml_setup(request: Request) -> Setup | None:
    """A save can do without the game, unless the user names a folder or a mod."""
    try:
        infos = opening.find_game(next(iter(request.mods), request.path), request.base)
    except GameNotFoundError:
        if request.base or request.mods:
            raise
        return None
    return opening.set_up(replace(request, path=infos))
