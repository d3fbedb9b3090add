"""How the game merges the files of a table, and the elements of an entry."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from modkit.model.nodes import Node, PlacedAttribute
from modkit.model.tables import Entry
from modkit.xml.entries import (
    Listing,
    XmlEntries,
    XmlEntry,
    XmlFile,
    XmlOrigin,
    node_from,
    written_in,
)
from modkit.xml.index import TableIndex, Written, WrittenIds, packed
from modkit.xml.layers import LayerFile, Owner
from parsers.oldworld.filenames import Mode, role_of
from parsers.xml.document import Element, child_named, leading_text, tag_of, text_of
from schemas.oldworld.meanings import KEY_TAGS

ID_FIELD = "zType"
ADDING = (Mode.MAIN, Mode.ADD)


@cache
def mode_of(source: LayerFile) -> Mode:
    return role_of(source.path.stem).mode


def in_reading_order(sources: Sequence[LayerFile]) -> list[LayerFile]:
    """Sort one table's files, given in load order, into the game's passes."""

    def reading_pass(source: LayerFile) -> int:
        mode = mode_of(source)
        if mode in ADDING:
            return 1
        if source.layer.owner is Owner.GAME:
            return 2
        return 3 if mode is Mode.APPEND else 4

    mains = [source for source in sources if mode_of(source) is Mode.MAIN]
    others = [source for source in sources if mode_of(source) is not Mode.MAIN]
    return [*mains[-1:], *sorted(others, key=reading_pass)]


def named_elements(root: Element) -> Iterator[tuple[str, Element]]:
    """Each `Root/Entry` with its identifier, which is empty for a template."""
    if tag_of(root) == "Root":
        for element in root.iterchildren("{*}Entry"):
            yield leading_text(element, ID_FIELD), element


def entry_elements(file: XmlFile) -> Iterator[tuple[str, XmlOrigin]]:
    return ((name, XmlOrigin(file, entry)) for name, entry in named_elements(file.document.root))


def listing_in(root: Element) -> Listing:
    named = [*named_elements(root)]
    written = WrittenIds(packed(name for name, _ in named), len(named))
    return Listing([element for _, element in named], written)


def index_table(written: Written, removed: frozenset[str]) -> TableIndex:
    """Only a file that adds entries can make one. The others amend those that exist by then."""
    owners: list[str] = []
    known, counted = set[str](), 0
    for source, some in written.items():
        if mode_of(source) in ADDING:
            owners += ["" if n in removed else n for n in some.ids()] if removed else some.ids()
        else:
            known.update(owners[counted:])
            owners += [name if name in known else "" for name in some.ids()]
            counted = len(owners)
    return TableIndex(written, owners)


def merge_table(kind: str, files: Sequence[XmlFile], removed: frozenset[str]) -> XmlEntries:
    listings = {file: listing_in(file.document.root) for file in files}
    index = index_table(written_in(listings), removed)
    return XmlEntries(kind, index, listings, partial(merge_entry, removed=removed))


def merge_entry(definitions: Sequence[XmlOrigin], removed: frozenset[str]) -> Node:
    fields: dict[str, Node] = {}
    for origin in definitions:
        appends = mode_of(origin.source) is Mode.APPEND
        written: dict[str, Node] = {}
        for node in node_from(*origin).children:
            written.setdefault(node.tag, node)
        for tag, node in written.items():
            if tag not in fields:
                fields[tag] = node
            elif tag != ID_FIELD:
                fields[tag] = appended(fields[tag], node) if appends else node
    kept = (_without_removed(node, removed) if removed else node for node in fields.values())
    return Node("Entry", "", tuple(kept), definitions[0], _attributes(definitions))


def merge_field(definitions: Sequence[XmlOrigin], tag: str, removed: frozenset[str]) -> Node | None:
    """One child of what `merge_entry` gives, without reading the others."""
    field = None
    for origin in definitions:
        if (element := child_named(origin.element, tag)) is not None:
            node = node_from(origin.file, element)
            field = (
                appended(field, node) if field and mode_of(origin.source) is Mode.APPEND else node
            )
    return field and _without_removed(field, removed)


def _attributes(definitions: Sequence[XmlOrigin]) -> tuple[PlacedAttribute, ...]:
    found = {}
    for origin in definitions:
        for name, value in origin.element.items():
            found[name] = PlacedAttribute((name, value))
            found[name].origin = origin
    return tuple(found.values())


def last_text(entry: Entry, *tags: str) -> str:
    """The text in effect of the first of these fields that has one, without merging the rest."""
    assert isinstance(entry, XmlEntry)
    for tag in tags:
        written = (child_named(origin.element, tag) for origin in reversed(entry.definitions))
        if text := text_of(next((found for found in written if found is not None), None)):
            return text
    return ""


def is_keyed(node: Node) -> bool:
    return bool(node.children) and node.children[0].tag in KEY_TAGS


def appended(old: Node, new: Node) -> Node:
    if not old.children:
        return new
    if not new.children:
        return old
    return replace(new, children=_appended_rows(old.children, new.children))


def _appended_rows(old: Sequence[Node], new: Sequence[Node]) -> tuple[Node, ...]:
    rows = list(old)
    for row in new:
        same = [i for i, other in enumerate(rows) if is_keyed(row) and other.key == row.key]
        if not same:
            rows.append(row)
        elif row.child("SubPair"):
            inner = _appended_rows(rows[same[-1]].children[1:], row.children[1:])
            rows[same[-1]] = replace(row, children=(row.children[0], *inner))
        else:
            rows[same[-1]] = row
    return tuple(rows)


def _without_removed(node: Node, removed: frozenset[str]) -> Node:
    """The game skips a pair whose key was removed."""
    if not node.children:
        return node
    rows = (row for row in node.children if not (is_keyed(row) and row.key in removed))
    return replace(node, children=tuple(_without_removed(row, removed) for row in rows))
