"""What it takes to get an entry."""

from enum import Enum, auto
from typing import NamedTuple

from modkit.games.civ4.availability.classes import Who


class Need(NamedTuple):
    """A prerequisite, which any one of some entries meets."""

    field: str
    one_of: tuple[str, ...]
    written: str = ""
    """What the field says, where that is a class and not the entry itself."""
    waived_for: Who = 0


class Way(NamedTuple):
    """One way in which some civilizations can get an entry."""

    who: Who
    needs: tuple[Need, ...] = ()
    giver: str = ""
    """The entry that hands it out. Nothing, if the player makes or earns it."""
    field: str = ""
    """The giver's field that does so."""


class Cause(Enum):
    """Why nobody can get an entry."""

    SWITCHED_OFF = auto()
    """A value that is meant for this, such as the cost -1."""
    IMPOSSIBLE = auto()
    """Its values contradict each other, or ask for what cannot be."""
    UNLISTED = auto()
    """Nothing names it in the place from which the game would offer it."""
    PREREQUISITE = auto()
    """It needs what nobody can get."""
    OTHER_CIVILIZATIONS = auto()
    """Those who may make it cannot get what it needs, although others can."""
    GIVER = auto()
    """Nobody can get what hands it out."""


class Reason(NamedTuple):
    """One thing that keeps an entry from every player."""

    cause: Cause
    text: str
    """A clause, which can follow 'because'."""
    field: str = ""
    value: str = ""
    """The row of the field, if it is about one."""
    blockers: tuple[str, ...] = ()
    """The entries that are out of reach in their turn."""
