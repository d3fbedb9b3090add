"""The course that a game will take, from its first turn to its end."""

from modkit.base.errors import Place
from modkit.games.civ2.data.dates import last_shown_turn, spell_as_shown
from modkit.games.civ2.data.saved_game import Contents
from modkit.games.civ2.rules.reading import game_value, read_dates, scenario_value
from modkit.model.address import Address
from modkit.model.findings import Fix
from modkit.rules.context import RuleContext


class Plan:
    def __init__(self, contents: Contents, context: RuleContext) -> None:
        self.contents = contents
        self.dates = read_dates(context)
        self.first = game_value(context, "turn")
        self.max_turns = scenario_value(context, "max_turns")
        game = contents.save.game
        self.is_decided = bool(game["decided"])
        self.end = None if self.is_decided else self.dates.ending_turn(self.first, self.max_turns)
        self.last = last_shown_turn(self.first, self.end)
        self.is_scenario = contents.save.scenario is not None
        self.is_unplayed = bool(game["saved_as_scenario"])
        """A scenario as its designer left it, not a game in progress."""

    def place(self, field: str) -> Place:
        """An ordinary game has no scenario block, and only its turn can be at fault."""
        save = self.contents.save
        if save.scenario and field in save.scenario.layout:
            return self.contents.place(save.scenario, field)
        return self.contents.place(save.game, field if field in save.game.layout else "turn")

    def reaches(self, turn: int) -> bool:
        return self.end is None or turn <= self.end

    def first_multiple(self, interval: int) -> int:
        """Intervals count from turn 0, not from the first turn."""
        return self.first + -self.first % interval

    def shown(self, turn: int) -> str:
        return spell_as_shown(self.dates.value(turn), self.dates.is_monthly)

    def dated(self, turn: int) -> str:
        return f"turn {turn:,} ({self.shown(turn)})"


def setting(kind: str, field: str, value: int, *, is_certain: bool = False) -> Fix:
    return Fix(((Address(kind, kind, field), str(value)),), is_certain)
