"""The hammers that units, buildings and projects cost."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import methodcaller
from typing import Any

from modkit.base.words import counted
from modkit.games.civ4.rules.buildable import (
    limits,
    maxed_out,
    not_its_own,
    replacements,
    require_buildable,
)
from modkit.games.civ4.rules.following import own_formula
from modkit.games.civ4.rules.growth import MOST_POPULATION, TOPIC, food_to_grow
from modkit.games.civ4.rules.inputs import ERA, LEADER_TRAITS, PLAYER, SPEED
from modkit.games.civ4.rules.kinds import (
    BUILDING_CLASSES,
    BUILDINGS,
    ERAS,
    SPEEDS,
    TRAITS,
    UNIT_CLASSES,
    UNITS,
)
from modkit.games.civ4.rules.own import city
from modkit.games.civ4.rules.player import Player, player_in
from modkit.games.civ4.rules.reading import (
    bars_by,
    by_speed_and_era,
    define,
    is_callback_on,
    pair_value,
)
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.inputs import Number, OneEntry
from modkit.rules.rule import Outcome, rule
from modkit.rules.scaling import Scaling

_free_start_era = methodcaller("text_of", "FreeStartEra")
_default_building = methodcaller("text_of", "DefaultBuilding")
_PROJECTS, _SPECIALS = "ProjectInfo", "SpecialBuildingInfo"
_BUILDING = OneEntry("building", "Building", BUILDINGS, "BUILDING_GRANARY")
_PROJECT = OneEntry("project", "Project", _PROJECTS, "PROJECT_APOLLO_PROGRAM")


@rule(
    TOPIC,
    "A unit's cost",
    OneEntry("unit", "Unit", UNITS, "UNIT_WARRIOR"),
    SPEED,
    ERA,
    *PLAYER,
    Number("owned", "Already owned", 0, maximum=10_000, is_minor=True),
    replace(LEADER_TRAITS, is_minor=True),
)
def unit_production(
    context: RuleContext,
    unit: str,
    speed: str,
    era: str,
    owned: int,
    traits: Sequence[str],
    **who: Any,
) -> Outcome:
    """`iCost`, raised for each one owned, by the `iTrainPercent` of the speed and the era.

    A unit that founds cities also pays for the new city's buildings and citizens.
    """
    own = own_formula(context, "unit_production")
    player, unit_class = player_in(context, era, **who), context.peek(UNITS, unit).text_of("Class")
    obstacle = not_its_own(context, player, UNITS, unit, unit_class)
    require_buildable(context, UNITS, unit, obstacle or maxed_out(context, unit_class, owned))

    def cost(context: RuleContext, speed: str) -> int:
        if own:
            inputs = {"speed": speed, "era": era, "owned": owned, "traits": traits, **who}
            return city.hammers(own.using(context), UNITS, unit, **inputs)
        hammers = _listed_cost(context, UNITS, unit)
        if each := context.integer(UNIT_CLASSES, unit_class, "iInstanceCostModifier"):
            hammers.by(100 + owned * each, f"{owned:,} already owned")
        hammers.by(define(context, "UNIT_PRODUCTION_PERCENT"), "all units")
        by_speed_and_era(hammers, speed, era, "iTrainPercent")
        _discount(hammers, player, "Train", UNIT_CLASSES, unit_class)
        if context.is_on(UNITS, unit, "bFound"):
            # `CvPlayer::init` fixes the surcharge once and for all.
            surcharge = _new_city(context, speed, player.before_any_tech(context), traits)
            price = context.wrapped(hammers.value + surcharge, "the cost")
            hammers = Scaling(context, price, f"{hammers.value:,} + {surcharge:,} for the new city")
        return hammers.at_least(1)

    effect = "getUnitCostMod may scale this cost"
    is_scripted = is_callback_on(context, "USE_GET_UNIT_COST_MOD_CALLBACK", effect)
    return _outcome(context, speed, cost, is_scripted)


@rule(TOPIC, "A building's cost", _BUILDING, SPEED, ERA, *PLAYER)
def building_production(
    context: RuleContext, building: str, speed: str, era: str, **who: Any
) -> Outcome:
    """`iCost`, by the `iConstructPercent` of the speed and the era."""
    own = own_formula(context, "building_production")
    player, group = player_in(context, era, **who), _class_of(context, building)
    obstacle = not_its_own(context, player, BUILDINGS, building, group)
    require_buildable(context, BUILDINGS, building, obstacle)
    effect = "getBuildingCostMod may scale this cost"
    is_scripted = is_callback_on(context, "USE_GET_BUILDING_COST_MOD_CALLBACK", effect)

    def cost(context: RuleContext, speed: str) -> int:
        if own:
            return city.hammers(
                own.using(context), BUILDINGS, building, speed=speed, era=era, **who
            )
        return _building(building, player, context, speed)

    return _outcome(context, speed, cost, is_scripted)


@rule(TOPIC, "A project's cost", _PROJECT, SPEED, ERA, *PLAYER)
def project_production(
    context: RuleContext, project: str, speed: str, era: str, **who: Any
) -> Outcome:
    """`iCost`, by the `iCreatePercent` of the speed and the era."""
    own, player = own_formula(context, "project_production"), player_in(context, era, **who)
    require_buildable(context, _PROJECTS, project)

    def cost(context: RuleContext, speed: str) -> int:
        if own:
            return city.hammers(own.using(context), _PROJECTS, project, speed=speed, era=era, **who)
        hammers = _listed_cost(context, _PROJECTS, project)
        hammers.by(define(context, "PROJECT_PRODUCTION_PERCENT"), "all projects")
        by_speed_and_era(hammers, speed, era, "iCreatePercent")
        _discount(hammers, player, "Create", _PROJECTS, project)
        return hammers.at_least(1)

    return _outcome(context, speed, cost)


def _building(building: str, player: Player, context: RuleContext, speed: str) -> int:
    hammers = _listed_cost(context, BUILDINGS, building)
    hammers.by(define(context, "BUILDING_PRODUCTION_PERCENT"), "all buildings")
    by_speed_and_era(hammers, speed, player.era, "iConstructPercent")
    _discount(hammers, player, "Construct", BUILDING_CLASSES, _class_of(context, building))
    return hammers.at_least(1)


def _class_of(context: RuleContext, building: str) -> str:
    return context.peek(BUILDINGS, building).text_of("BuildingClass")


def _listed_cost(context: RuleContext, kind: str, entry_id: str) -> Scaling:
    return Scaling(context, context.integer(kind, entry_id, "iCost"), context.name(kind, entry_id))


def _discount(hammers: Scaling, player: Player, verb: str, kind: str, limited: str) -> None:
    """What is limited in the whole world has a discount of its own."""
    if player.ai:
        is_wonder = hammers.context.integer(kind, limited, "iMaxGlobalInstances") != -1
        player.discount(hammers, f"iAI{'World' * is_wonder}{verb}Percent")


def _new_city(context: RuleContext, speed: str, player: Player, traits: Sequence[str]) -> int:
    """A settler pays for what its city starts with."""
    free, cost = _free_buildings(context, player), 0
    for building in free:
        pace = max(1, 100 + _leaders_bonus(context, building, traits))
        cost += context.divide(100 * _building(building, player, context.unrecorded(), speed), pace)
    percent = 100 + define(context, "NEW_CITY_BUILDING_VALUE_MODIFIER")
    buildings = context.percent_of(cost, percent)
    context.step(f"{percent:,}% of {cost:,} for {counted(len(free), 'free building')}", buildings)

    base = define(context, "ADVANCED_START_CITY_COST")
    percent = context.integer(SPEEDS, speed, "iGrowthPercent")
    city = context.percent_of(base, percent)
    context.step(f"{base:,} for the city × {percent:,}% for growth at this speed", city)

    era = player.era
    size = define(context, "INITIAL_CITY_POPULATION")
    size += context.integer(ERAS, era, "iFreePopulation")
    if size > MOST_POPULATION:
        raise NoResultError(f"A new city of size {size:,} is too large to price.")
    sizes = range(1, size + 1)
    foods = food_to_grow(context.unrecorded(), sizes, speed, era, player) if sizes else []
    percent = define(context, "ADVANCED_START_POPULATION_COST")
    people = sum(context.percent_of(food, percent) for food in foods)
    context.step(f"{percent:,}% of the {sum(foods):,} food for size {size:,}", people)
    return buildings + city + people


def _leaders_bonus(context: RuleContext, building: str, traits: Sequence[str]) -> int:
    """How much faster the traits build it (`CvPlayer::getProductionModifier`)."""
    if not traits:
        return 0
    special = context.peek(BUILDINGS, building).text_of("SpecialBuildingType")
    holders = [(BUILDINGS, building)] + [(_SPECIALS, special)] * context.has(_SPECIALS, special)
    bonus = sum(
        pair_value(context, *each, "ProductionTraits", t) for each in holders for t in traits
    )
    return bonus + sum(
        context.total(TRAITS, traits, f"iMax{scope}BuildingProductionModifier")
        for scope in limits(context, BUILDING_CLASSES, _class_of(context, building))
    )


def _free_buildings(context: RuleContext, player: Player) -> list[str]:
    reached = context.ids(ERAS)[: context.position(ERAS, player.era) + 1]
    starts = context.map_entries(BUILDINGS, _free_start_era)
    defaults = context.map_entries(BUILDING_CLASSES, _default_building)
    own = {**defaults, **replacements(context, player.civilization, "Buildings")}.values()
    return [building for building in own if starts.get(building) in reached]


def _outcome(
    context: RuleContext,
    speed: str,
    cost: Callable[[RuleContext, str], int],
    is_scripted: bool = False,
) -> Outcome:
    hammers = cost(context, speed)
    headline = counted(hammers, "hammer") + ", before Python" * is_scripted
    return Outcome(hammers, headline, *bars_by(context, SPEEDS, "Hammers", cost))
