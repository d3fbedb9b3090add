"""What differs between two versions of a mod's data."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from modkit.model.difference import Difference


class SaveRisk(NamedTuple):
    """What the changes to one table do to games that were saved before them."""

    kind: str
    entries: list[str]
    verified: bool
    text: str


class ChangeType(StrEnum):
    """What became of an entry."""

    EDITED = "edited"
    APPENDED = "appended"
    """Added after every entry that both versions have."""
    INSERTED = "inserted"
    REMOVED = "removed"
    MOVED = "moved"
    RENAMED = "renamed"


class Comparison(NamedTuple):
    changes: Sequence[Difference]
    saves: Sequence[SaveRisk]
    warnings: Sequence[str]
    """What could not be compared."""
    other_files: Mapping[str, str] = {}
    """Whether each script, picture or other file without entries was added, deleted or changed."""

    def as_json(self) -> dict[str, Any]:
        return {
            "changes": [change._asdict() for change in self.changes],
            "other_files": dict(self.other_files),
            "saves": [risk._asdict() for risk in self.saves],
            "warnings": list(self.warnings),
        }
