"""Cells that get new values or are emptied, as one undo step: for imports, pastes and the like."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from modkit.base.errors import ModkitError
from modkit.base.words import listed
from modkit.edits.field_edits import holds_a_position, is_needed, rows_before, warnings_about
from modkit.model.address import Address
from modkit.model.changes import Change, Remove, setting
from modkit.model.editor import Editor, FieldEdit, RefusedEditError
from modkit.model.nodes import Node
from modkit.model.paths import Location
from modkit.workspace.workspace import Workspace
from schemas.fields import ValueType

_Indexes = tuple[int, ...]


class CellChange(NamedTuple):
    """One field's value before and after an edit."""

    address: Address
    old: str
    new: str
    """Either is empty if the field has no value."""


class CellError(ModkitError):
    """The refusal of a value, with the cell that it was meant for."""

    def __init__(self, address: Address, cause: str) -> None:
        super().__init__(f"{address.field or 'The in-game name'} of {address.entry}: {cause}")
        self.address = address


def change_cells(
    workspace: Workspace, changes: Sequence[CellChange], label: str
) -> list[CellChange]:
    """Make every change or none. Returns them without the emptied zeros that have to stay."""
    if not changes:
        return []
    with workspace.editing(label, changes[0].address) as editor:
        try:
            _fill(workspace, editor, [change for change in changes if change.new])
            kept = _clear(workspace, editor, [change for change in changes if not change.new])
        except RefusedEditError as error:
            # If it is no cell of the user's, it is a zero in front of the entry's first one.
            own = [c.address for c in changes if c.address.entry == error.address.entry]
            blamed = error.address if error.address in own else own[0]
            raise CellError(blamed, error.cause) from error
    return [change for change in changes if change.address not in kept]


def _fill(workspace: Workspace, editor: Editor[Any], changes: Sequence[CellChange]) -> None:
    warned: dict[str, dict[Address, None]] = {}

    def put(change: CellChange, location: Location) -> Change:
        for warning in warnings_about(editor.data, change.address.kind, location, change.new):
            warned.setdefault(warning, {})[change.address] = None
        return setting(location, change.new)

    edits: list[FieldEdit] = []
    # Rows can only be added at the end of a list, whatever the order of the columns.
    for change in sorted(changes, key=_row_numbers):
        edits += [*_padding(workspace, change), FieldEdit(change.address, partial(put, change))]
    editor.change_fields(edits)
    editor.warnings += [f"{listed(cells)}: {warning}" for warning, cells in warned.items()]


def _row_numbers(change: CellChange) -> list[int]:
    steps = (re.search(r"\[([0-9]+)]", step) for step in change.address.field.split("/"))
    return [int(number[1]) if number else 1 for number in steps]


def _padding(workspace: Workspace, change: CellChange) -> Iterator[FieldEdit]:
    with suppress(ModkitError):  # The list lies in a row that another cell has yet to add.
        for row in rows_before(workspace, change.address):
            yield FieldEdit(row, lambda place: None if place.exists else setting(place, "0"))


def _clear(
    workspace: Workspace, editor: Editor[Any], changes: Sequence[CellChange]
) -> set[Address]:
    """Returns the zeros that have to stay. An earlier import of this sheet may have added them."""
    locations = {change.address: workspace.locate(change.address) for change in changes}
    emptied: dict[str, set[_Indexes]] = {}
    for address, location in locations.items():
        emptied.setdefault(address.entry, set()).add(tuple(location.indexes))
    targets: dict[tuple[str, _Indexes], CellChange] = {}
    for change in changes:
        at = _to_remove(locations[change.address], emptied[change.address.entry])
        targets.setdefault((change.address.entry, at), change)
    kept, removed = set(), set()

    def empty(change: CellChange, depth: int, cell: Location) -> Change | None:
        target = Location(cell.root, cell.root_spec, cell.specs[:depth], cell.indexes[:depth])
        spec = target.spec
        if obstacle := _obstacle(target):
            if change.old != "0" or depth < len(cell.indexes):
                raise ModkitError(f"{obstacle}, so the cell cannot be empty")
            kept.add(change.address)
            return None
        if spec.type is ValueType.TEXT and (
            is_needed(target) or spec.by_position or not spec.repeats
        ):
            return setting(cell, "")
        if not spec.repeats or depth - 1 in cell.keys:
            removed.add(change.address)
        return Remove(tuple(target.indexes))

    # Backwards, since removing a row renumbers the later ones.
    ordered = sorted(targets.items(), key=lambda item: item[0], reverse=True)
    editor.change_fields(
        [FieldEdit(change.address, partial(empty, change, len(at))) for (_, at), change in ordered]
    )
    for address in sorted(removed):
        with suppress(ModkitError):  # The rows in front of it may be gone too.
            if (left := workspace.locate(address).node) and left.text:
                editor.warnings.append(
                    f"{address} is now {left.text}, the value that lay underneath."
                )
    return kept


def _to_remove(location: Location, emptied: set[_Indexes]) -> _Indexes:
    """The outermost row of a list that has no value left, or else the field itself."""

    def is_spent(node: Node, at: _Indexes, skip: int = 0) -> bool:
        if not node.children:
            return not node.text or at in emptied
        return all(is_spent(c, (*at, i)) for i, c in enumerate(node.children) if i >= skip)

    for depth, spec in enumerate(location.specs):
        at = tuple(location.indexes[: depth + 1])
        if spec.repeats and is_spent(location.root.at(at), at, skip=int(depth in location.keys)):
            return at
    return tuple(location.indexes)


def _obstacle(target: Location) -> str:
    """Why a field or row cannot be emptied."""
    if holds_a_position(target):
        return "the numbers of this list go by position"
    if is_needed(target) and target.spec.type is not ValueType.TEXT:
        return f"the game needs {target.spec.name} here"
    return ""
