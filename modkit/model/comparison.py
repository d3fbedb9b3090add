"""What differs between two versions of a mod or a save."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple


class Difference(NamedTuple):
    """One thing that is not the same in two versions. None stands for what does not exist."""

    entry: str
    field: str
    old: str | None
    new: str | None
    text: str
    """The same, in the game's terms."""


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
    """All that differs between two versions of a mod."""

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
