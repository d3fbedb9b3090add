"""Something worth telling the user about a file."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from modkit.errors import Place


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


@dataclass(frozen=True)
class Finding:
    key: str
    severity: Severity
    place: Place
    message: str

    def as_json(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "severity": str(self.severity),
            "file": str(self.place.file),
            "line": self.place.line,
            "offset": self.place.offset,
            "message": self.message,
        }
