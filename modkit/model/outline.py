"""An entry laid out for a form: every field that it has or could have, beside the baseline's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import zip_longest
from operator import attrgetter

from modkit.base.grouping import grouped_by
from modkit.base.words import identifier_in_words
from modkit.model.address import Address
from modkit.model.labels import row_label
from modkit.model.nodes import Node, in_words, is_pair
from modkit.model.paths import numbered, step_name, top_field
from modkit.model.tables import Entry, GameData
from schemas.fields import FieldSpec, type_by_prefix


@dataclass(eq=False)
class Field:
    """One line of an entry's form, with the baseline's value beside it."""

    address: Address
    specs: tuple[FieldSpec, ...]
    """From the entry's own child down to this field."""
    label: str
    node: Node | None
    """None if the entry omits the field."""
    baseline: Node | None = None
    has_baseline: bool = False
    """Whether there is anything to compare with: a new entry has not."""
    key: "Field | None" = None
    """The key, when a pair is shown as one line."""
    row: "Field | None" = None
    """The pair itself, in that case."""
    children: list["Field"] = field(default_factory=list)
    number: int = 1
    """Among the fields of its tag."""

    @property
    def spec(self) -> FieldSpec:
        return self.specs[-1]

    @property
    def whole(self) -> "Field":
        """What removing or moving this line acts on."""
        return self.row or self

    def is_at(self, address: Address) -> bool:
        return any(part and part.address == address for part in (self, self.key, self.row))

    @property
    def text(self) -> str:
        return self.node.text if self.node else ""

    @property
    def is_default(self) -> bool:
        return _is_default(self.whole.node, self.whole.spec)

    @cached_property
    def differs(self) -> bool:
        return self.has_baseline and not _same_effect(self.node, self.baseline, self.spec)

    @property
    def baseline_text(self) -> str:
        return in_words(self.baseline, self.spec) or self.spec.default or "none"

    @property
    def comment(self) -> str:
        nodes = [part.node for part in (self.row, self.key, self) if part]
        comments = [n.origin.comment for n in nodes if n and n.origin and not n.is_attribute]
        return " ".join(filter(None, comments))


def outline(
    data: GameData, baseline: GameData, entry: Entry, only: FieldSpec | None = None
) -> list[Field]:
    """The entry's fields, or `only` one of them."""
    root, spec, original = entry.root, data.spec(entry), baseline.lookup(entry.address)
    if only:
        root = replace(root, children=tuple(n for n in root.children if n.tag == only.name))
        spec = replace(spec, children=(only,))
    original_root = original.root if original else None
    top = Field(entry.address, (), "", root, original_root, original is not None)
    return list(_fields(top, spec))


def entry_differs(data: GameData, baseline: GameData, entry: Entry) -> bool:
    """Whether an entry is new, or has a value that the baseline's has not."""
    original = baseline.lookup(entry.address)
    if original is None or original is entry:
        return original is None
    return not _same_effect(entry.root, original.root, data.spec(entry))


def top_field_of(data: GameData, baseline: GameData, entry: Entry, spec: FieldSpec) -> Field:
    """One cell of a table: a child of the entry, without what lies under it."""
    original = baseline.lookup(entry.address)
    return Field(
        entry.address._replace(field=spec.name),
        (data.spec(entry).child(spec.name) or spec,),
        spec.label,
        entry.root.child(spec.name),
        original.root.child(spec.name) if original else None,
        original is not None,
    )


def field_at(data: GameData, baseline: GameData, address: Address) -> Field | None:
    """The line of an entry's outline that has this address, as its value, key or row."""
    entry = data.lookup(address)
    if entry is None or not address.field:
        return None
    spec = data.spec(entry)
    only = spec.child(top_field(address.field))
    return next((f for f in walk(outline(data, baseline, entry, only)) if f.is_at(address)), None)


def walk(fields: Iterable[Field]) -> Iterator[Field]:
    for shown in fields:
        yield shown
        yield from walk(shown.children)


