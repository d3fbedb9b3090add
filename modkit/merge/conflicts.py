"""The three versions of a thing, and the questions that arise where both sides changed it."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")
U = TypeVar("U")


class Side(StrEnum):
    """One of the two versions that are merged."""

    MINE = "mine"
    THEIRS = "theirs"

    @property
    def other(self) -> "Side":
        return Side.THEIRS if self is Side.MINE else Side.MINE


class ThreeWay(NamedTuple, Generic[T_co]):
    """A thing as it was, as I have it, and as they have it."""

    original: T_co
    mine: T_co
    theirs: T_co

    def each(self, function: Callable[[T_co], U]) -> "ThreeWay[U]":
        return ThreeWay(function(self.original), function(self.mine), function(self.theirs))

    @property
    def winner(self) -> Side | None:
        """Whose version holds every change. None if both changed it, and differently."""
        if self.theirs in (self.original, self.mine):
            return Side.MINE
        return Side.THEIRS if self.mine == self.original else None

    @property
    def swapped(self) -> "ThreeWay[T_co]":
        return ThreeWay(self.original, self.theirs, self.mine)

    def of(self, side: Side | None) -> T_co:
        """Mine, unless the side is theirs."""
        return self.theirs if side is Side.THEIRS else self.mine


def each_present(versions: ThreeWay[T | None], function: Callable[[T], U]) -> ThreeWay[U | None]:
    return versions.each(lambda item: None if item is None else function(item))


class Conflict(NamedTuple):
    """Something that both sides changed, and differently."""

    file: str
    """Within the mod, with slashes."""
    entry: str
    """The file again, if it is no table."""
    field: str
    values: ThreeWay[str | None]
    """None where that version lacks it."""
    sources: ThreeWay[str]
    """As it is written in each version."""
    note: str = ""
    """What else an answer decides."""

    @property
    def swapped(self) -> "Conflict":
        return self._replace(values=self.values.swapped, sources=self.sources.swapped)

    @property
    def subject(self) -> str:
        return f"{self.entry} {self.field}".strip()


def on_one_line(value: str | None) -> str:
    """One of a conflict's values, for people."""
    return "(absent)" if value is None else " ".join(value.split()) or "(empty)"


class Resolver:
    """Notes each conflict, and answers it with the choice made for it or else with a default."""

    def __init__(self, choices: Mapping[Conflict, Side], otherwise: Side) -> None:
        self.conflicts: dict[Conflict, Side] = {}
        self._choices, self._otherwise = choices, otherwise

    def resolve(self, conflict: Conflict) -> Side:
        return self.conflicts.setdefault(conflict, self._choices.get(conflict, self._otherwise))
