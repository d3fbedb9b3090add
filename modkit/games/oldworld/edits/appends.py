"""Which edits to a list an append file can make. Unlike a change file, it hides no other row."""

from collections.abc import Sequence
from dataclasses import replace

from modkit.games.oldworld.data.merge import appended, is_keyed, mode_of
from modkit.model.nodes import Node
from modkit.xml.entries import XmlEntry, XmlOrigin
from modkit.xml.layers import Owner
from parsers.oldworld.filenames import Mode
from parsers.xml.document import child_named

# The game's readers of other lists, such as an event's Subjects, are not known to append.
_ROW_TAGS = ("zValue", "Pair")


def rows_to_append(old: Node | None, new: Node) -> Node | None:
    """The least that makes `old` into `new` when it is appended. None if nothing does."""
    old = old or Node(new.tag)
    added = Node(new.tag, children=_new_rows(old.children, new.children))
    if not added.children or any(row.tag not in _ROW_TAGS for row in added.children):
        return None
    return added if appended(old, added).children == new.children else None


def _new_rows(old: Sequence[Node], new: Sequence[Node]) -> tuple[Node, ...]:
    rows = []
    for was, row in zip(old, new, strict=False):
        if row != was and row.child("SubPair"):
            inner = _new_rows(was.children[1:], row.children[1:])
            rows.append(replace(row, children=(row.children[0], *inner)))
        elif row != was and is_keyed(row) and len(row.children) == 2:
            rows.append(row)
    return (*rows, *new[len(old) :])


def elements_setting(entry: XmlEntry, tag: str, mode: Mode) -> list[XmlOrigin]:
    """The mods' elements for an entry that set a field, in one sort of file."""
    return [
        origin
        for origin in entry.definitions
        if origin.source.layer.owner is not Owner.GAME and mode_of(origin.source) is mode
        if child_named(origin.element, tag) is not None
    ]
