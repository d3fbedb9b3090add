"""Field descriptions, learnt from the templates and entries of the files that are loaded."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from modkit.data.nodes import Node
from modkit.oldworld.merge import ID_FIELD, named_elements
from modkit.xml.entries import widened
from parsers.xml.document import Element, child_named, children_of, has_children, tag_of, text_of
from schemas.fields import FieldSpec, Unit, ValueType
from schemas.oldworld.meanings import (
    ANNOTATION_TAGS,
    KEY_TAGS,
    ROW_TAGS,
    meaning_of,
    shape_by_prefix,
)


class Usage(NamedTuple):
    """The fields of one file."""

    declared: dict[str, str]
    """By its templates, with their comments."""
    samples: dict[str, Node | None]
    """Those that its entries use, each with the first that has children."""


def usage_in(root: Element) -> Usage:
    declared, samples = usage = Usage({}, {})
    for entry_id, entry in named_elements(root):
        for element in children_of(entry):
            tag = tag_of(element)
            if not entry_id and tag not in ANNOTATION_TAGS:
                declared[tag] = declared.get(tag) or text_of(child_named(element, "comment"))
            elif entry_id and samples.get(tag) is None:
                samples[tag] = _shape_of(element) if has_children(element) else None
    return usage


def _shape_of(element: Element) -> Node:
    return Node(tag_of(element), children=tuple(map(_shape_of, children_of(element))))


def describe_table(table: str, usages: Sequence[Usage]) -> FieldSpec:
    """The templates' fields in their order, then any others that entries use."""
    declared: dict[str, str] = {ID_FIELD: ""}
    samples: dict[str, Node | None] = {}
    for usage in usages:
        declared |= {tag: declared.get(tag) or text for tag, text in usage.declared.items()}
        samples |= {tag: samples.get(tag) or node for tag, node in usage.samples.items()}
    fields = []
    for tag in declared | samples:
        # The prefix is only a hint, and a real entry overrules it.
        sample = samples.get(tag)
        shape = widened(FieldSpec(tag), sample, guess) if sample else shape_by_prefix(tag)
        unit, help_text = meaning_of(table, tag)
        fields.append(explained(shape, unit, declared.get(tag) or help_text))
    return FieldSpec("Entry", ValueType.GROUP, tuple(fields))


def guess(parent: Node, node: Node) -> FieldSpec:
    """Describe a child by the company that it keeps."""
    is_pair_value = parent.children[0].tag in KEY_TAGS and node.tag != "SubPair"
    if parent.tag == "Entry" or is_pair_value:
        return shape_by_prefix(node.tag)
    repeats = (
        node.tag in ROW_TAGS
        or parent.tag == f"{node.tag}s"
        or sum(sibling.tag == node.tag for sibling in parent.children) > 1
    )
    is_keyed = bool(node.children) and node.children[0].tag in KEY_TAGS
    return replace(shape_by_prefix(node.tag), repeats=repeats, keyed=is_keyed)


def explained(spec: FieldSpec, unit: Unit | None, help_text: str) -> FieldSpec:
    """A field with its help, and with the unit on every number in it."""
    return replace(
        spec,
        help=help_text,
        unit=unit if spec.type is ValueType.INTEGER else None,
        children=tuple(explained(child, unit, "") for child in spec.children),
    )
