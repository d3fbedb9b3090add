"""Comparing Old World's data, and what a change may do to its saves."""

from collections.abc import Sequence

from modkit.base.errors import ModkitError
from modkit.games.oldworld.data.tables import OldWorldData
from modkit.model.comparison import ChangeType, Comparison
from modkit.xml.comparing.changes import EntryChange, SaveImpact
from modkit.xml.comparing.versions import DiffRules, XmlDiff
from schemas.oldworld.meanings import ANNOTATION_TAGS, TEXT_TABLE


def compare(old: OldWorldData, new: OldWorldData) -> Comparison:
    for data in (old, new):
        for problem in data.load_all(data.removal_files)[1]:
            cause = "It can remove entries from any table, so nothing can be compared."
            raise ModkitError(f"{problem.message} {cause}", problem.place)
    return XmlDiff(old, new, DIFF_RULES).comparison()


def _has_order(kind: str) -> bool:
    """Text and globals are fetched by name."""
    return kind not in (TEXT_TABLE, "preload-text") and not kind.startswith("globals")


def _judge_saves(kind: str, changes: Sequence[EntryChange]) -> SaveImpact | None:
    """Saves name entries by their identifier, so only a removed one can leave them dangling."""
    removed = [
        change for change in changes if change.type in (ChangeType.REMOVED, ChangeType.RENAMED)
    ]
    effect = "a save may name a removed entry; what the game then does is unverified."
    return SaveImpact(removed, False, effect) if _has_order(kind) else None


DIFF_RULES = DiffRules(_has_order, _judge_saves, ANNOTATION_TAGS)
