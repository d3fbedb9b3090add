"""What Modkit can do with WorldBuilder scenarios."""

from modkit.games.civ4.data import folders
from modkit.games.civ4.scenarios.compare import compare
from modkit.games.civ4.scenarios.editor import ScenarioEditor
from modkit.games.civ4.scenarios.game_state import read_game_state
from modkit.games.civ4.scenarios.reader import READER
from modkit.games.civ4.scenarios.solve import solve
from modkit.games.civ4.scenarios.timeline import CALENDAR, RULES
from modkit.model.address import Address
from modkit.workspace.game import Game, Saves

GAME = Game(
    READER,
    "Civilization IV WorldBuilder",
    first_view=Address("game", "game", "StartYear"),
    game_folder=folders.game_root,
    calendar=CALENDAR,
    rules=RULES,
    editor=ScenarioEditor,
    saves=Saves(compare, game_state=read_game_state, solve_calendar=solve),
)
