"""Any number of changes to what the mod has written itself, as one set of splices."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING, Any

from modkit.edits.xml.splicer import attribute_in
from modkit.edits.xml.writing import FileSplice
from modkit.model.changes import Change, Insert, Remove, SetText
from modkit.model.nodes import Node
from modkit.xml.entries import XmlEntry, origin_of
from parsers.xml import edits
from parsers.xml.document import has_children

if TYPE_CHECKING:
    from modkit.edits.xml.editor import XmlEditor


def applied_in_place(entry: XmlEntry, root: Node, change: Change) -> Node | None:
    """The changed tree, in which what is new has no origin. None if more than splices is needed."""
    if attribute_in(root, change):
        return None
    if isinstance(change, SetText):
        node = root.at(change.at)
        return change.applied_to(root) if not node.origin or _is_own(node) else None
    # What a field's coming or going leaves is up to the game, if there is another definition.
    if not isinstance(change, Insert | Remove) or (len(change.at) == 1 and entry.definitions[1:]):
        return None
    if isinstance(change, Insert):
        change = replace(change, node=_as_new(change.node))
    before, changed = root.at(change.at[:-1]), change.applied_to(root)
    if before.origin is None:
        return changed
    element, children = origin_of(before).element, changed.at(change.at[:-1]).children
    written = [origin_of(child).element for child in before.children if child.origin]
    if not _is_own(before) or any(child.getparent() is not element for child in written):
        return None
    # New rows are laid out like a neighbour, which must not be going at the same time.
    lacks_neighbour = has_children(element) and children and not any(c.origin for c in children)
    return None if lacks_neighbour else changed


def splices_between(editor: "XmlEditor[Any]", old: Node, new: Node) -> Iterator[FileSplice]:
    """`new` comes from `old` by way of `applied_in_place`."""
    if old is new:
        return
    if old.text != new.text:
        yield from editor.text_splices(origin_of(old), new.text)
    gone = {origin_of(child).element: child for child in old.children}
    kept = [child for child in new.children if child.origin]
    previous = None
    for is_new, run in groupby(new.children, lambda child: child.origin is None):
        if not is_new:
            for previous in run:
                yield from splices_between(editor, gone.pop(origin_of(previous).element), previous)
            continue
        markup = edits.Markup("\n".join(editor.markup_of(child).text for child in run))
        if kept:
            yield editor.beside(origin_of(previous or kept[0]), markup, after=previous is not None)
        else:
            yield editor.inside(origin_of(old), markup)
    for origin in map(origin_of, gone.values()):
        yield origin.source.path, edits.remove(origin.document, origin.element)


def _is_own(node: Node) -> bool:
    return origin_of(node).source.is_own


def _as_new(node: Node) -> Node:
    return replace(node, origin=None, children=tuple(map(_as_new, node.children)))
