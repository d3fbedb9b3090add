"""What cloning and removing an entry must know of a game's other fields."""

import re
from dataclasses import dataclass

_NOTHING = re.compile("(?!)")


@dataclass(frozen=True)
class TechGrid:
    """The fields that place a technology's box in the tree."""

    kind: str
    column: str
    row: str
    first: int
    """The number of the first column and row. A box before those is not drawn."""
    box_height: int
    """In rows."""
    hidden: str = ""
    """A switch that keeps a box out of the tree."""


@dataclass(frozen=True)
class ContentRules:
    """Which fields matter to cloning and removing, as patterns for their `Kind/Tag/Tag`."""

    tech_grid: TechGrid
    no_entry: str
    """What a field holds that names nothing."""
    needed: re.Pattern[str]
    """Fields that must name something."""
    conditions: re.Pattern[str]
    """Lists in which a row decides something besides the entry that it is about."""
    filters: re.Pattern[str] = _NOTHING
    """Lists that say whom the record around them is for, and mean everybody when empty."""
    never_empty: re.Pattern[str] = _NOTHING
    """Lists that must keep a row, although the schema does not say so."""
    labels: re.Pattern[str] = _NOTHING
    """Fields that only label a tooltip."""
