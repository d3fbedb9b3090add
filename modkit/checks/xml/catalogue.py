"""What the checks across files work on: a digest of each file, and no tree."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Generic, TypeVar

from modkit.base.memo import memoized
from modkit.checks.xml.queries import FileQueries
from modkit.checks.xml.spelling import NearMatch, SpellChecker
from modkit.model.findings import Finding, worst_first
from modkit.xml.data import XmlData
from modkit.xml.index import TableIndex
from modkit.xml.layers import LayerFile

Digest = TypeVar("Digest")
"""All that the checks across files need to know of one."""


class Catalogue(ABC, Generic[Digest]):
    """One revision of the data, as a digest of each file."""

    def __init__(self, data: XmlData, digests: Mapping[LayerFile, Digest | Finding]) -> None:
        self.queries = FileQueries.of(data.files)
        self._data = data
        self._digests = digests

    @abstractmethod
    def index(self, kind: str) -> TableIndex: ...

    def ids_fingerprint(self, kind: str) -> str:
        """Stands for a table's identifiers."""
        return self.index(kind).fingerprint

    @memoized
    def digests(self, kind: str) -> list[tuple[LayerFile, Digest]]:
        """Of a table's readable files, in reading order."""
        pairs = ((source, self._digests[source]) for source in self._data.sources(kind))
        return [(source, digest) for source, digest in pairs if not isinstance(digest, Finding)]

    def problems_of(self, kind: str) -> list[Finding]:
        digests = (self._digests[source] for source in self._data.sources(kind))
        return [digest for digest in digests if isinstance(digest, Finding)]

    def problems(self) -> list[Finding]:
        """As the data's own `problems`."""
        return worst_first([*self._unreadable, *self._data.general_problems()])

    @cached_property
    def in_broken_files(self) -> frozenset[str]:
        return self._data.identifiers_in_broken_files(self._unreadable)

    def lacks(self, where: Hashable, target: str, names: str) -> list[str]:
        """Those of the packed names in one place that a table lacks."""
        index = self.index(target)
        return self._data.files.remember(
            (where, target), (names, index), lambda: index.lacks(names)
        )

    def near_matches(
        self,
        kind: str,
        names: Iterable[str],
        *,
        among: Sequence[str] | None = None,
        also: tuple[str, ...] = (),
        same_length: bool = False,
    ) -> Mapping[str, NearMatch]:
        """How near each name comes to one of a table's identifiers, or else to one `among`."""

        def compare(new: Sequence[str]) -> Iterator[NearMatch]:
            checker = SpellChecker([*(among or self.index(kind).ids), *also])
            return (checker.near_match(name, same_length=same_length) for name in new)

        purpose = NearMatch.__name__, kind, not among, also, same_length
        inputs = dict.fromkeys(names, among or self.ids_fingerprint(kind))
        return self._data.files.remember_each(purpose, inputs, compare)

    def in_several_tables(self, kinds: Iterable[str]) -> set[str]:
        indexes, purpose = [*map(self.index, kinds)], (_in_several, self._data.layers)
        return self._data.files.remember(purpose, indexes, lambda: _in_several(indexes))

    @cached_property
    def _unreadable(self) -> list[Finding]:
        return [problem for kind in self._data.kinds() for problem in self.problems_of(kind.name)]


def _in_several(indexes: Iterable[TableIndex]) -> set[str]:
    seen: set[str] = set()
    shared: set[str] = set()
    for index in indexes:
        shared |= seen.intersection(index.ids)
        seen.update(index.ids)
    return shared
