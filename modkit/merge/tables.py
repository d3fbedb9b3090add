"""The files that hold tables, merged entry by entry."""

from collections import defaultdict
from collections.abc import Sequence

from modkit.merge.comments import filled, in_order, surrounded
from modkit.merge.conflicts import Conflict, Side, ThreeWay
from modkit.merge.entries import Container, MatchedEntry, TableFile
from modkit.merge.fields import (
    Elements,
    FieldContext,
    FieldMerger,
    Rows,
    by_key,
    children_of,
    taken,
    unedited_side,
    versions_of,
)
from modkit.merge.order import merged_order
from modkit.merge.overrides import with_overridden
from modkit.merge.rows import Key, Role, match_children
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
        has_entries = any(
            found for container, found in self._entries.items() if container.table is table
        )
        if not ((mine and theirs) or has_entries):
            return None
        shell = original or mine or theirs
        assert shell
        roots: Elements = ThreeWay(
            original, mine or self._emptied(shell), theirs or self._emptied(shell)
        )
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
        key, table = Key(matched.id, Role.ENTRY, matched), matched.container.table
        self._keys |= {version.element: key for version in matched.versions if version}
        for side in Side:
            own = matched.versions.of(side)
            if not (
                own
                and element
                and own.container == matched.container
                and _are_alike(own.element, element)
            ):
                if own:
                    self._altered[side].add(own.container.table)
                if element:
                    self._altered[side].add(table)
        if element and any(
            version and version.container != matched.container for version in matched.versions
        ):
            parts = (element.lead, element.text, element.trail)
            element = RawElement(
                *(with_line_ends(part, table.documents.model.newline) for part in parts)
            )
        if element:
            self._entries[matched.container][key] = element

    def _emptied(self, holder: RawElement, depth: int = 0) -> RawElement:
        """Stands in for a file that one side lacks."""
        rest = [child for child in holder.children if child not in self._keys]
        return holder.holding(rest if depth else (self._emptied(child, 1) for child in rest))

    def _merge_container(self, holders: Elements, container: Container) -> RawElement:
        """The root, or the element in it that holds the entries."""
        table = container.table
        children = children_of(holders)
        containers = set() if container.tag else self._container_tags(holders, table)
        keys = self._keys | {
            element: Key(element.tag, Role.FIELD, None)
            for side in children
            for element in side
            if element.tag in containers
        }
        unnamed: ThreeWay[Sequence[RawElement]] = children.each(
            lambda s: [p for p in s if p not in keys]
        )
        others, steps = match_children(
            unnamed, lambda tag: self._shape(table, tag), self._fields.read
        )
        rows = by_key(children, keys | others)
        merged = dict(self._entries[container])
        for key in (Key(tag, Role.FIELD, None) for tag in sorted(containers)):
            if key in rows.mine or key in rows.theirs:
                merged[key] = self._merge_container(
                    versions_of(key, rows), Container(table, key.tag)
                )
        for key in steps:
            if element := self._merge_unnamed(key, rows, table):
                merged[key] = element
        lists: ThreeWay[Sequence[Key]] = rows.each(list)
        order = merged_order(
            lists, merged, lambda key, after: self._resolve_move(key, after, table)
        )
        return surrounded(
            filled(holders, *in_order(order, merged, self._unmoved(rows, container))), holders
        )

    def _container_tags(self, roots: Elements, table: TableFile) -> set[str]:
        return {
            element.tag
            for root in filter(None, roots)
            for element in root.children
            if element not in self._keys and table.is_container(element, root)
        }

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
        shape = self._shape(table, key.tag)
        context = FieldContext(
            table.file.name, f"{kind.name}:{number}", shape, file_group, key.role
        )
        return self._fields.merge(elements, context)

    def _shape(self, table: TableFile, tag: str) -> Shape:
        return shape_of(self._data, self._rules, table.kind_of(tag)[0].name)

    def _resolve_move(self, key: Key, after: ThreeWay[Key | None], table: TableFile) -> Side:
        matched = key.identity
        if not isinstance(matched, MatchedEntry) or not self._rules.has_order(matched.kind.name):
            return Side.MINE
        places = after.each(lambda other: f"after {other.tag}" if other else "first")
        conflict = Conflict(table.file.name, matched.id, POSITION, ThreeWay(*places), places)
        return self._fields.resolver.resolve(conflict)


def _are_alike(first: RawElement, second: RawElement) -> bool:
    return first is second or with_line_ends(str(first), "\n") == with_line_ends(str(second), "\n")
