"""Civilization IV's rules for a table's index, and reading a file by what that index says."""

from collections.abc import Iterator
from itertools import chain

from modkit.games.civ4.data import woc_merging
from modkit.games.civ4.data.entries import entry_elements, identify, written_id, written_ids
from modkit.games.civ4.data.woc_merging import VARIANTS
from modkit.xml.entries import Listing, XmlFile, XmlOrigin
from modkit.xml.index import IdOverrides, TableIndex, Written, WrittenIds, packed
from parsers.xml.document import Element


def listing_in(root: Element, kind: str, merges: bool) -> Listing:
    elements = entry_elements(kind, root)
    ids = packed(written_ids(kind, elements))
    options = woc_merging.options_of_each(elements) if merges else {}
    return Listing(elements, WrittenIds(ids, len(elements), options))


def index_table(kind: str, written: Written, loaded: frozenset[str] | None) -> TableIndex:
    """`loaded` has the dependencies that earlier tables meet, or is None unless entries merge."""
    if loaded is None:
        ids = chain.from_iterable(some.ids() for some in written.values())
        return TableIndex(written, identify(kind, ids), lambda options: len(options) - 1)
    elements = (
        (name, some.options.get(number))
        for some in written.values()
        for number, name in enumerate(some.ids())
    )
    owners, variants = woc_merging.identify(kind.removesuffix(VARIANTS), elements, loaded)
    unlisted = set(owners) - variants if kind.endswith(VARIANTS) else variants
    return TableIndex(written, owners, woc_merging.first_in_effect, unlisted)


def in_effect(file: XmlFile, kind: str, overrides: IdOverrides) -> Iterator[tuple[str, XmlOrigin]]:
    """Each element of a file that gives an entry values, with that entry's identifier."""
    for number, element in enumerate(entry_elements(kind, file.document.root)):
        if name := overrides[number] if number in overrides else written_id(kind, element):
            yield name, XmlOrigin(file, element)


def entry_element(file: XmlFile, kind: str, number: int) -> XmlOrigin:
    return XmlOrigin(file, entry_elements(kind, file.document.root)[number])


class Owners:
    """Finds the entry that an element lies in."""

    def __init__(self, file: XmlFile, kind: str, overrides: IdOverrides, first: int = 0) -> None:
        """`first` is the number that `overrides` has for the file's first entry element."""
        elements = entry_elements(kind, file.document.root)
        self._numbers = {element: number for number, element in enumerate(elements, first)}
        self._kind, self._overrides = kind, overrides

    def of(self, element: Element) -> str:
        """Nothing, unless it is in effect."""
        for outer in element.iterancestors():
            if outer in self._numbers:
                return self._overrides.get(self._numbers[outer], written_id(self._kind, outer))
        return ""
