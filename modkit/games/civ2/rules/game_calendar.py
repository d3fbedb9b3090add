"""The calendar's numbers, read through a `RuleContext` so that values being typed count too."""

from modkit.base.errors import Place
from modkit.base.words import counted
from modkit.games.civ2.data.dates import Dates, last_shown_turn, schedule_for, spell_as_shown
from modkit.games.civ2.data.saved_game import SavedGame
from modkit.model.address import Address
from modkit.model.findings import Fix
from modkit.rules.context import RuleContext
from modkit.rules.rule import turns


def game_value(context: RuleContext, field: str) -> int:
    return context.integer("game", "game", field)


def scenario_value(context: RuleContext, field: str) -> int:
    is_scenario = context.has("scenario", "scenario")
    return context.integer("scenario", "scenario", field) if is_scenario else 0


def read_schedule(context: RuleContext) -> int:
    turn_count = schedule_for(
        *(game_value(context, f) for f in ("difficulty", "large_map", "small_map"))
    )
    context.step("Difficulty and the map flags pick a default schedule", turns(turn_count))
    return turn_count


def read_dates(context: RuleContext) -> Dates:
    increment, start = scenario_value(context, "increment"), scenario_value(context, "start")
    if increment and start:
        length = counted(abs(increment), "month" if increment < 0 else "year")
        context.step(
            f"A turn's date is {start:,} + turn × {abs(increment):,} - 1", f"{length} a turn"
        )
    elif context.has("scenario", "scenario"):
        context.step("With an increment or a start of 0, the default schedule applies")
    if increment and not start:
        misread = ", and its years are shown as months" if increment < 0 else ""
        context.note(f"With a start of 0 the game uses the default schedule{misread}.")
    schedule = read_schedule(context.unrecorded() if increment and start else context)
    launch_turn = game_value(context, "launch_turn")
    if launch_turn >= 0:
        unit = "month" if increment < 0 else "year"
        context.step(f"After the spaceship launch on turn {launch_turn:,}", f"1 {unit} a turn")
    else:
        context.step("No spaceship has been launched")
    return Dates(schedule, increment, start, launch_turn)


class GameCalendar:
    """A game's dates from its first turn to its end."""

    def __init__(self, save: SavedGame, context: RuleContext) -> None:
        self.save = save
        self.dates = read_dates(context)
        self.first = game_value(context, "turn")
        self.max_turns = scenario_value(context, "max_turns")
        game = save.file.game
        self.is_decided = bool(game["decided"])
        self.end = None if self.is_decided else self.dates.ending_turn(self.first, self.max_turns)
        self.last = last_shown_turn(self.first, self.end)
        self.is_scenario = save.file.scenario is not None
        self.is_unplayed = bool(game["saved_as_scenario"])
        """A scenario as its designer left it, not a game in progress."""

    def place(self, field: str) -> Place:
        """An ordinary game has no scenario block, and only its turn can be at fault."""
        file = self.save.file
        if file.scenario and field in file.scenario.layout:
            return self.save.place(file.scenario, field)
        return self.save.place(file.game, field if field in file.game.layout else "turn")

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
