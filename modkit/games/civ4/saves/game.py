"""What Modkit can do with Civilization IV's saves."""

from modkit.games.civ4.data import folders
from modkit.games.civ4.saves.compare import compare
from modkit.games.civ4.saves.data import SaveData
from modkit.games.civ4.saves.game_state import read_game_state
from modkit.games.civ4.saves.reader import READER
from modkit.model.address import Address
from modkit.rules.context import RuleContext
from modkit.rules.timeline import Calendar, Mark, Timeline
from modkit.workspace.game import Game, Saves


def _timeline(context: RuleContext) -> Timeline:
    """The turns, with the present one and the end."""
    assert isinstance(context.data, SaveData)
    save = context.data.save
    dates, settings = save.dates(), save.settings
    now, end = settings.turn or 0, settings.end_turn
    if save.are_names_assumed:
        context.caveat(f"These dates are assumed: they come from {save.infos.title}.")
    marks = [Mark(now, "Now"), *([Mark(end, "The game ends")] if end else [])]
    last = max(now, end or dates.total_turns)
    return Timeline(settings.start_turn or 0, last, dates.label, marks=marks)


GAME = Game(
    READER,
    "Civilization IV",
    first_view=Address("player"),
    game_folder=folders.game_root,
    calendar=Calendar((), _timeline),
    saves=Saves(compare, game_state=read_game_state),
)
