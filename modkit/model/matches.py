"""What a search for a text finds."""

from collections.abc import Sequence
from typing import NamedTuple

from modkit.base.errors import Place
from modkit.model.address import Address

_SHOWN_BEFORE, _SHOWN = 25, 200


class Match(NamedTuple):
    """A value or comment that has the text."""

    address: Address | None
    """None for a comment that belongs to no entry."""
    place: Place
    layer: str
    is_comment: bool
    text: str
    """On one line, and whole."""

    def excerpt(self, wanted: str) -> str:
        """The part around what was looked for."""
        start = self.text.lower().find(as_searched(wanted)) - _SHOWN_BEFORE
        start = start if start > _SHOWN_BEFORE else 0
        end = start + _SHOWN
        return "…" * (start > 0) + self.text[start:end] + "…" * (end < len(self.text))


class Searched(NamedTuple):
    """What was found in one file that may have held the text."""

    matches: Sequence[Match]
    warning: str = ""


def as_searched(text: str) -> str:
    """Letter case and spacing do not matter."""
    return " ".join(text.lower().split())


def as_comment(text: str, file_name: str) -> str:
    """Marked as the file marks its comments."""
    return f"<!-- {text} -->" if file_name.lower().endswith(".xml") else f"; {text}"
