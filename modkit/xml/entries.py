"""Entries and nodes made from XML elements."""

from bisect import bisect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from typing import NamedTuple, overload

from modkit.base.errors import Place
from modkit.base.memo import memoized
from modkit.base.progress import checkpoint
from modkit.model.nodes import Node
from modkit.model.tables import Entry
from modkit.xml.index import TableIndex, Written, WrittenIds
from modkit.xml.layers import LayerFile
from parsers.xml.comments import comment_for
from parsers.xml.document import Element, XmlDocument, child_named, children_of, tag_of, text_of
from schemas.fields import FieldSpec, ValueType


@dataclass(frozen=True, eq=False)
class XmlFile:
    """A file of some layer, parsed. Of a long one, the tree may have only a slice."""

    source: LayerFile
    document: XmlDocument


class XmlOrigin(NamedTuple):
    """An element, with the file that it is written in."""

    file: XmlFile
    element: Element

    @property
    def source(self) -> LayerFile:
        return self.file.source

    @property
    def document(self) -> XmlDocument:
        return self.file.document

    @property
    def place(self) -> Place:
        return Place(self.source.path, self.document.line(self.element))

    def part(self, tag: str) -> "XmlOrigin":
        """The child of that name, or else this element."""
        child = child_named(self.element, tag)
        return self if child is None else XmlOrigin(self.file, child)

    @property
    def layer_name(self) -> str:
        return self.source.layer.name

    @property
    def comment(self) -> str:
        """With the attributes, most of which are comments too."""
        attributes = [f'{name}="{value}"' for name, value in self.element.items()]
        return " ".join([*attributes, comment_for(self.document, self.element)]).strip()


Merge = Callable[[Sequence[XmlOrigin]], Node]
"""Makes an entry's tree from its definitions."""


class XmlEntry(Entry):
    """An entry that one or more elements define."""

    def __init__(self, kind: str, id: str, definitions: Sequence[XmlOrigin], merge: Merge) -> None:
        super().__init__(kind, id)
        self.definitions = definitions
        """Every element that names this entry, in reading order. The first gives its position."""
        self._merge = merge

    def read(self) -> Node:
        return self._merge(self.definitions)

    def read_first(self, count: int) -> Node:
        """The entry as it stands when only that many of its definitions have been read."""
        return self._merge(self.definitions[:count])


class Listing(NamedTuple):
    """The elements of one tree that may define an entry."""

    elements: Sequence[Element]
    written: WrittenIds


def written_in(listings: Mapping[XmlFile, Listing]) -> Written:
    files = groupby(listings, lambda file: file.source)
    return {
        source: WrittenIds.joined(listings[file].written for file in slices)
        for source, slices in files
    }


class XmlEntries(Sequence[XmlEntry]):
    """A table's entries, made on demand: an edit to one of 50,000 must not cost making them all."""

    def __init__(
        self, kind: str, index: TableIndex, listings: Mapping[XmlFile, Listing], merge: Merge
    ) -> None:
        self.table_index = index
        self._kind, self._merge, self._files = kind, merge, [*listings]
        self._elements = [listing.elements for listing in listings.values()]
        self._firsts = [0, *accumulate(map(len, self._elements))]

    def get(self, entry_id: str) -> XmlEntry | None:
        return self._entry(entry_id) if entry_id in self.table_index.ids else None

    def __len__(self) -> int:
        return len(self.table_index.ids)

    def __iter__(self) -> Iterator[XmlEntry]:
        return map(self._entry, self.table_index.ids)

    @overload
    def __getitem__(self, at: int) -> XmlEntry: ...

    @overload
    def __getitem__(self, at: slice) -> list[XmlEntry]: ...

    def __getitem__(self, at: int | slice) -> XmlEntry | list[XmlEntry]:
        if isinstance(at, slice):
            return [*map(self._entry, self.table_index.order[at])]
        return self._entry(self.table_index.order[at])

    @memoized
    def _entry(self, entry_id: str) -> XmlEntry:
        checkpoint()
        definitions = [*map(self._origin, self.table_index.numbers(entry_id))]
        return XmlEntry(self._kind, entry_id, definitions, self._merge)

    def _origin(self, number: int) -> XmlOrigin:
        file = bisect(self._firsts, number) - 1
        return XmlOrigin(self._files[file], self._elements[file][number - self._firsts[file]])


def node_from(file: XmlFile, element: Element) -> Node:
    children = (
        tuple([node_from(file, child) for child in children_of(element)]) if len(element) else ()
    )
    return Node(
        tag_of(element), text_of(element), children, XmlOrigin(file, element), (*element.items(),)
    )


def origin_of(node: Node) -> XmlOrigin:
    assert isinstance(node.origin, XmlOrigin), f"{node.tag} was not read from XML"
    return node.origin


def widened(spec: FieldSpec, node: Node, guess: Callable[[Node, Node], FieldSpec]) -> FieldSpec:
    """A description that also covers whatever a node holds beyond it, so that nothing is hidden.

    `guess` describes an unforeseen child, given its parent and itself.
    """
    if not node.children:
        return spec
    children, ranks, changed = list(spec.children), dict(spec.ranks), not spec.is_group
    for child in node.children:
        if child.tag not in ranks:
            ranks[child.tag] = len(children)
            children.append(guess(node, child))
            changed = True
        known = children[ranks[child.tag]]
        if child.children and (wider := widened(known, child, guess)) is not known:
            children[ranks[child.tag]], changed = wider, True
    return replace(spec, type=ValueType.GROUP, children=tuple(children)) if changed else spec
