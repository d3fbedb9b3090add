"""What Modkit can do with WorldBuilder scenarios."""

from modkit.games.civ4.data import folders
from modkit.games.civ4.scenarios.compare import compare
from modkit.games.civ4.scenarios.data import ScenarioData
from modkit.games.civ4.scenarios.editor import ScenarioEditor
from modkit.games.civ4.scenarios.game_state import game_state_of
from modkit.games.civ4.scenarios.opening import set_up
from modkit.games.civ4.scenarios.reader import READER
from modkit.games.civ4.scenarios.solve import solve
from modkit.games.civ4.scenarios.timeline import CALENDAR, RULES
from modkit.model.address import Address
from modkit.rules.game_state import GameState
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.game import Game, Request, Saves


def _game_state(request: Request) -> GameState:
    data = set_up(request).load(WorkingCopy(request.code_page))
    assert isinstance(data, ScenarioData)
    return game_state_of(data)


GAME = Game(
    READER,
    "Civilization IV WorldBuilder",
    first_view=Address("game", "game", "StartYear"),
    game_folder=folders.game_root,
    calendar=CALENDAR,
    rules=RULES,
    editor=ScenarioEditor,
    saves=Saves(compare, game_state=_game_state, solve_calendar=solve),
)
