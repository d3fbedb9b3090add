"""Comparing Civilization IV's data, and what a change does to the stock game's saves."""

from collections.abc import Sequence

from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.comparison import ChangeType, Comparison
from modkit.xml.comparing.changes import EntryChange, SaveImpact
from modkit.xml.comparing.versions import DiffRules, XmlDiff
from schemas.civ4.saves import COUNTED, SIZING_DEFINES, STORED_BY_POSITION
from schemas.civ4.tables import DEFINE, TABLE_FILES, TEXT

_UNREADABLE = "so older saves no longer load correctly."
_SHIFTED = "so older saves may name the wrong one."


def compare(old: Civ4Data, new: Civ4Data) -> Comparison:
    found = XmlDiff(old, new, DIFF_RULES).comparison()
    unloaded = dict.fromkeys(
        f"{problem.place}: {problem.message}"
        for data in (old, new)
        for problem in data.general_problems()
        if problem.key == "modules-off"
    )
    return found._replace(warnings=[*found.warnings, *unloaded])


def _has_order(kind: str) -> bool:
    """Defines, text and art are fetched by name."""
    return kind not in (DEFINE, TEXT) and not kind.endswith("ArtInfo")


def _judge_saves(kind: str, changes: Sequence[EntryChange]) -> SaveImpact | None:
    if kind == DEFINE:
        sizing = [change for change in changes if change.entry.id in SIZING_DEFINES]
        return SaveImpact(
            sizing, True, f"this sets the length of a list in each city, {_UNREADABLE}"
        )
    placed = [
        change for change in changes if change.type not in (ChangeType.EDITED, ChangeType.RENAMED)
    ]
    growth = sum((change.old is None) - (change.new is None) for change in placed)
    if kind in COUNTED and growth:
        return SaveImpact(placed, True, f"saves hold a value for each entry, {_UNREADABLE}")
    shifting = [change for change in placed if change.type is not ChangeType.APPENDED]
    if kind in COUNTED or kind in STORED_BY_POSITION:
        return SaveImpact(shifting, True, f"saves store these entries by position, {_SHIFTED}")
    if kind in TABLE_FILES and _has_order(kind):
        named = [change for change in shifting if not change.entry.is_numbered]
        return SaveImpact(named, False, "positions change; whether saves store them is unverified.")
    return None


DIFF_RULES = DiffRules(_has_order, _judge_saves)
