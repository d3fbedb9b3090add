"""How a city's culture slows its capture and its assimilation."""

from modkit.games.oldworld.rules.common import (
    CULTURE,
    LEVEL,
    LEVELS,
    SECOND_HAND,
    bars,
    global_integer,
    levels,
)
from modkit.rules.arithmetic import turns_to_gain
from modkit.rules.context import RuleContext
from modkit.rules.inputs import OneEntry, Switch
from modkit.rules.rule import Chart, Outcome, rule, spread, turns

_LISTED_TURNS = 1000


@rule(CULTURE, "Capturing a city", LEVEL, Switch("taker_founded_city", "The taker founded it"))
def capture_turns(context: RuleContext, level: str, taker_founded_city: bool) -> Outcome:
    """A base plus the level's `iExtraCaptureTurns`, and 1 more unless the taker founded it."""
    base = global_integer(context, "CITY_BASE_CAPTURE_TURNS")
    context.step("Base", base)
    if not taker_founded_city:
        base += 1
        context.step("+ 1 for a foreign city", base)
    extra = context.integer(LEVELS, level, "iExtraCaptureTurns")
    length = max(1, context.wrapped(base + extra, "the number of turns"))
    context.step(f"+ {extra:,} for {context.name(LEVELS, level)} culture, but at least 1", length)
    context.caveat(SECOND_HAND)
    extras = context.integers(LEVELS, "iExtraCaptureTurns")
    by_level = {other: max(1, base + extra) for other, extra in extras.items()}
    details = {context.name(LEVELS, other): turns(count) for other, count in by_level.items()}
    return Outcome(length, turns(length), bars(context, LEVELS, "Turns", by_level), details)


@rule(
    CULTURE,
    "Assimilating a city",
    OneEntry("founder_level", "Founder's level", LEVELS),
    OneEntry("new_owner_level", "New owner's level", LEVELS),
)
def assimilation(context: RuleContext, founder_level: str, new_owner_level: str) -> Outcome:
    """A counter starts by the founder's level, and runs down by the new owner's.

    Yields lose the counter in percent, down to `CITY_ASSIMILATE_YIELD_MODIFIER`.
    """
    base = global_integer(context, "CITY_BASE_ASSIMILATE_TURNS")
    extra = context.integer(LEVELS, founder_level, "iExtraAssimilateTurns")
    counter = max(0, context.wrapped(base + extra, "the counter"))
    context.step(f"The counter starts at {base:,} + {extra:,}", counter)

    if any(context.peek(LEVELS, level).child("iAssimilationRate") for level in levels(context)):
        rate = context.integer(LEVELS, new_owner_level, "iAssimilationRate")
        context.step(f"It moves each turn at {context.name(LEVELS, new_owner_level)}", rate)
    else:
        rate = -1
        context.step("No level has iAssimilationRate, as in 2022, so it moves by", rate)
    length = turns_to_gain(counter, -rate)
    context.step("The turns until it reaches 0, rounded up", turns(length))

    floor = global_integer(context, "CITY_ASSIMILATE_YIELD_MODIFIER")

    def penalty(turn: int) -> int:
        return max(-max(0, counter + rate * turn), floor)

    context.step(f"Yields change by -counter %, but by no worse than {floor:,}%", f"{penalty(0)}%")
    context.caveat(
        f"The new owner's level is held constant, and some yields are exempt. {SECOND_HAND}"
    )
    last = 50 if length is None else length
    result = {
        "start_counter": counter,
        "start_yield_percent": penalty(0),
        "turns": length,
        "yield_percent_by_turn": [penalty(turn) for turn in range(min(last, _LISTED_TURNS) + 1)],
    }
    line = [(turn, penalty(turn)) for turn in spread(0, last)]
    details = {
        f"Yields on turn {turn:,}": f"{penalty(turn)}%" for turn in range(0, min(last, 50) + 1, 5)
    }
    chart = Chart.steps("Turns since the capture", "Yield modifier, %", line)
    return Outcome(result, f"{turns(length)}, from {penalty(0)}%", chart, details)
