"""Reading a save with the XML that it was played with."""

from modkit.games.civ4.data.locating import game_folder
from modkit.games.civ4.saves.data import SaveData
from modkit.games.civ4.saves.infos import infos_to_try
from modkit.games.civ4.saves.saved_game import SavedGame
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.game import Request, Setup
from parsers.civ4.save.file import SaveFile


def set_up(request: Request) -> Setup:
    path, root = request.path, game_folder(request, is_required=bool(request.mods))

    def load(files: WorkingCopy) -> SaveData:
        file = files.parsed(path, SaveFile, files.code_page)
        return SaveData(SavedGame(path, file, infos_to_try(request, root, file.mod, files)))

    watched = {path.parent: False} | dict.fromkeys(request.mods, True)
    return Setup(load, load, watched, labels=("Saved", "Saved"), is_small=True)
