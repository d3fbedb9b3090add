"""The files that hold tables, merged entry by entry."""

from collections import defaultdict
from collections.abc import Sequence

from modkit.merge.comments import filled, in_order, surrounded
from modkit.merge.dialect import Dialect
from modkit.merge.fields import (
    FieldMerger,
    Pieces,
    Rows,
    Spot,
    by_key,
    children_of,
    taken,
    unedited_side,
    versions_of,
)
from modkit.merge.order import merged_order
from modkit.merge.overrides import with_overridden
from modkit.merge.rows import Key, Role, match_children
from modkit.merge.tracks import Home, TableFile, Track
from modkit.model.passing import trees_dropped
from modkit.storage.conflicts import Conflict, Side, Three
from modkit.storage.working_copy import Stored
from modkit.xml.comparing.fields import Shape
from modkit.xml.data import XmlData
from parsers.xml.pieces import Piece, with_line_ends
from schemas.fields import FieldSpec

POSITION = "(position)"


def shape_of(data: Sequence[XmlData], dialect: Dialect, kind: str, entry_id: str = "") -> Shape:
    specs = [
        side.spec(entry) if (entry := side.table(kind).get(entry_id)) else side.kind_spec(kind)
        for side in reversed(data)
        if side.sources(kind)
    ]
    return Shape(tuple(specs) or (FieldSpec(kind),), dialect.comment_tags)


