"""A table's entries, made on demand: an edit to one of 50,000 must not cost making them all."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import overload

from modkit.base.progress import checkpoint
from modkit.xml.entries import Merge, XmlEntry, XmlFile, XmlOrigin
from modkit.xml.layers import LayerFile
from parsers.xml.document import Element


class Roll:
    """Which elements make which entry. The elements go by their numbers in reading order."""

    def __init__(self, owners: Iterable[str]) -> None:
        """`owners` has the entry that each element belongs to, if any."""
        self._first: dict[str, int] = {}
        self._later: dict[str, list[int]] = {}
        for number, name in enumerate(owners):
            if name in self._first:
                self._later.setdefault(name, []).append(number)
            elif name:
                self._first[name] = number
        self.ids = list(self._first)
        self.positions = {name: position for position, name in enumerate(self.ids)}

    def numbers_of(self, entry_id: str) -> Sequence[int]:
        return self._first[entry_id], *self._later.get(entry_id, ())


class XmlEntries(Sequence[XmlEntry]):
    def __init__(
        self,
        kind: str,
        roll: Roll,
        files: Sequence[XmlFile],
        elements: Sequence[Sequence[Element]],
        merge: Merge,
    ) -> None:
        """`elements` has those of each file that the roll counts."""
        self.positions = roll.positions
        self._kind, self._roll, self._merge = kind, roll, merge
        self._files, self._elements = files, elements
        self._firsts = [0, *accumulate(map(len, elements))]
        self._made: dict[str, XmlEntry] = {}

    def get(self, entry_id: str) -> XmlEntry | None:
        return self._entry(entry_id) if entry_id in self.positions else None

    def __len__(self) -> int:
        return len(self.positions)

    def __iter__(self) -> Iterator[XmlEntry]:
        return map(self._entry, self._roll.ids)

    @overload
    def __getitem__(self, at: int) -> XmlEntry: ...

    @overload
    def __getitem__(self, at: slice) -> list[XmlEntry]: ...

    def __getitem__(self, at: int | slice) -> XmlEntry | list[XmlEntry]:
        if isinstance(at, slice):
            return [*map(self._entry, self._roll.ids[at])]
        return self._entry(self._roll.ids[at])

    def _entry(self, entry_id: str) -> XmlEntry:
        if entry_id not in self._made:
            checkpoint()
            definitions = [*map(self._origin, self._roll.numbers_of(entry_id))]
            self._made[entry_id] = XmlEntry(self._kind, entry_id, definitions, self._merge)
        return self._made[entry_id]

    def _origin(self, number: int) -> XmlOrigin:
        file = bisect(self._firsts, number) - 1
        return XmlOrigin(self._files[file], self._elements[file][number - self._firsts[file]])


def sources_of(files: Iterable[XmlFile]) -> tuple[LayerFile, ...]:
    """Each once, though it may come in parts."""
    return tuple(dict.fromkeys(file.source for file in files))
