"""What an empire pays each turn for its civics and its units."""

from collections.abc import Callable, Sequence
from typing import Any

from modkit.base.words import counted
from modkit.games.civ4.rules.combinations import clash_of_civics, require_held_together
from modkit.games.civ4.rules.following import own_formula
from modkit.games.civ4.rules.inputs import CITIES, LEADER_TRAITS, MINOR_ERA, OWN_HANDICAP, PLAYER
from modkit.games.civ4.rules.kinds import CIVICS, HANDICAPS, OPTIONS, TRAITS
from modkit.games.civ4.rules.maintenance import TOPIC
from modkit.games.civ4.rules.own import expenses as by_dll
from modkit.games.civ4.rules.player import Player, player_in
from modkit.games.civ4.rules.reading import define, pair_value
from modkit.rules.arithmetic import percent_of, wrap
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.inputs import Number, SomeEntries, Switch
from modkit.rules.rule import Chart, Outcome, ResultPart, rule, spread
from modkit.rules.scaling import Scaling

_UPKEEPS = "UpkeepInfo"
_CHARTED = 40
_MOST = 100_000
_POPULATION = Number("population", "Population", 30, maximum=_MOST)
_PAYER = (*PLAYER, OWN_HANDICAP, MINOR_ERA, Switch("in_anarchy", "In anarchy", is_minor=True))
_UNIT_FIELDS = (
    *("iBaseFreeUnits", "iFreeUnitsPopulationPercent", "iGoldPerUnit"),
    *("iBaseFreeMilitaryUnits", "iFreeMilitaryUnitsPopulationPercent", "iGoldPerMilitaryUnit"),
)


