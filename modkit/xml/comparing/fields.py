"""The fields in which two versions of an entry differ to the game."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from modkit.model.nodes import Node, is_pair
from modkit.model.paths import step_name
from schemas.fields import FieldSpec, ValueType, is_decimal, read_boolean

NUMBERS = (ValueType.INTEGER, ValueType.DECIMAL, ValueType.BOOLEAN)


class FieldChange(NamedTuple):
    """One field or row in which two versions of an entry differ."""

    path: str
    """As `set` takes it: in the new version, or in the old one if the new lacks the row."""
    old: Node | None
    new: Node | None
    spec: FieldSpec
    is_row: bool = False
    """A whole row came or went, and so the missing side has no default."""


class Shape(NamedTuple):
    """A field as each version describes it, since either may lack what the other has."""

    specs: tuple[FieldSpec, ...]
    ignored: Collection[str] = ()
    """Tags that are only comments."""

    @property
    def spec(self) -> FieldSpec:
        return next((spec for spec in self.specs if spec.is_group), self.specs[0])

    def child(self, tag: str) -> "Shape":
        known = tuple(child for spec in self.specs if (child := spec.child(tag)))
        return Shape(known or (FieldSpec(tag),), self.ignored)

    def by_tag(self, node: Node | None) -> dict[str, list[Node]]:
        found: dict[str, list[Node]] = {}
        for child in node.children if node else ():
            if child.tag not in self.ignored:
                found.setdefault(child.tag, []).append(child)
        return found


def meaning(node: Node | None, shape: Shape) -> Hashable:
    """Equal for values that the game reads alike, and None for one that may as well be omitted."""
    if node is None:
        return None
    value: Hashable
    if fields := shape.by_tag(node):
        lists = ((tag, _rows_meaning(rows, shape.child(tag))) for tag, rows in fields.items())
        value = frozenset(item for item in lists if item[1]) or None
    else:
        value = _text_meaning(node.text, shape.spec)
    return (value, frozenset(node.attributes)) if node.attributes else value


def field_changes(
    old: Node | None, new: Node | None, shape: Shape, path: str = ""
) -> Iterator[FieldChange]:
    if comments := shape.spec.annotations:
        old, new = (node and node.without_attributes(comments) for node in (old, new))
    if old == new:
        return
    prefix = f"{path}/" if path else ""
    if old and new and old.attributes != new.attributes:
        was, now = ({n.tag: n for n in node.parts if n.is_attribute} for node in (old, new))
        for name in (name for name in now | was if was.get(name) != now.get(name)):
            yield FieldChange(prefix + name, was.get(name), now.get(name), shape.child(name).spec)
        old = replace(old, attributes=new.attributes)
    before, after = shape.by_tag(old), shape.by_tag(new)
    sides = ((old, before), (new, after))
    has_text = any(node and node.text and not fields for node, fields in sides)
    attributes = [dict(node.attributes) if node else {} for node in (old, new)]
    if has_text or not (before or after) or attributes[0] != attributes[1]:
        if meaning(old, shape) != meaning(new, shape):
            yield FieldChange(path, old, new, shape.spec)
        return
    for tag in after | before:
        rows = before.get(tag, []), after.get(tag, [])
        if rows[0] != rows[1]:
            yield from _list_changes(*rows, shape.child(tag), prefix)


def aligned(
    old: Sequence[Hashable], new: Sequence[Hashable]
) -> Iterator[tuple[int | None, int | None]]:
    """The positions that correspond in two lists. None faces a row that came or went."""
    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new, False).get_opcodes():
        before, after = range(start, end), range(new_start, new_end)
        if len(before) == len(after):
            yield from zip(before, after, strict=True)
        elif len(before) < len(after):
            yield from _most_alike(before, old, after, new)
        else:
            yield from ((i, j) for j, i in _most_alike(after, new, before, old))


def _most_alike(
    few: range, rows: Sequence[Hashable], many: range, others: Sequence[Hashable]
) -> Iterator[tuple[int | None, int | None]]:
    """Pair each row with the closest of the others, in order, so an edit is told from an insert."""
    start = many.start
    for index in few:
        row = rows[index]
        candidates = range(start, many.stop - (few.stop - 1 - index))
        similarity = [_shared_fields(row, others[other]) for other in candidates]
        best = start + similarity.index(max(similarity))
        yield from ((None, skipped) for skipped in range(start, best))
        yield index, best
        start = best + 1
    yield from ((None, skipped) for skipped in range(start, many.stop))


def _shared_fields(row: Hashable, other: Hashable) -> int:
    return len(row & other) if isinstance(row, frozenset) and isinstance(other, frozenset) else 0


def _list_changes(
    old: Sequence[Node], new: Sequence[Node], shape: Shape, prefix: str
) -> Iterator[FieldChange]:
    spec = shape.spec
    before, after = _by_key(old, shape), _by_key(new, shape)
    if before is not None and after is not None:
        for key in after | before:
            yield from _keyed_changes(before.get(key), after.get(key), shape, prefix + key)
    elif spec.type in NUMBERS or (not spec.repeats and max(len(old), len(new)) == 1):
        # In a list of bare numbers the position says what each is for: food, production, commerce.
        for number, (was, now) in enumerate(zip_longest(old, new), 1):
            yield from field_changes(was, now, shape, prefix + step_name(spec.name, number))
    else:
        for i, j in aligned(_unpadded(old, shape), _unpadded(new, shape)):
            path = prefix + step_name(spec.name, 1 + (j if j is not None else i or 0))
            was, now = None if i is None else old[i], None if j is None else new[j]
            if was and now:
                yield from field_changes(was, now, shape, path)
            else:
                yield FieldChange(path, was, now, spec, is_row=True)


def _keyed_changes(
    old: Node | None, new: Node | None, shape: Shape, path: str
) -> Iterator[FieldChange]:
    if old == new:
        return
    if is_pair(shape.spec):
        inner = shape.child(shape.spec.children[1].name)
        was, now = (row and pair_value(row) for row in (old, new))
        if old and new:
            yield from field_changes(was, now, inner, path)
        elif keyed_meaning(old, shape) != keyed_meaning(new, shape):
            yield FieldChange(path, was, now, inner.spec, is_row=True)
    elif old and new:
        yield from field_changes(old, new, shape, path)
    else:
        yield FieldChange(path, old, new, shape.spec, is_row=True)


def _by_key(rows: Sequence[Node], shape: Shape) -> dict[str, Node] | None:
    """None if the keys do not tell the rows apart."""
    if not shape.spec.keyed:
        return None
    rows = [row for row in rows if row.key not in ("", "NONE") or meaning(row, shape) is not None]
    found = {row.key: row for row in rows}  # The last of a repeated pair wins.
    is_clear = is_pair(shape.spec) or len(found) == len(rows)
    return found if is_clear and all(key and "/" not in key for key in found) else None


def pair_value(row: Node) -> Node:
    return row.children[1] if len(row.children) > 1 else Node("")


def keyed_meaning(row: Node | None, shape: Shape) -> Hashable:
    if row is None or not is_pair(shape.spec):
        return meaning(row, shape)
    inner = shape.child(shape.spec.children[1].name)
    value = meaning(pair_value(row), inner)
    # A pair that names nothing still counts: it is how a civilization is denied a unit.
    return "" if value is None and inner.spec.type not in NUMBERS else value


def _rows_meaning(rows: Sequence[Node], shape: Shape) -> Hashable:
    keyed = _by_key(rows, shape)
    if keyed is None:
        return tuple(_unpadded(rows, shape))
    values = ((key, keyed_meaning(row, shape)) for key, row in keyed.items())
    return frozenset(item for item in values if item[1] is not None)


def _unpadded(rows: Sequence[Node], shape: Shape) -> list[Hashable]:
    values = [meaning(row, shape) for row in rows]
    while values and values[-1] is None:
        values.pop()
    return values


def _text_meaning(text: str, spec: FieldSpec) -> Hashable:
    if spec.type is ValueType.BOOLEAN and (switch := read_boolean(text)) is not None:
        text = str(int(switch))
    if spec.is_default(text):
        return None
    if spec.type not in NUMBERS or not is_decimal(text) or "e" in text.lower():
        return text
    is_default = is_decimal(spec.default) and Decimal(text) == Decimal(spec.default)
    is_default = is_default and spec.is_default_known
    return None if is_default else Decimal(text)