class TableMerger:
    def __init__(self, data: Three[XmlData], tracks: Sequence[Track], fields: FieldMerger) -> None:
        self._data, self._dialect, self._fields = data, fields.dialect, fields
        self._keys: dict[Piece, Key] = {}
        self._entries: dict[Home, dict[Key, Piece]] = defaultdict(dict)
        self._disturbed: dict[Side, set[TableFile]] = {side: set() for side in Side}
        """The files that cannot be taken from a side as they are."""
        for track in tracks:
            self._place(track, self._merge_entry(track))

    def merge(self, table: TableFile) -> Stored:
        contents, (original, mine, theirs) = table.file.contents, table.documents.roots
        if (side := contents.winner) and table not in self._disturbed[side]:
            return contents.of(side)
        has_entries = any(found for home, found in self._entries.items() if home.table is table)
        if not ((mine and theirs) or has_entries):
            return None
        shell = original or mine or theirs
        assert shell
        roots: Pieces = Three(
            original, mine or self._emptied(shell), theirs or self._emptied(shell)
        )
        return table.documents.encoded(self._merge_holder(roots, Home(table, "")))

    def _merge_entry(self, track: Track) -> Piece | None:
        pieces = with_overridden(track, self._data, self._dialect, self._fields.read)
        if side := unedited_side(pieces):
            return taken(pieces, side)
        with trees_dropped(side.table(track.kind.name).get(track.id) for side in self._data):
            shape = shape_of(self._data, self._dialect, track.kind.name, track.id)
        name = track.home.table.file.name
        spot = Spot(name, track.id, shape, track.family, Role.ENTRY)
        if not (amendments := self._dropped_patch(track)):
            return self._fields.merge_entry(pieces, spot)
        merged = self._fields.merge_entry(amendments, spot)
        return merged if merged and len(merged.children) > 1 else None

    def _dropped_patch(self, track: Track) -> Pieces | None:
        """A side that drops its amendments to an entry has changed those fields, and no others."""
        original, mine, theirs = track.pieces
        kept, dropper = (mine, Side.THEIRS) if mine else (theirs, Side.MINE)
        entry = self._data.of(dropper).table(track.kind.name).get(track.id)
        if not (track.family.is_patch and original and kept and entry) or (mine and theirs):
            return None
        read, id_field = self._fields.read, track.kind.id_field
        unchanged = {read(child) for child in kept.children}
        # A value that is still in effect has only gone to another file, and is not in dispute.
        former = original.holding(
            child
            for child in original.children
            if read(child) in unchanged or read(child) != entry.root.child(child.tag)
        )
        blank = original.holding(child for child in original.children if child.tag == id_field)
        return Three(former, mine or blank, theirs or blank)

    def _place(self, track: Track, piece: Piece | None) -> None:
        key, table = Key(track.id, Role.ENTRY, track), track.home.table
        self._keys |= {version.piece: key for version in track.versions if version}
        for side in Side:
            own = track.versions.of(side)
            if not (own and piece and own.home == track.home and _are_alike(own.piece, piece)):
                if own:
                    self._disturbed[side].add(own.home.table)
                if piece:
                    self._disturbed[side].add(table)
        if piece and any(version and version.home != track.home for version in track.versions):
            parts = (piece.lead, piece.text, piece.trail)
            piece = Piece(*(with_line_ends(part, table.documents.model.newline) for part in parts))
        if piece:
            self._entries[track.home][key] = piece

    def _emptied(self, holder: Piece, depth: int = 0) -> Piece:
        """Stands in for a file that one side lacks."""
        rest = [child for child in holder.children if child not in self._keys]
        return holder.holding(rest if depth else (self._emptied(child, 1) for child in rest))

    def _merge_holder(self, holders: Pieces, home: Home) -> Piece:
        """The root, or the element in it that holds the entries."""
        table = home.table
        children = children_of(holders)
        containers = set() if home.container else self._container_tags(holders, table)
        keys = self._keys | {
            piece: Key(piece.tag, Role.FIELD, None)
            for side in children
            for piece in side
            if piece.tag in containers
        }
        unnamed: Three[Sequence[Piece]] = children.each(lambda s: [p for p in s if p not in keys])
        matched = match_children(unnamed, lambda tag: self._shape(table, tag), self._fields.read)
        rows = by_key(children, keys | matched.keys)
        merged = dict(self._entries[home])
        for key in (Key(tag, Role.FIELD, None) for tag in sorted(containers)):
            if key in rows.mine or key in rows.theirs:
                merged[key] = self._merge_holder(versions_of(key, rows), Home(table, key.tag))
        for key in matched.steps:
            if piece := self._merge_unnamed(key, rows, table):
                merged[key] = piece
        lists: Three[Sequence[Key]] = rows.each(list)
        order = merged_order(lists, merged, lambda key, after: self._settle_move(key, after, table))
        return surrounded(
            filled(holders, *in_order(order, merged, self._stayers(rows, home))), holders
        )

    def _container_tags(self, roots: Pieces, table: TableFile) -> set[str]:
        return {
            piece.tag
            for root in filter(None, roots)
            for piece in root.children
            if piece not in self._keys and table.is_container(piece, root)
        }

    def _stayers(self, rows: Rows, home: Home) -> Rows:
        """An entry that moves to another file takes its comments along."""
        mine = {
            key: piece
            for key, piece in rows.mine.items()
            if not isinstance(key.identity, Track) or key.identity.home == home
        }
        return Three(rows.original, mine, rows.theirs)

    def _merge_unnamed(self, key: Key, rows: Rows, table: TableFile) -> Piece | None:
        pieces = versions_of(key, rows)
        if side := unedited_side(pieces):
            return taken(pieces, side)
        kind, family = table.kind_of(key.tag)
        number = 1 + list(rows.mine if pieces.mine else rows.theirs).index(key)
        shape = self._shape(table, key.tag)
        spot = Spot(table.file.name, f"{kind.name}:{number}", shape, family, key.role)
        return self._fields.merge(pieces, spot)

    def _shape(self, table: TableFile, tag: str) -> Shape:
        return shape_of(self._data, self._dialect, table.kind_of(tag)[0].name)

    def _settle_move(self, key: Key, after: Three[Key | None], table: TableFile) -> Side:
        track = key.identity
        if not isinstance(track, Track) or not self._dialect.has_order(track.kind.name):
            return Side.MINE
        places = after.each(lambda other: f"after {other.tag}" if other else "first")
        conflict = Conflict(table.file.name, track.id, POSITION, Three(*places), places)
        return self._fields.referee.ask(conflict)


def _are_alike(first: Piece, second: Piece) -> bool:
    return first is second or with_line_ends(str(first), "\n") == with_line_ends(str(second), "\n")