@rule(
    TOPIC,
    "Civic upkeep",
    SomeEntries("civics", "Civics", CIVICS),
    LEADER_TRAITS,
    _POPULATION,
    CITIES,
    *_PAYER,
    main=ResultPart("total"),
)
def civic_upkeep(
    context: RuleContext,
    civics: Sequence[str],
    traits: Sequence[str],
    population: int,
    cities: int,
    in_anarchy: bool,
    **who: Any,
) -> Outcome:
    """Each civic costs a share of the population and of the cities, by traits and difficulty.

    Without `civics`, it prices the first of each option. Civics of one option have no total.
    """
    own, held = (
        own_formula(context, "civic_upkeep"),
        () if clash_of_civics(context, civics) else civics,
    )
    if population < cities:
        raise NoResultError(f"{cities:,} cities have a population of at least {cities:,}.")
    if not civics:
        civics = _first_civics(context)
        context.step("No civics are chosen, so these are the first of each option")
    player = player_in(context, **who)
    empire = who | {
        "traits": traits,
        "population": population,
        "cities": cities,
        "in_anarchy": in_anarchy,
    }
    costs = {
        civic: _upkeep(context, civic, traits, population, cities, player, in_anarchy)
        for civic in (() if own else civics)
    }
    result = {civic: cost(population, cities) for civic, cost in costs.items()}
    result = by_dll.upkeep(own, civics, civics=held, **empire) if own else result
    details = {context.name(CIVICS, civic): f"{cost:,} gold" for civic, cost in result.items()}
    if clash := clash_of_civics(context, civics):
        context.note(f"{clash} Each is priced alone.")
        bars = [(context.name(CIVICS, civic), cost) for civic, cost in result.items()]
        return Outcome(result, "No total", Chart.bars("Gold", bars), details)
    gold = sum(result.values())
    context.step("All together", gold)

    def with_cities(count: int) -> int:
        return sum(cost(population * count // max(1, cities), count) for cost in costs.values())

    if own:
        chart = by_dll.upkeep_chart(own, civics, civics=held, **empire)
    else:
        chart = _gold_chart(context, "Cities of this size", cities, with_cities)
    return Outcome(result, f"{gold:,} gold", chart, details, sums={"total": gold})


def _first_civics(context: RuleContext) -> list[str]:
    firsts: dict[str, str] = {}
    for civic in context.ids(CIVICS):
        firsts.setdefault(context.peek(CIVICS, civic).text_of("CivicOptionType"), civic)
    return [firsts[option] for option in context.ids(OPTIONS) if option in firsts]


def _upkeep(
    context: RuleContext,
    civic: str,
    traits: Sequence[str],
    population: int,
    cities: int,
    player: Player,
    in_anarchy: bool,
) -> Callable[[int, int], int]:
    """Take the steps for this empire, and return the upkeep for any population and cities."""
    name, level = context.name(CIVICS, civic), context.text(CIVICS, civic, "Upkeep")
    option = context.text(CIVICS, civic, "CivicOptionType")
    waivers = (pair_value(context, OPTIONS, option, "TraitNoUpkeeps", trait) for trait in traits)
    if level in ("", "NONE") or any(waivers):
        context.step(f"{name} has no upkeep", 0)
        return lambda population, cities: 0
    index = context.position(OPTIONS, option)
    more_people = define(context, "UPKEEP_POPULATION_OFFSET") - index
    more_cities = define(context, "UPKEEP_CITY_OFFSET") + index - len(context.ids(OPTIONS)) // 2
    per_person = context.integer(_UPKEEPS, level, "iPopulationPercent")
    per_city = context.integer(_UPKEEPS, level, "iCityPercent")

    def unscaled(
        population: int, cities: int, percent: Callable[[int, int], int] = percent_of
    ) -> int:
        for_people = percent(max(0, population + more_people), per_person)
        return for_people + percent(max(0, cities + more_cities), per_city)

    text = (
        f"{name}: {per_person:,}% of {max(0, population + more_people):,} people"
        f" + {per_city:,}% of {counted(max(0, cities + more_cities), 'city', 'cities')}"
    )
    gold = Scaling(context, unscaled(population, cities, context.percent_of), text)
    gold.by_modifier(context.total(TRAITS, traits, "iUpkeepModifier"), "traits")
    gold.by_field(HANDICAPS, player.level(context), "iCivicUpkeepPercent")
    _due(gold, player, "iAICivicUpkeepPercent", in_anarchy).at_least(0)
    return lambda population, cities: max(0, gold.of(unscaled(population, cities)))


@rule(
    TOPIC,
    "Unit costs",
    Number("units", "Units", 30, maximum=_MOST),
    Number("military_units", "Military units", 0, maximum=_MOST),
    _POPULATION,
    SomeEntries("civics", "Civics", CIVICS, _UNIT_FIELDS),
    *_PAYER,
    Number("extra_cost", "Sum of iExtraCost", 0, -_MOST, _MOST, is_minor=True),
    Switch("met_human", "It has met a human", is_minor=True),
    Number("cities", "Cities", 6, maximum=10_000, is_minor=True),
)
def unit_cost(
    context: RuleContext,
    *,
    units: int,
    military_units: int,
    population: int,
    civics: Sequence[str],
    extra_cost: int,
    met_human: bool,
    cities: int,
    in_anarchy: bool,
    **who: Any,
) -> Outcome:
    """Gold for each unit, and each military unit, beyond the free ones, by the difficulty."""

    def with_civics(name: str, field: str) -> int:
        return define(context, f"INITIAL_{name}") + context.total(CIVICS, civics, field)

    own = own_formula(context, "unit_cost")
    require_held_together(context, civics)
    if military_units > units:
        raise NoResultError(f"The military units are among the units, so at most {units:,}.")
    player = player_in(context, **who)
    if own:
        army = {"units": units, "military_units": military_units, "extra_cost": extra_cost}
        empire = {"population": population, "cities": cities, "civics": civics}
        return by_dll.unit_cost(
            own, met_human=met_human, in_anarchy=in_anarchy, **army, **empire, **who
        )
    handicap = player.level(context)
    free = context.integer(HANDICAPS, handicap, "iFreeUnits")
    free += with_civics("BASE_FREE_UNITS", "iBaseFreeUnits")
    percent = with_civics("FREE_UNITS_POPULATION_PERCENT", "iFreeUnitsPopulationPercent")
    free += context.percent_of(population, percent)
    context.step(f"Free units, with {percent:,}% of the population", free)
    free_military = with_civics("BASE_FREE_MILITARY_UNITS", "iBaseFreeMilitaryUnits")
    percent = with_civics(
        "FREE_MILITARY_UNITS_POPULATION_PERCENT", "iFreeMilitaryUnitsPopulationPercent"
    )
    free_military += context.percent_of(population, percent)
    context.step(f"Free military units, with {percent:,}% of the population", free_military)
    if player.ai and met_human:
        free, free_military = free + cities, free_military + cities
        context.step("Having met a human, one more of each sort for each city", f"{cities:+,}")
    elif player.ai:
        context.step("It has met no human, which would free a unit of each sort for each city")
    each = with_civics("GOLD_PER_UNIT", "iGoldPerUnit")
    each_military = context.total(CIVICS, civics, "iGoldPerMilitaryUnit")

    def unscaled(count: int) -> int:
        military = military_units * count // units if units else military_units
        for_military = max(0, military - free_military) * each_military
        return max(0, count - free) * each + for_military + extra_cost

    paid, paid_military = max(0, units - free), max(0, military_units - free_military)
    text = f"{paid:,} paid × {each:,} + {paid_military:,} military × {each_military:,}"
    text += f" + {extra_cost:,} extra" if extra_cost else ""
    gold = Scaling(context, context.wrapped(unscaled(units), "the cost of units"), text)
    gold.by_field(HANDICAPS, handicap, "iUnitCostPercent")
    cost = _due(gold, player, "iAIUnitCostPercent", in_anarchy).at_least(0)
    chart = _gold_chart(context, "Units", units, lambda n: max(0, gold.of(wrap(unscaled(n)))))
    details = {"Free units": f"{free:,}", "Free military units": f"{free_military:,}"}
    return Outcome(cost, f"{cost:,} gold", chart, details)


@rule(TOPIC, "Supply abroad", Number("outside_units", "Units abroad", 10, maximum=_MOST), *_PAYER)
def unit_supply(context: RuleContext, outside_units: int, in_anarchy: bool, **who: Any) -> Outcome:
    """Gold for the units abroad beyond `INITIAL_FREE_OUTSIDE_UNITS`."""
    if own := own_formula(context, "unit_supply"):
        return by_dll.unit_supply(own, outside_units=outside_units, in_anarchy=in_anarchy, **who)
    free = define(context, "INITIAL_FREE_OUTSIDE_UNITS")
    paid = max(0, outside_units - free)
    gold = Scaling(context, paid, f"{outside_units:,} abroad - {free:,} free")
    gold.by(define(context, "INITIAL_OUTSIDE_UNIT_GOLD_PERCENT"), "supply")
    cost = _due(gold, player_in(context, **who), "iAIUnitSupplyPercent", in_anarchy).value
    chart = _gold_chart(context, "Units abroad", outside_units, lambda n: gold.of(max(0, n - free)))
    return Outcome(cost, f"{cost:,} gold", chart)


def _due(gold: Scaling, player: Player, discount: str, in_anarchy: bool) -> Scaling:
    player.discount(gold, discount)
    return gold.by(0, "anarchy") if in_anarchy else gold


def _gold_chart(
    context: RuleContext, x_label: str, marker: int, cost: Callable[[int], int]
) -> Chart:
    xs = context.charted(spread(0, max(_CHARTED, 2 * marker), _CHARTED))
    return Chart.steps(x_label, "Gold", [(x, cost(x)) for x in xs], marker)
