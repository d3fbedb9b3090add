"""An entry's values as they are written, and how they differ from another's."""

from collections.abc import Collection, Iterator

from modkit.model.address import Address
from modkit.model.cards import Line
from modkit.model.labels import row_label
from modkit.model.nodes import Node, in_words, is_pair
from modkit.model.tables import Entry, GameData
from modkit.xml.comparing.fields import FieldChange, Shape, field_changes, meaning
from schemas.fields import FieldSpec, ValueType

_LONGEST_TEXT = 200
_MOST_CHANGES = 6
"""Of one list. The form marks them all."""
_Specs = tuple[FieldSpec, ...]


class Values:
    """Words the fields of one entry. While one is typed in, the others' lines are kept."""

    def __init__(self, data: GameData, entry: Entry, cosmetic: Collection[str]) -> None:
        self._cosmetic = cosmetic
        self._data, self._kind, self._spec = data, entry.kind, data.spec(entry)
        self._lines: dict[str, tuple[Node, Line]] = {}
        self._changes: dict[tuple[int, str], tuple[list[Node], list[Line]]] = {}

    def lines(self, root: Node, leaving_out: Collection[str]) -> Iterator[tuple[str, Line]]:
        """Each field that is set, with its tag."""
        for node in root.children:
            if node.tag not in leaving_out:
                known = self._lines.get(node.tag)
                if known is None or known[0] is not node:
                    known = self._lines[node.tag] = node, self._line(node)
                if known[1]:
                    yield node.tag, known[1]

    def differences(self, other: Node, root: Node, leaving_out: Collection[str]) -> list[Line]:
        """`other` must outlive this object."""
        shape, found = Shape((self._spec,)), []
        theirs, ours = shape.by_tag(other), shape.by_tag(root)
        for tag in ours | theirs:
            nodes, known = ours.get(tag, []), self._changes.get((id(other), tag))
            if known is None or known[0] != nodes:
                old, new = (Node(root.tag, children=(*n,)) for n in (theirs.get(tag, ()), nodes))
                changes = () if tag in leaving_out else field_changes(old, new, shape)
                lines = [self._change(tag, change) for change in changes]
                if tag in self._cosmetic:  # Two texts may differ only in their keys.
                    lines = [(*(p if isinstance(p, str) else p.entry for p in n),) for n in lines]
                if len(lines) > _MOST_CHANGES:
                    lines = [(f"{self._field(tag).label}: {len(lines):,} differences",)]
                known = self._changes[id(other), tag] = nodes, lines
            found += known[1]
        return found

    def _field(self, tag: str) -> FieldSpec:
        return self._spec.child(tag) or FieldSpec(tag)

    def _line(self, node: Node) -> Line:
        spec = self._field(node.tag)
        is_neutral = not node.children and node.text == spec.neutral
        is_telling_zero = node.text == "0" and spec.neutral != "0" and not spec.is_group
        if is_neutral or not (is_telling_zero or meaning(node, Shape((spec,)))):
            return ()
        value = self._value(node, (spec,))
        return (f"{spec.label}: ", *value) if value else ()

    def _value(self, node: Node, specs: _Specs) -> Line:
        spec = specs[-1]
        if not node.children:
            return self._single(node.text, specs)
        if not spec.row and not spec.repeats and any(child.title for child in spec.children):
            return (in_words(node, spec),) if in_words(node, spec) else ()
        line: list[str | Address] = []
        for number, child in enumerate(node.children, 1):
            inner = spec.child(child.tag) or FieldSpec(child.tag)
            if part := self._part(child, (*specs, inner), number):
                is_a_record = len(child.children) > 2 or (child.children and not inner.keyed)
                line += [" " if is_pair(spec) else "; " if is_a_record else ", ", *part]
        return (*line[1:],)

    def _part(self, node: Node, specs: _Specs, number: int) -> Line:
        """A row of a list, or a field of a row."""
        spec = specs[-1]
        if node.children:
            is_off = spec.keyed and [child.text for child in node.children[1:]] == ["0"]
            return () if is_off else self._value(node, specs)
        if spec.named_by:
            label = row_label(self._data, spec, number)
            return () if spec.is_default(node.text) else (f"{label} {node.text}",)
        if spec.repeats or is_pair(specs[-2]):
            is_switch = spec.type is ValueType.BOOLEAN and not spec.repeats
            is_blank = node.text in ("", "NONE")
            return () if is_switch or is_blank else self._single(node.text, specs)
        if spec.is_default(node.text):
            return ()
        if spec.type is ValueType.BOOLEAN:
            return (spec.label,)
        value = self._single(node.text, specs)
        return value if isinstance(value[0], Address) else (f"{spec.label} ", *value)

    def _single(self, text: str, specs: _Specs) -> Line:
        spec = specs[-1]
        text = text or spec.default
        if text in ("", "NONE"):
            return ("none",)
        if named := self._data.entry_named(self._kind, specs, text):
            return (named,)
        if label := spec.choices.get(text):
            return (label,)
        if spec.type is ValueType.BOOLEAN and text in ("0", "1"):
            return ("yes" if text == "1" else "no",)
        if sense := spec.meaning(text):
            return (f"{text} ({sense})",)
        return (text[:_LONGEST_TEXT] + "…" * (len(text) > _LONGEST_TEXT),)

    def _change(self, tag: str, change: FieldChange) -> Line:
        specs: _Specs = (self._field(tag),)
        label: list[str | Address] = [specs[0].label]
        for step in change.path.split("/")[1:]:
            name, _, number = step.rstrip("]").partition("[")
            if inner := specs[-1].child(name):
                specs += (inner,)
                if inner.named_by or (inner.repeats and not change.is_row):
                    label += [", ", row_label(self._data, inner, int(number or 1))]
                elif not inner.repeats:
                    label += [", ", inner.label]
            elif (row := specs[-1].row) and row.children:
                label += [", ", *self._single(step, (*specs, row, row.children[0]))]
                specs += (row,)
        if specs[-1].name != change.spec.name:
            specs += (change.spec,)
        old, new = (
            (self._value(node, specs) if node else ())
            or (("none",) if change.is_row else self._single("", specs) if node else ("not set",))
            for node in (change.old, change.new)
        )
        return (*label, ": ", *old, " → ", *new)
