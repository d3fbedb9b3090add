"""The calendar's numbers, read through a `RuleContext` so that values being typed count too."""

from modkit.base.words import counted
from modkit.games.civ2.data.dates import Dates, schedule_for
from modkit.rules.context import RuleContext
from modkit.rules.rule import turns


def game_value(context: RuleContext, field: str) -> int:
    return context.integer("game", "game", field)


def scenario_value(context: RuleContext, field: str) -> int:
    return (
        context.integer("scenario", "scenario", field) if context.has("scenario", "scenario") else 0
    )


def read_schedule(context: RuleContext) -> int:
    turn_count = schedule_for(
        *(game_value(context, f) for f in ("difficulty", "large_map", "small_map"))
    )
    context.step("Difficulty and the map flags pick a default schedule", turns(turn_count))
    return turn_count


def read_dates(context: RuleContext) -> Dates:
    increment, start = scenario_value(context, "increment"), scenario_value(context, "start")
    if increment and start:
        pace = counted(abs(increment), "month" if increment < 0 else "year")
        context.step(
            f"A turn's date is {start:,} + turn × {abs(increment):,} - 1", f"{pace} a turn"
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
