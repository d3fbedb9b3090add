"""An Old World mod and its game, as the digests of their files."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from modkit.base.memo import memoized
from modkit.checks.xml.catalogue import Catalogue
from modkit.checks.xml.queries import of_file
from modkit.games.oldworld.data.tables import OldWorldData
from modkit.games.oldworld.data.targets import Target, infer_target, samples_in
from modkit.model.findings import Finding
from modkit.storage import cache
from modkit.storage.contents import fingerprint_of
from modkit.xml.index import TableIndex, WrittenIds
from modkit.xml.layers import LayerFile
from parsers.xml.grouping import Tags
from parsers.xml.slices import EntrySearch, Slice


class SliceDigest(NamedTuple):
    """What one slice of a file has. Most files are one slice."""

    size: int
    """How many entry elements, with the template."""
    fields: tuple[str, ...]
    references: Mapping[Tags, str]
    """The packed texts in each place, which may be names. Only of the files that are checked."""

    def search_for(self, words: Iterable[str]) -> EntrySearch:
        return EntrySearch("Entry", self.size, sorted(set(words)))


class Digest(NamedTuple):
    """All that the checks across files need to know of one."""

    written: WrittenIds
    fields: tuple[str, ...]
    """Those that its entries use."""
    template_fields: tuple[str, ...]
    has_mark: bool
    parts: Mapping[Slice, SliceDigest]
    # The rest is filled in only for the files that are checked.
    form: Sequence[Finding]
    """What is wrong with the file as such."""
    faults: Sequence[tuple[str | None, Finding]]
    """What is wrong in its entries, each with the field that must exist for that to matter."""

    @property
    def ids(self) -> list[str]:
        """In order, and with any repeats."""
        return [*filter(None, self.written.ids())]

    def slices_with(self, names: Iterable[str]) -> dict[Slice, EntrySearch]:
        """Where some of its entries are written."""
        if len(self.parts) == 1:
            return {at: part.search_for(names) for at, part in self.parts.items()}
        wanted, ids = set(names), iter(self.written.ids())
        found = ((at, part, wanted & {*islice(ids, part.size)}) for at, part in self.parts.items())
        return {at: part.search_for(here) for at, part, here in found if here}


class OldWorldCatalogue(Catalogue[Digest]):
    """A mod or the game, as the digests of its files."""

    def __init__(self, data: OldWorldData, digests: Mapping[LayerFile, Digest | Finding]) -> None:
        super().__init__(data, digests)
        self.data = data

    @memoized
    def index(self, kind: str) -> TableIndex:
        return self.data.index(kind, {s: digest.written for s, digest in self.digests(kind)})

    @memoized
    def top_layer(self, kind: str) -> list[tuple[LayerFile, Digest]]:
        """The readable files of the mod itself, or of the game if that is what is open."""
        return [file for file in self.digests(kind) if file[0].layer == self.data.layers[-1]]

    def kinds_of(self, name: str) -> Iterator[str]:
        return (kind for kind in self.kinds if name in self.index(kind).ids)

    @cached_property
    def kinds(self) -> list[str]:
        return [kind.name for kind in self.data.kinds()]

    @cached_property
    def outline(self) -> bytes:
        """Stands for the files and the names that they define, but not for their values."""
        files = [
            (source, digest.written.packed, digest.template_fields)
            for kind in self.kinds
            for source, digest in self.digests(kind)
        ]
        inputs = files, sorted(self.excused), sorted(self.data.removed)

        def key() -> bytes:
            brief = [(source, fingerprint_of(ids.encode()), tags) for source, ids, tags in files]
            return cache.key_for(brief, inputs[1:])

        return self.data.files.remember(("outline", self.data.layers), inputs, key)

    @cached_property
    def fingerprint(self) -> str:
        return self.data.fingerprint()

    @cached_property
    def excused(self) -> frozenset[str]:
        """Names whose absence is no fault."""
        return self.data.removed | self.in_broken_files

    def targets(
        self, places: Iterable[tuple[str, Tags]]
    ) -> Mapping[tuple[str, Tags], Target | None]:
        """What the values in each place of a kind refer to."""
        inputs = dict.fromkeys(places, self.fingerprint)
        return self.data.files.remember_each(Target.__name__, inputs, self._infer)

    def _infer(self, places: Sequence[tuple[str, Tags]]) -> Iterator[Target | None]:
        sources = {kind: [source for source, _ in self.digests(kind)] for kind, _ in places}
        every = [source for of_kind in sources.values() for source in of_kind]
        found = self.queries.results(of_file(samples_in, source) for source in every)
        samples = dict(zip(every, found, strict=True))
        for kind, tags in places:
            texts = (text for source in sources[kind] for text in samples[source].get(tags, ()))
            yield infer_target(kind, tags, texts, self.data.likely_kinds)
