"""The identifiers of a table, without its entries."""

from collections.abc import Iterable
from functools import cached_property

from modkit.storage.contents import fingerprint_of


def packed(names: Iterable[str]) -> str:
    """As one string, thousands of names load at once and take a quarter of the room."""
    return "\0".join(names)


def unpacked(names: str) -> list[str]:
    return names.split("\0") if names else []


class Roster:
    """It stays the same object for as long as its table has the same identifiers."""

    def __init__(self, ids: Iterable[str]) -> None:
        self.ids = dict.fromkeys(ids)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint_of(packed(self.ids).encode())

    @cached_property
    def positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.ids)}

    def lacks(self, names: str) -> list[str]:
        """Those of some packed names that are not here."""
        return [name for name in unpacked(names) if name not in self.ids]


def in_several(rosters: Iterable[Roster]) -> set[str]:
    seen: set[str] = set()
    shared: set[str] = set()
    for roster in rosters:
        shared |= seen.intersection(roster.ids)
        seen.update(roster.ids)
    return shared
