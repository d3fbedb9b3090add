"""Microsoft's XDR schemas, in which Civilization IV and its mods declare their fields."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from parsers import limits
from parsers.errors import ParseError
from parsers.xml.document import Element, XmlDocument, children_of, tag_of

_DATA_TYPE = "{urn:schemas-microsoft-com:datatypes}type"
_SCHEME = "x-schema:"


@dataclass(frozen=True)
class Child:
    """One of the elements that a declaration lists."""

    tag: str
    required: bool
    repeats: bool


@dataclass(frozen=True)
class Declaration:
    """What a schema says about one tag: its ElementType."""

    data_type: str
    """`int`, `boolean` or empty."""
    children: tuple[Child, ...]
    content: str = "mixed"
    """Or `textOnly`, `eltOnly` or `empty`."""
    is_ordered: bool = True


Declarations = Mapping[str, Declaration]
"""By tag."""


def schema_name(document: XmlDocument) -> str | None:
    """The schema that a data file names, as a path relative to that file."""
    if not document.namespace.startswith(_SCHEME):
        return None
    return document.namespace.removeprefix(_SCHEME).strip().replace("\\", "/")


def read_schema(data: bytes) -> dict[str, Declaration]:
    """Every tag's declaration. A tag has one, wherever it appears."""
    declarations = {
        element.get("name", ""): Declaration(
            element.get(_DATA_TYPE, ""),
            tuple(_children(element)),
            element.get("content", "mixed"),
            element.get("content") == "eltOnly" and element.get("order", "seq") == "seq",
        )
        for element in XmlDocument(data).root.iter("{*}ElementType")
    }
    _require_modest(declarations)
    return declarations


def _require_modest(declarations: dict[str, Declaration]) -> None:
    """Spell out every list, as a form would. One that holds itself is not followed again."""
    lists = {tag: found.children for tag, found in declarations.items() if found.children}
    waiting: list[tuple[str, ...]] = [(tag,) for tag in lists]
    fields = 0
    while waiting:
        path = waiting.pop()
        children = lists[path[-1]]
        fields += len(children)
        if len(path) > limits.SCHEMA_DEPTH or fields > limits.SCHEMA_FIELDS:
            raise ParseError(
                f"the schema passes the limit of {limits.SCHEMA_DEPTH} levels or "
                f"{limits.SCHEMA_FIELDS:,} fields, in <{path[0]}>"
            )
        waiting += [(*path, c.tag) for c in children if c.tag in lists and c.tag not in path]


def _children(parent: Element, required: bool = True, repeats: bool = False) -> Iterator[Child]:
    order = parent.get("order", "seq")
    for item in children_of(parent):
        is_required = required and order == "seq" and item.get("minOccurs", "1") != "0"
        is_repeated = repeats or order == "many" or item.get("maxOccurs", "1") != "1"
        if tag_of(item) == "group":
            yield from _children(item, is_required, is_repeated)
        elif tag_of(item) == "element":
            yield Child(item.get("type", ""), is_required, is_repeated)
