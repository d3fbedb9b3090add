"""A Civilization IV mod as the digests of its files, and what the checks know of the game."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, TypeVar

from modkit.base.memo import memoized
from modkit.checks.xml.batches import FileQuery
from modkit.checks.xml.catalogue import Catalogue
from modkit.checks.xml.queries import of_slices
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.findings import Finding
from modkit.storage.contents import fingerprint_of
from modkit.xml.index import Definition, IdOverrides, TableIndex, WrittenIds, packed
from modkit.xml.layers import LayerFile
from parsers.xml.slices import Slice
from schemas.civ4.tables import TEXT

T = TypeVar("T")
TableSlices = Mapping[Slice, tuple[str, IdOverrides]]
"""The slices of one file, each with the kind and the overrides that its entries are read by."""


class SliceDigest(NamedTuple):
    """What one slice of a file has of one table. Numbers count its entry elements from 0."""

    written: WrittenIds
    entry_path: str
    """The tags from the root to its first entry element, if it has one."""
    first_line: int
    first_words: Mapping[int, str]
    """Of each element without an identifier."""
    few_languages: tuple[int, ...] = ()
    faults: tuple[tuple[int, Finding], ...] = ()
    """What is wrong with single elements, whatever the other files hold."""
    references: Mapping[str, str] = {}
    """Packed names, by the kind that they should be of."""
    naming_tags: Mapping[str, tuple[str, ...]] = {}
    """The tags that those stand in."""
    outside_values: Mapping[str, str] = {}
    """Packed paths of art and names of functions, by their tags."""
    longest_lists: Mapping[tuple[str, str], int] = {}
    """By their tag, and the define or table that limits them."""
    declared_fields: tuple[str, ...] = ()
    """Those that it uses and that its schema declares."""
    filled: tuple[tuple[str, ...], ...] = ()
    """With the mod's C++: the ways from an entry to its values that are not blank."""
    own_targets: Mapping[tuple[str, str], str] = {}
    """With the mod's C++: the kind that a tag names under a parent."""
    highest: Mapping[str, tuple[int, int]] = {}
    """For some fields, the largest value and the last element that has it."""
    columns: Mapping[str, str] = {}
    """What decides who can get each entry."""
    columns_fingerprint: str = ""
    names_fingerprint: str = ""
    """Of its references, or of its keys if it has texts."""


class Digest(NamedTuple):
    """All that the checks across files need to know of one. Most files are one slice."""

    form: Sequence[Finding]
    """What the game's XML parser objects to, and letters that are wrong."""
    tables: Mapping[str, Mapping[Slice, SliceDigest]]
    has_repeated_keys: bool = False
    """It is a text file, and gives some key twice."""


@dataclass(eq=False)
class TableSlice:
    """A slice of one of a table's files. It covers elements that a later file replaces, too."""

    kind: str
    source: LayerFile
    at: Slice
    first: int
    """The number that its first entry element has in the file."""
    digest: SliceDigest

    def share_of(self, in_file: IdOverrides) -> IdOverrides:
        """Those of its own elements, numbered from the first of them."""
        first, end = self.first, self.first + self.digest.written.size
        return {number - first: name for number, name in in_file.items() if first <= number < end}


class Civ4Catalogue(Catalogue[Digest]):
    """A mod or the game, as the digests of its files."""

    def __init__(self, data: Civ4Data, digests: Mapping[LayerFile, Digest | Finding]) -> None:
        super().__init__(data, digests)
        self.data = data
        self.form = [f for d in digests.values() if isinstance(d, Digest) for f in d.form]

    @memoized
    def index(self, kind: str) -> TableIndex:
        written = {
            source: WrittenIds.joined(part.digest.written for part in parts)
            for source, parts in self.files(kind).items()
        }
        return self.data.index(kind, written, lambda k, names: self.index(k).ids.keys() & names)

    @memoized
    def files(self, kind: str) -> dict[LayerFile, list[TableSlice]]:
        """The slices of each of a table's readable files, in reading order."""
        files: dict[LayerFile, list[TableSlice]] = {}
        for source, digest in self.digests(kind):
            parts, first = files.setdefault(source, []), 0
            for at, found in digest.tables[kind].items():
                parts.append(TableSlice(kind, source, at, first, found))
                first += found.written.size
        return files

    @memoized
    def ids_fingerprint(self, kind: str) -> str:
        if kind != TEXT:
            return super().ids_fingerprint(kind)
        # The texts are by far the most, and most checks can do without their index.
        return fingerprint_of(
            packed(p.digest.names_fingerprint for p in self.slices(kind)).encode()
        )

    @cached_property
    def unknown_names(self) -> Mapping[tuple[str, str], list[str]]:
        """By a slice's `names_fingerprint` and a kind: the names used that the kind lacks."""
        digests = {
            (source, number): part.digest
            for kind in self.data.assets.table_files
            for source, parts in self.files(kind).items()
            for number, part in enumerate(parts)
        }

        def find(_: object) -> Iterator[dict[tuple[str, str], list[str]]]:
            yield {
                (digest.names_fingerprint, target): lacking
                for where, digest in digests.items()
                for target, names in digest.references.items()
                if (lacking := self.lacks(where, target, names))
            }

        targets = sorted({target for digest in digests.values() for target in digest.references})
        used = packed(digest.names_fingerprint for digest in digests.values())
        layers, inputs = self.data.layers, (used, [*map(self.ids_fingerprint, targets)])
        return self.data.files.remember_each("unknown names", {layers: inputs}, find)[layers]

    def slices(self, *kinds: str) -> Iterator[TableSlice]:
        return (part for kind in kinds for parts in self.files(kind).values() for part in parts)

    def locate(self, kind: str, definition: Definition) -> tuple[TableSlice, int]:
        """The slice that has an entry element, and its number there."""
        source, number = definition
        part = next(part for part in reversed(self.files(kind)[source]) if part.first <= number)
        return part, number - part.first

    def overrides(self, part: TableSlice, *, with_unlisted: bool = False) -> IdOverrides:
        """Those of the index, numbered from the slice's first element."""
        in_file = self.index(part.kind).overrides(part.source, with_unlisted=with_unlisted)
        return part.share_of(in_file)

    def ask(
        self,
        function: Callable[..., list[T]],
        asked: Mapping[TableSlice, tuple[object, ...]],
        query: Callable[..., FileQuery[list[T]]] = of_slices,
    ) -> Iterator[T]:
        """What a function finds in some slices, each with its own arguments."""
        by_file = groupby(asked, lambda part: (part.kind, part.source))
        return self.queries.findings(
            query(function, source, {part.at: asked[part] for part in parts})
            for (_, source), parts in by_file
        )


class Stock(NamedTuple):
    """What the checks need to know of the unmodded game."""

    ids: Mapping[str, str]
    """Each kind's packed identifiers."""
    declared_tags: Mapping[str, Collection[str]]
    entry_paths: Mapping[str, str]
    text_files: Mapping[str, str]
    """Each one's packed keys, by its path under `Assets` in lower case."""
    known_faults: frozenset[tuple[str, str]] = frozenset()
