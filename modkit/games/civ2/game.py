"""What Modkit can do with Civilization II's files."""

from collections.abc import Iterator

from modkit.base.errors import ModkitError
from modkit.games.civ2.data import folders
from modkit.games.civ2.edits.editor import Civ2Editor
from modkit.games.civ2.reader import READER, TITLE
from modkit.games.civ2.rules import RULES
from modkit.games.civ2.saves.compare import compare
from modkit.games.civ2.saves.data import SaveData
from modkit.games.civ2.saves.search import search
from modkit.games.civ2.scenarios.solve import solve
from modkit.games.civ2.scenarios.timeline import CALENDAR
from modkit.model.address import Address
from modkit.model.comparison import Difference
from modkit.model.file_data import FileData
from modkit.model.matches import Searched
from modkit.rules.calendar_goals import CalendarGoal, Solution
from modkit.workspace.game import Game, Saves


def _compare(old: FileData, new: FileData) -> Iterator[Difference]:
    cause = "only two saved games can be compared"
    return compare(_save(old, cause), _save(new, cause))


def _solve_calendar(data: FileData, goal: CalendarGoal) -> Solution:
    return solve(_save(data, "only a scenario's calendar can be solved for").save, goal)


def _search(data: FileData, text: str) -> Iterator[Searched]:
    return search(_save(data, "only a scenario or a saved game can be searched"), text)


def _save(data: FileData, cause: str) -> SaveData:
    """A map and CIV.INI are read too, and are no saves."""
    if not isinstance(data, SaveData):
        raise ModkitError(cause, data.place)
    return data


GAME = Game(
    READER,
    TITLE,
    first_view=Address("scenario", "scenario", "increment"),
    game_folder=folders.game_folder,
    folder_hint="The right folder holds the stock RULES.TXT and LABELS.TXT.",
    calendar=CALENDAR,
    rules=RULES,
    editor=Civ2Editor,
    saves=Saves(_compare, solve_calendar=_solve_calendar, search=_search),
)
