"""Whose formula a rule is to use: the game's, or the one in the mod's own C++."""

from typing import TYPE_CHECKING

from modkit.games.civ4.data.mod_code import ModCode, RunsOnADll
from modkit.model.tables import GameData
from modkit.rules.context import Formula, RuleContext

if TYPE_CHECKING:  # Most mods need no C++ parser, so the functions below import it late.
    from modkit.games.civ4.data.dll_source import DllSource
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
    if code and code.source is None:
        context.formula = Formula.UNKNOWN
    if not (code and code.source and _is_changed(code.source, name)):
        return None
    from modkit.games.civ4.rules.dll.formula import OwnFormula

    context.formula = Formula.MOD
    return OwnFormula(context, code.source, code.tables)


def has_changed_rule(data: GameData, rule: str) -> bool:
    """Whether the mod's C++ is at hand, and does not have the stock game's version of it."""
    source, formulas = _source_of(data), FORMULAS_OF.get(rule, (rule,))
    return source is not None and any(_is_changed(source, formula) for formula in formulas)


def has_changed_any(data: GameData, *functions: str) -> bool:
    """The same of some of those that `stock.OTHER_FUNCTIONS` lists."""
    if (source := _source_of(data)) is None:
        return False
    from modkit.games.civ4.rules.dll.stock import is_stock

    return not is_stock(source, *functions)


def _is_changed(source: "DllSource", formula: str) -> bool:
    from modkit.games.civ4.rules.dll.stock import is_stock_formula

    return not is_stock_formula(source, formula)


def _source_of(data: GameData) -> "DllSource | None":
    code = _code_of(data)
    return code.source if code else None


def _code_of(data: GameData) -> ModCode | None:
    return data.mod_code if isinstance(data, RunsOnADll) else None
