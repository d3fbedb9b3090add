"""Text in rows and columns, for the window and the command line to lay out."""

from collections.abc import Sequence
from dataclasses import dataclass

from modkit.model.address import Address


@dataclass(frozen=True)
class Section:
    """A titled table of text."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    links: Sequence[Address] = ()
    """What each row is about, if anything."""
    stressed: int | None = None
    """The column with the new values, where the others are there for comparison."""
