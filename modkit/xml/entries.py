"""Entries and nodes made from XML elements."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from modkit.base.errors import Place
from modkit.model.nodes import Node
from modkit.model.tables import Entry
from modkit.xml.layers import LayerFile
from parsers.xml.comments import comment_for
from parsers.xml.document import Element, XmlDocument, child_named, children_of, tag_of, text_of
from schemas.fields import FieldSpec, ValueType


@dataclass(frozen=True, eq=False)
class XmlFile:
    source: LayerFile
    document: XmlDocument


class XmlOrigin(NamedTuple):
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
