"""Whose formula a rule is to use: the game's, or the one in the mod's own C++."""

from typing import TYPE_CHECKING

from modkit.games.civ4.data.mod_code import ModCode, RunsOnADll
from modkit.model.tables import GameData
from modkit.rules.context import Formula, RuleContext

if TYPE_CHECKING:
    from modkit.games.civ4.rules.dll.formula import OwnFormula

FORMULAS_OF = {
    **dict.fromkeys(("culture_turns", "cultural_victory"), ("culture_thresholds",)),
    "culture_level": ("culture_thresholds", "culture_level"),
    "game_length": ("date", "game_length"),
    "cheapest_research": ("research_cost",),
    "research_queue": ("research_cost", "research_queue"),
}
"""By a rule's name, those that it uses, if they are not just the one of that name."""


def own_formula(context: RuleContext, name: str) -> "OwnFormula | None":
    """None if ours is the one to use. The context learns whether that is sure."""
    code = _code_of(context.data)
    if code is None or code.source is None:
        context.formula = Formula.UNKNOWN if code else context.formula
        return None
    if not is_changed(context.data, name):
        return None
    from modkit.games.civ4.rules.dll.formula import OwnFormula

    context.formula = Formula.MOD
    return OwnFormula(context, code.source, code.tables)


def is_changed(data: GameData, formula: str) -> bool:
    """Whether the mod's C++ is at hand, and does not have the stock game's version of it."""
    code = _code_of(data)
    if code is None or code.source is None:
        return False
    from modkit.games.civ4.rules.dll.stock import is_stock_formula

    return not is_stock_formula(code.source, formula)


def has_changed_function(data: GameData, function: str) -> bool:
    """Of one of those that `stock.OTHER_FUNCTIONS` lists."""
    code = _code_of(data)
    if code is None or code.source is None:
        return False
    from modkit.games.civ4.rules.dll.stock import is_stock

    return not is_stock(code.source, function)


def has_changed_rule(data: GameData, rule: str) -> bool:
    return any(is_changed(data, formula) for formula in FORMULAS_OF.get(rule, (rule,)))


def _code_of(data: GameData) -> ModCode | None:
    return data.mod_code if isinstance(data, RunsOnADll) else None
