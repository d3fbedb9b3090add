"""What a city needs to grow, to reach a level of culture and to build, and what it costs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from modkit.games.civ4.rules.kinds import UNITS
from modkit.rules.rule import Chart, ChartStyle, Outcome, Series

if TYPE_CHECKING:
    from modkit.games.civ4.rules.dll.formula import OwnFormula
    from modkit.games.civ4.rules.dll.game import Game

_LEVELS = "CultureLevelInfo"
_CHARTED_SIZE, _CHARTED_BIRTHS, _CHARTED_CITIES = 20, 25, 40
_PARTS = {
    "distance": "calculateDistanceMaintenanceTimes100",
    "cities": "calculateNumCitiesMaintenanceTimes100",
    "colony": "calculateColonyMaintenanceTimes100",
}


def food_to_grow(own: OwnFormula, population: int, **inputs: Any) -> Outcome:
    def food(game: Game) -> Any:
        return game.city.call("growthThreshold")

    result = own.number(food, city_size=population, **inputs)
    span = 1, max(_CHARTED_SIZE, population)
    line = own.line(food, "city_size", span, city_size=population, **inputs)
    return Outcome(
        result, f"{result:,} food", Chart.line("City size", "Food to grow", line, population)
    )


def great_people(own: OwnFormula, teammates_born: Sequence[int], **inputs: Any) -> Outcome:
    def threshold(game: Game) -> Any:
        return game.player.call("greatPeopleThreshold", inputs["general"])

    inputs |= {"teammates_born": teammates_born, "team_size": 1 + len(teammates_born)}
    points, born = own.number(threshold, **inputs), inputs["born"]
    xs = own.points(0, max(_CHARTED_BIRTHS, born), born, most=6)  # Each point replays its births.
    line = own.sampled(xs, lambda quiet, x: quiet.number(threshold, **inputs | {"born": x}))
    unit = "experience" if inputs["general"] else "points"
    chart = Chart.line("Born so far", f"{unit.title()} for the next", line, born)
    return Outcome(points, f"{points:,} {unit}", chart)


def hammers(own: OwnFormula, kind: str, entry_id: str, **inputs: Any) -> int:
    unit = entry_id if kind == UNITS else None
    return own.number(
        lambda game: game.city.call("getProductionNeeded", game.entry(kind, entry_id)),
        unit=unit,
        **inputs,
    )


def culture_thresholds(own: OwnFormula, levels: Sequence[str], **inputs: Any) -> dict[str, int]:
    """The steps are those for the top level."""

    def thresholds(some: Iterable[str], game: Game) -> dict[str, int]:
        asked = {
            each: game.game.call("getCultureThreshold", game.entry(_LEVELS, each)) for each in some
        }
        return {level: game.number(value) for level, value in asked.items()}

    lower = own.without_steps(partial(thresholds, levels[:-1]), **inputs)
    return lower | own.answer(partial(thresholds, levels[-1:]), **inputs)


def culture_level(own: OwnFormula, hundredths: int, **inputs: Any) -> str:
    def level(game: Game) -> str:
        game.call(game.city, "updateCultureLevel", False, goal=game.city.goal("setCultureLevel"))
        return game.id_at(_LEVELS, game.city.culture_level)

    return own.without_steps(level, culture_hundredths=hundredths, **inputs)


def maintenance(
    own: OwnFormula, distance: int, reach: tuple[int, int], **inputs: Any
) -> tuple[dict[str, int], Chart]:
    """Its parts and its total. `reach` is how far apart two plots can be, each way."""

    def at(distance: int, **changed: Any) -> dict[str, Any]:
        return inputs | {"position": _position(distance, reach)} | changed

    parts = own.without_steps(_parts, **at(distance))
    parts |= {"corporations": inputs["corporations"]} if inputs["corporations"] else {}
    total, cities = own.number(_total, **at(distance)), inputs["cities"]
    last = max(_CHARTED_CITIES, distance, cities)
    counts = own.points(max(1, inputs["colony_cities"]), last, cities, lines=6)
    distances = own.points(0, min(last, max(reach) + min(reach) // 2), distance, lines=6)
    lines = {
        "By cities": own.sampled(
            counts, lambda o, x: o.number(_total, **at(distance, cities=x)) / 100
        ),
        "By distance": own.sampled(distances, lambda o, x: o.number(_total, **at(x)) / 100),
    }
    series = [Series(points, name) for name, points in lines.items()]
    return parts | {"total": total}, Chart(ChartStyle.LINE, "Cities, or plots away", "Gold", series)


def _parts(game: Game) -> dict[str, int]:
    return {name: game.number(game.city.call(function)) for name, function in _PARTS.items()}


def _total(game: Game) -> Any:
    city = game.city
    city.fields["m_iMaintenance"] = -1  # The game stores only what differs from the last figure.
    game.call(city, "updateMaintenance", goal=city.goal("m_iMaintenance"))
    return city["m_iMaintenance"]


def _position(distance: int, reach: tuple[int, int]) -> tuple[int, int]:
    """A plot that lies so far from the corner, where the capital is."""
    across, along = reach
    longer = min(distance, max(reach))
    shorter = min(2 * (distance - longer), min(reach))
    return (longer, shorter) if across >= along else (shorter, longer)
