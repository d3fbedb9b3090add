"""Reads that many Old World rules share."""

from collections.abc import Mapping, Sequence

from modkit.rules.rule import Chart, ChartStyle, Series
from modkit.rules.work import NoResultError, Work

CULTURE = "Culture"
LEVELS = "culture"
SECOND_HAND = "This follows descriptions of the game's code, not the code itself."


def levels(work: Work) -> Sequence[str]:
    """In order: the game compares levels by position."""
    if ids := work.ids(LEVELS):
        return ids
    raise NoResultError("There are no culture levels.")


def global_integer(work: Work, name: str) -> int:
    return work.integer("globalsint", name, "iValue")


def bars(work: Work, kind: str, y_label: str, values: Mapping[str, float]) -> Chart:
    points = [(work.name(kind, entry), value) for entry, value in values.items()]
    return Chart(ChartStyle.BARS, "", y_label, [Series(points)])
