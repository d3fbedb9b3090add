"""What technologies cost, how fast they are researched, and in what order the game queues them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from modkit.base.words import counted
from modkit.games.civ4.rules.kinds import TECHS
from modkit.games.civ4.rules.paths import Path
from modkit.rules.rule import Chart, Outcome

if TYPE_CHECKING:
    from modkit.games.civ4.rules.dll.formula import OwnFormula
    from modkit.games.civ4.rules.dll.game import Game

_QUEUE = "m_researchQueue", "m_pabResearchingTech"


def cost(own: OwnFormula, tech: str, **inputs: Any) -> int:
    return own.number(partial(_cost, tech), **inputs)


def costs(own: OwnFormula, techs: Sequence[str], **inputs: Any) -> dict[str, int]:
    """Typing one technology's cost leaves the others as they were, so each is remembered."""

    def each(game: Game) -> dict[str, int]:
        return {
            t: game.number(game.remembered(("cost", t), partial(_cost, t, game))) for t in techs
        }

    return own.without_steps(each, **inputs)


def _cost(tech: str, game: Game) -> Any:
    return game.team.call("getResearchCost", game.entry(TECHS, tech))


def queue(own: OwnFormula, goal: str, **inputs: Any) -> Path | None:
    def path(game: Game) -> Path | None:
        game.has_changed = True
        player, tech = game.player, game.entry(TECHS, goal)
        if not game.call(
            player, "pushResearch", tech, goal=player.goal(*_QUEUE), keeps_result=True
        ):
            return None
        return Path([game.id_at(TECHS, node["m_data"]) for node in player[_QUEUE[0]].nodes])

    return own.without_steps(path, **inputs)


def rate(own: OwnFormula, **inputs: Any) -> Outcome:
    def asking(function: str, game: Game) -> Any:
        return game.player.call(function, game.entry(TECHS, inputs["tech"]))

    modifier = own.quiet().number(partial(asking, "calculateResearchModifier"), **inputs)
    earned, beakers = partial(asking, "calculateResearchRate"), inputs["beakers"]
    result = own.number(earned, **inputs)
    xs = own.points(0, max(50, 2 * beakers), beakers, most=3)
    line = own.sampled(xs, lambda quiet, x: quiet.number(earned, **inputs | {"beakers": x}))
    chart = Chart.line("Research", "Beakers a turn", line, beakers)
    return Outcome(
        {"modifier": modifier, "rate": result}, f"{counted(result, 'beaker')} a turn", chart
    )
