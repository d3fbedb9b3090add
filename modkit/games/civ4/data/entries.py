"""Finding the entries in a Civilization IV file, and reading them as the game does."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from modkit.model.nodes import Node
from modkit.xml.entries import XmlOrigin, node_from
from parsers.xml.document import (
    Element,
    child_named,
    child_tags,
    children_of,
    has_children,
    leading_text,
    tag_of,
    text_of,
)
from schemas.civ4.tables import DEFINE, DEFINE_VALUE_TAGS, STOCK_KINDS, TEXT

VALUE = "value"
_ID_FIELDS = {
    DEFINE: "DefineName",
    TEXT: "Tag",
    "Script2DSound": "ScriptID",
    "Script3DSound": "ScriptID",
    "ScriptSoundscape": "ScriptID",
    "SoundData": "SoundID",
}


def id_field_for(entry_tag: str) -> str:
    return _ID_FIELDS.get(entry_tag, "Type")


def entry_tag_of(kind: str) -> str:
    return kind.partition("@")[0]


def entry_elements(kind: str, root: Element) -> list[Element]:
    if kind in STOCK_KINDS:
        return _table_elements(root, kind)
    return discover_elements(root).get(entry_tag_of(kind), [])


def _table_elements(root: Element, entry_tag: str) -> list[Element]:
    """The first entry is found by its tag; every later sibling is one too, whatever its tag."""
    parents = (root, *children_of(root))
    first = next((e for p in parents if (e := child_named(p, entry_tag)) is not None), None)
    return [] if first is None else [first, *first.itersiblings("*")]


def discover_elements(root: Element) -> dict[str, list[Element]]:
    """The entries of a file that no table describes, by tag, judged from its shape."""
    children = list(children_of(root))
    tags = [tag_of(child) for child in children]
    counts = Counter(tags)
    found: dict[str, list[Element]] = {}
    for child, tag in zip(children, tags, strict=True):
        is_container = tag.endswith("s") and counts[tag] == 1 and len(child_tags([child])) <= 1
        for element in children_of(child) if is_container else (child,):
            found.setdefault(tag_of(element), []).append(element)
    return found


def fields_in(root: Element, kind: str) -> list[str]:
    return child_tags(entry_elements(kind, root))


def examples_in(root: Element, kind: str) -> list[Element]:
    """The entries that have a tag in a place where none before them has it."""
    seen: dict[object, Any] = {}

    def brings_news(element: Element, known: dict[object, Any]) -> bool:
        tags = len(known)
        inner = [brings_news(e, known.setdefault(e.tag, {})) for e in children_of(element)]
        return len(known) > tags or any(inner)

    elements = entry_elements(kind, root)
    return [e for n, e in enumerate(elements) if brings_news(e, seen) or n == 0]


def written_id(kind: str, element: Element) -> str:
    entry_id = leading_text(element, id_field_for(entry_tag_of(kind)))
    return text_of(element) if not entry_id and _is_bare_name(element) else entry_id


def written_ids(kind: str, elements: Iterable[Element]) -> list[str]:
    field = id_field_for(entry_tag_of(kind))
    return [leading_text(element, field) or written_id(kind, element) for element in elements]


def identify(kind: str, written: Iterable[str]) -> Iterable[str]:
    """The entry that each element of a table belongs to, if any."""
    names = [*written]
    # Defines and texts are only ever fetched by name, so there a stray element adds nothing.
    return names if entry_tag_of(kind) in (DEFINE, TEXT) or all(names) else _numbered(kind, names)


def _numbered(kind: str, written: Iterable[str]) -> Iterator[str]:
    known: set[str] = set()
    for entry_id in written:
        name = entry_id or f"{kind}:{len(known) + 1}"
        known.add(name)
        yield name


def _is_bare_name(element: Element) -> bool:
    """`<FlavorType>FLAVOR_GOLD</FlavorType>` is an entry that is nothing but its identifier."""
    return tag_of(element).endswith("Type") and not has_children(element)


def last_definition(definitions: Sequence[XmlOrigin]) -> Node:
    """A repeated identifier replaces the earlier entry whole, in the earlier position."""
    root = node_from(*definitions[-1])
    if root.text and not root.children:
        return Node(root.tag, "", (replace(root, tag=VALUE),), root.origin)
    children = root.children
    if root.tag == DEFINE and len(children) > 1 and children[1].tag in DEFINE_VALUE_TAGS:
        return replace(root, children=(children[0], replace(children[1], tag=VALUE), *children[2:]))
    return root
