"""How a game's tables are best shown: their main columns, derived ones, and the technology tree."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from schemas.content import TechGrid


@dataclass(frozen=True)
class StageColumn:
    """A column that says how late an entry comes, by the latest technology that it needs."""

    name: str
    help: str
    needs: tuple[str, ...]
    """The columns that name those technologies. A kind with none of them has no such column."""
    kind: str
    field: str
    """The technologies' kind, and their field that gives the stage."""


@dataclass(frozen=True)
class PrerequisiteList:
    """A technology's list of those that it needs."""

    field: str
    needs_all: bool
    """Otherwise any one of them will do."""
    limit: tuple[str, str] | None = None
    """The kind and the identifier of the define that says how many fit."""


@dataclass(frozen=True)
class TreeRules:
    """The fields that make the technology tree."""

    grid: TechGrid
    cost: str
    lists: tuple[PrerequisiteList, ...]


@dataclass(frozen=True)
class TableRules:
    """All that a game says about showing its tables."""

    usual: Mapping[str, str] = field(default_factory=dict)
    """For a wide kind, the columns to show at first, with spaces between them."""
    plotted: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """For a kind, the columns that a plot has across and up at first."""
    stage: StageColumn | None = None
    ranked: tuple[str, ...] = ()
    """The kinds whose entries go from early to late, and so can be compared."""
    tree: TreeRules | None = None
