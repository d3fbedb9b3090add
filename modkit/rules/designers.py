"""Designers: a few inputs that a game turns into many values, shown first and then applied.

A game declares its designers as data, so one dialog and one command serve them all.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from modkit.base.errors import ModkitError
from modkit.model.address import Address
from modkit.model.editor import Editor
from modkit.model.sections import Section
from modkit.model.tables import GameData
from modkit.rules.assumptions import require_assumed
from modkit.rules.inputs import Input, read_inputs


@dataclass(frozen=True)
class FreeText(Input):
    """Free text, which the designer reads for itself."""

    when_blank: str = ""

    def fallback(self, data: GameData) -> str:
        return ""

    def parse(self, text: str, data: GameData) -> str:
        return text


@dataclass(frozen=True)
class Lines(Input):
    """Several texts: a list, or one text with line breaks or `separators` between them."""

    when_blank: str = ""
    separators: str = ";"

    def fallback(self, data: GameData) -> tuple[str, ...]:
        return ()

    def parse(self, text: str, data: GameData) -> tuple[str, ...]:
        lines = text.splitlines()
        items = lines if lines[1:] else re.split(f"[{re.escape(self.separators)}]", text)
        return self.read(items, data)

    def read(self, given: object, data: GameData) -> tuple[str, ...]:
        if isinstance(given, list | tuple):
            return tuple(filter(None, (str(item).strip() for item in given)))
        return () if given is None else self.parse(str(given).strip(), data)


class UnfinishedError(ModkitError):
    """There is no design yet, for want of an input that has no default."""


@dataclass(frozen=True)
class Design:
    """The values that a designer proposes, and the edit that writes them."""

    headline: str
    result: Mapping[str, Any]
    """For programs: plain JSON data."""
    sections: Sequence[Section]
    notes: Sequence[str]
    label: str
    """Of the undo step."""
    subject: Address
    """What to show afterwards."""
    make: Callable[[Editor[Any]], None]


@dataclass(frozen=True)
class Designer:
    """A calculator that turns a few inputs into a design."""

    name: str
    title: str
    about: str
    inputs: tuple[Input, ...]
    compute: Callable[..., Design]
    """Takes the data, and each input by its name. A `ModkitError` says why there is no design."""
    adds_content: bool = False
    """It makes new entries out of others, and so does not depend on the game's formulas."""

    def design(self, data: GameData, given: Mapping[str, object]) -> Design:
        if not self.adds_content and (reason := data.why_no_formulas()):
            raise ModkitError(reason, data.place)
        require_assumed(given, ())
        return self.compute(data, **read_inputs(self.inputs, given, data))
