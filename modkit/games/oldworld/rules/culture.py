"""Culture levels: reaching them, and what they bring. A city's culture bar counts in tenths."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

from modkit.base.words import counted
from modkit.games.oldworld.rules.common import CULTURE, LEVEL, LEVELS, SECOND_HAND, bars, levels
from modkit.rules.arithmetic import turns_to_gain
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.inputs import Number
from modkit.rules.rule import Chart, Outcome, rule, turns

SHOWN_STEPS = 3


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


def _stages(context: RuleContext, steps: int) -> Iterator[Stage]:
    total, ids = 0, levels(context)
    stages = [(level, 0) for level in ids] + [(ids[-1], step) for step in range(1, steps + 1)]
    for level, step in stages:
        name = context.name(LEVELS, level) + (f" +{step}" if step else "")
        yield Stage(f"{level}+{step}" if step else level, name, total)
        if (level, step) == stages[-1]:
            return
        threshold = context.integer(LEVELS, level, "iThreshold")
        if threshold <= 0:
            plain = context.name(LEVELS, level)
            context.note(f"{plain} has no threshold above 0, so cities pass it at once.")
        price = context.wrapped(
            price_x10(threshold, step), f"the price of leaving {name}, in tenths,"
        )
        total += max(0, price)
        times = f" × {step + 1}" if step else ""
        context.step(f"Leaving {name} costs {threshold:,}{times}", f"{_whole(total):,} in all")


def _whole(tenths: int) -> Decimal:
    return Decimal(tenths) / 10


@rule(CULTURE, "Thresholds")
def culture_thresholds(context: RuleContext) -> Outcome:
    """A level's `iThreshold` is the price of leaving it, not a running total.

    Past the last level, step `n` costs `n` times its threshold.
    """
    stages, thresholds = [*_stages(context, SHOWN_STEPS)], context.integers(LEVELS, "iThreshold")
    top = stages[len(thresholds) - 1]
    points = [(stage.short_name, stage.total / 10) for stage in stages[1:]]
    context.caveat(SECOND_HAND)
    return Outcome(
        thresholds,
        f"{top.name} at {_whole(top.total):,}",
        replace(Chart.line("", "Culture from founding", points), logarithmic=True),
        {stage.name: f"{_whole(stage.total):,} in all" for stage in stages[1:]},
    )


@rule(
    CULTURE,
    "Turns to each level",
    Number("rate", "Culture a turn", 10, minimum=-1_000_000, maximum=1_000_000, places=1),
    Number("steps", "Steps past the last level", 0, maximum=20),
)
def culture_turns(context: RuleContext, rate: Decimal, steps: int) -> Outcome:
    """The turns from founding to each level at a steady rate, rounded up. Null means never."""
    stages, gain = list(_stages(context, steps)), int(rate * 10)
    waits = {stage: turns_to_gain(stage.total, gain) for stage in stages}
    top = stages[-1]
    context.step(f"{_whole(top.total):,} ÷ {rate:,} a turn, rounded up", turns(waits[top]))
    context.caveat(SECOND_HAND)
    if gain > 0 and any(stage.total % gain for stage in stages):
        context.caveat("A surplus is taken to carry over into the next level, which is unverified.")
    details, points = {}, []
    for stage, wait in list(waits.items())[1:]:
        surplus = _whole((wait or 0) * gain - stage.total) if wait else 0
        details[stage.name] = turns(wait) + (f", {surplus:,} over" if surplus else "")
        points += [] if wait is None else [(stage.short_name, wait)]
    result = {stage.key: wait for stage, wait in waits.items()}
    return Outcome(result, f"{top.name}: {turns(waits[top])}", Chart.bars("Turns", points), details)


@rule(CULTURE, "What a level brings", LEVEL, Number("population", "Citizens and specialists", 1))
def culture_effects(context: RuleContext, level: str, population: int) -> Outcome:
    """A level scores `iVP`, trains the governor by `iXP`, and consumes yields for each citizen.

    The result gives those yields in tenths.
    """
    points = context.integer(LEVELS, level, "iVP")
    context.step("Victory points", points)
    experience = context.integer(LEVELS, level, "iXP")
    context.step("The governor's experience each turn", experience)
    default = context.text(LEVELS, level, "DefaultProject")
    shortfall = context.text(LEVELS, level, "ShortfallProject")
    context.step("The projects that it falls back on")
    rates = _consumption(context, level)
    amounts = {
        context.name("yield", name): _whole(rate * population) for name, rate in rates.items()
    }
    described = ", ".join(f"{amount:+,} {name}" for name, amount in amounts.items()) or "nothing"
    context.step(f"Tenths × {counted(population, 'citizen')} ÷ 10", described)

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
        "Default project": context.name("project", default) or "none",
        "Shortfall project": context.name("project", shortfall) or "none",
    } | {f"{name} a turn": f"{amount:+,}" for name, amount in amounts.items() if amount}
    used = {
        other: -sum(_consumption(context.unrecorded(), other).values()) * population / 10
        for other in levels(context)
    }
    chart = bars(context, LEVELS, "Yields consumed a turn", used)
    return Outcome(result, f"{points:,} VP, {experience:,} XP", chart, details)


def _consumption(context: RuleContext, level: str) -> dict[str, int]:
    effect = context.text(LEVELS, level, "EffectCity")
    if not context.has("effectcity", effect):
        return {}
    rows = context.rows("effectcity", effect, "aiYieldRatePopulation")
    return {row.node.key: context.integer_in(row, "iValue") for row in rows if row.node.key}


@rule(
    CULTURE,
    "Victory points",
    LEVEL,
    Number("step", "Steps past the last level", 0, maximum=1000),
    Number("cities", "Cities", 1, maximum=1000),
)
def victory_points(context: RuleContext, level: str, step: int, cities: int) -> Outcome:
    """Each city scores its level's `iVP`, and 1 more for each step past the last level."""
    each = context.integer(LEVELS, level, "iVP")
    context.step(f"A {context.name(LEVELS, level)} city", each)
    if step and level != levels(context)[-1]:
        raise NoResultError("A city takes steps only once it has the last level.")
    if step:
        each += step if each > 0 else 0
        context.step(f"+ {counted(step, 'step')}, if the level scores at all", each)
    points = context.wrapped(each * cities, "the score")
    context.step(f"× {counted(cities, 'city', 'cities')}", points)
    context.caveat(f"Wonders and other effects score too. {SECOND_HAND}")
    chart = bars(context, LEVELS, "Points a city", context.integers(LEVELS, "iVP"))
    return Outcome(points, counted(points, "point"), chart)
