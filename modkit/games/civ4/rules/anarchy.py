"""Anarchy, the waits after it, and golden ages."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from modkit.base.words import counted
from modkit.games.civ4.rules.common import (
    BUILDINGS,
    CIVICS,
    ERA,
    ERAS,
    LEADER_TRAITS,
    OPTIONS,
    OWNED_BUILDINGS,
    SPEED,
    SPEEDS,
    TRAITS,
    WORLD,
    WORLDS,
    define,
    total,
)
from modkit.games.civ4.rules.holdings import require_held_together, require_in_one_world
from modkit.model.nodes import Node
from modkit.rules.arithmetic import percent_of, wrap
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.inputs import Number, SomeEntries, Switch
from modkit.rules.rule import Chart, ChartStyle, Outcome, Series, rule, turns
from modkit.rules.scaling import Scaling
from schemas.fields import read_integer

TOPIC = "Anarchy"
CHARTED_CITIES = 60
_CONDITIONS = (
    SPEED,
    WORLD,
    ERA,
    Number("cities", "Cities", 6, maximum=10_000),
    LEADER_TRAITS,
    OWNED_BUILDINGS,
    Switch("golden_age", "In a golden age"),
)
_WAIT_CONDITIONS = (Number("anarchy_turns", "Turns of anarchy", 0, maximum=10_000), OWNED_BUILDINGS)


@dataclass(frozen=True)
class Terms:
    """What an anarchy's length depends on, apart from the number of cities."""

    points: int
    city_percent: int
    building_percent: int
    speed_percent: int
    era_percent: int
    cap: int
    is_waived: bool

    def length(self, cities: int) -> int:
        points = wrap(self.points + percent_of(cities, self.city_percent))
        points = percent_of(points, self.building_percent)
        if self.is_waived or self.cap == 0 or points == 0:
            return 0
        scaled = percent_of(percent_of(points, self.speed_percent), self.era_percent)
        return 1 if scaled < 1 else min(scaled, self.cap)

    def breakpoints(self, most_cities: int) -> list[tuple[int, int]]:
        """The length with one city, and at each number of cities where it changes."""
        points = [(1, self.length(1))]
        for cities in range(2, most_cities + 1):
            if (length := self.length(cities)) != points[-1][1]:
                points.append((cities, length))
        return points


@rule(
    TOPIC,
    "Changing civics",
    SomeEntries("civics", "Civics", CIVICS, count=1, one_for_each=OPTIONS),
    *_CONDITIONS,
)
def anarchy(context: RuleContext, civics: int | Sequence[str], **conditions: Any) -> Outcome:
    if isinstance(civics, int):
        count, length = civics, _length_of_ordinary(context, civics)
    else:
        require_held_together(context, civics)
        count, length = len(civics), total(context, CIVICS, civics, "iAnarchyLength")
    base = define(context, "BASE_CIVIC_ANARCHY_LENGTH")
    points = context.wrapped(base + length, "the sum of anarchy points")
    context.step(f"Base {base:,} + {length:,} for {counted(count, 'civic')}", points)
    return _anarchy(context, points, "" if count else "No civic changes", **conditions)


def _length_of_ordinary(context: RuleContext, count: int) -> int:
    """The game knows no number of civics, so each is taken to have the commonest length."""
    if count > (options := len(context.ids(OPTIONS))):
        raise NoResultError(
            f"A player holds one civic of each option, so at most {options:,} can change at once."
        )
    lengths = context.map_entries(CIVICS, _anarchy_length)
    tally = Counter(
        context.integer(CIVICS, civic, "iAnarchyLength") if length is None else length
        for civic, length in lengths.items()
    )
    if not tally:
        raise NoResultError("There are no civics.")
    usual = min(tally, key=lambda length: (-tally[length], length))
    if len(tally) > 1:
        context.step(
            f"Civics have an iAnarchyLength of {min(tally):,} to {max(tally):,}. The commonest",
            usual,
        )
    return count * usual


def _anarchy_length(civic: Node) -> int | None:
    return read_integer(civic.text_of("iAnarchyLength") or "0")


@rule(TOPIC, "Changing religion", *_CONDITIONS)
def religion_anarchy(context: RuleContext, **conditions: Any) -> Outcome:
    points = define(context, "BASE_RELIGION_ANARCHY_LENGTH")
    context.step("Base", points)
    return _anarchy(context, points, "", **conditions)


