"""How a city's culture slows its capture and its assimilation."""

from modkit.games.oldworld.rules.common import (
    CULTURE,
    LEVELS,
    SECOND_HAND,
    bars,
    global_integer,
    levels,
)
from modkit.rules.arithmetic import divide_up
from modkit.rules.inputs import OneEntry, Switch
from modkit.rules.rule import Chart, ChartStyle, Outcome, Series, rule, spread, turns
from modkit.rules.work import Work

_LISTED_TURNS = 1000


@rule(
    CULTURE,
    "Capturing a city",
    OneEntry("level", "Level", LEVELS),
    Switch("taker_founded_city", "The taker founded it"),
)
def capture_turns(work: Work, level: str, taker_founded_city: bool) -> Outcome:
    base = global_integer(work, "CITY_BASE_CAPTURE_TURNS")
    work.step("Base", base)
    if not taker_founded_city:
        base += 1
        work.step("+ 1 for a foreign city", base)
    extra = work.integer(LEVELS, level, "iExtraCaptureTurns")
    length = max(1, work.wrapped(base + extra, "the number of turns"))
    work.step(f"+ {extra:,} for {work.name(LEVELS, level)} culture, but at least 1", length)
    work.caveat(SECOND_HAND)
    by_level = {
        other: max(1, base + work.aside().integer(LEVELS, other, "iExtraCaptureTurns"))
        for other in levels(work)
    }
    details = {work.name(LEVELS, other): turns(count) for other, count in by_level.items()}
    return Outcome(length, turns(length), bars(work, LEVELS, "Turns", by_level), details)


@rule(
    CULTURE,
    "Assimilating a city",
    OneEntry("founder_level", "Founder's level", LEVELS),
    OneEntry("new_owner_level", "New owner's level", LEVELS),
)
def assimilation(work: Work, founder_level: str, new_owner_level: str) -> Outcome:
    base = global_integer(work, "CITY_BASE_ASSIMILATE_TURNS")
    extra = work.integer(LEVELS, founder_level, "iExtraAssimilateTurns")
    counter = max(0, work.wrapped(base + extra, "the counter"))
    work.step(f"The counter starts at {base:,} + {extra:,}", counter)

    if any(work.peek(LEVELS, level).child("iAssimilationRate") for level in levels(work)):
        rate = work.integer(LEVELS, new_owner_level, "iAssimilationRate")
        work.step(f"It moves each turn at {work.name(LEVELS, new_owner_level)}", rate)
    else:
        rate = -1
        work.step("No level has iAssimilationRate, as in 2022, so it moves by", rate)
    length = 0 if counter == 0 else divide_up(counter, -rate) if rate < 0 else None
    work.step("The turns until it reaches 0, rounded up", turns(length))

    floor = global_integer(work, "CITY_ASSIMILATE_YIELD_MODIFIER")

    def penalty(turn: int) -> int:
        return max(-max(0, counter + rate * turn), floor)

    work.step(f"Yields change by -counter %, but by no worse than {floor:,}%", f"{penalty(0)}%")
    work.caveat(
        f"The new owner's level is held constant, and some yields are exempt. {SECOND_HAND}"
    )
    last = 50 if length is None else length
    result = {
        "start_counter": counter,
        "start_yield_percent": penalty(0),
        "turns": length,
        "yield_percent_by_turn": [penalty(turn) for turn in range(min(last, _LISTED_TURNS) + 1)],
    }
    line = Series([(turn, penalty(turn)) for turn in spread(0, last)])
    details = {
        f"Yields on turn {turn:,}": f"{penalty(turn)}%" for turn in range(0, min(last, 50) + 1, 5)
    }
    chart = Chart(ChartStyle.STEPS, "Turns since the capture", "Yield modifier, %", [line])
    return Outcome(result, f"{turns(length)}, from {penalty(0)}%", chart, details)


RULES = (capture_turns, assimilation)
