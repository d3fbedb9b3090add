"""The calendar's numbers, read through a `Work` so that values being typed count too."""

from modkit.base.words import counted
from modkit.games.civ2.data.dates import Dates, schedule_for
from modkit.rules.rule import turns
from modkit.rules.work import Work


def game_value(work: Work, field: str) -> int:
    return work.integer("game", "game", field)


def scenario_value(work: Work, field: str) -> int:
    return work.integer("scenario", "scenario", field) if work.has("scenario", "scenario") else 0


def read_schedule(work: Work) -> int:
    turn_count = schedule_for(
        *(game_value(work, f) for f in ("difficulty", "large_map", "small_map"))
    )
    work.step("Difficulty and the map flags pick a default schedule", turns(turn_count))
    return turn_count


def read_dates(work: Work) -> Dates:
    increment, start = scenario_value(work, "increment"), scenario_value(work, "start")
    if increment and start:
        pace = counted(abs(increment), "month" if increment < 0 else "year")
        work.step(f"A turn's date is {start:,} + turn × {abs(increment):,} - 1", f"{pace} a turn")
    elif work.has("scenario", "scenario"):
        work.step("With an increment or a start of 0, the default schedule applies")
    if increment and not start:
        misread = ", and its years are shown as months" if increment < 0 else ""
        work.note(f"With a start of 0 the game uses the default schedule{misread}.")
    schedule = read_schedule(work.aside() if increment and start else work)
    launch_turn = game_value(work, "launch_turn")
    if launch_turn >= 0:
        unit = "month" if increment < 0 else "year"
        work.step(f"After the spaceship launch on turn {launch_turn:,}", f"1 {unit} a turn")
    else:
        work.step("No spaceship has been launched")
    return Dates(schedule, increment, start, launch_turn)
