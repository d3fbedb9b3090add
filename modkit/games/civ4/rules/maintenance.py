"""A city's maintenance, which the game keeps in hundredths of gold."""

from collections.abc import Sequence
from typing import Any

from modkit.base.words import counted
from modkit.games.civ4.rules.combinations import require_held_together, require_in_one_city
from modkit.games.civ4.rules.following import own_formula
from modkit.games.civ4.rules.inputs import AI, CITIES, HANDICAP, OWN_HANDICAP, TEAM_SIZE, WORLD
from modkit.games.civ4.rules.kinds import BUILDINGS, CIVICS, HANDICAPS, WORLDS
from modkit.games.civ4.rules.own import city
from modkit.games.civ4.rules.player import Player
from modkit.games.civ4.rules.reading import define
from modkit.rules.arithmetic import divide, percent_of, wrap
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.inputs import Number, SomeEntries, Switch
from modkit.rules.rule import Chart, ChartStyle, Outcome, ResultPart, Series, rule, spread
from modkit.rules.scaling import Scaling

TOPIC = "Expenses"
_CHARTED = 40
_MOST = 100_000_000
_PLOTS_TO_A_GRID_CELL = 4
GOVERNMENT = "bGovernmentCenter"
_BY_DISTANCE, _BY_NUMBER = "iDistanceMaintenanceModifier", "iNumCitiesMaintenanceModifier"


