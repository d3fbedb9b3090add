"""Culture levels. A city stores its culture in hundredths."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise
from typing import TypeVar

from modkit.base.words import counted
from modkit.games.civ4.rules.following import own_formula
from modkit.games.civ4.rules.inputs import SPEED
from modkit.games.civ4.rules.kinds import SPEEDS, VICTORIES
from modkit.games.civ4.rules.own import city
from modkit.games.civ4.rules.reading import define, is_pair_for, pair_value
from modkit.rules.arithmetic import turns_to_gain, wrap
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.inputs import Number, Switch
from modkit.rules.rule import Chart, Outcome, rule, turns

T = TypeVar("T")
TOPIC = "Culture"
LEVELS, THRESHOLDS = "CultureLevelInfo", "SpeedThresholds"
_NO_ESPIONAGE = Switch("no_espionage", "No Espionage")
_RATE = Number("rate", "Culture a turn", 10, places=2)
_CULTURE = Number("culture", "Culture so far", 0, places=2)


def read_thresholds(context: RuleContext, speed: str, no_espionage: bool) -> dict[str, int]:
    own = own_formula(context, "culture_thresholds")
    context.peek(SPEEDS, speed)
    if not context.ids(LEVELS):
        raise NoResultError("There are no culture levels.")
    percent, inputs = 100, {"speed": speed, "no_espionage": no_espionage}
    if no_espionage and not own:
        percent += define(context, "NO_ESPIONAGE_CULTURE_LEVEL_MODIFIER")
        context.step("No Espionage scales every threshold", f"{percent:,}%")
    thresholds = city.culture_thresholds(own, context.ids(LEVELS), **inputs) if own else {}
    for level in context.ids(LEVELS):
        listed, name = _listed_threshold(context, level, speed), context.name(LEVELS, level)
        if not own:
            thresholds[level] = context.percent_of(listed, percent) if no_espionage else listed
            context.wrapped(100 * thresholds[level], f"{name}'s threshold in hundredths")
        context.step(name, thresholds[level])
    for lower, higher in pairwise(list(thresholds)[1:]):
        if thresholds[higher] <= thresholds[lower]:
            names = context.name(LEVELS, higher), context.name(LEVELS, lower)
            context.note("{} needs no more than {}, so cities skip {}.".format(*names, names[1]))
    return thresholds


def _listed_threshold(context: RuleContext, level: str, speed: str) -> int:
    if not any(is_pair_for(row, speed) for row in context.rows(LEVELS, level, THRESHOLDS)):
        names = context.name(LEVELS, level), context.name(SPEEDS, speed)
        context.note("{} lists no threshold for {}, so the game takes it as 0.".format(*names))
    return pair_value(context, LEVELS, level, THRESHOLDS, speed)


def _named(context: RuleContext, values: Mapping[str, T]) -> list[tuple[str, T]]:
    """Level 0 is only ever held under occupation, so it is left out."""
    return [(context.name(LEVELS, level), value) for level, value in values.items()][1:]


def _chart(context: RuleContext, values: Mapping[str, int | None], y_label: str) -> Chart:
    points = [(name, value) for name, value in _named(context, values) if value is not None]
    return replace(Chart.line("", y_label, points), logarithmic=True)


@rule(TOPIC, "Thresholds", SPEED, _NO_ESPIONAGE)
def culture_thresholds(context: RuleContext, speed: str, no_espionage: bool) -> Outcome:
    """The culture that each level lists for the speed, or 0 if it lists none."""
    thresholds = read_thresholds(context, speed, no_espionage)
    top = list(thresholds)[-1]
    headline = f"{context.name(LEVELS, top)} at {thresholds[top]:,}"
    details = {name: f"{value:,}" for name, value in _named(context, thresholds)}
    return Outcome(thresholds, headline, _chart(context, thresholds, "Culture"), details)


@rule(TOPIC, "Turns to each level", SPEED, _RATE, _CULTURE, _NO_ESPIONAGE)
def culture_turns(
    context: RuleContext, speed: str, rate: Decimal, culture: Decimal, no_espionage: bool
) -> Outcome:
    """The turns to each level at a steady rate, rounded up. Null means never."""
    waits: dict[str, int | None] = {}
    held, gain = context.wrapped(int(100 * culture), "the culture in hundredths"), int(100 * rate)
    for level, threshold in read_thresholds(context, speed, no_espionage).items():
        waits[level] = turns_to_gain(wrap(100 * threshold) - held, gain)
    top = list(waits)[-1]
    context.step(f"(threshold - {culture:,}) ÷ {rate:,}, rounded up", turns(waits[top]))
    headline = f"{context.name(LEVELS, top)}: {turns(waits[top])}"
    details = {name: turns(wait) for name, wait in _named(context, waits)}
    return Outcome(waits, headline, _chart(context, waits, "Turns"), details)


@rule(TOPIC, "A city's level", SPEED, _CULTURE, _NO_ESPIONAGE, Switch("occupation", "Occupied"))
def culture_level(
    context: RuleContext, speed: str, culture: Decimal, no_espionage: bool, occupation: bool
) -> Outcome:
    """The highest level that the culture meets. Its position is the border's radius."""
    thresholds = read_thresholds(context, speed, no_espionage)
    held = context.wrapped(int(100 * culture), "the culture in hundredths")
    reached = [n for n, needed in enumerate(thresholds.values()) if held >= wrap(100 * needed)]
    radius = 0 if occupation else max(reached, default=0)
    if own := own_formula(context, "culture_level"):
        inputs = {"speed": speed, "no_espionage": no_espionage, "occupation": occupation}
        radius = [*thresholds].index(city.culture_level(own, held, **inputs))
    level = list(thresholds)[radius]
    name = context.name(LEVELS, level)
    reason = (
        "An occupied city has level 0"
        if occupation and not radius
        else f"The highest that {culture:,} meets"
    )
    context.step(reason, name)
    defense = 0 if occupation else context.integer(LEVELS, level, "iCityDefenseModifier")
    context.step("Its defence", f"{defense:,}%")
    plots = _plots_within(radius)
    result = {"level": level, "radius": radius, "plots": plots, "defense": defense}
    details = {"Border radius": str(radius), "Plots": f"{plots:,}", "Defence": f"{defense:,}%"}
    return Outcome(result, name, _chart(context, thresholds, "Culture"), details)


def _plots_within(radius: int) -> int:
    offsets = [abs(offset) for offset in range(-radius, radius + 1)]
    return sum(max(1, max(x, y) + min(x, y) // 2) <= radius for x in offsets for y in offsets)


@rule(TOPIC, "Cultural victory", SPEED, _NO_ESPIONAGE)
def cultural_victory(context: RuleContext, speed: str, no_espionage: bool) -> Outcome:
    """The victory's `iNumCultureCities`, each at the threshold of its `CityCulture`."""
    thresholds = read_thresholds(context, speed, no_espionage)
    for victory in context.ids(VICTORIES):
        if context.peek(VICTORIES, victory).text_of("CityCulture") in thresholds:
            level = context.text(VICTORIES, victory, "CityCulture")
            cities = context.integer(VICTORIES, victory, "iNumCultureCities")
            # A higher level will do, should its threshold be lower.
            culture = min([*thresholds.values()][[*thresholds].index(level) :])
            needed = f"{counted(cities, 'city', 'cities')} at {culture:,}"
            context.step(f"The victory needs {context.name(LEVELS, level)} cities", needed)
            result = {"level": level, "cities": cities, "culture": culture}
            return Outcome(result, needed, _chart(context, thresholds, "Culture"))
    raise NoResultError("No victory names a culture level.")
