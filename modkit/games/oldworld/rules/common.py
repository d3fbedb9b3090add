"""Reads that many Old World rules share."""

from collections.abc import Mapping, Sequence

from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.inputs import OneEntry
from modkit.rules.rule import Chart

CULTURE = "Culture"
LEVELS = "culture"
LEVEL = OneEntry("level", "Level", LEVELS)
SECOND_HAND = "This follows descriptions of the game's code, not the code itself."


def levels(context: RuleContext) -> Sequence[str]:
    """In order: the game compares levels by position."""
    if ids := context.ids(LEVELS):
        return ids
    raise NoResultError("There are no culture levels.")


def global_integer(context: RuleContext, name: str) -> int:
    return context.integer("globalsint", name, "iValue")


def bars(context: RuleContext, kind: str, y_label: str, values: Mapping[str, float]) -> Chart:
    return Chart.bars(y_label, [(context.name(kind, e), value) for e, value in values.items()])
