"""What an edit leaves in change and append files that only repeats the value underneath.

It must go: it would undo the game's updates, and a list would wipe out other mods' appends.
"""

from collections.abc import Hashable, Iterator, Sequence

from modkit.edits.xml.splicer import FileSplice
from modkit.games.oldworld.data.merge import ADDING, is_keyed, merge_field, mode_of
from modkit.games.oldworld.data.tables import OldWorldData
from modkit.games.oldworld.edits.appends import elements_setting
from modkit.model.nodes import Node
from modkit.xml.comparing.fields import Shape, meaning
from modkit.xml.entries import XmlEntry, XmlOrigin, node_from, origin_of
from parsers.oldworld.filenames import Mode
from parsers.xml import edits, scanner
from parsers.xml.comments import comment_for
from schemas.fields import FieldSpec
from schemas.oldworld.meanings import ANNOTATION_TAGS


def removal_of_needless(data: OldWorldData, before: Node, entry: XmlEntry) -> Iterator[FileSplice]:
    """Only in the fields that the mod was setting `before` the edit, and that it changed."""
    edited = [
        node
        for node in before.children
        if origin_of(node).source.is_own and entry.root.child(node.tag) != node
    ]
    needless = [origin for field in edited for origin in _needless(data, entry, field)]
    for holder in (o for o in entry.definitions if edited and _is_own_patch(o)):
        inside = [o for o in needless if holder.element in o.element.iterancestors()]
        kept = {origin: _own_comments(origin, entry) for origin in inside}
        fields = sum(origin.element.getparent() is holder.element for origin in inside)
        if len(holder.element) == fields + 1 and not (holder.element.attrib or any(kept.values())):
            kept = {holder: ""}
        for origin, comments in kept.items():
            if comments:
                span = origin.document.span(origin.element)
                yield origin.source.path, origin.document.splice(span.start, span.end, comments)
            else:
                yield origin.source.path, edits.remove(origin.document, origin.element)


def _needless(data: OldWorldData, entry: XmlEntry, was: Node) -> Iterator[XmlOrigin]:
    tag, left = was.tag, list(entry.definitions)
    spec, now = data.kind_spec(entry.kind).child(tag) or FieldSpec(tag), entry.root.child(tag)
    changes = elements_setting(entry, tag, Mode.CHANGE)
    # An append that a change wipes out may still count where that change is not loaded.
    holders = changes[-1:] or elements_setting(entry, tag, Mode.APPEND)
    for holder in reversed([holder for holder in holders if holder.source.is_own]):
        field, others = holder.part(tag), [origin for origin in left if origin != holder]
        underneath = merge_field(others, tag, data.removed)
        is_whole_list = changes and now and now.children
        is_same = _value(underneath, spec) == _value(now, spec)
        if is_same and (is_whole_list or not _is_commented(field)):
            left = others
            yield field
        elif underneath and not changes:
            rows = node_from(*field).children
            yield from _rows_set_back(rows, underneath.children, was.children)


def _rows_set_back(
    rows: Sequence[Node], underneath: Sequence[Node], before: Sequence[Node]
) -> Iterator[XmlOrigin]:
    for row in filter(is_keyed, rows):
        below, was = (
            next((other.children for other in reversed(side) if other.key == row.key), ())
            for side in (underneath, before)
        )
        inner = [*_rows_set_back(row.children[1:], below[1:], was[1:])]
        if was != row.children == below or (inner and len(inner) == len(row.children) - 1):
            inner = inner if _is_commented(origin_of(row)) else [origin_of(row)]
        yield from inner


def _value(node: Node | None, spec: FieldSpec) -> Hashable:
    """A blank row counts here, since it is about to be filled in. The order of pairs does not."""
    node = node and node.without_attributes(ANNOTATION_TAGS)
    if node is None or not node.children:
        return meaning(node, Shape((spec,)))
    return frozenset(node.children) if all(map(is_keyed, node.children)) else node.children


def _is_own_patch(origin: XmlOrigin) -> bool:
    return origin.source.is_own and mode_of(origin.source) not in ADDING


def _is_commented(origin: XmlOrigin) -> bool:
    return bool(origin.comment) or any(
        comment_for(origin.document, inner) for inner in origin.element.iterdescendants("*")
    )


def _own_comments(origin: XmlOrigin, entry: XmlEntry) -> str:
    """Those inside a list, but for the ones that were copied with it."""
    inherited = {c for o in entry.definitions if not o.source.is_own for c in _comments_in(o)}
    return " ".join(comment for comment in _comments_in(origin) if comment not in inherited)


def _comments_in(origin: XmlOrigin) -> list[str]:
    span = origin.document.span(origin.element)
    return scanner.COMMENT.findall(origin.document.text, span.start, span.end)
