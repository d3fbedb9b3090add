"""What Modkit can do with Civilization IV's saves."""

from modkit.games.civ4.data import folders
from modkit.games.civ4.saves.compare import compare
from modkit.games.civ4.saves.game_state import read_game_state
from modkit.games.civ4.saves.reader import READER
from modkit.games.civ4.saves.timeline import CALENDAR
from modkit.model.address import Address
from modkit.workspace.game import Game, Saves

GAME = Game(
    READER,
    "Civilization IV",
    first_view=Address("player"),
    game_folder=folders.game_root,
    calendar=CALENDAR,
    saves=Saves(compare, game_state=read_game_state),
)