def _anarchy(
    context: RuleContext,
    base: int,
    waiver: str,
    *,
    speed: str,
    world: str,
    era: str,
    cities: int,
    traits: Sequence[str],
    buildings: Sequence[str],
    golden_age: bool,
) -> Outcome:
    require_in_one_world(context, buildings)
    city_percent = context.integer(WORLDS, world, "iNumCitiesAnarchyPercent")
    for_cities = context.percent_of(cities, city_percent)
    points = context.wrapped(base + for_cities, "the sum of anarchy points")
    context.step(
        f"+ {for_cities:,} for {counted(cities, 'city', 'cities')} × {city_percent:,}%", points
    )

    building_percent = max(0, 100 + total(context, BUILDINGS, buildings, "iAnarchyModifier"))
    points = context.percent_of(points, building_percent)
    if buildings:
        context.step(f"× {building_percent:,}% for buildings", points)

    speed_percent = context.integer(SPEEDS, speed, "iAnarchyPercent")
    scaled = context.percent_of(points, speed_percent)
    context.step(f"× {speed_percent:,}% for {context.name(SPEEDS, speed)} speed", scaled)

    era_percent = context.integer(ERAS, era, "iAnarchyPercent")
    scaled = context.percent_of(scaled, era_percent)
    context.step(f"× {era_percent:,}% for starting in {context.name(ERAS, era)}", scaled)

    limits = [context.integer(TRAITS, trait, "iMaxAnarchy") for trait in traits]
    cap = min([define(context, "MAX_ANARCHY_TURNS"), *(limit for limit in limits if limit >= 0)])
    waiver = "A golden age has no anarchy" if golden_age else waiver
    terms = Terms(
        base, city_percent, building_percent, speed_percent, era_percent, cap, bool(waiver)
    )
    length = terms.length(cities)
    if cap == 0 or points == 0:
        waiver = "A limit of 0 abolishes anarchy" if cap == 0 else "No points means no anarchy"
    context.step(waiver or f"At least 1 turn, at most {cap:,}", length)
    return _outcome(context, terms, cities)


def _outcome(context: RuleContext, terms: Terms, cities: int) -> Outcome:
    length = terms.length(cities)
    headline = turns(length) if length else "No anarchy"
    if context.is_brief:
        return Outcome(length, headline, Chart(ChartStyle.STEPS, "", "", []))
    most = max(CHARTED_CITIES, cities)
    points = terms.breakpoints(most)
    later = [str(count) for count, _ in points[1:]]
    steps_at = ", ".join(later[:12]) + (", …" if later[12:] else "")
    details = {
        "With 1 city": turns(points[0][1]),
        "Steps up at": f"{steps_at} cities" if later else "never",
        f"With {most} cities": turns(points[-1][1]),
    }
    line = Series([*points, (most, points[-1][1])])
    chart = Chart(ChartStyle.STEPS, "Cities", "Turns of anarchy", [line], marker=cities)
    return Outcome(length, headline, chart, details)


@rule(TOPIC, "Wait between revolutions", *_WAIT_CONDITIONS)
def revolution_cooldown(
    context: RuleContext, anarchy_turns: int, buildings: Sequence[str]
) -> Outcome:
    return _cooldown(context, "MIN_REVOLUTION_TURNS", anarchy_turns, buildings)


@rule(TOPIC, "Wait between conversions", *_WAIT_CONDITIONS)
def conversion_cooldown(
    context: RuleContext, anarchy_turns: int, buildings: Sequence[str]
) -> Outcome:
    return _cooldown(context, "MIN_CONVERSION_TURNS", anarchy_turns, buildings)


def _cooldown(
    context: RuleContext, name: str, anarchy_turns: int, buildings: Sequence[str]
) -> Outcome:
    require_in_one_world(context, buildings)
    if anarchy_turns > 1 and anarchy_turns > (
        most := define(context.unrecorded(), "MAX_ANARCHY_TURNS")
    ):
        raise NoResultError(f"No anarchy lasts longer than MAX_ANARCHY_TURNS, which is {most:,}.")
    base = define(context, name)
    context.step("Base, at every speed", base)
    percent = 100 + total(context, BUILDINGS, buildings, "iAnarchyModifier")
    wait = max(1, context.percent_of(base, percent))
    context.step(f"× {percent:,}% for buildings, but at least 1", wait)
    result = context.wrapped(wait + anarchy_turns, "the wait")
    context.step(f"+ {turns(anarchy_turns)} of anarchy", result)
    line = Series([(length, wait + length) for length in (0, max(10, anarchy_turns))])
    chart = Chart(ChartStyle.LINE, "Turns of anarchy", "Turns to wait", [line], anarchy_turns)
    return Outcome(result, turns(result), chart)


@rule(TOPIC, "Golden age", SPEED, OWNED_BUILDINGS)
def golden_age_length(context: RuleContext, speed: str, buildings: Sequence[str]) -> Outcome:
    require_in_one_world(context, buildings)
    base = define(context, "GOLDEN_AGE_LENGTH")
    scaling = Scaling(context, base, "Base").by_field(
        SPEEDS, speed, "iGoldenAgePercent", "{} speed"
    )
    percent = max(0, 100 + total(context, BUILDINGS, buildings, "iGoldenAgeModifier"))
    length = scaling.by(percent, "buildings").value

    unrecorded = context.unrecorded()
    by_speed = {
        context.name(SPEEDS, other): percent_of(
            percent_of(base, unrecorded.integer(SPEEDS, other, "iGoldenAgePercent")), percent
        )
        for other in context.ids(SPEEDS)
    }
    chart = Chart(ChartStyle.BARS, "", "Turns", [Series(list(by_speed.items()))])
    return Outcome(length, turns(length), chart, {name: turns(n) for name, n in by_speed.items()})


RULES = (anarchy, religion_anarchy, revolution_cooldown, conversion_cooldown, golden_age_length)
