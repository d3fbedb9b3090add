"""A Civilization IV mod as the digests of its files, and what the checks know of the game."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from modkit.base.memo import memoized
from modkit.checks.xml.catalogue import Catalogue
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.findings import Finding
from modkit.xml.index import IdOverrides, TableIndex, WrittenIds
from modkit.xml.layers import LayerFile
from parsers.xml.slices import Slice


class SliceDigest(NamedTuple):
    """What one slice of a file has of one table. Most files are one slice."""

    numbers: tuple[int, int]
    """Of its first entry element, and of the first after it."""
    references: Mapping[str, str] = {}
    """Packed names, by the kind that they should be of."""
    naming_tags: Mapping[str, tuple[str, ...]] = {}
    """The tags that those stand in."""
    longest_lists: Mapping[tuple[str, str], int] = {}
    """By their tag, and the define or table that limits them."""
    declared_fields: tuple[str, ...] = ()
    """Those that it uses and that its schema declares."""
    value_faults: tuple[tuple[int, Finding], ...] = ()
    """Each with the number of its entry element in the slice."""

    @property
    def size(self) -> int:
        return self.numbers[1] - self.numbers[0]

    def share_of(self, overrides: IdOverrides) -> IdOverrides:
        """Numbered as in a file of its own."""
        first, end = self.numbers
        return {number - first: name for number, name in overrides.items() if first <= number < end}


class TableDigest(NamedTuple):
    """What one file has of one table. It covers elements that a later file replaces, too."""

    written: WrittenIds
    parts: Mapping[Slice, SliceDigest]
    first_words: Mapping[int, str] = {}
    """Of each element without an identifier."""
    highest: Mapping[str, tuple[int, int]] = {}
    """For some fields, the largest value and the number of the last element that has it."""
    few_languages: tuple[int, ...] = ()
    entry_path: str = ""
    """The tags from the root to its first entry element, if it has one."""
    first_line: int = 1

    def locate(self, number: int) -> tuple[Slice, int]:
        """The slice that has an entry element, and its number there."""
        at = next(at for at, part in self.parts.items() if number < part.numbers[1])
        return at, number - self.parts[at].numbers[0]


class Digest(NamedTuple):
    """All that the checks across files need to know of one."""

    form: Sequence[Finding]
    """What the game's XML parser objects to."""
    tables: Mapping[str, TableDigest]


class Civ4Catalogue(Catalogue[Digest]):
    """A mod or the game, as the digests of its files."""

    def __init__(self, data: Civ4Data, digests: Mapping[LayerFile, Digest | Finding]) -> None:
        super().__init__(data, digests)
        self.data = data
        self.form = [f for d in digests.values() if isinstance(d, Digest) for f in d.form]

    @memoized
    def index(self, kind: str) -> TableIndex:
        written = {source: found.written for source, found in self.contents(kind)}
        return self.data.index(kind, written, lambda k, names: self.index(k).ids.keys() & names)

    @memoized
    def contents(self, kind: str) -> list[tuple[LayerFile, TableDigest]]:
        return [(source, digest.tables[kind]) for source, digest in self.digests(kind)]


class Stock(NamedTuple):
    """What the checks need to know of the unmodded game."""

    ids: Mapping[str, str]
    """Each kind's packed identifiers."""
    declared_tags: Mapping[str, Collection[str]]
    entry_paths: Mapping[str, str]
    known_faults: frozenset[tuple[str, str]] = frozenset()
