"""Which element of which file makes which entry, worked out without the files' trees."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain, islice, takewhile
from typing import NamedTuple

from modkit.checks.xml.roster import Roster, packed, unpacked
from modkit.checks.xml.sliced import SlicedFile
from modkit.games.civ4.data import woc_merging
from modkit.games.civ4.data.assets import Assets
from modkit.games.civ4.data.entries import entry_elements, identify, written_id
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.entries import XmlFile, XmlOrigin
from modkit.xml.layers import LayerFile
from parsers.xml.document import Element
from parsers.xml.slices import Slice

IdOverrides = Mapping[int, str]
"""For the elements of a file, by number, that do not simply make the entry that they name: the
identifier that they get, or nothing if they have no effect."""


class Headings(NamedTuple):
    """What decides the fate of each entry element in a file."""

    ids: str
    """Packed, as they are written."""
    size: int
    options: Mapping[int, woc_merging.LoadOptions]

    def written(self) -> list[str]:
        return unpacked(self.ids) or [""] * self.size


def listing_in(root: Element, kind: str, merges: bool) -> tuple[list[Element], Headings]:
    elements = entry_elements(kind, root)
    ids = packed(written_id(kind, element) for element in elements)
    return elements, Headings(
        ids, len(elements), woc_merging.options_of_each(elements) if merges else {}
    )


def identify_all(
    kind: str, headings: Sequence[Headings], loaded: frozenset[str] | None, variants: set[str]
) -> Iterator[str]:
    """The entry that each element belongs to, if any. The variants are added to `variants`.

    `loaded` has the dependencies that earlier tables meet, if entries merge at all.
    """
    if loaded is None:
        return identify(kind, chain.from_iterable(some.written() for some in headings))
    options = ((name, h.options.get(n)) for h in headings for n, name in enumerate(h.written()))
    return woc_merging.identify(kind, options, loaded, variants)


class Definition(NamedTuple):
    source: LayerFile
    number: int


class Ledger:
    def __init__(
        self, kind: str, files: Sequence[tuple[LayerFile, Headings]], loaded: frozenset[str] | None
    ) -> None:
        self._headings = dict(files)
        variants: set[str] = set()
        ids = identify_all(kind, [headings for _, headings in files], loaded, variants)
        self.ids = {source: [*islice(ids, headings.size)] for source, headings in files}
        """The entry that each element belongs to, if any."""
        every = filter(None, chain.from_iterable(self.ids.values()))
        self.roster = Roster(name for name in every if name not in variants)
        self._variants, self._merges = variants, loaded is not None
        self._renamed = {
            source: _renamed(headings.written(), self.ids[source])
            for source, headings in files
            if packed(self.ids[source]) != headings.ids or "" in self.ids[source]
        }

    @cached_property
    def repeats(self) -> dict[str, list[Definition]]:
        """The entries that several elements define."""
        counts = Counter(chain.from_iterable(self.ids.values()))
        return self.definitions(name for name, count in counts.items() if name and count > 1)

    def definitions(self, names: Iterable[str]) -> dict[str, list[Definition]]:
        found: dict[str, list[Definition]] = {name: [] for name in names}
        for source, ids in self.ids.items() if found else ():
            for number, name in () if found.keys().isdisjoint(ids) else enumerate(ids):
                if name in found:
                    found[name].append(Definition(source, number))
        return found

    def nameless(self, source: LayerFile) -> list[int]:
        """The elements of a file that belong to no entry."""
        return [number for number, name in self._renamed.get(source, {}).items() if not name]

    def overrides(self, source: LayerFile, *, with_variants: bool = False) -> IdOverrides:
        overrides = self._renamed.get(source, {}) | self._superseded.get(source, {})
        hidden = () if with_variants else self._variants
        return {number: "" if name in hidden else name for number, name in overrides.items()}

    @cached_property
    def _superseded(self) -> dict[LayerFile, dict[int, str]]:
        found: dict[LayerFile, dict[int, str]] = {}
        for definitions in self.repeats.values():
            options = [self._headings[source].options.get(number) for source, number in definitions]
            first = woc_merging.first_in_effect(options) if self._merges else -1
            for source, number in definitions[:first]:
                found.setdefault(source, {})[number] = ""
        return found


def _renamed(written: Sequence[str], ids: Sequence[str]) -> dict[int, str]:
    pairs = enumerate(zip(written, ids, strict=True))
    return {number: new for number, (old, new) in pairs if old != new or not new}


class Ledgers:
    def __init__(
        self,
        assets: Assets,
        files: WorkingCopy,
        headings: Callable[[str], Sequence[tuple[LayerFile, Headings]]],
        may_define: Callable[[str, set[str]], set[str]],
    ) -> None:
        """`headings` has those of a kind's readable files, in reading order.

        `may_define` narrows some names to those that a kind may have, to spare reading its files.
        """
        self._assets, self._files = assets, files
        self._headings, self._may_define = headings, may_define
        self._known: dict[str, Ledger] = {}

    def __getitem__(self, kind: str) -> Ledger:
        if kind not in self._known:
            files = self._headings(kind)
            loaded = self.loaded_before(kind, [headings for _, headings in files])
            self._known[kind] = self._files.remember(
                (Ledger, kind, tuple(self._assets.layers)),
                (files, loaded),
                partial(Ledger, kind, files, loaded),
            )
        return self._known[kind]

    def loaded_before(self, kind: str, headings: Iterable[Headings]) -> frozenset[str] | None:
        """Those of a table's dependencies that earlier tables meet, if its entries merge."""
        if not self._assets.merges(kind):
            return None
        names = {
            name
            for some in headings
            for options in some.options.values()
            for name in options.needed
        }
        if not names:
            return frozenset()
        loaded: set[str] = set()
        for earlier in takewhile(lambda other: other != kind, self._assets.table_files):
            if likely := self._may_define(earlier, names):
                loaded |= self[earlier].roster.ids.keys() & likely
        return frozenset(loaded)


def in_effect(file: XmlFile, kind: str, overrides: IdOverrides) -> Iterator[tuple[str, XmlOrigin]]:
    """Each element of a file that gives an entry values, with that entry's identifier."""
    for number, element in enumerate(entry_elements(kind, file.document.root)):
        if name := overrides[number] if number in overrides else written_id(kind, element):
            yield name, XmlOrigin(file, element)


def element_at(file: SlicedFile, kind: str, at: Slice, number: int) -> XmlOrigin:
    """An entry element, by its number in a slice."""
    excerpt = file.excerpt([at])
    return XmlOrigin(excerpt, entry_elements(kind, excerpt.document.root)[number])


class Owners:
    """Finds the entry that an element lies in."""

    def __init__(self, file: XmlFile, kind: str, overrides: IdOverrides, first: int = 0) -> None:
        """`first` is the number that `overrides` has for the file's first entry element."""
        elements = entry_elements(kind, file.document.root)
        self._numbers = {element: number for number, element in enumerate(elements, first)}
        self._kind, self._standing = kind, overrides

    def of(self, element: Element) -> str:
        """Nothing, unless it is in effect."""
        for outer in element.iterancestors():
            if outer in self._numbers:
                return self._standing.get(self._numbers[outer], written_id(self._kind, outer))
        return ""
