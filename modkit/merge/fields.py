"""Three versions of an element, merged field by field into one text."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from textwrap import dedent

from modkit.merge.comments import filled, in_order, surrounded
from modkit.merge.dialect import Dialect, Family
from modkit.merge.order import merged_order
from modkit.merge.rows import Key, Role, match_children
from modkit.model.nodes import Node, is_pair
from modkit.storage.conflicts import Conflict, Referee, Side, Three, each_present
from modkit.xml.comparing.fields import Shape, field_changes, keyed_meaning, meaning, pair_value
from modkit.xml.comparing.words import value_in_words
from parsers.xml.pieces import Piece, with_line_ends

Pieces = Three[Piece | None]
Rows = Three[Mapping[Key, Piece]]


@dataclass(frozen=True)
class Spot:
    """Where in the mod a merge is, and what is known of the element there."""

    file: str
    entry: str
    shape: Shape
    family: Family
    role: Role = Role.FIELD
    path: str = ""

    @property
    def is_pair(self) -> bool:
        return self.role is Role.KEYED_ROW and is_pair(self.shape.spec)

    def child(self, key: Key, step: str) -> "Spot":
        path = self.path if self.is_pair else f"{self.path}/{step}".removeprefix("/")
        return replace(self, shape=self.shape.child(key.tag), role=key.role, path=path)


def unedited_side(pieces: Pieces) -> Side | None:
    """The side to take as it is written, if the other has not touched the element."""
    return each_present(pieces, lambda piece: with_line_ends(piece.text, "\n")).winner


def taken(pieces: Pieces, side: Side) -> Piece | None:
    piece = pieces.of(side)
    return piece and surrounded(piece.text, pieces)


class FieldMerger:
    def __init__(self, dialect: Dialect, referee: Referee) -> None:
        self.referee = referee
        self.dialect = dialect
        self._nodes: dict[Piece, Node] = {}

    def merge(self, pieces: Pieces, spot: Spot) -> Piece | None:
        """None if the element goes."""
        if side := unedited_side(pieces):
            return taken(pieces, side)
        if self._is_divisible(pieces, spot):
            return self._merge_children(pieces, spot)
        nodes = each_present(pieces, self.read)
        side = nodes.winner or nodes.each(lambda node: _meaning(node, spot)).winner
        side = side or self.referee.ask(_conflict(pieces, nodes, spot))
        _, mine, theirs = pieces
        if side is Side.THEIRS and mine and theirs and not (mine.children or theirs.children):
            return surrounded(mine.with_value_of(theirs), pieces)
        return taken(pieces, side)

    def merge_entry(self, pieces: Pieces, spot: Spot) -> Piece | None:
        """Its fields are let go afterwards, as they take many times the room of its text."""
        merged = self.merge(each_present(pieces, replace), spot)
        self._nodes.clear()
        return merged and replace(merged)

    def read(self, piece: Piece) -> Node:
        if piece not in self._nodes:
            self._nodes[piece] = Node(
                self.dialect.field_names.get(piece.tag, piece.tag),
                "" if piece.children else piece.value,
                tuple(map(self.read, piece.children)),
                attributes=piece.attributes,
            )
        return self._nodes[piece]

    def _is_divisible(self, pieces: Pieces, spot: Spot) -> bool:
        """Whether choices made for each child apart still give a whole element."""
        present = [piece for piece in pieces if piece]
        tags = {child.tag for piece in present for child in piece.children}
        if not tags or any(not piece.children and piece.value for piece in present):
            return False
        if not pieces.each(lambda piece: piece.attributes if piece else ()).winner:
            return False
        is_entry = spot.role is Role.ENTRY
        if len(present) < len(pieces) and spot.family.replaces_lists and not is_entry:
            return False
        if not all(piece and piece.children for piece in pieces[1:]):
            return len(tags) == 1 and spot.role is Role.FIELD
        return pieces.original is not None or not is_entry or spot.family.is_patch

    def _merge_children(self, pieces: Pieces, spot: Spot) -> Piece | None:
        children = children_of(pieces)
        keys, steps = match_children(children, spot.shape.child, self.read)
        rows = by_key(children, keys)
        merged = {}
        for key, step in steps.items():
            versions = versions_of(key, rows)
            side = unedited_side(versions)
            piece = taken(versions, side) if side else self.merge(versions, spot.child(key, step))
            if piece:
                merged[key] = piece
        _fill_gaps(merged, rows)
        lists: Three[Sequence[Key]] = rows.each(list)
        order = _in_schema_order(merged_order(lists, merged), lists, spot.shape)
        if not order and None in pieces[1:]:
            return None
        return surrounded(filled(pieces, *in_order(order, merged, rows)), pieces)


def children_of(pieces: Pieces) -> Three[Sequence[Piece]]:
    return pieces.each(lambda piece: piece.children if piece else ())


def by_key(children: Three[Sequence[Piece]], keys: Mapping[Piece, Key]) -> Rows:
    return children.each(lambda side: {keys[piece]: piece for piece in side})


def versions_of(key: Key, rows: Rows) -> Pieces:
    return rows.each(lambda side: side.get(key))


def _meaning(node: Node | None, spot: Spot) -> Hashable:
    if spot.family.is_patch:
        return node
    if spot.is_pair:
        return keyed_meaning(node, spot.shape)
    may_be_omitted = spot.role in (Role.FIELD, Role.NUMBER)
    return meaning(node, spot.shape), may_be_omitted or node is not None


def _fill_gaps(merged: dict[Key, Piece], rows: Rows) -> None:
    """A number that goes must not let the later ones slide into its place."""
    for key in [key for key in merged if key.role is Role.NUMBER]:
        assert isinstance(key.identity, int)
        for earlier in (key._replace(identity=position) for position in range(key.identity)):
            if earlier not in merged:
                like = rows.mine.get(earlier) or rows.theirs[earlier]
                merged[earlier] = replace(like, text=f"<{like.tag}>0</{like.tag}>")


def _in_schema_order(order: list[Key], lists: Three[Sequence[Key]], shape: Shape) -> list[Key]:
    """Fields that the two sides added at one place must still follow the schema."""
    for ranks in (spec.ranks for spec in shape.specs):
        sides = [[ranks.get(key.tag, -1) for key in keys] for keys in lists[1:]]
        if all(-1 not in side and side == sorted(side) for side in sides):
            return sorted(order, key=lambda key: ranks[key.tag])
    return order


def _conflict(pieces: Pieces, nodes: Three[Node | None], spot: Spot) -> Conflict:
    values = nodes.each(value_in_words)
    if spot.is_pair:
        values = each_present(nodes, pair_value).each(value_in_words)
    elif spot.role is Role.ENTRY:
        values = _differing_fields(nodes, spot.shape)
    return Conflict(spot.file, spot.entry, spot.path, values, pieces.each(_source))


def _differing_fields(nodes: Three[Node | None], shape: Shape) -> Three[str | None]:
    """An entry is too long to show, so only what its versions disagree on is."""
    first, *_, last = (node for node in nodes if node)
    changes = list(field_changes(first, last, shape))

    def words(node: Node) -> str:
        values = ((c.path, value_in_words(c.old if node is first else c.new)) for c in changes)
        return "; ".join(f"{path} {value or '(none)'}" for path, value in values)

    return each_present(nodes, words)


def _source(piece: Piece | None) -> str:
    return dedent(with_line_ends(str(piece or ""), "\n")).strip("\n")
