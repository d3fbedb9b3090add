"""Culture levels: reaching them, and what they bring. A city's culture bar counts in tenths."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from modkit.base.words import counted
from modkit.games.oldworld.rules.common import CULTURE, LEVELS, SECOND_HAND, bars, levels
from modkit.rules.arithmetic import divide_up
from modkit.rules.inputs import Number, OneEntry
from modkit.rules.rule import Chart, ChartStyle, Outcome, Series, rule, turns
from modkit.rules.work import NoResultError, Work

SHOWN_STEPS = 3
LEVEL = OneEntry("level", "Level", LEVELS)


class Stage(NamedTuple):
    """A level, or a step past the last one."""

    key: str
    name: str
    total: int
    """The culture that it takes from founding, in tenths."""

    @property
    def short_name(self) -> str:
        return self.key[self.key.index("+") :] if "+" in self.key else self.name


def price_x10(threshold: int, step: int) -> int:
    """What it costs to leave a level, or a step past the last one."""
    return threshold * (step + 1) * 10


def _stages(work: Work, steps: int) -> Iterator[Stage]:
    total, ids = 0, levels(work)
    stages = [(level, 0) for level in ids] + [(ids[-1], step) for step in range(1, steps + 1)]
    for level, step in stages:
        name = work.name(LEVELS, level) + (f" +{step}" if step else "")
        yield Stage(f"{level}+{step}" if step else level, name, total)
        if (level, step) == stages[-1]:
            return
        threshold = work.integer(LEVELS, level, "iThreshold")
        if threshold <= 0:
            work.note(
                f"{work.name(LEVELS, level)} has no threshold above 0, so cities pass it at once."
            )
        price = work.wrapped(price_x10(threshold, step), f"the price of leaving {name}, in tenths,")
        total += max(0, price)
        times = f" × {step + 1}" if step else ""
        work.step(f"Leaving {name} costs {threshold:,}{times}", f"{_whole(total):,} in all")


def _whole(tenths: int) -> Decimal:
    return Decimal(tenths) / 10


@rule(CULTURE, "Thresholds")
def culture_thresholds(work: Work) -> Outcome:
    stages, aside = list(_stages(work, SHOWN_STEPS)), work.aside()
    thresholds = {level: aside.integer(LEVELS, level, "iThreshold") for level in levels(work)}
    top = stages[len(thresholds) - 1]
    points = [(stage.short_name, stage.total / 10) for stage in stages[1:]]
    work.caveat(SECOND_HAND)
    return Outcome(
        thresholds,
        f"{top.name} at {_whole(top.total):,}",
        Chart(ChartStyle.LINE, "", "Culture from founding", [Series(points)], logarithmic=True),
        {stage.name: f"{_whole(stage.total):,} in all" for stage in stages[1:]},
    )


@rule(
    CULTURE,
    "Turns to each level",
    Number("rate", "Culture a turn", 10, minimum=-1_000_000, maximum=1_000_000, places=1),
    Number("steps", "Steps past the last level", 0, maximum=20),
)
def culture_turns(work: Work, rate: Decimal, steps: int) -> Outcome:
    stages, gain = list(_stages(work, steps)), int(rate * 10)
    waits = {
        stage: 0 if stage.total == 0 else divide_up(stage.total, gain) if gain > 0 else None
        for stage in stages
    }
    top = stages[-1]
    work.step(f"{_whole(top.total):,} ÷ {rate:,} a turn, rounded up", turns(waits[top]))
    work.caveat(SECOND_HAND)
    if gain > 0 and any(stage.total % gain for stage in stages):
        work.caveat("A surplus is taken to carry over into the next level, which is unverified.")
    details, points = {}, []
    for stage, wait in list(waits.items())[1:]:
        surplus = _whole((wait or 0) * gain - stage.total) if wait else 0
        details[stage.name] = turns(wait) + (f", {surplus:,} over" if surplus else "")
        points += [] if wait is None else [(stage.short_name, wait)]
    return Outcome(
        {stage.key: wait for stage, wait in waits.items()},
        f"{top.name}: {turns(waits[top])}",
        Chart(ChartStyle.BARS, "", "Turns", [Series(points)]),
        details,
    )


@rule(CULTURE, "What a level brings", LEVEL, Number("population", "Citizens and specialists", 1))
def culture_effects(work: Work, level: str, population: int) -> Outcome:
    points = work.integer(LEVELS, level, "iVP")
    work.step("Victory points", points)
    experience = work.integer(LEVELS, level, "iXP")
    work.step("The governor's experience each turn", experience)
    default, shortfall = (
        work.text(LEVELS, level, f) for f in ("DefaultProject", "ShortfallProject")
    )
    work.step("The projects that it falls back on")
    rates = _consumption(work, level)
    amounts = {work.name("yield", name): _whole(rate * population) for name, rate in rates.items()}
    described = ", ".join(f"{amount:+,} {name}" for name, amount in amounts.items()) or "nothing"
    work.step(f"Tenths × {counted(population, 'citizen')} ÷ 10", described)

    result: dict[str, Any] = {
        "vp": points,
        "governor_xp": experience,
        "consumption_per_population_x10": rates,
        "default_project": default or None,
        "shortfall_project": shortfall or None,
    }
    details = {
        "Victory points": f"{points:,}",
        "Governor's XP a turn": f"{experience:,}",
        "Default project": work.name("project", default) or "none",
        "Shortfall project": work.name("project", shortfall) or "none",
    } | {f"{name} a turn": f"{amount:+,}" for name, amount in amounts.items() if amount}
    used = {
        other: -sum(_consumption(work.aside(), other).values()) * population / 10
        for other in levels(work)
    }
    chart = bars(work, LEVELS, "Yields consumed a turn", used)
    return Outcome(result, f"{points:,} VP, {experience:,} XP", chart, details)


def _consumption(work: Work, level: str) -> dict[str, int]:
    effect = work.text(LEVELS, level, "EffectCity")
    if not work.has("effectcity", effect):
        return {}
    rows = work.rows("effectcity", effect, "aiYieldRatePopulation")
    return {row.node.key: work.integer_in(row, "iValue") for row in rows if row.node.key}


@rule(
    CULTURE,
    "Victory points",
    LEVEL,
    Number("step", "Steps past the last level", 0, maximum=1000),
    Number("cities", "Cities", 1, maximum=1000),
)
def victory_points(work: Work, level: str, step: int, cities: int) -> Outcome:
    each = work.integer(LEVELS, level, "iVP")
    work.step(f"A {work.name(LEVELS, level)} city", each)
    if step and level != levels(work)[-1]:
        raise NoResultError("A city takes steps only once it has the last level.")
    if step:
        each += step if each > 0 else 0
        work.step(f"+ {counted(step, 'step')}, if the level scores at all", each)
    points = work.wrapped(each * cities, "the score")
    work.step(f"× {counted(cities, 'city', 'cities')}", points)
    work.caveat(f"Wonders and other effects score too. {SECOND_HAND}")
    by_level = {other: work.aside().integer(LEVELS, other, "iVP") for other in levels(work)}
    return Outcome(points, counted(points, "point"), bars(work, LEVELS, "Points a city", by_level))


RULES = (culture_thresholds, culture_turns, culture_effects, victory_points)
