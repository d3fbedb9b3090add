"""The files that hold tables, merged entry by entry."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from modkit.merge.comments import filled, in_order, surrounded
from modkit.merge.conflicts import Conflict, Side, ThreeWay
from modkit.merge.entries import Container, MatchedEntry, TableFile, with_overridden
from modkit.merge.fields import FieldContext, FieldMerger, taken, unedited_side
from modkit.merge.order import merged_order
from modkit.merge.rows import Elements, Key, Role, Rows, match_children, versions_of
from modkit.merge.rules import MergeRules
from modkit.model.streaming import trees_dropped
from modkit.storage.contents import Stored
from modkit.xml.comparing.fields import Shape
from modkit.xml.data import XmlData
from parsers.xml.raw_elements import RawElement, with_line_ends
from schemas.fields import FieldSpec

POSITION = "(position)"


def shape_of(data: Sequence[XmlData], rules: MergeRules, kind: str, entry_id: str = "") -> Shape:
    specs = [
        side.spec(entry) if (entry := side.table(kind).get(entry_id)) else side.kind_spec(kind)
        for side in reversed(data)
        if side.sources(kind)
    ]
    return Shape(tuple(specs) or (FieldSpec(kind),), rules.comment_tags)


class TableMerger:
    """Merges the matched entries, and then puts each file together from those that belong in it."""

    def __init__(
        self, data: ThreeWay[XmlData], matches: Sequence[MatchedEntry], fields: FieldMerger
    ) -> None:
        self._data, self._rules, self._fields = data, fields.rules, fields
        self._keys: dict[RawElement, Key] = {}
        self._entries: dict[Container, dict[Key, RawElement]] = defaultdict(dict)
        self._altered: dict[Side, set[TableFile]] = {side: set() for side in Side}
        """The files that cannot be taken from a side as they are."""
        for matched in matches:
            self._place(matched, self._merge_entry(matched))

    def merge(self, table: TableFile) -> Stored:
        contents, (original, mine, theirs) = table.file.contents, table.documents.roots
        if (side := contents.winner) and table not in self._altered[side]:
            return contents.of(side)
        has_entries = any(container.table is table for container in self._entries)
        if not ((mine and theirs) or has_entries):
            return None
        shell = original or mine or theirs
        assert shell
        roots = ThreeWay(original, mine or self._emptied(shell), theirs or self._emptied(shell))
        return table.documents.encoded(self._merge_container(roots, Container(table, "")))

    def _merge_entry(self, matched: MatchedEntry) -> RawElement | None:
        elements = with_overridden(matched, self._data, self._rules, self._fields.read)
        if side := unedited_side(elements):
            return taken(elements, side)
        with trees_dropped(side.table(matched.kind.name).get(matched.id) for side in self._data):
            shape = shape_of(self._data, self._rules, matched.kind.name, matched.id)
        name = matched.container.table.file.name
        context = FieldContext(name, matched.id, shape, matched.file_group, Role.ENTRY)
        if not (amendments := self._dropped_patch(matched)):
            return self._fields.merge_entry(elements, context)
        merged = self._fields.merge_entry(amendments, context)
        return merged if merged and len(merged.children) > 1 else None

    def _dropped_patch(self, matched: MatchedEntry) -> Elements | None:
        """A side that drops its amendments to an entry has changed those fields, and no others."""
        original, mine, theirs = matched.elements
        kept, dropper = (mine, Side.THEIRS) if mine else (theirs, Side.MINE)
        entry = self._data.of(dropper).table(matched.kind.name).get(matched.id)
        if not (matched.file_group.is_patch and original and kept and entry) or (mine and theirs):
            return None
        read, id_field = self._fields.read, matched.kind.id_field
        unchanged = {read(child) for child in kept.children}
        # A value that is still in effect has only gone to another file, and is not in conflict.
        former = original.holding(
            child
            for child in original.children
            if read(child) in unchanged or read(child) != entry.root.child(child.tag)
        )
        blank = original.holding(child for child in original.children if child.tag == id_field)
        return ThreeWay(former, mine or blank, theirs or blank)

    def _place(self, matched: MatchedEntry, element: RawElement | None) -> None:
        key, target = Key(matched.id, Role.ENTRY, matched), matched.container
        self._keys |= {version.element: key for version in matched.versions if version}
        for side in Side:
            own = matched.versions.of(side)
            if own and element and own.container == target and _are_alike(own.element, element):
                continue
            if own:
                self._altered[side].add(own.container.table)
            if element:
                self._altered[side].add(target.table)
        if element and any(own and own.container != target for own in matched.versions):
            parts, model = (element.lead, element.text, element.trail), target.table.documents.model
            element = RawElement(*(with_line_ends(part, model.newline) for part in parts))
        if element:
            self._entries[target][key] = element

    def _emptied(self, holder: RawElement, depth: int = 0) -> RawElement:
        """Stands in for a file that one side lacks."""
        rest = [child for child in holder.children if child not in self._keys]
        return holder.holding(rest if depth else (self._emptied(child, 1) for child in rest))

    def _merge_container(self, holders: Elements, container: Container) -> RawElement:
        """The root, or the element in it that holds the entries."""
        table, merged = container.table, dict(self._entries.get(container, {}))
        inner = {} if container.tag else self._inner_containers(holders, table)
        shape = partial(self._shape, table)
        rows, unnamed = match_children(holders, shape, self._fields.read, self._keys | inner)
        for key in sorted(set(inner.values())):
            if any((versions := versions_of(key, rows))[1:]):
                merged[key] = self._merge_container(versions, Container(table, key.tag))
        for key in unnamed:
            if element := self._merge_unnamed(key, rows, table):
                merged[key] = element
        order = merged_order(rows.each(list), merged, partial(self._resolve_move, table))
        children, left_over = in_order(order, merged, self._unmoved(rows, container))
        return surrounded(filled(holders, children, left_over), holders)

    def _inner_containers(self, roots: Elements, table: TableFile) -> dict[RawElement, Key]:
        children = [(child, root) for root in filter(None, roots) for child in root.children]
        tags = {c.tag for c, at in children if c not in self._keys and table.is_container(c, at)}
        return {c: Key(c.tag, Role.FIELD, None) for c, _ in children if c.tag in tags}

    def _unmoved(self, rows: Rows, container: Container) -> Rows:
        """An entry that moves to another file takes its comments along."""
        mine = {
            key: element
            for key, element in rows.mine.items()
            if not isinstance(key.identity, MatchedEntry) or key.identity.container == container
        }
        return ThreeWay(rows.original, mine, rows.theirs)

    def _merge_unnamed(self, key: Key, rows: Rows, table: TableFile) -> RawElement | None:
        elements = versions_of(key, rows)
        if side := unedited_side(elements):
            return taken(elements, side)
        kind, file_group = table.kind_of(key.tag)
        number = 1 + list(rows.mine if elements.mine else rows.theirs).index(key)
        name, shape = f"{kind.name}:{number}", self._shape(table, key.tag)
        context = FieldContext(table.file.name, name, shape, file_group, key.role)
        return self._fields.merge(elements, context)

    def _shape(self, table: TableFile, tag: str) -> Shape:
        return shape_of(self._data, self._rules, table.kind_of(tag)[0].name)

    def _resolve_move(self, table: TableFile, key: Key, after: ThreeWay[Key | None]) -> Side:
        matched = key.identity
        if not isinstance(matched, MatchedEntry) or not self._rules.has_order(matched.kind.name):
            return Side.MINE
        places = after.each(lambda other: f"after {other.tag}" if other else "first")
        conflict = Conflict(table.file.name, matched.id, POSITION, places, places)
        return self._fields.resolver.resolve(conflict)


def _are_alike(first: RawElement, second: RawElement) -> bool:
    return first is second or with_line_ends(str(first), "\n") == with_line_ends(str(second), "\n")
