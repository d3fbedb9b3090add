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
from modkit.rules.rule import rules_in

RULES = rules_in(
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
