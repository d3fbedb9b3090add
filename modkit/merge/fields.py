"""Three versions of an element, merged field by field into one text."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from textwrap import dedent

from modkit.merge.comments import filled, in_order, surrounded
from modkit.merge.conflicts import Conflict, Resolver, Side, ThreeWay, each_present
from modkit.merge.order import merged_order
from modkit.merge.rows import Elements, Key, Role, Rows, match_children, versions_of
from modkit.merge.rules import FileGroup, MergeRules
from modkit.model.nodes import Node, is_pair
from modkit.xml.comparing.changes import value_in_words
from modkit.xml.comparing.fields import Shape, field_changes, keyed_meaning, meaning, pair_value
from parsers.xml.raw_elements import RawElement, with_line_ends


@dataclass(frozen=True)
class FieldContext:
    """Where in the mod a merge is, and what is known of the element there."""

    file: str
    entry: str
    shape: Shape
    file_group: FileGroup
    role: Role = Role.FIELD
    path: str = ""

    @property
    def is_pair(self) -> bool:
        return self.role is Role.KEYED_ROW and is_pair(self.shape.spec)

    def child(self, key: Key, step: str) -> "FieldContext":
        path = self.path if self.is_pair else f"{self.path}/{step}".removeprefix("/")
        return replace(self, shape=self.shape.child(key.tag), role=key.role, path=path)


def unedited_side(elements: Elements) -> Side | None:
    """The side to take as it is written, if the other has not touched the element."""
    return each_present(elements, lambda element: with_line_ends(element.text, "\n")).winner


def taken(elements: Elements, side: Side) -> RawElement | None:
    element = elements.of(side)
    return element and surrounded(element.text, elements)


class FieldMerger:
    """Merges three versions of an element, child by child as far down as that is safe."""

    def __init__(self, rules: MergeRules, resolver: Resolver) -> None:
        self.resolver = resolver
        self.rules = rules
        self._nodes: dict[RawElement, Node] = {}

    def merge(self, elements: Elements, context: FieldContext) -> RawElement | None:
        """None if the element goes."""
        if side := unedited_side(elements):
            return taken(elements, side)
        if self._is_divisible(elements, context):
            return self._merge_children(elements, context)
        nodes = each_present(elements, self.read)
        side = nodes.winner or nodes.each(lambda node: _meaning(node, context)).winner
        side = side or self.resolver.resolve(_conflict(elements, nodes, context))
        _, mine, theirs = elements
        if side is Side.THEIRS and mine and theirs and not (mine.children or theirs.children):
            return surrounded(mine.with_value_of(theirs), elements)
        return taken(elements, side)

    def merge_entry(self, elements: Elements, context: FieldContext) -> RawElement | None:
        """Its fields are let go afterwards, as they take many times the room of its text."""
        merged = self.merge(each_present(elements, replace), context)
        self._nodes.clear()
        return merged and replace(merged)

    def read(self, element: RawElement) -> Node:
        if element not in self._nodes:
            self._nodes[element] = Node(
                self.rules.field_names.get(element.tag, element.tag),
                "" if element.children else element.value,
                tuple(map(self.read, element.children)),
                attributes=element.attributes,
            )
        return self._nodes[element]

    def _is_divisible(self, elements: Elements, context: FieldContext) -> bool:
        """Whether choices made for each child apart still give a whole element."""
        present = [element for element in elements if element]
        tags = {child.tag for element in present for child in element.children}
        if any(not element.children and element.value for element in present):
            return False
        if not elements.each(lambda element: element.attributes if element else ()).winner:
            return False
        is_entry = context.role is Role.ENTRY
        if len(present) < len(elements) and context.file_group.replaces_lists and not is_entry:
            return False
        if not all(element and element.children for element in elements[1:]):
            return len(tags) == 1 and context.role is Role.FIELD
        return elements.original is not None or not is_entry or context.file_group.is_patch

    def _merge_children(self, elements: Elements, context: FieldContext) -> RawElement | None:
        rows, steps = match_children(elements, context.shape.child, self.read, {})
        merged = {}
        for key, step in steps.items():
            versions = versions_of(key, rows)
            if side := unedited_side(versions):  # Most are, and need no context.
                element = taken(versions, side)
            else:
                element = self.merge(versions, context.child(key, step))
            if element:
                merged[key] = element
        _fill_gaps(merged, rows)
        lists = rows.each(list)
        order = _in_schema_order(merged_order(lists, merged), lists, context.shape)
        if not order and None in elements[1:]:
            return None
        return surrounded(filled(elements, *in_order(order, merged, rows)), elements)


def _meaning(node: Node | None, context: FieldContext) -> Hashable:
    if context.file_group.is_patch:
        return node
    if context.is_pair:
        return keyed_meaning(node, context.shape)
    may_be_omitted = context.role in (Role.FIELD, Role.NUMBER)
    return meaning(node, context.shape), may_be_omitted or node is not None


def _fill_gaps(merged: dict[Key, RawElement], rows: Rows) -> None:
    """A number that goes must not let the later ones slide into its place."""
    for key in [key for key in merged if key.role is Role.NUMBER]:
        assert isinstance(key.identity, int)
        for earlier in (key._replace(identity=position) for position in range(key.identity)):
            if earlier not in merged:
                like = rows.mine.get(earlier) or rows.theirs[earlier]
                merged[earlier] = replace(like, text=f"<{like.tag}>0</{like.tag}>")


def _in_schema_order(order: list[Key], lists: ThreeWay[Sequence[Key]], shape: Shape) -> list[Key]:
    """Fields that the two sides added at one place must still follow the schema."""
    for ranks in (spec.ranks for spec in shape.specs):
        sides = [[ranks.get(key.tag, -1) for key in keys] for keys in lists[1:]]
        if all(-1 not in side and side == sorted(side) for side in sides):
            return sorted(order, key=lambda key: ranks[key.tag])
    return order


def _conflict(elements: Elements, nodes: ThreeWay[Node | None], context: FieldContext) -> Conflict:
    values = nodes.each(value_in_words)
    if context.is_pair:
        values = each_present(nodes, pair_value).each(value_in_words)
    elif context.role is Role.ENTRY:
        values = _differing_fields(nodes, context.shape)
    return Conflict(context.file, context.entry, context.path, values, elements.each(_source))


def _differing_fields(nodes: ThreeWay[Node | None], shape: Shape) -> ThreeWay[str | None]:
    """An entry is too long to show, so only what its versions disagree on is."""
    first, *_, last = (node for node in nodes if node)
    changes = list(field_changes(first, last, shape))

    def words(node: Node) -> str:
        values = ((c.path, value_in_words(c.old if node is first else c.new)) for c in changes)
        return "; ".join(f"{path} {value or '(none)'}" for path, value in values)

    return each_present(nodes, words)


def _source(element: RawElement | None) -> str:
    return dedent(with_line_ends(str(element or ""), "\n")).strip("\n")
