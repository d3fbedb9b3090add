"""What the checks across files work on: a digest of each file, and no tree."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Generic, TypeVar

from modkit.checks.xml.queries import FileQueries
from modkit.checks.xml.roster import Roster, in_several
from modkit.checks.xml.spelling import NearMatch, SpellChecker
from modkit.model.findings import Finding, worst_first
from modkit.xml.data import XmlData
from modkit.xml.layers import LayerFile

Digest = TypeVar("Digest")
"""All that the checks across files need to know of one."""


class Catalogue(ABC, Generic[Digest]):
    """One view of the data as its files' digests."""

    def __init__(self, data: XmlData, digests: Mapping[LayerFile, Digest | Finding]) -> None:
        self.queries = FileQueries.of(data.files)
        self._data = data
        self._digests = digests
        self._readable: dict[str, list[tuple[LayerFile, Digest]]] = {}

    @abstractmethod
    def roster(self, kind: str) -> Roster: ...

    def digests(self, kind: str) -> list[tuple[LayerFile, Digest]]:
        """Of a table's readable files, in reading order."""
        if kind not in self._readable:
            pairs = ((source, self._digests[source]) for source in self._data.sources(kind))
            self._readable[kind] = [(s, d) for s, d in pairs if not isinstance(d, Finding)]
        return self._readable[kind]

    def problems_of(self, kind: str) -> list[Finding]:
        digests = (self._digests[source] for source in self._data.sources(kind))
        return [digest for digest in digests if isinstance(digest, Finding)]

    def problems(self) -> list[Finding]:
        """As the data's own `problems`."""
        found = [problem for problem, _, _ in self._broken]
        return worst_first([*found, *self._data.general_problems()])

    @cached_property
    def in_broken_files(self) -> frozenset[str]:
        """Names that are missing only because their file is, and so are no further fault."""
        spotted = (self._data.spotted(source, tag) for _, source, tag in self._broken if tag)
        return frozenset().union(*spotted)

    def lacks(self, where: Hashable, target: str, names: str) -> list[str]:
        """Those of the packed names in one place that a table lacks."""
        roster = self.roster(target)
        return self._data.files.remember(
            (where, target), (names, roster), lambda: roster.lacks(names)
        )

    def near_matches(
        self,
        purpose: str,
        roster: Roster,
        names: Sequence[str],
        *,
        also: tuple[str, ...] = (),
        same_length: bool = False,
    ) -> Mapping[str, NearMatch]:
        """How each name stands to a roster that lacks it."""

        def compare(new: Sequence[str]) -> Iterator[NearMatch]:
            checker = SpellChecker([*roster.ids, *also])
            return (checker.near_match(name, same_length=same_length) for name in new)

        way = NearMatch.__name__, purpose, also, same_length
        inputs = dict.fromkeys(names, roster.fingerprint)
        return self._data.files.remember_each(way, inputs, compare)

    def in_several_tables(self, kinds: Iterable[str]) -> set[str]:
        rosters = [*map(self.roster, kinds)]
        purpose = in_several, self._data.layers
        return self._data.files.remember(purpose, rosters, lambda: in_several(rosters))

    @cached_property
    def _broken(self) -> list[tuple[Finding, LayerFile, str | None]]:
        return [
            (digest, source, kind.id_field)
            for kind in self._data.kinds()
            for source in self._data.sources(kind.name)
            if isinstance(digest := self._digests[source], Finding)
        ]
