"""The four ways in which an entry's tree can change. A game turns each into splices."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from modkit.base.errors import ModkitError
from modkit.model.nodes import Node
from modkit.model.paths import Location
from schemas.fields import FieldSpec


@dataclass(frozen=True)
class Change(ABC):
    """One change to an entry's tree."""

    at: tuple[int, ...]
    """Child indexes from the entry to the node, or to where a new one will be."""

    def applied_to(self, node: Node, depth: int = 0) -> Node:
        """`node` is the entry, or what lies `depth` indexes into it."""
        children, index = list(node.parts), self.at[depth]
        if depth == len(self.at) - 1:
            self._edit(children, index)
        else:
            children[index] = self.applied_to(children[index], depth + 1)
        return node.with_parts(children)

    def top_tag(self, root: Node) -> str:
        """The entry's own child in which the change lies."""
        return root.parts[self.at[0]].tag

    @abstractmethod
    def _edit(self, siblings: list[Node], index: int) -> None: ...


@dataclass(frozen=True)
class SetText(Change):
    """Gives a field another value."""

    text: str

    def _edit(self, siblings: list[Node], index: int) -> None:
        siblings[index] = replace(siblings[index], text=self.text)


@dataclass(frozen=True)
class Insert(Change):
    """Adds a field or a row."""

    node: Node

    def top_tag(self, root: Node) -> str:
        return self.node.tag if len(self.at) == 1 else super().top_tag(root)

    def _edit(self, siblings: list[Node], index: int) -> None:
        siblings.insert(index, self.node)


@dataclass(frozen=True)
class Remove(Change):
    """Takes a field or a row out."""

    def _edit(self, siblings: list[Node], index: int) -> None:
        del siblings[index]


@dataclass(frozen=True)
class Move(Change):
    """Puts a row in another place among its siblings."""

    to: int

    def _edit(self, siblings: list[Node], index: int) -> None:
        siblings.insert(self.to, siblings.pop(index))


def setting(location: Location, typed: str) -> Change:
    """The change that gives a field a value, adding the field if it is omitted."""
    try:
        text = location.spec.accept(typed)
    except ValueError as error:
        raise ModkitError(str(error), location.deepest.place) from error
    if location.exists:
        return SetText(tuple(location.indexes), text)
    return creating(location, Node(location.spec.name, text))


def creating(location: Location, node: Node) -> Insert:
    """The change that puts `node` at an omitted location, inside whatever else is missing."""
    present = len(location.indexes)
    for depth in reversed(range(present, len(location.specs) - 1)):
        spec = location.specs[depth]
        given = [node]
        if depth in location.keys and node.tag != spec.children[0].name:
            given.insert(0, Node(spec.children[0].name, location.keys[depth]))
        node = blank(spec, *given)
    index = _place_for(node.tag, location.deepest, location.spec_at(present))
    return Insert((*location.indexes, index), node)


def blank(spec: FieldSpec, *given: Node, as_omitted: bool = False) -> Node:
    """A field with the given children, and neutral values for those that it cannot do without.

    With `as_omitted` they get what the game assumes in their absence, which may have an effect.
    """
    if not spec.is_group:
        return Node(spec.name, spec.default if as_omitted else spec.neutral)
    by_tag = {node.tag: node for node in given}
    children = [
        by_tag.get(child.name) or blank(child, as_omitted=as_omitted)
        for child in spec.children
        if child.name in by_tag
        or child.required
        or spec.keyed
        or (_acts_when_omitted(child) and not as_omitted)
    ]
    return Node(spec.name).with_parts(children)


def _acts_when_omitted(spec: FieldSpec) -> bool:
    """As a limit does that the game takes for 0."""
    return not spec.repeats and spec.neutral != spec.default


def _place_for(tag: str, parent: Node, spec: FieldSpec) -> int:
    """Just after the last child that the schema does not put later."""
    rank = spec.ranks.get(tag, len(spec.ranks))
    earlier = [i for i, child in enumerate(parent.children) if spec.ranks.get(child.tag, 0) <= rank]
    return earlier[-1] + 1 if earlier else 0
