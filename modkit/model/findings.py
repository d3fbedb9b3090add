"""Something worth telling the user about a file."""

import dataclasses
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Any

from modkit.base.errors import ModkitError, Place
from modkit.model.address import Address
from parsers.splice import Splice


class Severity(StrEnum):
    """How much the player suffers from what a finding reports."""

    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


@dataclass(frozen=True)
class Fix:
    """Values to set, or else splices to make in the finding's file, that mend it."""

    values: tuple[tuple[Address, str], ...] = ()
    is_certain: bool = False
    """False if it rests on a guess at what the author meant, so that a person has to choose it."""
    splices: tuple[Splice, ...] = ()
    checksum: int = 0
    """Of the bytes that the splices were made for."""
    additions: tuple[Address, ...] = ()
    """Fields to add with their neutral values, where they are omitted."""


@dataclass(frozen=True)
class Finding:
    """One thing that a check reports, with its place and how to mend it."""

    key: str
    severity: Severity
    place: Place
    message: str
    """What the game will do."""
    advice: str = ""
    """How to mend it."""
    fix: Fix | None = None
    subject: str = ""
    """What it is about, in words that stay the same when lines move."""
    is_hidden: bool = False
    """The base game has it too, or another finding speaks for it."""
    source: str | None = dataclasses.field(default=None, compare=False, repr=False)
    """The text of its line, if that was at hand, which saves reading the file again."""
    entry: str = ""
    """The identifier of the entry that it is about, if it is about one."""
    field: str = ""
    """The path to its place within that entry, where that is known."""

    def about(self, entry: str, field: str = "") -> "Finding":
        return replace(self, entry=entry, field=field)

    @property
    def text(self) -> str:
        return with_entry(self.message, self.entry)

    @property
    def identity(self) -> tuple[str, str]:
        return self.key, self.subject or self.message

    def as_json(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "severity": str(self.severity),
            "file": str(self.place.file),
            "line": self.place.line,
            "column": self.place.column,
            "offset": self.place.offset,
            "entry": self.entry or None,
            "field": self.field or None,
            "message": self.message,
            "fix": self.advice or None,
            "fixable": bool(self.fix and self.fix.is_certain),
        }


@dataclass(frozen=True)
class FindingType:
    """A key with its wording, whose `{names}` each finding fills in."""

    severity: Severity
    key: str
    message: str
    advice: str

    def at(
        self, place: Place, fix: Fix | None = None, /, *, subject: str = "", **values: object
    ) -> Finding:
        message, advice = self.message.format(**values), self.advice.format(**values)
        return Finding(self.key, self.severity, place, message, advice.strip(), fix, subject)


error = partial(FindingType, Severity.ERROR)
warning = partial(FindingType, Severity.WARNING)
note = partial(FindingType, Severity.NOTE)

UNREADABLE = error("unreadable-file", "{cause}. The file is left out.", "")


def with_entry(message: str, entry: str | None) -> str:
    """A finding's message for a list, where the entry leads unless it does so already."""
    if not entry or (message.startswith(entry) and not re.match(r"\w", message[len(entry) :])):
        return message
    return f"{entry}: {message}"


def unreadable_file(path: Path, fault: ModkitError) -> Finding:
    subject = f"{path.name}: {re.sub(r'line [0-9]+', 'line', fault.cause)}"
    return UNREADABLE.at(fault.place or Place(path), subject=subject, cause=fault.cause)


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    ranks = {severity: rank for rank, severity in enumerate(Severity)}

    def order(found: Finding) -> tuple[int, str, int]:
        return ranks[found.severity], str(found.place.file), found.place.line or 0

    return sorted(dict.fromkeys(findings), key=order)
