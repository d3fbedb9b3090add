"""An entry's values as a tree, in which each value knows where it was written."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol

from modkit.base.errors import Place
from schemas.fields import FieldSpec, ValueType


class Origin(Protocol):
    """Where a value was written: its place, its layer, and the comment beside it."""

    @property
    def place(self) -> Place: ...

    @property
    def layer_name(self) -> str: ...

    @property
    def comment(self) -> str: ...


class PlainOrigin(NamedTuple):
    """An origin that needs no document."""

    place: Place
    layer_name: str = ""
    comment: str = ""


class PlacedAttribute(tuple[str, str]):
    """A name and value that were written on another element than their node's own."""

    origin: Origin


@dataclass(frozen=True, slots=True)
class Node:
    """A field with its value or its children. Nodes are equal wherever they were written."""

    tag: str
    text: str = ""
    children: tuple["Node", ...] = ()
    origin: Origin | None = field(default=None, compare=False)
    attributes: tuple[tuple[str, str], ...] = ()
    """Each name and value. `parts` has them as fields."""

    @property
    def is_attribute(self) -> bool:
        return self.tag.startswith("@")

    @property
    def parts(self) -> tuple["Node", ...]:
        """What indexes count in: the children, then each attribute as a field called `@name`."""
        if not self.attributes:
            return self.children
        attributes = (
            Node(f"@{pair[0]}", pair[1], origin=getattr(pair, "origin", self.origin))
            for pair in self.attributes
        )
        return (*self.children, *attributes)

    def with_parts(self, parts: Sequence["Node"]) -> "Node":
        return replace(
            self,
            children=tuple(part for part in parts if not part.is_attribute),
            attributes=tuple((part.tag[1:], part.text) for part in parts if part.is_attribute),
        )

    def without_attributes(self, names: Collection[str]) -> "Node":
        """At any depth."""
        if not names or not (self.children or self.attributes):
            return self
        children = tuple([child.without_attributes(names) for child in self.children])
        attributes = tuple([pair for pair in self.attributes if pair[0] not in names])
        is_same = (children, attributes) == (self.children, self.attributes)
        return self if is_same else replace(self, children=children, attributes=attributes)

    @property
    def is_empty(self) -> bool:
        return not self.text and not self.children

    @property
    def key(self) -> str:
        """What a keyed row goes by: the text of its first child."""
        return self.children[0].text if self.children else ""

    @property
    def place(self) -> Place | None:
        return self.origin.place if self.origin else None

    def child(self, tag: str) -> "Node | None":
        for child in self.children:
            if child.tag == tag:
                return child
        return None

    def text_of(self, tag: str) -> str:
        child = self.child(tag)
        return child.text if child else ""

    def rows_of(self, tag: str) -> tuple["Node", ...]:
        """The children of one of its lists. An omitted list has none."""
        child = self.child(tag)
        return child.children if child else ()

    def at(self, indexes: Sequence[int]) -> "Node":
        node = self
        for index in indexes:
            node = node.parts[index]
        return node

    def leaves(self, at: tuple[int, ...] = ()) -> Iterator[tuple[tuple[int, ...], "Node"]]:
        """Each single value, with the indexes that lead to it. Attributes are left out."""
        if not self.children:
            yield at, self
        for index, child in enumerate(self.children):
            yield from child.leaves((*at, index))


def is_pair(spec: FieldSpec) -> bool:
    """Whether a row is nothing but a key and one value."""
    if not spec.keyed or len(spec.children) != 2:
        return False
    return not spec.children[1].is_group and not spec.children[1].repeats


def plain(node: Node, spec: FieldSpec | None) -> Any:
    """A value for JSON: text, a list of rows, or an object by key or by tag."""
    if not node.children and not (node.attributes and spec and spec.is_group):
        return node.text
    attributes = {f"@{name}": value for name, value in node.attributes}
    if spec and spec.row:
        return _plain_children(node.children, spec) if node.children else node.text
    values = _plain_children(node.children, spec) if node.children else {}
    return attributes | values if attributes and isinstance(values, dict) else values


def _plain_children(children: Sequence[Node], spec: FieldSpec | None) -> Any:
    row = spec.child(children[0].tag) if spec else None
    if row and row.repeats and all(child.tag == row.name for child in children):
        if row.keyed:
            return {child.key: _plain_row(child, row) for child in children}
        return [plain(child, row) for child in children]
    by_tag: dict[str, list[Any]] = {}
    for child in children:
        by_tag.setdefault(child.tag, []).append(plain(child, spec and spec.child(child.tag)))
    return {tag: values if len(values) > 1 else values[0] for tag, values in by_tag.items()}


def _plain_row(row: Node, spec: FieldSpec) -> Any:
    values = row.children[1:]
    if not values:
        return ""
    return values[0].text if is_pair(spec) else _plain_children(values, spec)


def in_words(node: Node | None, spec: FieldSpec) -> str:
    """A value for people: a choice by its label, and a set of switches by those that are on."""
    if node is None:
        return ""
    if node.children and spec.row and spec.row.choices:
        return ", ".join(in_words(child, spec.row) for child in node.children)
    if not node.children or spec.row:
        return spec.choices.get(node.text) or one_line(node)
    parts = []
    for child in node.children:
        inner = spec.child(child.tag) or FieldSpec(child.tag)
        if inner.type is ValueType.BOOLEAN:
            parts += [inner.title or inner.name] if child.text == "1" else []
        elif words := in_words(child, inner):
            parts.append(f"{inner.title} ({words})" if inner.title else words)
    return ", ".join(parts)


def one_line(node: Node, limit: int = 12) -> str:
    """A value in brief, such as `YIELD_FOOD -20, YIELD_IRON -10`."""
    if not node.children:
        return " ".join(node.text.split())
    rows = (" ".join(leaf.text for _, leaf in row.leaves()) for row in node.children[:limit])
    words = ", ".join(" ".join(row.split()) for row in rows if row.strip())
    return words + (", …" if len(node.children) > limit else "")
