"""What an empire pays each turn."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from modkit.games.civ4.rules.kinds import CIVICS
from modkit.rules.rule import Chart, Outcome

if TYPE_CHECKING:
    from modkit.games.civ4.rules.dll.formula import OwnFormula
    from modkit.games.civ4.rules.dll.game import Game

_CHARTED = 40


def upkeep(own: OwnFormula, priced: Sequence[str], **inputs: Any) -> dict[str, int]:
    def prices(game: Game) -> dict[str, int]:
        asked = {c: game.player.call("getSingleCivicUpkeep", game.entry(CIVICS, c)) for c in priced}
        return {civic: game.number(gold) for civic, gold in asked.items()}

    return own.answer(prices, **inputs)


def upkeep_chart(own: OwnFormula, priced: Sequence[str], **inputs: Any) -> Chart:
    population, cities = inputs["population"], inputs["cities"]

    def gold(quiet: OwnFormula, count: int) -> int:
        empire = {"cities": count, "population": population * count // max(1, cities)}
        return sum(upkeep(quiet, priced, **inputs | empire).values())

    line = own.sampled(own.points(0, max(_CHARTED, 2 * cities), cities), gold)
    return Chart.line("Cities of this size", "Gold", line, cities)


def unit_cost(own: OwnFormula, **inputs: Any) -> Outcome:
    def cost(formula: OwnFormula, count: int) -> int:
        military = inputs["military_units"] * count // units if units else inputs["military_units"]
        army = {"units": count, "military_units": military}
        return formula.number(lambda game: game.player.call("calculateUnitCost"), **inputs | army)

    units = inputs["units"]
    gold = cost(own, units)
    line = own.sampled(own.points(0, max(_CHARTED, 2 * units), units), cost)
    return Outcome(gold, f"{gold:,} gold", Chart.line("Units", "Gold", line, units))


def unit_supply(own: OwnFormula, **inputs: Any) -> Outcome:
    def cost(game: Game) -> Any:
        return game.player.call("calculateUnitSupply")

    gold, abroad = own.number(cost, **inputs), inputs["outside_units"]
    line = own.line(cost, "outside_units", (0, max(_CHARTED, 2 * abroad)), **inputs)
    return Outcome(gold, f"{gold:,} gold", Chart.line("Units abroad", "Gold", line, abroad))


def inflation(own: OwnFormula, **inputs: Any) -> Outcome:
    turn, start, end = inputs["turn"], inputs["start_turn"], inputs["end_turn"]
    percent = own.number(_inflation, **inputs)
    line = own.line(_inflation, "turn", (start, max(end, turn)), **inputs)
    return Outcome(percent, f"{percent:,}%", Chart.line("Turn", "Inflation, %", line, turn))


def _inflation(game: Game) -> Any:
    """Some DLLs work it out once a turn, and store it."""
    player, game.is_later = game.player, game.inputs["turn"] > game.inputs["start_turn"]
    if game.has(player, "updateInflationRate"):
        player.call("updateInflationRate")
    is_stored = game.has(player, "getInflationRate") and not game.has(
        player, "calculateInflationRate"
    )
    percent = player.call("getInflationRate" if is_stored else "calculateInflationRate")
    game.require_reading("turn")
    return percent