@rule(
    TOPIC,
    "City maintenance",
    WORLD,
    HANDICAP,
    CITIES,
    Number("distance", "Distance", 8, maximum=10_000),
    Number("population", "City size", 5, maximum=1000),
    SomeEntries(
        "buildings", "Buildings", BUILDINGS, ("iMaintenanceModifier", GOVERNMENT), may_repeat=True
    ),
    SomeEntries("civics", "Civics", CIVICS, (_BY_DISTANCE, _BY_NUMBER), is_minor=True),
    Number("colony_cities", "Cities in its colony", maximum=10_000, is_minor=True),
    Number("vassal_cities", "Vassals' cities", maximum=10_000, is_minor=True),
    Number("corporations", "Corporations, 1/100", 0, -_MOST, _MOST, is_minor=True),
    Switch("exempt", "In disorder or celebrating", is_minor=True),
    AI,
    OWN_HANDICAP,
    TEAM_SIZE,
    Number("map_width", "Map width", None, 1, 10_000, when_blank="usual", is_minor=True),
    Number("map_height", "Map height", None, 1, 10_000, when_blank="usual", is_minor=True),
    Switch("wrap_x", "Wraps east to west", default=True, is_minor=True),
    Switch("wrap_y", "Wraps north to south", is_minor=True),
    main=ResultPart("total", "hundredths of gold"),
)
def city_maintenance(
    context: RuleContext,
    *,
    world: str,
    handicap: str,
    cities: int,
    distance: int,
    population: int,
    buildings: Sequence[str],
    civics: Sequence[str],
    colony_cities: int,
    vassal_cities: int,
    corporations: int,
    exempt: bool,
    ai: bool,
    own_handicap: str | None,
    team_size: int,
    **shape: Any,
) -> Outcome:
    """What a city pays for its distance, the number of cities and its colony, in hundredths.

    Each part grows with the city's size, and is scaled by the map and the difficulty.
    `colony_cities` are those on this landmass, if the capital is on another.
    """
    own = own_formula(context, "city_maintenance")
    require_held_together(context, civics)
    require_in_one_city(context, buildings)
    if cities < max(1, colony_cities):
        raise NoResultError("The empire's cities include this one, and the others of its colony.")
    player = Player(handicap, ai, own_handicap=own_handicap)
    handicap = player.level(context)

    def scaled(scaling: Scaling, field: str) -> Scaling:
        scaling.by_field(WORLDS, world, field, "a {} map")
        return scaling.by_field(HANDICAPS, handicap, field)

    reach, span = _span(context, world, **shape)
    centre = next((b for b in buildings if context.is_on(BUILDINGS, b, GOVERNMENT)), None)
    if centre:
        distance = 0
        context.step(f"{context.name(BUILDINGS, centre)} governs from here, so the distance is", 0)
    plots_away = distance  # For the chart, where there are more cities.
    if cities == 1 and distance:
        distance = 0
        context.step("Distance is measured to a city of one's own, so for an only city it is", 0)
    if distance > span:
        raise NoResultError(f"No two plots of this map are more than {span:,} apart.")
    if own:
        result, chart = city.maintenance(
            own,
            distance if cities > 1 else plots_away,
            reach,
            world=world,
            handicap=player.handicap,
            ai=ai,
            own_handicap=own_handicap,
            cities=cities,
            colony_cities=colony_cities,
            vassal_cities=vassal_cities,
            buildings=buildings,
            city_buildings=buildings,
            governs=bool(centre),
            civics=civics,
            city_size=population,
            corporations=corporations,
            celebrating=exempt,
            team_size=team_size,
            **shape,
        )
        return _outcome(result, chart)
    rate = 100 * define(context, "MAX_DISTANCE_CITY_MAINTENANCE") * (population + 7)
    unscaled = divide(context.wrapped(rate * distance, "the cost of distance"), 10)
    far = Scaling(context, unscaled, f"Distance {distance:,} at size {population:,}, in hundredths")
    far.by_modifier(context.total(CIVICS, civics, _BY_DISTANCE), "civics")
    for_distance = context.divide(scaled(far, "iDistanceMaintenancePercent").value, span)
    context.step(f"÷ the map's span of {span:,}", for_distance)

    weight = context.divide(100 * (population + 17), 18)
    each = Scaling(context, weight, f"For each city, at size {population:,}")
    scaled(each, "iNumCitiesMaintenancePercent")
    of_vassals = context.divide(vassal_cities, team_size)
    count = cities + of_vassals
    limit = context.integer(HANDICAPS, handicap, "iMaxNumCitiesMaintenance")
    cap = context.wrapped(100 * limit, "the cap")
    capped = min(context.wrapped(count * each.value, "the cost of cities"), cap)
    many = Scaling(context, capped, f"× {counted(count, 'city', 'cities')}, but at most {cap:,}")
    for_cities = many.by_modifier(context.total(CIVICS, civics, _BY_NUMBER), "civics").value

    for_colony = squared = share = 0
    if colony_cities:
        other = Scaling(context, weight, "For each other city of the colony")
        others = (colony_cities - 1) * scaled(other, "iColonyMaintenancePercent").value
        share = context.integer(HANDICAPS, handicap, "iMaxColonyMaintenance")
        squared, most = context.percent_of(others, others), context.percent_of(for_distance, share)
        for_colony = min(squared, most)
        context.step(f"{others:,} squared ÷ 100, but at most {most:,}", for_colony)

    parts = {"distance": for_distance, "cities": for_cities, "colony": for_colony}
    parts |= {"corporations": corporations} if corporations else {}
    whole = Scaling(context, wrap(sum(parts.values())), " + ".join(parts).capitalize())
    whole.by_modifier(context.total(BUILDINGS, buildings, "iMaintenanceModifier"), "buildings")
    if exempt or population == 0:
        whole.by(0, "disorder or celebration" if exempt else "a city without people")

    def gold(distance: int, cities: int) -> float:
        distance = 0 if centre or cities == 1 else distance
        away = divide(far.of(divide(wrap(rate * distance), 10)), span)
        number = many.of(min(wrap((cities + of_vassals) * each.value), cap))
        return whole.of(away + number + min(squared, percent_of(away, share)) + corporations) / 100

    xs = [*context.charted(spread(0, max(_CHARTED, distance, cities), _CHARTED))]
    lines = [
        Series([(x, gold(plots_away, x)) for x in xs if x >= max(1, colony_cities)], "By cities"),
        Series([(x, gold(x, cities)) for x in xs if x <= span], "By distance"),
    ]
    chart = Chart(ChartStyle.LINE, "Cities, or plots away", "Gold", lines)
    return _outcome(parts | {"total": whole.value}, chart)


def _outcome(result: dict[str, int], chart: Chart) -> Outcome:
    details = {f"For {name}": _gold(part) for name, part in result.items() if name != "total"}
    return Outcome(result, _gold(result["total"]), chart, details)


def _span(
    context: RuleContext,
    world: str,
    map_width: int | None,
    map_height: int | None,
    wrap_x: bool,
    wrap_y: bool,
) -> tuple[tuple[int, int], int]:
    """How far apart two plots can be: each way, and in all."""
    width = map_width or _PLOTS_TO_A_GRID_CELL * context.integer(WORLDS, world, "iGridWidth")
    height = map_height or _PLOTS_TO_A_GRID_CELL * context.integer(WORLDS, world, "iGridHeight")
    across = context.divide(width, 2) if wrap_x else width - 1
    along = context.divide(height, 2) if wrap_y else height - 1
    span = max(1, max(across, along) + context.divide(min(across, along), 2))
    context.step(f"The span of a map of {width:,} by {height:,}", span)
    return (across, along), span


def _gold(hundredths: int) -> str:
    return f"{hundredths / 100:,.2f} gold"
