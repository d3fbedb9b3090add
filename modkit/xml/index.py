"""Which element of which file makes which entry of a table, worked out without the files' trees."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, chain, count, filterfalse, islice
from typing import Any, NamedTuple

from modkit.base.memo import memoized
from modkit.storage.contents import fingerprint_of
from modkit.xml.layers import LayerFile

IdOverrides = Mapping[int, str]
"""For the elements of a file, by number, that do not simply make the entry that they name: the
identifier that they get, or nothing if they have no effect."""


def packed(names: Iterable[str]) -> str:
    """As one string, thousands of names load at once and take a quarter of the room."""
    return "\0".join(names)


def unpacked(names: str) -> list[str]:
    return names.split("\0") if names else []


class WrittenIds(NamedTuple):
    """All that a table's index needs to know of the entry elements of one file."""

    packed: str
    size: int
    options: Mapping[int, Any] = {}
    """By number, whatever an element says about how it is to be loaded."""

    @classmethod
    def joined(cls, slices: Iterable["WrittenIds"]) -> "WrittenIds":
        filled = [some for some in slices if some.size]
        if len(filled) == 1:
            return filled[0]
        *firsts, size = accumulate((some.size for some in filled), initial=0)
        options = {
            first + number: own
            for first, some in zip(firsts, filled, strict=True)
            for number, own in some.options.items()
        }
        return cls(packed(some.packed for some in filled), size, options)

    def ids(self) -> list[str]:
        """One for each element, which is empty if that has none."""
        return unpacked(self.packed) or [""] * self.size


Written = Mapping[LayerFile, WrittenIds]
"""Of a table's readable files, in reading order."""


class Definition(NamedTuple):
    """An entry element, by its file and its number there."""

    source: LayerFile
    number: int


class TableIndex:
    """A table's identifiers in order, each with the elements that define it."""

    def __init__(
        self,
        written: Written,
        owners: Iterable[str],
        first_in_effect: Callable[[Sequence[Any]], int] = lambda options: 0,
        unlisted: Collection[str] = (),
    ) -> None:
        """The arguments after `written` are a game's rules.

        `owners` has the entry that each element belongs to, if any. `first_in_effect` tells by
        their options which of an entry's definitions is the first that still counts. `unlisted`
        entries take no position in this table.
        """
        self._written, self._first_in_effect, self._unlisted = written, first_in_effect, unlisted
        remaining = iter(owners)
        self.owners = {source: [*islice(remaining, ids.size)] for source, ids in written.items()}
        """For each file, the entry that each element belongs to, if any."""
        self.ids = dict.fromkeys(self._all_owners())
        for name in ("", *unlisted):
            self.ids.pop(name, None)
        self._sources = [*written]
        self._firsts = [*accumulate((ids.size for ids in written.values()), initial=0)]

    @cached_property
    def positions(self) -> dict[str, int]:
        return dict(zip(self.ids, count()))

    @cached_property
    def order(self) -> list[str]:
        return [*self.ids]

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint_of(packed(self.ids).encode())

    def lacks(self, names: str) -> list[str]:
        """Those of some packed names that are not here."""
        return [*filterfalse(self.ids.__contains__, unpacked(names))]

    def numbers(self, entry_id: str) -> Sequence[int]:
        """Of an entry's elements, counted through all the files."""
        return self._repeated.get(entry_id) or (self._last_numbers[entry_id],)

    def definitions(self, entry_id: str) -> list[Definition]:
        files = ((number, bisect(self._firsts, number) - 1) for number in self.numbers(entry_id))
        return [Definition(self._sources[at], number - self._firsts[at]) for number, at in files]

    @cached_property
    def repeats(self) -> dict[str, list[Definition]]:
        """The entries that several elements define."""
        return {name: self.definitions(name) for name in self._repeated}

    def overrides(self, source: LayerFile, *, with_unlisted: bool = False) -> IdOverrides:
        found = self._renamed(source) | self._superseded.get(source, {})
        hidden = () if with_unlisted else self._unlisted
        return {number: "" if name in hidden else name for number, name in found.items()}

    def _all_owners(self) -> Iterator[str]:
        return chain.from_iterable(self.owners.values())

    @cached_property
    def _last_numbers(self) -> dict[str, int]:
        return dict(zip(self._all_owners(), count()))

    @cached_property
    def _repeated(self) -> dict[str, list[int]]:
        if len(self.ids) == self._firsts[-1]:
            return {}
        counts = Counter(self._all_owners())
        found: dict[str, list[int]] = {name: [] for name, n in counts.items() if name and n > 1}
        for first, owners in zip(self._firsts, self.owners.values(), strict=False):
            for number, name in () if found.keys().isdisjoint(owners) else enumerate(owners, first):
                if name in found:
                    found[name].append(number)
        return found

    @memoized
    def _renamed(self, source: LayerFile) -> dict[int, str]:
        written, owners = self._written[source], self.owners[source]
        if packed(owners) == written.packed and "" not in owners:
            return {}
        pairs = enumerate(zip(written.ids(), owners, strict=True))
        return {number: new for number, (old, new) in pairs if old != new or not new}

    @cached_property
    def _superseded(self) -> dict[LayerFile, dict[int, str]]:
        found: dict[LayerFile, dict[int, str]] = {}
        for definitions in self.repeats.values():
            options = [self._written[source].options.get(number) for source, number in definitions]
            for source, number in definitions[: self._first_in_effect(options)]:
                found.setdefault(source, {})[number] = ""
        return found
