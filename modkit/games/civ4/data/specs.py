"""Field descriptions from a mod's own XDR schemas."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from modkit.model.nodes import Node
from parsers.civ4.xdr import Child, Declaration
from schemas.civ4.meanings import describe_field
from schemas.fields import FieldSpec, ValueType, type_by_prefix

_DECLARED_TYPES = {"int": ValueType.INTEGER, "boolean": ValueType.BOOLEAN}


class Schema:
    """One schema file's view of one kind of entry."""

    def __init__(self, declarations: Mapping[str, Declaration], entry_tag: str) -> None:
        self._declarations = declarations
        self._entry_tag = entry_tag

    @cached_property
    def entry(self) -> FieldSpec:
        return replace(self.describe(Child(self._entry_tag, True, False), ()), type=ValueType.GROUP)

    def describe(self, child: Child, outer_tags: tuple[str, ...]) -> FieldSpec:
        declaration = self._declarations.get(child.tag)
        # A tag may hold itself. Deeper levels are described when an entry really has them.
        is_expanded = declaration is not None and child.tag not in outer_tags
        inner = declaration.children if declaration and is_expanded else ()
        children = tuple(self.describe(item, (*outer_tags, child.tag)) for item in inner)
        spec = FieldSpec(
            child.tag,
            ValueType.GROUP if declaration and declaration.children else self._type(child.tag),
            children,
            required=child.required,
            repeats=child.repeats,
        )
        is_keyed = child.repeats and len(children) > 1 and children[0].refers_to is not None
        spec = replace(spec, keyed=is_keyed and not children[0].repeats)
        return describe_field(spec, self._entry_tag, outer_tags[-1] if outer_tags else "")

    def guess(self, parent: Node, node: Node) -> FieldSpec:
        """Describe a child that its parent does not declare, which XDR's open model allows."""
        is_repeated = sum(sibling.tag == node.tag for sibling in parent.children) > 1
        repeats = is_repeated or parent.tag == f"{node.tag}s"
        return self.describe(Child(node.tag, False, repeats), (parent.tag,))

    def _type(self, tag: str) -> ValueType:
        declaration, hinted = self._declarations.get(tag), type_by_prefix(tag)
        if declaration and declaration.data_type in _DECLARED_TYPES:
            return _DECLARED_TYPES[declaration.data_type]
        return hinted
