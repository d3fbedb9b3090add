"""Anarchy, the waits after it, and golden ages."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from modkit.base.words import listed
from modkit.games.civ4.rules.combinations import civic_options
from modkit.games.civ4.rules.kinds import CIVICS, OPTIONS
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.rule import Chart, Outcome, turns

if TYPE_CHECKING:
    from modkit.games.civ4.rules.dll.formula import OwnFormula
    from modkit.games.civ4.rules.dll.game import Game

_CHARTED_CITIES = 60


def civic_anarchy(own: OwnFormula, civics: Sequence[str], **inputs: Any) -> Outcome:
    """Before the change, the player has each option's first civic that is not asked for."""
    options = civic_options(own.context)
    held = {option: civic for civic, option in reversed([*options.items()]) if civic not in civics}
    slots, new = own.context.ids(OPTIONS), {options[civic]: civic for civic in civics}
    if strays := [civic for option, civic in new.items() if option not in slots]:
        raise NoResultError(f"{own.context.name(CIVICS, strays[0])} belongs to no option.")

    def length(game: Game) -> Any:
        chosen = game.by_entry(CIVICS, [(held | new).get(option) for option in slots])
        return game.player.call("getCivicAnarchyLength", chosen)

    return _anarchy(own, length, held_civics=tuple(held.values()), **inputs)


def ordinary_civics(
    context: RuleContext, count: int, is_ordinary: Callable[[str], bool]
) -> list[str]:
    """So many of different options, as the mod's formula needs real ones."""
    options = civic_options(context)
    chosen = [*{option: civic for civic, option in options.items() if is_ordinary(civic)}.values()]
    if len(chosen) < count:
        raise NoResultError(
            f"Only {len(chosen):,} options have an ordinary civic. Name the civics."
        )
    if count:
        context.step(f"The civics are taken to be {listed(chosen[:count])}")
    return chosen[:count]


def religion_anarchy(own: OwnFormula, **inputs: Any) -> Outcome:
    return _anarchy(own, lambda game: game.player.call("getReligionAnarchyLength"), **inputs)


def _anarchy(own: OwnFormula, length: Callable[[Game], Any], **inputs: Any) -> Outcome:
    result, cities = own.number(length, **inputs), inputs["cities"]
    points = own.line(length, "cities", (1, max(_CHARTED_CITIES, cities)), **inputs)
    chart = Chart.line("Cities", "Turns of anarchy", points, cities)
    ends = (
        {"With 1 city": points[0], f"With {points[-1][0]} cities": points[-1]} if points[1:] else {}
    )
    details = {label: turns(value) for label, (x, value) in ends.items() if x}
    return Outcome(result, turns(result) if result else "No anarchy", chart, details)


def cooldown(own: OwnFormula, is_for_civics: bool, **inputs: Any) -> Outcome:
    def wait(game: Game) -> Any:
        player = game.player
        if is_for_civics:
            same = game.by_entry(CIVICS, [None] * len(game.ids(OPTIONS)))
            game.call(player, "revolution", same, True, goal=player.goal("setRevolutionTimer"))
        else:
            religion = game.no_entry("ReligionInfo")
            game.call(player, "convert", religion, goal=player.goal("setConversionTimer"))
        return player.timer

    result, length = own.number(wait, **inputs), inputs["anarchy_turns"]
    line = own.line(wait, "anarchy_turns", (0, max(10, length)), **inputs)
    return Outcome(
        result, turns(result), Chart.line("Turns of anarchy", "Turns to wait", line, length)
    )


def golden_age(own: OwnFormula, **inputs: Any) -> int:
    return own.number(lambda game: game.player.call("getGoldenAgeLength"), **inputs)
