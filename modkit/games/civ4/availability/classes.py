"""Which unit or building each civilization has in each class."""

from collections.abc import Iterable, Mapping

from modkit.base.memo import memoized
from modkit.games.civ4.availability.fields import Tables
from schemas.civ4.availability import CIVILIZATIONS, UNIQUES
from schemas.civ4.content import CLASSES

Who = int
"""A set of civilizations, with a bit for each in their table's order."""


class Civilizations:
    """Turns civilizations into sets and back."""

    def __init__(self, ids: Iterable[str]) -> None:
        self.bits = {name: 1 << position for position, name in enumerate(ids)}
        self.everyone: Who = (1 << max(1, len(self.bits))) - 1
        """Without their table, one bit stands for any player."""

    def names(self, who: Who) -> list[str]:
        return [name for name, bit in self.bits.items() if bit & who]

    def by_row(self, lists: Mapping[str, Iterable[str]]) -> dict[str, Who]:
        """From a list of each civilization's to those who have each row."""
        found: dict[str, Who] = {}
        for civilization, rows in lists.items():
            for row in rows:
                found[row] = found.get(row, 0) | self.bits[civilization]
        return found


class Classes:
    """The classes of the units, or of the buildings."""

    def __init__(self, tables: Tables, kind: str, civilizations: Civilizations) -> None:
        self.member_field, self.kind, self.default_field = CLASSES[kind]
        members, classes = tables(kind), tables(self.kind)
        self.member_kind, self.ids = kind, classes.ids
        self.class_of = members.values(self.member_field)
        self.defaults = classes.values(self.default_field)
        self.uniques = tables(CIVILIZATIONS).pairs(UNIQUES[kind])
        """By civilization and class, what it lists in place of the default."""
        self.everyone, self._members = civilizations.everyone, members.ids
        self._listed: dict[str, dict[str, Who]] = {}
        for civilization, rows in self.uniques.items():
            for group, member in rows.items():
                listed = self._listed.setdefault(group, {})
                listed[member] = listed.get(member, 0) | civilizations.bits[civilization]

    @memoized
    def members(self, group: str) -> dict[str, Who]:
        """What stands for a class, each with the civilizations for which it does."""
        listed, default = self._listed.get(group, {}), self.defaults.get(group, "")
        found = listed | {default: listed.get(default, 0) | self.with_default(group)}
        return {name: who for name, who in found.items() if who and name in self._members}

    def with_default(self, group: str) -> Who:
        """Those who list nothing for a class."""
        return self.everyone - sum(self._listed.get(group, {}).values())

    def owners(self, member: str) -> Who:
        """Those who may make it. `canTrain` and `canConstruct` look it up by its own class."""
        group = self.class_of.get(member, "")
        if group not in self.ids:
            return self.everyone  # That is a fault of its own, and nothing more can be said.
        if group not in self._listed:
            return self.everyone if self.defaults.get(group) == member else 0
        return self.members(group).get(member, 0)

    def without(self, group: str) -> Who:
        """Those who have nothing of a class."""
        return self.everyone - sum(self.members(group).values())
