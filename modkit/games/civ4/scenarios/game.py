"""WorldBuilder scenarios, as the rest of Modkit sees them.

Every file that is opened is offered here, so the rest is imported only for a scenario.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from modkit.model.address import Address
from modkit.model.difference import Difference
from modkit.model.editor import Editor
from modkit.model.tables import GameData
from modkit.rules.calendar_goals import CalendarGoal, Solution
from modkit.rules.rule import Rule
from modkit.rules.timeline import Calendar
from modkit.storage.disk import first_bytes
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.game import Game, Request, Setup

if TYPE_CHECKING:
    from modkit.rules.game_state import GameState

EDITIONS = {
    ".civ4worldbuildersave": "Civilization IV",
    ".civwarlordswbsave": "Warlords",
    ".civbeyondswordwbsave": "Beyond the Sword",
}
_OPENING = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*Version=[0-9].*?\n[ \t]*BeginGame", re.M | re.S)
_BINARY_SAVE = re.compile(rb"[^\0][\0\1]\0\0")
_HEAD_SIZE = 4096


class Civ4Scenarios(Game):
    key = "civ4"
    title = "Civilization IV WorldBuilder"
    first_view = Address("game", "game", "StartYear")
    is_played_with_mod = True

    @cached_property
    def rules(self) -> Sequence[Rule]:
        from modkit.games.civ4.scenarios.timeline import RULES

        return RULES

    @cached_property
    def calendar(self) -> Calendar:
        from modkit.games.civ4.scenarios.timeline import CALENDAR

        return CALENDAR

    def editor_for(self, files: WorkingCopy, current: Callable[[], Any]) -> Editor[Any]:
        from modkit.games.civ4.scenarios.editor import ScenarioEditor

        return ScenarioEditor(files, current)

    def claim(self, path: Path) -> Path | None:
        """A file that is only named like one is claimed too, to say what is wrong with it."""
        if not path.is_file():
            return None
        head = first_bytes(path, _HEAD_SIZE)
        is_named_so = path.suffix.lower() in EDITIONS and not _BINARY_SAVE.match(head)
        return path if is_named_so or _OPENING.search(head) else None

    def set_up(self, request: Request) -> Setup:
        from modkit.games.civ4.scenarios.opening import set_up

        return set_up(request)

    def game_state(self, request: Request) -> "GameState":
        from modkit.games.civ4.scenarios.data import ScenarioData
        from modkit.games.civ4.scenarios.game_state import game_state_of

        data = self.set_up(request).load(WorkingCopy(request.code_page))
        assert isinstance(data, ScenarioData)
        return game_state_of(data)

    def compare(self, old: GameData, new: GameData) -> Sequence[Difference]:
        from modkit.games.civ4.scenarios.compare import compare

        return compare(old, new)

    def solve_calendar(self, data: GameData, goal: CalendarGoal) -> Solution:
        from modkit.games.civ4.scenarios.solve import solve

        return solve(data, goal)


GAME = Civ4Scenarios()
