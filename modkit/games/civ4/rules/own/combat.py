"""The odds of a fight."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from modkit.games.civ4.rules.fight import shown_odds
from modkit.rules.rule import Chart, Outcome

if TYPE_CHECKING:
    from modkit.games.civ4.rules.dll.formula import OwnFormula
    from modkit.games.civ4.rules.dll.game import Game

_CHARTED_MODIFIERS = -100, 200
_VARIABLES = {
    "damage_dealt": "iDamageToDefender",
    "damage_taken": "iDamageToAttacker",
    "hits_to_win": "iNeededRoundsAttacker",
    "hits_to_lose": "iNeededRoundsDefender",
}
"""The figures behind the odds, for as long as the mod's function has the stock one's variables."""


def odds(own: OwnFormula, **inputs: Any) -> Outcome:
    result, bonus = own.answer(_fight, players=2, **inputs), inputs["defender_modifier"]
    points = own.sampled(
        own.points(*_CHARTED_MODIFIERS, bonus),
        lambda quiet, x: (
            quiet.answer(_fight, players=2, **inputs | {"defender_modifier": x})["odds"] / 10
        ),
    )
    chart = Chart.line("The defender's further bonus, %", "Odds, %", points, bonus)
    ours, theirs = (result[f"{side}_strength"] / 100 for side in ("attacker", "defender"))
    goal = "to retreat" if result.pop("retreats") else "to win"
    details = {"Strength": f"{ours:,.2f} against {theirs:,.2f}"}
    return Outcome(result, f"{shown_odds(result['odds'])} {goal}", chart, details)


def _fight(game: Game) -> dict[str, int]:
    attacker, defender = game.units()
    name = "getCombatOdds" if game.has(None, "getCombatOdds") else "calculateCombatOdds"
    result = {"odds": game.number(game.call(None, name, attacker, defender))}
    if not (trace := game.trace):
        return result
    last = trace.last_values()
    with game.untraced():
        result["attacker_strength"] = game.number(attacker.call("currCombatStr", 0, 0))
        result["defender_strength"] = game.number(
            defender.call("currCombatStr", defender.plot(), attacker)
        )
        result["retreats"] = attacker.combat_limit() < defender.call("maxHitPoints")
        if isinstance(faces := last.get("iAttackerOdds"), int):
            result["round_odds"] = 1000 * faces // game.define("COMBAT_DIE_SIDES")
    return result | {
        key: last[name] for key, name in _VARIABLES.items() if isinstance(last.get(name), int)
    }
