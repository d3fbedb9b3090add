"""What Modkit can do with Old World's saves."""

from modkit.games.oldworld.data import folders
from modkit.games.oldworld.saves import opening
from modkit.games.oldworld.saves.compare import compare
from modkit.games.oldworld.saves.data import SaveData
from modkit.games.oldworld.saves.game_state import game_state_of
from modkit.games.oldworld.saves.reader import READER
from modkit.games.oldworld.saves.timeline import CALENDAR
from modkit.model.address import Address
from modkit.rules.game_state import GameState
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.game import Game, Request, Saves


def _game_state(request: Request) -> GameState:
    data = opening.set_up(request).load(WorkingCopy())
    assert isinstance(data, SaveData)
    return game_state_of(data.save, request)


GAME = Game(
    READER,
    "Old World",
    first_view=Address("player"),
    game_folder=folders.game_infos,
    calendar=CALENDAR,
    saves=Saves(compare, game_state=_game_state),
)