def label_of(data: GameData, shown: Field) -> str:
    """A row goes by the name of its key, or by what its place stands for."""
    spec = shown.spec
    key = shown.key or (shown.children[0] if spec.keyed and shown.node else None)
    if key and key.text:
        target = data.reference_target(shown.address.kind, key.specs)
        return (data.name_of(target, key.text) if target else "") or identifier_in_words(key.text)
    return row_label(data, spec, shown.number) if spec.named_by else shown.label


def unit_text(data: GameData, shown: Field, text: str) -> str:
    """A field's unit, or the name of what its value refers to."""
    spec, kind = shown.spec, shown.address.kind
    if spec.is_group:
        return ""
    if meaning := spec.meaning(text or spec.default):
        return meaning
    if spec.unit is None:
        target = data.reference_target(kind, shown.specs) if text else None
        return data.name_of(target, text) if target else ""
    key = ""
    if shown.key:
        target = data.reference_target(kind, shown.key.specs)
        key = (data.name_of(target, shown.key.text) if target else "") or shown.key.text
    return spec.unit.describe(text, key)


def _is_default(node: Node | None, spec: FieldSpec) -> bool:
    if node is None:
        return True
    return not spec.repeats and not node.children and spec.is_default(node.text)


def _same_effect(node: Node | None, other: Node | None, spec: FieldSpec) -> bool:
    """Leaving a field out and writing its default are the same to the game."""
    if node == other or (_is_default(node, spec) and _is_default(other, spec)):
        return True
    if node is None or other is None:
        return False
    if not spec.is_group:
        return (node.text, node.children) == (other.text, other.children)
    own, others = (grouped_by(_field_nodes(n, spec), attrgetter("tag")) for n in (node, other))
    return all(
        _same_effect(mine, theirs, spec.child(tag) or FieldSpec(tag, type_by_prefix(tag)))
        for tag in own | others
        for mine, theirs in zip_longest(own.get(tag, ()), others.get(tag, ()))
    )


def _field_nodes(node: Node, spec: FieldSpec) -> list[Node]:
    """An attribute that the game does not read is shown with the comments instead."""
    return [part for part in node.parts if not part.is_attribute or spec.child(part.tag)]


def _fields(parent: Field, spec: FieldSpec) -> Iterator[Field]:
    present = _field_nodes(parent.node, spec) if parent.node else ()
    fields = [
        _field(parent, spec.child(node.tag) or FieldSpec(node.tag), node, number)
        for node, number in numbered(present)
    ]
    # A list's rows are added on request, and an omitted list has nothing more to offer.
    row = spec.row if parent.specs else None
    if parent.node or not row:
        tags = {node.tag for node in present}
        omitted = (c for c in spec.children if c.name not in tags and c is not row)
        fields += [_field(parent, child, None, 1) for child in omitted]
    if not row:
        fields.sort(key=lambda shown: spec.ranks.get(shown.spec.name, len(spec.ranks)))
    return (_as_one_line(shown) for shown in fields)


def _field(parent: Field, spec: FieldSpec, node: Node | None, number: int) -> Field:
    step = step_name(spec.name, number)
    path = f"{parent.address.field}/{step}" if parent.address.field else step
    shown = Field(
        parent.address._replace(field=path),
        (*parent.specs, spec),
        f"{spec.label} {number}" if spec.repeats and node and not spec.caption else spec.label,
        node,
        _counterpart(parent.baseline, spec, node, number),
        parent.has_baseline,
        number=number,
    )
    shown.children = list(_fields(shown, spec))
    return shown


def _counterpart(
    parent: Node | None, spec: FieldSpec, node: Node | None, number: int
) -> Node | None:
    candidates = [child for child in parent.parts if child.tag == spec.name] if parent else []
    if spec.keyed and node:
        return next((row for row in reversed(candidates) if row.key == node.key), None)
    return candidates[number - 1] if number <= len(candidates) else None


def _as_one_line(shown: Field) -> Field:
    if not (shown.node and is_pair(shown.spec) and len(shown.children) == 2):
        return shown
    key, value = shown.children
    return replace(value, label=key.text, key=key, row=shown)
