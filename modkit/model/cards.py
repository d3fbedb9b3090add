"""What a game can tell of one entry, as the player meets it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from modkit.model.address import Address

Line = tuple[str | Address, ...]
"""Plain text, and entries, which are shown by their names."""


class Tooltip(NamedTuple):
    """What an entry's own values say. It is quick enough to work out on every keystroke."""

    lines: Sequence[Line] = ()
    needs: Sequence[Line] = ()
    upgrades: Sequence[Address] = ()
    covered: Collection[str] = ()
    """The fields that need not be shown as they are written."""
    default: Address | None = None
    """The entry that it stands in for, such as its class's default."""


class Access(NamedTuple):
    """Who can get an entry and what it leads to, which takes the whole mod to tell."""

    who: Sequence[Line] = ()
    unlocks: Sequence[Address] = ()
    is_reachable: bool | None = None
    """None if it is not known, or if this is not a thing that players get."""
    verdict: str = ""
    """What the reasons amount to."""
    reasons: Sequence[Line] = ()
    """Why no player can make, research or earn it. It may be handed out even so."""
    caveat: str = ""
    users: Mapping[tuple[str, str], Sequence[str]] = {}
    """The entries that name it, by their kind and field."""


def joined(parts: Iterable[str | Address], between: str = ", ") -> Line:
    return tuple(each for part in parts for each in (between, part))[1:]


def entries_in(lines: Iterable[Line]) -> list[Address]:
    return [*{part: None for line in lines for part in line if isinstance(part, Address)}]
