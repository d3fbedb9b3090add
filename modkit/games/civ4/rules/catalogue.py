"""Every Civilization IV rule, in the order in which they are offered."""

from modkit.games.civ4.rules import (
    anarchy,
    calendar,
    combat,
    culture,
    expenses,
    growth,
    inflation,
    maintenance,
    production,
    research,
)

_MODULES = (
    anarchy,
    culture,
    calendar,
    research,
    maintenance,
    expenses,
    inflation,
    growth,
    production,
    combat,
)
RULES = tuple(rule for module in _MODULES for rule in module.RULES)
