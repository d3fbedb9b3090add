"""Anarchy, the waits after it, and golden ages."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from modkit.base.words import counted
from modkit.games.civ4.rules.combinations import require_held_together, require_in_one_world
from modkit.games.civ4.rules.following import own_formula
from modkit.games.civ4.rules.inputs import CITIES, ERA, LEADER_TRAITS, OWNED_BUILDINGS, SPEED, WORLD
from modkit.games.civ4.rules.kinds import BUILDINGS, CIVICS, OPTIONS, SPEEDS, TRAITS, WORLDS
from modkit.games.civ4.rules.own import government
from modkit.games.civ4.rules.reading import bars_by, by_speed_and_era, define
from modkit.model.nodes import Node
from modkit.rules.arithmetic import percent_of, wrap
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.inputs import Number, SomeEntries, Switch
from modkit.rules.rule import Chart, Outcome, rule, turns
from modkit.rules.scaling import Scaling
from schemas.fields import read_integer

TOPIC = "Anarchy"
CHARTED_CITIES = 60
_CIVICS = SomeEntries("civics", "Civics", CIVICS, count=1, one_for_each=OPTIONS)
_CONDITIONS = (
    SPEED,
    WORLD,
    ERA,
    CITIES,
    LEADER_TRAITS,
    OWNED_BUILDINGS,
    Switch("golden_age", "In a golden age"),
)
_WAIT_CONDITIONS = (Number("anarchy_turns", "Turns of anarchy", 0, maximum=10_000), OWNED_BUILDINGS)


@rule(TOPIC, "Changing civics", _CIVICS, *_CONDITIONS)
def anarchy(context: RuleContext, civics: int | Sequence[str], **conditions: Any) -> Outcome:
    """A base, each civic's `iAnarchyLength` and a share of the cities, by speed and era.

    Buildings scale it too, and `MAX_ANARCHY_TURNS` and the traits cap it. If `civics` is a number,
    each counts for the commonest `iAnarchyLength`.
    """
    own = own_formula(context, "anarchy")
    require_in_one_world(context, conditions["buildings"])
    if not isinstance(civics, int):
        require_held_together(context, civics)
    if own:
        if isinstance(civics, int):
            usual = _usual_length(context, civics)
            lengths = context.map_entries(CIVICS, _anarchy_length)
            civics = government.ordinary_civics(context, civics, lambda c: lengths[c] == usual)
        return government.civic_anarchy(own, civics, **conditions)
    if isinstance(civics, int):
        count, length = civics, civics * _usual_length(context, civics)
    else:
        count, length = len(civics), context.total(CIVICS, civics, "iAnarchyLength")
    base = define(context, "BASE_CIVIC_ANARCHY_LENGTH")
    points = context.wrapped(base + length, "the sum of anarchy points")
    context.step(f"Base {base:,} + {length:,} for {counted(count, 'civic')}", points)
    return _anarchy(context, points, "" if count else "No civic changes", **conditions)


def _usual_length(context: RuleContext, count: int) -> int:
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
        span = f"{min(tally):,} to {max(tally):,}"
        context.step(f"Civics have an iAnarchyLength of {span}. The commonest", usual)
    return usual


def _anarchy_length(civic: Node) -> int | None:
    return read_integer(civic.text_of("iAnarchyLength") or "0")


@rule(TOPIC, "Changing religion", *_CONDITIONS)
def religion_anarchy(context: RuleContext, **conditions: Any) -> Outcome:
    """As `anarchy`, from `BASE_RELIGION_ANARCHY_LENGTH` and without civics."""
    own = own_formula(context, "religion_anarchy")
    require_in_one_world(context, conditions["buildings"])
    if own:
        return government.religion_anarchy(own, **conditions)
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
    city_percent = context.integer(WORLDS, world, "iNumCitiesAnarchyPercent")
    for_cities = context.percent_of(cities, city_percent)
    points = context.wrapped(base + for_cities, "the sum of anarchy points")
    owned = counted(cities, "city", "cities")
    context.step(f"+ {for_cities:,} for {owned} × {city_percent:,}%", points)

    building_percent = max(0, 100 + context.total(BUILDINGS, buildings, "iAnarchyModifier"))
    points = context.percent_of(points, building_percent)
    if buildings:
        context.step(f"× {building_percent:,}% for buildings", points)

    scaling = by_speed_and_era(Scaling(context, points), speed, era, "iAnarchyPercent")
    limits = [context.integer(TRAITS, trait, "iMaxAnarchy") for trait in traits]
    cap = min([define(context, "MAX_ANARCHY_TURNS"), *(limit for limit in limits if limit >= 0)])
    waiver = "A golden age has no anarchy" if golden_age else waiver

    def length(cities: int) -> int:
        points = percent_of(wrap(base + percent_of(cities, city_percent)), building_percent)
        if waiver or cap == 0 or points == 0:
            return 0
        return 1 if (scaled := scaling.of(points)) < 1 else min(scaled, cap)

    reason = "No points means no anarchy" if points == 0 else waiver
    reason = "A limit of 0 abolishes anarchy" if cap == 0 else reason
    context.step(reason or f"At least 1 turn, at most {cap:,}", result := length(cities))
    chart, details = (None, {}) if context.is_brief else _by_cities(length, cities)
    return Outcome(result, turns(result) if result else "No anarchy", chart, details)


def _by_cities(length: Callable[[int], int], cities: int) -> tuple[Chart, dict[str, str]]:
    most = max(CHARTED_CITIES, cities)
    points = [(next(counts), same) for same, counts in groupby(range(1, most + 1), length)]
    later = [str(count) for count, _ in points[1:]]
    steps_at = ", ".join(later[:12]) + (", …" if later[12:] else "")
    details = {
        "With 1 city": turns(length(1)),
        "Steps up at": f"{steps_at} cities" if later else "never",
        f"With {most} cities": turns(length(most)),
    }
    line = [*points, (most, length(most))]
    return Chart.steps("Cities", "Turns of anarchy", line, cities), details


@rule(TOPIC, "Wait between revolutions", *_WAIT_CONDITIONS)
def revolution_cooldown(context: RuleContext, **conditions: Any) -> Outcome:
    """`MIN_REVOLUTION_TURNS`, scaled by buildings but at least 1, plus the turns of anarchy."""
    return _cooldown(context, "revolution", **conditions)


@rule(TOPIC, "Wait between conversions", *_WAIT_CONDITIONS)
def conversion_cooldown(context: RuleContext, **conditions: Any) -> Outcome:
    """`MIN_CONVERSION_TURNS`, scaled by buildings but at least 1, plus the turns of anarchy."""
    return _cooldown(context, "conversion", **conditions)


def _cooldown(
    context: RuleContext, change: str, anarchy_turns: int, buildings: Sequence[str]
) -> Outcome:
    own = own_formula(context, f"{change}_cooldown")
    require_in_one_world(context, buildings)
    if own:
        is_for_civics = change == "revolution"
        return government.cooldown(
            own, is_for_civics, anarchy_turns=anarchy_turns, buildings=buildings
        )
    most = define(context.unrecorded(), "MAX_ANARCHY_TURNS") if anarchy_turns > 1 else 1
    if anarchy_turns > most:
        raise NoResultError(f"No anarchy lasts longer than MAX_ANARCHY_TURNS, which is {most:,}.")
    base = define(context, f"MIN_{change.upper()}_TURNS")
    context.step("Base, at every speed", base)
    percent = 100 + context.total(BUILDINGS, buildings, "iAnarchyModifier")
    wait = max(1, context.percent_of(base, percent))
    context.step(f"× {percent:,}% for buildings, but at least 1", wait)
    result = context.wrapped(wait + anarchy_turns, "the wait")
    context.step(f"+ {turns(anarchy_turns)} of anarchy", result)
    line = [(length, wait + length) for length in (0, max(10, anarchy_turns))]
    chart = Chart.line("Turns of anarchy", "Turns to wait", line, anarchy_turns)
    return Outcome(result, turns(result), chart)


@rule(TOPIC, "Golden age", SPEED, OWNED_BUILDINGS)
def golden_age_length(context: RuleContext, speed: str, buildings: Sequence[str]) -> Outcome:
    """`GOLDEN_AGE_LENGTH`, scaled by the speed and by buildings."""
    own = own_formula(context, "golden_age_length")
    require_in_one_world(context, buildings)
    if own:

        def by_dll(context: RuleContext, speed: str) -> int:
            return government.golden_age(own.using(context), speed=speed, buildings=buildings)

        length = by_dll(context, speed)
        return Outcome(length, turns(length), *bars_by(context, SPEEDS, "Turns", by_dll, turns))
    base = define(context, "GOLDEN_AGE_LENGTH")
    scaling = Scaling(context, base, "Base")
    scaling.by_field(SPEEDS, speed, "iGoldenAgePercent", "{} speed")
    percent = max(0, 100 + context.total(BUILDINGS, buildings, "iGoldenAgeModifier"))
    length = scaling.by(percent, "buildings").value

    paces = context.integers(SPEEDS, "iGoldenAgePercent").items()
    by_speed = {context.name(SPEEDS, s): percent_of(percent_of(base, p), percent) for s, p in paces}
    details = {name: turns(each) for name, each in by_speed.items()}
    return Outcome(length, turns(length), Chart.bars("Turns", by_speed.items()), details)
