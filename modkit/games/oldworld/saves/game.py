"""What Modkit can do with Old World's saves."""

from modkit.base.errors import ModkitError
from modkit.games.oldworld.data import folders
from modkit.games.oldworld.rules.calendar import TURNS_WITHOUT_LIMIT, UNVERIFIED_YEARS
from modkit.games.oldworld.saves.compare import compare
from modkit.games.oldworld.saves.data import SaveData
from modkit.games.oldworld.saves.game_state import read_game_state
from modkit.games.oldworld.saves.infos import DEFAULT_SCALE
from modkit.games.oldworld.saves.reader import READER
from modkit.model.address import Address
from modkit.rules.context import RuleContext
from modkit.rules.timeline import Calendar, Mark, Timeline
from modkit.workspace.game import Game, Saves


def _timeline(context: RuleContext) -> Timeline:
    """The turns, with the present one and the end."""
    assert isinstance(context.data, SaveData)
    infos, settings = context.data.save.infos, context.data.save.settings
    dates, end, now = infos.dates(settings), infos.end_turn(settings), settings.turn
    if dates is None:
        cause = f"the turns of {settings.turn_scale} are not known. Name the game's folder with "
        raise ModkitError(f"{cause}--base, and its mods with --mod.", context.data.place)
    if settings.turn_scale not in (None, DEFAULT_SCALE):
        context.caveat(UNVERIFIED_YEARS)
    if infos.xml is None:
        context.caveat("The turn of the time victory is not known without the game's folder.")
    marks = [Mark(turn, text) for turn, text in ((now, "Now"), (end, "Time victory")) if turn]
    return Timeline(1, max(now or 1, end or TURNS_WITHOUT_LIMIT), dates, marks=marks)


GAME = Game(
    READER,
    "Old World",
    first_view=Address("player"),
    game_folder=folders.game_infos,
    calendar=Calendar((), _timeline),
    saves=Saves(compare, game_state=read_game_state),
)
