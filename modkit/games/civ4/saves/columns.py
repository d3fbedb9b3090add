"""What is worked out for a game in progress, its players and its cities."""

from decimal import Decimal
from typing import Any

from modkit.games.civ4.rules import (
    anarchy,
    calendar,
    culture,
    expenses,
    growth,
    inflation,
    maintenance,
)
from modkit.model.nodes import Node
from modkit.rules.arithmetic import divide_up, wrap
from modkit.rules.context import RuleContext
from modkit.rules.game_state import Column, detail_columns, detailed
from modkit.rules.inputs import Number
from modkit.rules.rule import Outcome, rule, turns

_LEADERS = "LeaderHeadInfo"
_TODAY = {
    "date": "Date",
    "turns_left": "Turns left",
    "end_date": "Ends in",
    "calendar_turns_left": "Left in the speed's calendar",
}
_PROGRESS = {"level": "Level", "culture_to_next": "To the next", "turns_to_next": "Reached in"}


@rule(calendar.TOPIC, "Today", *calendar.date.inputs, Number("end_turn", "The last turn", None))
def today(context: RuleContext, turn: int, end_turn: int | None, **settings: Any) -> Outcome:
    """A save keeps its turn limit whatever the mod does to the speed, so both are given."""
    dates = calendar.plain_dates(context, **settings)
    date, in_calendar = dates.label(turn), max(0, dates.total_turns - turn)
    limit: list[tuple[object, str]] = [(None, "no limit"), (None, "")]
    if end_turn is not None:
        left, end = max(0, end_turn - turn), dates.label(end_turn)
        limit = [(left, f"{left:,}"), (end, end)]
    return detailed(_TODAY, (date, date), *limit, (in_calendar, f"{in_calendar:,}"))


@rule(
    culture.TOPIC,
    "A city's progress",
    *culture.culture_level.inputs,
    Number("rate", "Culture a turn", None, places=2),
)
def progress(
    context: RuleContext,
    speed: str,
    no_espionage: bool,
    occupation: bool,
    rate: Decimal | None,
    **city: Any,
) -> Outcome:
    held, gain = int(100 * city["culture"]), int(100 * (rate or 0))
    thresholds = culture.read_thresholds(context, speed, no_espionage)
    needs = [wrap(100 * needed) for needed in thresholds.values()]
    reached = max((n for n, needed in enumerate(needs) if held >= needed), default=0)
    level = [*thresholds][0 if occupation else reached]
    now = level, "Occupied" if occupation else context.name(culture.LEVELS, level)
    if not needs[reached + 1 :]:
        return detailed(_PROGRESS, now, (None, "top level"), (None, ""))
    missing = min(needs[reached + 1 :]) - held
    wait = divide_up(missing, gain) if gain > 0 else None
    to_go = missing / 100, f"{Decimal(missing) / 100:,}"
    return detailed(_PROGRESS, now, to_go, (wait, "" if rate is None else turns(wait)))


def traits_of(leader: str, as_played: tuple[str, ...], context: RuleContext) -> tuple[str, ...]:
    """A file stores the leader, and the XML says what traits that brings."""
    if not context.has(_LEADERS, leader):
        return as_played
    listing = context.peek(_LEADERS, leader).child("Traits") or Node("Traits")
    return tuple(row.key for row in listing.children if row.text_of("bTrait") == "1")


def civilization(name: str | None) -> dict[str, str | None]:
    """Only for the rules that turn on it, so that the others do with a mod that lacks it."""
    return {f"{subject}.civilization": name for subject in ("unit", "building", "tech")}


def city_size(size: int) -> dict[str, int]:
    """For the other rules, `population` is the empire's."""
    return {"growth_threshold.population": size, "city_maintenance.population": size}


GAME = detail_columns(today, _TODAY)
ANARCHY = [
    Column("anarchy", "Anarchy for a civic", anarchy.anarchy),
    Column("religion_anarchy", "For a religion", anarchy.religion_anarchy),
]
PLAYERS = [
    *ANARCHY,
    Column("golden_age_length", "Golden age", anarchy.golden_age_length),
    Column("civic_upkeep", "Civic upkeep", expenses.civic_upkeep),
    Column("unit_cost", "Unit costs", expenses.unit_cost),
    Column("inflation", "Inflation", inflation.inflation),
]
CULTURE = detail_columns(progress, _PROGRESS)
GROWTH = Column("growth_threshold", "Food to grow", growth.growth_threshold)
CITIES = [*CULTURE, GROWTH, Column("city_maintenance", "Maintenance", maintenance.city_maintenance)]
