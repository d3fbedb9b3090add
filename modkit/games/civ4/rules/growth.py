"""The food that a city needs to grow, and the points that a great person needs."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from modkit.base.words import counted
from modkit.games.civ4.rules.following import own_formula
from modkit.games.civ4.rules.inputs import ERA, PLAYER, SPEED
from modkit.games.civ4.rules.kinds import ERAS, SPEEDS
from modkit.games.civ4.rules.own import city
from modkit.games.civ4.rules.player import Player, player_in
from modkit.games.civ4.rules.reading import by_speed_and_era, define
from modkit.rules.arithmetic import divide, percent_of, wrap
from modkit.rules.context import RuleContext
from modkit.rules.inputs import Number, Numbers, Switch
from modkit.rules.rule import Chart, Outcome, rule, spread
from modkit.rules.scaling import Scaling

TOPIC = "Growth"
MOST_POPULATION = 1000
_SIZE = Number("population", "City size", 1, minimum=1, maximum=MOST_POPULATION)
_CHARTED_SIZE, _CHARTED_BIRTHS = 20, 25


def food_to_grow(
    context: RuleContext, sizes: Sequence[int], speed: str, era: str, player: Player
) -> list[int]:
    """The food for each size. The steps are those for the first."""
    base = define(context, "BASE_CITY_GROWTH_THRESHOLD")
    each = define(context, "CITY_GROWTH_MULTIPLIER")
    unscaled = context.wrapped(base + sizes[0] * each, "the food")
    food = Scaling(context, unscaled, f"Base {base:,} + {each:,} × size {sizes[0]:,}")
    player.discount(by_speed_and_era(food, speed, era, "iGrowthPercent"), "iAIGrowthPercent")
    return [food.at_least(1), *(max(1, food.of(wrap(base + size * each))) for size in sizes[1:])]


@rule(TOPIC, "Food to grow", SPEED, ERA, _SIZE, *PLAYER)
def growth_threshold(
    context: RuleContext, speed: str, era: str, population: int, **who: Any
) -> Outcome:
    """A base and some food for each citizen, by the `iGrowthPercent` of the speed and the era."""
    own, player = own_formula(context, "growth_threshold"), player_in(context, era, **who)
    if own:
        return city.food_to_grow(own, population, speed=speed, era=era, **who)
    sizes = [*context.charted(range(1, max(_CHARTED_SIZE, population) + 1))]
    food, *by_size = food_to_grow(context, [population, *sizes], speed, era, player)
    chart = Chart.line("City size", "Food to grow", zip(sizes, by_size, strict=True), population)
    details = {
        f"From size 1 to {size}": f"{food_so_far:,} food"
        for size, food_so_far in enumerate(accumulate(by_size), 2)
        if size in (5, 10, 20)
    }
    return Outcome(food, f"{food:,} food", chart, details)


@rule(
    TOPIC,
    "Great people",
    SPEED,
    ERA,
    Number("born", "Born so far", 0, maximum=1000),
    Switch("general", "Great generals"),
    Numbers("teammates_born", "Born to teammates", maximum=1000, is_minor=True),
)
def great_people_threshold(
    context: RuleContext,
    speed: str,
    era: str,
    born: int,
    general: bool,
    teammates_born: Sequence[int],
) -> Outcome:
    """A base that each earlier birth in the team raises, scaled by the speed and the era."""
    if formula := own_formula(context, "great_people_threshold"):
        return city.great_people(
            formula, teammates_born, speed=speed, era=era, born=born, general=general
        )
    name = "GREAT_GENERALS_THRESHOLD" if general else "GREAT_PEOPLE_THRESHOLD"
    own, team = define(context, f"{name}_INCREASE"), define(context, f"{name}_INCREASE_TEAM")
    from_teammates = team * sum(map(_weight, teammates_born))

    def rise(births: int) -> int:
        # The team's increase reaches every member, so a player's own births count twice.
        return max(0, 100 + wrap((own + team) * _weight(births) + from_teammates))

    births = counted(born + sum(teammates_born), "earlier birth")
    context.step(f"The rise from {births}", f"{rise(born):,}%")
    base = define(context, name)
    points = context.percent_of(base, rise(born))
    context.step(f"Base {base:,} × {rise(born):,}%", points)
    percent = context.integer(SPEEDS, speed, "iGreatPeoplePercent")
    divisor = max(1, context.integer(SPEEDS, speed, "iTrainPercent")) if general else 100
    points = context.divide(context.wrapped(points * percent, f"{points:,} × {percent:,}"), divisor)
    text = f"× {percent:,} ÷ {divisor:,} for {context.name(SPEEDS, speed)} speed"
    scaling = Scaling(context, points, text)
    points = scaling.by_field(ERAS, era, "iGreatPeoplePercent", "starting in {}").at_least(1)

    line = [
        (n, max(1, scaling.of(divide(wrap(percent_of(base, rise(n)) * percent), divisor))))
        for n in context.charted(spread(0, max(_CHARTED_BIRTHS, born), 50))
    ]
    unit = "experience" if general else "points"
    chart = Chart.line("Born so far", f"{unit.title()} for the next", line, born)
    return Outcome(points, f"{points:,} {unit}", chart)


def _weight(births: int) -> int:
    """Every tenth birth makes it and the later ones count for one more."""
    return sum(number // 10 + 1 for number in range(1, births + 1))
