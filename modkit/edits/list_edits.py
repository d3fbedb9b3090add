"""Adding and removing many rows at once. Each is one undo step, in any game.

A list goes by the address of its first row, which need not exist: `FlankingStrikes/FlankingStrike`.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from modkit.base.errors import ModkitError, did_you_mean
from modkit.base.words import counted
from modkit.edits.field_edits import (
    enclosing_row,
    holds_a_position,
    is_needed,
    is_positional,
    require_removable,
)
from modkit.edits.row_text import RowReader, accepted, identifier_for, values_by_place
from modkit.model.address import Address
from modkit.model.changes import Change, Insert, Remove, SetText, creating, setting
from modkit.model.editor import Editor, FieldEdit
from modkit.model.nodes import Node, is_pair
from modkit.model.paths import Location, path_to, step_name
from modkit.model.tables import GameData
from modkit.workspace.workspace import Workspace
from schemas.fields import FieldSpec, ValueType


def list_at(workspace: Workspace, address: Address) -> Address | None:
    """The list that a field is, or else the innermost one that it lies in."""
    if not address.field:
        return None
    location = workspace.locate(address)
    if row := location.spec.row:
        return address._replace(field=f"{address.field}/{row.name}")
    depths = [depth for depth, spec in enumerate(location.specs) if spec.repeats]
    if not depths:
        return None
    present = location.indexes[: depths[-1]]
    missing = (spec.name for spec in location.specs[len(present) : depths[-1] + 1])
    steps = [path_to(location.root, present), *missing]
    return address._replace(field="/".join(filter(None, steps)))


def goes_by_place(row: FieldSpec) -> bool:
    return is_positional(row) or row.named_by is not None


def asks_for_key(workspace: Workspace, rows: Address) -> bool:
    """Whether a new row would mean nothing until it names something."""
    location = workspace.locate(rows)
    row, data = location.spec, workspace.data
    if location.parent_spec.row is not row or len(location.specs) == 1:
        return False  # It lies among other fields, and so its list has no line to ask on.
    if row.named_by or row.by_position:
        return bool(data.row_names(row.named_by))
    return row.keyed or (
        not row.is_group and bool(data.reference_target(rows.kind, location.specs))
    )


def row_number(workspace: Workspace, address: Address) -> int:
    """Of the row that a field is or lies in. 0 for a list itself."""
    row = None if workspace.locate(address).spec.row else enclosing_row(workspace, address)
    return workspace.locate(row).number if row else 0


def row_address(rows: Address, number: int) -> Address:
    return rows._replace(field=step_name(rows.field, number))


def rows_of(location: Location) -> dict[int, Node]:
    """By their index in their parent. `location` leads to any row of the list."""
    depth = len(location.specs) - 1
    if len(location.indexes) < depth:
        return {}
    children = location.root.at(location.indexes[:depth]).children
    return {index: node for index, node in enumerate(children) if node.tag == location.spec.name}


def add_lines(workspace: Workspace, rows: Address, text: str, at: int = 0) -> list[Address]:
    """Add the rows that lines of text describe, and return where they are.

    `at` is the number of the selected row. They go after it, or start there if they go by place.
    """
    location, data = workspace.locate(rows), workspace.data
    if goes_by_place(location.spec):
        values = values_by_place(data.row_names(location.spec.named_by), text, at or 1)
        with workspace.editing(f"Set rows of {rows.entry}", rows) as editor:
            set_places(editor, rows, values)
        return [row_address(rows, number) for number in values]
    nodes = RowReader(data, rows.kind, location.specs).rows(text)
    with workspace.editing(f"Add {counted(len(nodes), 'row')} to {rows.entry}", rows) as editor:
        put_rows(editor, rows, nodes, at)
    return addresses_of(workspace.locate(rows), rows, nodes)


def addresses_of(location: Location, rows: Address, nodes: Sequence[Node]) -> list[Address]:
    """Where some rows are in their list."""
    now = enumerate(rows_of(location).values(), 1)
    numbers = {_identity(location.spec, node): number for number, node in now}
    found = (numbers.get(_identity(location.spec, node)) for node in nodes)
    return [row_address(rows, number) for number in dict.fromkeys(found) if number]


def set_places(editor: Editor[Any], rows: Address, values: Mapping[int, str]) -> None:
    """Set rows by their numbers. Those that the list lacks before them get their defaults."""
    location = editor.locate(rows)
    spec, present = location.spec, len(rows_of(location))
    target = editor.data.reference_target(rows.kind, location.specs)
    unset = "NONE" if target else spec.default
    edits = []
    for number in range(1, max(values, default=0) + 1):
        typed = values.get(number) or ("" if number <= present else unset)
        if typed:
            text = identifier_for(editor.data, target, typed) if target else accepted(spec, typed)
            editor.warnings += dangling(editor.data, rows.kind, location.specs, Node("", text))
            edits.append(FieldEdit.setting(row_address(rows, number), text))
    editor.change_fields(edits)


def put_rows(editor: Editor[Any], rows: Address, nodes: Sequence[Node], after: int = 0) -> None:
    """A row takes the place of one with its key, or of an empty one."""
    location = editor.locate(rows)
    spec, edits = location.spec, []
    for count, node in enumerate(nodes):
        editor.warnings += dangling(editor.data, rows.kind, location.specs, node)
        if spec.keyed and not is_pair(spec):
            edits.append(FieldEdit(rows, partial(_remove_namesake, node)))
        number = after + count if after and not (spec.keyed or spec.by_position) else 0
        edits.append(FieldEdit(rows, partial(_put, node, number)))
    if nodes and spec.keyed:
        edits += [FieldEdit(rows, _remove_empty) for _ in rows_of(location)]
    editor.change_fields(edits)


def dangling(data: GameData, kind: str, specs: Sequence[FieldSpec], node: Node) -> Iterator[str]:
    """A warning for each name in a field that no entry has."""
    for child in node.children:
        yield from dangling(data, kind, [*specs, specs[-1].child(child.tag) or specs[-1]], child)
    target = data.reference_target(kind, specs) if node.text else None
    if target and data.is_dangling(target, node.text):
        hint = did_you_mean(node.text, data.table(target).positions)
        yield f"There is no {target} called {node.text}.{hint}"


def clear_list(workspace: Workspace, rows: Address) -> None:
    count = len(rows_of(workspace.locate(rows)))
    if not count:
        raise ModkitError("this list is empty already")
    every = [row_address(rows, number) for number in range(1, count + 1)]
    remove_fields(workspace, every, f"Clear {rows.field.split('/')[0]} of {rows.entry}")


def remove_fields(workspace: Workspace, addresses: Sequence[Address], label: str = "") -> None:
    """Remove fields and rows of one entry. A list that the game needs is emptied instead."""
    targets: dict[tuple[int, ...], Address] = {}
    for address in addresses:
        location = workspace.locate(address).whole_row()
        at, node = tuple(location.indexes), location.node
        if node and location.spec.row and is_needed(location):
            inner = [(*at, index) for index in range(len(node.children))]
        else:
            inner = [at] if node else []
        targets |= {each: address._replace(field=path_to(location.root, each)) for each in inner}
    outermost = [at for at in targets if not any(at[:depth] in targets for depth in range(len(at)))]
    if not outermost:
        raise ModkitError("there is nothing to remove here")
    label = label or f"Remove {counted(len(outermost), 'line')} from {addresses[0].entry}"
    with workspace.editing(label, targets[min(outermost)]) as editor:
        id_field = workspace.data.kind(addresses[0].kind).id_field
        # Backwards, since removing a row renumbers the later ones.
        ordered = sorted(outermost, reverse=True)
        editor.change_fields([FieldEdit(targets[at], partial(_remove, id_field)) for at in ordered])


def _remove(id_field: str | None, location: Location) -> Change:
    at, spec = tuple(location.indexes), location.spec
    if spec.repeats and is_needed(location):
        if len(at) > 1 and location.parent_spec.row and not location.parent_spec.required:
            return Remove(at[:-1])
        if spec.type is ValueType.TEXT:
            return SetText(at, "")  # The game refuses a file without a row here.
    require_removable(location, id_field)
    return SetText(at, "0") if holds_a_position(location) else Remove(at)


def _identity(spec: FieldSpec, node: Node) -> object:
    """A keyed row may go by several names, as by a building and a yield."""
    if not spec.keyed:
        return node
    names = (child for child in spec.children[1:-1] if child.type is ValueType.TEXT)
    return node.key, *(node.text_of(child.name) for child in names)


def _namesake(node: Node, location: Location) -> int | None:
    """Of several, the last one counts."""
    spec, rows = location.spec, reversed(rows_of(location).items())
    return next((i for i, row in rows if _identity(spec, row) == _identity(spec, node)), None)


def _remove_namesake(node: Node, location: Location) -> Change | None:
    index = _namesake(node, location)
    if index is None or rows_of(location)[index] == node:
        return None
    return Remove((*location.indexes[:-1], index))


def _remove_empty(location: Location) -> Change | None:
    empty = (i for i, row in rows_of(location).items() if not row.key)
    return next((Remove((*location.indexes[:-1], index)) for index in empty), None)


def _put(node: Node, after: int, location: Location) -> Change | None:
    spec, rows, parent = location.spec, rows_of(location), location.indexes[:-1]
    if not rows:
        return creating(location, node)
    if spec.keyed and (same := _namesake(node, location)) is not None:
        if rows[same] == node or len(node.children) < 2:
            return None
        value = Location(location.root, location.root_spec, [*location.specs], [*parent, same])
        value.descend(spec.children[1], 1 if rows[same].children[1:] else None)
        return setting(value, node.children[1].text)
    if not spec.is_group and not spec.by_position:
        free = ("", "NONE") if spec.is_slot else ("",)
        if (slot := next((i for i, row in rows.items() if row.text in free), None)) is not None:
            return SetText((*parent, slot), node.text)
    indexes = [*rows]
    return Insert((*parent, indexes[min(after, len(indexes)) - 1] + 1), node)
