"""Giving fields or whole entries the baseline's values again, as one undo step."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import partial

from modkit.base.errors import ModkitError
from modkit.base.words import counted, listed
from modkit.edits.cell_edits import CellError
from modkit.edits.field_edits import enclosing_row, holds_a_position, is_needed
from modkit.model.address import Address
from modkit.model.changes import Change, Insert, Remove, SetText, blank, creating
from modkit.model.editor import FieldEdit, RefusedEditError
from modkit.model.nodes import Node
from modkit.model.outline import Field, field_at, outline
from modkit.model.paths import step_name
from modkit.workspace.workspace import Workspace
from schemas.fields import FieldSpec


def revert(workspace: Workspace, addresses: Sequence[Address]) -> int:
    """An address without a field stands for its whole entry. Returns how many fields differed."""
    fields = _differing(workspace, addresses)
    if not fields:
        if new := {a.entry: None for a in addresses if workspace.baseline.lookup(a) is None}:
            raise ModkitError(f"there is nothing to go back to for what is new: {listed(new)}")
        return 0
    first = fields[0].address
    name = f"{first.field} of {first.entry}" if len(fields) == 1 else counted(len(fields), "field")
    with workspace.editing(f"Revert {name}", first) as editor:
        editor.withdraw(_restored_children(workspace, fields))
        # Backwards, since removing a row renumbers the later ones.
        left = reversed(_differing(workspace, addresses))
        try:
            editor.change_fields([edit for shown in left for edit in _edits(workspace, shown)])
        except RefusedEditError as error:
            raise CellError(error.address, error.cause) from error
    return len(fields)


def _differing(workspace: Workspace, addresses: Iterable[Address]) -> list[Field]:
    data, baseline, found = workspace.data, workspace.baseline, dict[Address, Field]()
    for address in addresses:
        entry, original = data.entry(address), baseline.lookup(address)
        if original is None or entry.root == original.root:
            continue
        if address.field:
            shown = _line_to_revert(workspace, address)
            fields = [shown] if shown else []
        else:
            fields = [*outline(data, baseline, entry), *_lost_rows(workspace, address)]
        found |= {f.address: f for f in fields if f.differs and not f.spec.locked}
    return list(found.values())


def _line_to_revert(workspace: Workspace, address: Address) -> Field | None:
    """A part of a row that the baseline lacks has no value to go back to, so the row goes."""
    data, baseline = workspace.data, workspace.baseline
    shown = field_at(data, baseline, address)
    if shown and shown.baseline is None and (row := enclosing_row(workspace, address)):
        whole = field_at(data, baseline, row)
        shown = whole if whole and whole.whole.baseline is None else shown
    return shown.whole if shown else None


def _lost_rows(workspace: Workspace, address: Address) -> Iterator[Field]:
    """Rows right under the entry that only the baseline has. An outline shows just the first."""
    entry, original = workspace.data.entry(address), workspace.baseline.entry(address)
    for spec in (child for child in workspace.data.spec(entry).children if child.repeats):
        present = sum(node.tag == spec.name for node in entry.root.children)
        rows = [node for node in original.root.children if node.tag == spec.name]
        for number in range(len(rows), max(present, 1), -1):
            row = address._replace(field=step_name(spec.name, number))
            yield Field(row, (spec,), spec.name, None, rows[number - 1], has_baseline=True)


def _restored_children(
    workspace: Workspace, fields: Sequence[Field]
) -> dict[Address, dict[str, Node | None]]:
    """The entries' own children that will be just the baseline's, by entry and tag."""
    restored: dict[Address, dict[str, Node | None]] = {}
    for shown in fields:
        tag, entry = shown.specs[0].name, shown.address.without_field
        original = workspace.baseline.entry(entry).root.child(tag)
        if len(shown.specs) > 1:
            # A row's change may have been the only reason for the mod to hold the whole list.
            location = workspace.locate(shown.address)
            root = location.root
            for edit in _edits(workspace, shown):
                change = edit.change_for(root, location.root_spec)
                root = change.applied_to(root) if change else root
            if (root.child(tag) or Node(tag)) != (original or Node(tag)):
                continue
        restored.setdefault(entry, {})[tag] = original
    return restored


def _edits(workspace: Workspace, shown: Field) -> list[FieldEdit]:
    address, spec = shown.address, shown.spec
    wanted = _fitted(shown.baseline, spec) if shown.baseline else None
    if shown.node is None:
        return [FieldEdit(address, partial(creating, node=wanted))] if wanted else []
    if wanted is None:
        location = workspace.locate(address)
        if not is_needed(location) and not holds_a_position(location):
            return [FieldEdit.below(address, Remove(()))]
        wanted = blank(spec, as_omitted=True)
    changes = _changes((), shown.node, wanted, spec)
    return [FieldEdit.below(address, change) for change in changes]


def _fitted(node: Node, spec: FieldSpec) -> Node:
    """A mod's schema may lack a part of the game's value, or require one more."""
    children = [_fitted(c, inner) for c in node.children if (inner := spec.child(c.tag))]
    for inner in spec.children if children else ():
        if inner.required and not inner.repeats and node.child(inner.name) is None:
            place = sum(spec.ranks[child.tag] < spec.ranks[inner.name] for child in children)
            children.insert(place, blank(inner, as_omitted=True))
    return replace(node, children=tuple(children))


def _changes(at: tuple[int, ...], node: Node, wanted: Node, spec: FieldSpec) -> Iterator[Change]:
    """Rows that are right already stay as they are written, with their comments."""
    if spec.locked:
        return
    if node.text != wanted.text:
        yield SetText(at, wanted.text)
    old, new = node.parts, wanted.parts
    if [child.tag for child in old] == [child.tag for child in new] and not spec.row:
        spans = [(0, len(old), 0, len(new))]
    else:
        matcher = SequenceMatcher(None, old, new, autojunk=False)
        spans = [span[1:] for span in matcher.get_opcodes() if span[0] != "equal"]
    for start, end, first, last in reversed(spans):
        while start < end and first < last and old[start].tag == new[first].tag:
            inner = spec.child(old[start].tag) or FieldSpec(old[start].tag)
            yield from _changes((*at, start), old[start], new[first], inner)
            start, first = start + 1, first + 1
        yield from (Insert((*at, end), row) for row in reversed(new[first:last]))
        yield from (Remove((*at, index)) for index in reversed(range(start, end)))
