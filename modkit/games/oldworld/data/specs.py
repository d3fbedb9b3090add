"""Field descriptions, inferred from the templates and entries of the files that are loaded."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from modkit.games.oldworld.data.merge import ID_FIELD, named_elements
from modkit.model.nodes import Node
from modkit.xml.entries import widened
from parsers.xml.document import Element, child_named, children_of, has_children, tag_of, text_of
from schemas.fields import FieldSpec, Unit, ValueType
from schemas.oldworld.defaults import with_default
from schemas.oldworld.events import INLINE_OPTION, INLINE_OPTIONS, SHAPES, SUBJECT_BONUSES
from schemas.oldworld.meanings import (
    ANNOTATION_TAGS,
    KEY_TAGS,
    ROW_TAGS,
    goes_by_position,
    meaning_of,
    shape_by_prefix,
)

_RECORD_LISTS = ("Subjects", INLINE_OPTIONS)


class Usage(NamedTuple):
    """The fields that one file declares and uses."""

    declared: dict[str, str]
    """By its templates, with their comments."""
    samples: dict[str, dict[Node, None]]
    """Those that its entries use, each with the shapes that it has as a list."""


def usage_in(root: Element) -> Usage:
    declared, samples = usage = Usage({}, {})
    for entry_id, entry in named_elements(root):
        for element in children_of(entry):
            tag = tag_of(element)
            if not entry_id and tag not in ANNOTATION_TAGS:
                declared[tag] = declared.get(tag) or _comment_on(element)
            elif entry_id:
                shapes = samples.setdefault(tag, {})
                # A plain list's rows are all alike, but one of records is the sum of its uses.
                if (not shapes or tag in _RECORD_LISTS) and has_children(element):
                    shapes[_shape_of(element)] = None
    return usage


def _comment_on(field: Element) -> str:
    """An attribute in the game's files, and a child in copies that were converted from JSON."""
    return field.get("comment", "").strip() or text_of(child_named(field, "comment"))


def _shape_of(element: Element) -> Node:
    return Node(tag_of(element), children=tuple(map(_shape_of, children_of(element))))


def describe_table(table: str, usages: Sequence[Usage], option: FieldSpec | None) -> FieldSpec:
    """The templates' fields in their order, then any others that entries use.

    A story needs `option`, which describes the entries of eventOption.
    """
    declared: dict[str, str] = {ID_FIELD: ""}
    samples: dict[str, dict[Node, None]] = {}
    for usage in usages:
        declared |= {tag: declared.get(tag) or text for tag, text in usage.declared.items()}
        samples |= {tag: samples.get(tag, {}) | shapes for tag, shapes in usage.samples.items()}
    known = SHAPES.get(table, {}) | ({INLINE_OPTIONS: _inline(option)} if option else {})
    fields = []
    for tag in declared | samples:
        comment, (unit, help_text) = declared.get(tag, ""), meaning_of(table, tag)
        if tag in known:
            field = replace(_covering(known[tag], samples.get(tag, ())), help=comment)
        else:
            # The prefix is only a hint, and a real entry overrules it.
            shapes = [*samples.get(tag, ())][:1]
            shape = _covering(FieldSpec(tag), shapes) if shapes else shape_by_prefix(tag)
            field = explained(shape, unit, comment or help_text)
        if field.row and goes_by_position(table, tag):
            field = replace(field, children=(replace(field.row, by_position=True),))
        fields.append(with_default(table, field, comment))
    return FieldSpec("Entry", ValueType.GROUP, tuple(fields), annotations=ANNOTATION_TAGS)


def _covering(spec: FieldSpec, shapes: Iterable[Node]) -> FieldSpec:
    for shape in shapes:
        spec = widened(spec, shape, guess)
    return spec


def _inline(option: FieldSpec) -> FieldSpec:
    """A story's own options have the fields of eventOption, but no identifier."""
    fields = [field for field in option.children if field.name not in (ID_FIELD, *ANNOTATION_TAGS)]
    fields += [] if option.child(SUBJECT_BONUSES.name) else [SUBJECT_BONUSES]
    row = FieldSpec(INLINE_OPTION, ValueType.GROUP, tuple(fields), repeats=True)
    return FieldSpec(INLINE_OPTIONS, ValueType.GROUP, (row,))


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
