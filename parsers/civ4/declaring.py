"""Declaring one more field of an entry in its schema, whether that is XDR or XSD."""

from collections.abc import Sequence
from typing import NamedTuple

from parsers.splice import Splice
from parsers.xml import edits
from parsers.xml.document import Element, XmlDocument, children_of, tag_of
from parsers.xml.edits import Attributes

_DATATYPES = "urn:schemas-microsoft-com:datatypes"
_XSD_TYPES = {"int": "int", "boolean": "boolean", "": "string"}


class Declared(NamedTuple):
    """The edit to a schema, and where the new field then stands."""

    splices: Sequence[Splice]
    earlier: Sequence[str]
    """The tags that come before it in an entry."""


def declaring(
    schema: XmlDocument, entry_tag: str, tag: str, data_type: str, after: str
) -> Declared:
    """As optional, so that files which are not filled still load. Raises ValueError if it cannot.

    It goes last if the schema does not list `after`. `data_type` is `int`, `boolean` or empty.
    """
    is_xsd = tag_of(schema.root) == "schema"
    holder = _xsd_fields(schema.root, entry_tag) if is_xsd else _type_of(schema.root, entry_tag)
    fields = [] if holder is None else [e for e in children_of(holder) if _names_in(e)]
    if holder is None or not fields:
        raise ValueError(f"this schema lists no fields for <{entry_tag}>")
    names = [_names_in(field) for field in fields]
    last = next((n for n, some in enumerate(names) if after in some), len(fields) - 1)
    earlier = [name for some in names[: last + 1] for name in some]
    for number, some in enumerate(names):
        if tag in some:  # As another table's file may have had it declared.
            return Declared([], [name for some in names[:number] for name in some])
    prefix = f"{holder.prefix}:" if holder.prefix else ""
    if is_xsd:
        named = [("name", tag), ("type", prefix + _XSD_TYPES[data_type])]
        splices = []
    else:
        named, splices = [("type", tag)], _element_type(schema, holder, tag, data_type, prefix)
    listed = edits.new_value(f"{prefix}element", "", [*named, ("minOccurs", "0")])
    return Declared([*splices, edits.insert_after(schema, fields[last], listed)], earlier)


def _type_of(root: Element, tag: str) -> Element | None:
    """Of two that have the same name, the later counts."""
    return next((e for e in reversed([*root.iter("{*}ElementType")]) if e.get("name") == tag), None)


def _xsd_fields(root: Element, entry_tag: str) -> Element | None:
    entry = next((e for e in root.iter("{*}element") if e.get("name") == entry_tag), None)
    if entry is None:
        return None
    name = entry.get("type", "").rpartition(":")[2]
    shared = (e for e in root.iterchildren("{*}complexType") if e.get("name") == name)
    return next(next(shared, entry).iter("{*}sequence", "{*}all", "{*}choice"), None)


def _names_in(item: Element) -> list[str]:
    """The tag that an item lists, or those of a group."""
    if tag_of(item) == "element":
        return [item.get("name") or item.get("ref") or item.get("type", "")]
    return [name for inner in children_of(item) for name in _names_in(inner)]


def _element_type(
    schema: XmlDocument, entry: Element, tag: str, data_type: str, prefix: str
) -> list[Splice]:
    """A tag has one declaration in a whole schema, so another table's must suit."""
    known = _type_of(schema.root, tag)
    if known is not None:
        if _names_in(known) or known.get(f"{{{_DATATYPES}}}type", "") != data_type:
            raise ValueError(f"this schema declares <{tag}> already, for another sort of value")
        return []
    attributes: Attributes = [("name", tag), ("content", "textOnly")]
    if data_type:
        known_as = next((name for name, uri in entry.nsmap.items() if uri == _DATATYPES), None)
        namespace = [] if known_as else [("xmlns:dt", _DATATYPES)]
        attributes = [*attributes, *namespace, (f"{known_as or 'dt'}:type", data_type)]
    return [
        edits.insert_before(schema, entry, edits.new_value(f"{prefix}ElementType", "", attributes))
    ]
