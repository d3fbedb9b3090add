"""The hammers that units, buildings and projects cost."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from modkit.base.words import counted
from modkit.games.civ4.rules.buildable import (
    limits,
    maxed_out,
    not_its_own,
    replacements,
    require_buildable,
)
from modkit.games.civ4.rules.common import (
    BUILDING_CLASSES,
    BUILDINGS,
    ERA,
    ERAS,
    LEADER_TRAITS,
    SPEED,
    SPEEDS,
    TRAITS,
    UNIT_CLASSES,
    UNITS,
    bars_by,
    define,
    is_marked,
    paired,
    position,
    python_has_a_say,
    total,
)
from modkit.games.civ4.rules.growth import MOST_POPULATION, TOPIC, food_to_grow
from modkit.games.civ4.rules.player import PLAYER, Player, paced, player_in
from modkit.model.nodes import Node
from modkit.rules.inputs import Number, OneEntry
from modkit.rules.rule import Outcome, rule
from modkit.rules.scaling import Scaling
from modkit.rules.work import NoResultError, Work

_PROJECTS, _SPECIALS = "ProjectInfo", "SpecialBuildingInfo"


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
    work: Work, unit: str, speed: str, era: str, owned: int, traits: Sequence[str], **who: Any
) -> Outcome:
    player, unit_class = player_in(work, era, **who), work.peek(UNITS, unit).text_of("Class")
    require_buildable(
        work,
        UNITS,
        unit,
        not_its_own(work, player, UNITS, unit, unit_class) or maxed_out(work, unit_class, owned),
    )

    def cost(work: Work, speed: str) -> int:
        hammers = _listed_cost(work, UNITS, unit)
        if each := work.integer(UNIT_CLASSES, unit_class, "iInstanceCostModifier"):
            hammers.by(100 + owned * each, f"{owned:,} already owned")
        hammers.by(define(work, "UNIT_PRODUCTION_PERCENT"), "all units")
        paced(hammers, speed, era, "iTrainPercent")
        _discount(hammers, player, "Train", UNIT_CLASSES, unit_class)
        if is_marked(work, UNITS, unit, "bFound"):
            # `CvPlayer::init` fixes the surcharge once and for all.
            surcharge = _new_city(work, speed, player.before_any_tech(work), traits)
            price = work.wrapped(hammers.value + surcharge, "the cost")
            hammers = Scaling(work, price, f"{hammers.value:,} + {surcharge:,} for the new city")
        return hammers.at_least(1)

    effect = "getUnitCostMod may scale this cost"
    return _outcome(
        work, speed, cost, python_has_a_say(work, "USE_GET_UNIT_COST_MOD_CALLBACK", effect)
    )


@rule(
    TOPIC,
    "A building's cost",
    OneEntry("building", "Building", BUILDINGS, "BUILDING_GRANARY"),
    SPEED,
    ERA,
    *PLAYER,
)
def building_production(work: Work, building: str, speed: str, era: str, **who: Any) -> Outcome:
    player, group = player_in(work, era, **who), _class_of(work, building)
    require_buildable(
        work, BUILDINGS, building, not_its_own(work, player, BUILDINGS, building, group)
    )
    effect = "getBuildingCostMod may scale this cost"
    is_scripted = python_has_a_say(work, "USE_GET_BUILDING_COST_MOD_CALLBACK", effect)
    return _outcome(
        work, speed, lambda work, at: _building(work, building, at, player), is_scripted
    )


@rule(
    TOPIC,
    "A project's cost",
    OneEntry("project", "Project", _PROJECTS, "PROJECT_APOLLO_PROGRAM"),
    SPEED,
    ERA,
    *PLAYER,
)
def project_production(work: Work, project: str, speed: str, era: str, **who: Any) -> Outcome:
    player = player_in(work, era, **who)
    require_buildable(work, _PROJECTS, project)

    def cost(work: Work, speed: str) -> int:
        hammers = _listed_cost(work, _PROJECTS, project)
        hammers.by(define(work, "PROJECT_PRODUCTION_PERCENT"), "all projects")
        paced(hammers, speed, era, "iCreatePercent")
        _discount(hammers, player, "Create", _PROJECTS, project)
        return hammers.at_least(1)

    return _outcome(work, speed, cost)


def _building(work: Work, building: str, speed: str, player: Player) -> int:
    hammers = _listed_cost(work, BUILDINGS, building)
    hammers.by(define(work, "BUILDING_PRODUCTION_PERCENT"), "all buildings")
    paced(hammers, speed, player.era, "iConstructPercent")
    _discount(hammers, player, "Construct", BUILDING_CLASSES, _class_of(work, building))
    return hammers.at_least(1)


def _class_of(work: Work, building: str) -> str:
    return work.peek(BUILDINGS, building).text_of("BuildingClass")


def _listed_cost(work: Work, kind: str, entry_id: str) -> Scaling:
    return Scaling(work, work.integer(kind, entry_id, "iCost"), work.name(kind, entry_id))


def _discount(hammers: Scaling, player: Player, verb: str, kind: str, limited: str) -> None:
    """What is limited in the whole world has a discount of its own."""
    if player.ai:
        is_wonder = hammers.work.integer(kind, limited, "iMaxGlobalInstances") != -1
        player.discount(hammers, f"iAI{'World' * is_wonder}{verb}Percent")


def _new_city(work: Work, speed: str, player: Player, traits: Sequence[str]) -> int:
    """A settler pays for what its city starts with."""
    free, cost = _free_buildings(work, player), 0
    for building in free:
        pace = max(1, 100 + _leaders_bonus(work, building, traits))
        cost += work.divide(100 * _building(work.aside(), building, speed, player), pace)
    percent = 100 + define(work, "NEW_CITY_BUILDING_VALUE_MODIFIER")
    buildings = work.percent_of(cost, percent)
    work.step(f"{percent:,}% of {cost:,} for {counted(len(free), 'free building')}", buildings)

    base = define(work, "ADVANCED_START_CITY_COST")
    percent = work.integer(SPEEDS, speed, "iGrowthPercent")
    city = work.percent_of(base, percent)
    work.step(f"{base:,} for the city × {percent:,}% for growth at this speed", city)

    era = player.era
    size = define(work, "INITIAL_CITY_POPULATION") + work.integer(ERAS, era, "iFreePopulation")
    if size > MOST_POPULATION:
        raise NoResultError(f"A new city of size {size:,} is too large to price.")
    foods = food_to_grow(work.aside(), range(1, size + 1), speed, era, player) if size > 0 else []
    percent = define(work, "ADVANCED_START_POPULATION_COST")
    people = sum(work.percent_of(food, percent) for food in foods)
    work.step(f"{percent:,}% of the {sum(foods):,} food for size {size:,}", people)
    return buildings + city + people


def _leaders_bonus(work: Work, building: str, traits: Sequence[str]) -> int:
    """How much faster the traits build it (`CvPlayer::getProductionModifier`)."""
    if not traits:
        return 0
    holders = [(BUILDINGS, building)]
    if work.has(
        _SPECIALS, special := work.peek(BUILDINGS, building).text_of("SpecialBuildingType")
    ):
        holders.append((_SPECIALS, special))
    bonus = sum(paired(work, *holder, "ProductionTraits", t) for holder in holders for t in traits)
    return bonus + sum(
        total(work, TRAITS, traits, f"iMax{scope}BuildingProductionModifier")
        for scope in limits(work, BUILDING_CLASSES, _class_of(work, building))
    )


def _free_buildings(work: Work, player: Player) -> list[str]:
    reached = work.ids(ERAS)[: position(work, ERAS, player.era) + 1]
    starts = work.digests(BUILDINGS, _free_start_era)
    defaults = work.digests(BUILDING_CLASSES, _default_building)
    own = {**defaults, **replacements(work, player, "Buildings")}.values()
    return [building for building in own if starts.get(building) in reached]


def _free_start_era(building: Node) -> str:
    return building.text_of("FreeStartEra")


def _default_building(building_class: Node) -> str:
    return building_class.text_of("DefaultBuilding")


def _outcome(
    work: Work, speed: str, cost: Callable[[Work, str], int], is_scripted: bool = False
) -> Outcome:
    hammers = cost(work, speed)
    headline = counted(hammers, "hammer") + ", before Python" * is_scripted
    return Outcome(hammers, headline, *bars_by(work, SPEEDS, "Hammers", cost))


RULES = (unit_production, building_production, project_production)
