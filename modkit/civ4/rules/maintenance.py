"""A city's maintenance, which the game keeps in hundredths of gold."""

from collections.abc import Sequence
from typing import Any

from modkit.civ4.rules.common import (
    BUILDINGS,
    CIVICS,
    HANDICAP,
    HANDICAPS,
    TEAM_SIZE,
    WORLD,
    WORLDS,
    define,
    total,
)
from modkit.rules.arithmetic import divide, percent_of, wrap
from modkit.rules.inputs import Number, SomeEntries, Switch
from modkit.rules.rule import Chart, ChartStyle, Outcome, Part, Series, rule, spread
from modkit.rules.scaling import Scaling
from modkit.rules.work import Work
from modkit.words import counted

TOPIC = "Expenses"
_CHARTED = 40
_PLOTS_TO_A_GRID_CELL = 4
_BY_DISTANCE, _BY_NUMBER = "iDistanceMaintenanceModifier", "iNumCitiesMaintenanceModifier"


@rule(
    TOPIC,
    "City maintenance",
    WORLD,
    HANDICAP,
    Number("cities", "Cities", 6, maximum=10_000),
    Number("distance", "Distance", 8, maximum=10_000),
    Number("population", "City size", 5, maximum=1000),
    SomeEntries("buildings", "Buildings", BUILDINGS, ("iMaintenanceModifier",)),
    SomeEntries("civics", "Civics", CIVICS, (_BY_DISTANCE, _BY_NUMBER), is_minor=True),
    Number("colony_cities", "Cities in its colony", maximum=10_000, is_minor=True),
    Number("vassal_cities", "Vassals' cities", maximum=10_000, is_minor=True),
    TEAM_SIZE,
    Number("map_width", "Map width", None, 1, 10_000, when_blank="usual", is_minor=True),
    Number("map_height", "Map height", None, 1, 10_000, when_blank="usual", is_minor=True),
    Switch("wrap_x", "Wraps east to west", default=True, is_minor=True),
    Switch("wrap_y", "Wraps north to south", is_minor=True),
    main=Part("total", "hundredths of gold"),
)
def city_maintenance(
    work: Work,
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
    team_size: int,
    **shape: Any,
) -> Outcome:
    def scaled(scaling: Scaling, field: str) -> Scaling:
        return scaling.by_field(WORLDS, world, field, "a {} map").by_field(
            HANDICAPS, handicap, field
        )

    span = _span(work, world, **shape)
    rate = 100 * define(work, "MAX_DISTANCE_CITY_MAINTENANCE") * (population + 7)
    unscaled = divide(work.wrapped(rate * distance, "the cost of distance"), 10)
    far = Scaling(work, unscaled, f"Distance {distance:,} at size {population:,}, in hundredths")
    far.by_modifier(total(work, CIVICS, civics, _BY_DISTANCE), "civics")
    for_distance = work.divide(scaled(far, "iDistanceMaintenancePercent").value, span)
    work.step(f"÷ the map's span of {span:,}", for_distance)

    weight = work.divide(100 * (population + 17), 18)
    each = Scaling(work, weight, f"For each city, at size {population:,}")
    scaled(each, "iNumCitiesMaintenancePercent")
    count = cities + work.divide(vassal_cities, team_size)
    cap = work.wrapped(
        100 * work.integer(HANDICAPS, handicap, "iMaxNumCitiesMaintenance"), "the cap"
    )
    capped = min(work.wrapped(count * each.value, "the cost of cities"), cap)
    many = Scaling(work, capped, f"× {counted(count, 'city', 'cities')}, but at most {cap:,}")
    for_cities = many.by_modifier(total(work, CIVICS, civics, _BY_NUMBER), "civics").value

    for_colony = squared = share = 0
    if colony_cities:
        other = Scaling(work, weight, "For each other city of the colony")
        others = (colony_cities - 1) * scaled(other, "iColonyMaintenancePercent").value
        share = work.integer(HANDICAPS, handicap, "iMaxColonyMaintenance")
        squared, most = work.percent_of(others, others), work.percent_of(for_distance, share)
        for_colony = min(squared, most)
        work.step(f"{others:,} squared ÷ 100, but at most {most:,}", for_colony)

    parts = {"distance": for_distance, "cities": for_cities, "colony": for_colony}
    whole = Scaling(work, wrap(sum(parts.values())), "Distance + cities + colony")
    whole.by_modifier(total(work, BUILDINGS, buildings, "iMaintenanceModifier"), "buildings")
    if population == 0:
        whole.by(0, "a city without people")

    def gold(distance: int, count: int) -> float:
        away = divide(far.of(divide(wrap(rate * distance), 10)), span)
        colony = min(squared, percent_of(away, share))
        return whole.of(away + many.of(min(wrap(count * each.value), cap)) + colony) / 100

    xs = [*work.charted(spread(0, max(_CHARTED, distance, count), _CHARTED))]
    lines = [
        Series([(x, gold(distance, x)) for x in xs], "By cities"),
        Series([(x, gold(x, count)) for x in xs], "By distance"),
    ]
    chart = Chart(ChartStyle.LINE, "Cities, or plots away", "Gold", lines)
    details = {f"For {name}": _gold(part) for name, part in parts.items()}
    return Outcome(parts | {"total": whole.value}, _gold(whole.value), chart, details)


def _span(
    work: Work,
    world: str,
    map_width: int | None,
    map_height: int | None,
    wrap_x: bool,
    wrap_y: bool,
) -> int:
    """The greatest distance between two plots."""
    width = map_width or _PLOTS_TO_A_GRID_CELL * work.integer(WORLDS, world, "iGridWidth")
    height = map_height or _PLOTS_TO_A_GRID_CELL * work.integer(WORLDS, world, "iGridHeight")
    sides = [
        work.divide(n, 2) if wraps else n - 1 for n, wraps in ((width, wrap_x), (height, wrap_y))
    ]
    span = max(1, max(sides) + work.divide(min(sides), 2))
    work.step(f"The span of a map of {width:,} by {height:,}", span)
    return span


def _gold(hundredths: int) -> str:
    return f"{hundredths / 100:,.2f} gold"


RULES = (city_maintenance,)
