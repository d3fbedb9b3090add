"""A sheet's changed cells, made as one undo step."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from modkit.data.address import Address
from modkit.data.changes import Remove, setting
from modkit.data.editor import Editor
from modkit.data.nodes import Node
from modkit.data.paths import Location
from modkit.data.tables import Kind
from modkit.errors import ModkitError, Place
from modkit.field_edits import doubts_about, is_positional, rows_before
from modkit.spreadsheets.columns import cells_of
from modkit.spreadsheets.comparing import CellChange, changed_cells
from modkit.spreadsheets.sheets import Sheet, read_sheet
from modkit.storage import disk
from modkit.workspace import Workspace
from schemas.fields import ValueType


def import_table(workspace: Workspace, kind: Kind, path: Path) -> list[CellChange]:
    """Make every change or none, and return them. They have yet to be saved."""
    contents = disk.read_if_present(path)
    if contents is None:
        raise ModkitError("there is no such file", Place(path))
    sheet = read_sheet(path, contents, kind)
    changes = changed_cells(workspace.data, kind, sheet)
    if changes:
        with workspace.editing(f"Import {path.name}", changes[0].address) as editor:
            # Rows can only be added at the end of a list, whatever the order of the columns.
            for change in sorted((c for c in changes if c.new), key=_list_order):
                with _blaming(sheet, change):
                    _set(workspace, editor, change)
            kept = _clear(workspace, editor, sheet, [c for c in changes if not c.new])
        return [change for change in changes if change.address not in kept]
    return changes


@contextmanager
def _blaming(sheet: Sheet, change: CellChange) -> Iterator[None]:
    try:
        yield
    except ModkitError as error:
        cause = f"{change.address.field} of {change.address.entry}: {error.cause}"
        raise sheet.error(change.row, change.column, cause) from error


def _list_order(change: CellChange) -> tuple[int, list[int]]:
    steps = (re.search(r"\[([0-9]+)]", step) for step in change.address.field.split("/"))
    return change.row.number, [int(number[1]) if number else 1 for number in steps]


def _set(workspace: Workspace, editor: Editor[Any], change: CellChange) -> None:
    padding = [(row, "0") for row in rows_before(workspace, change.address)]
    for address, text in (*padding, (change.address, change.new)):
        data, location = workspace.data, workspace.locate(address)
        doubts = doubts_about(data, address.kind, location, text)
        editor.warnings += [f"{address}: {doubt}" for doubt in doubts]
        editor.change(data.entry(address), setting(location, text))


def _clear(
    workspace: Workspace, editor: Editor[Any], sheet: Sheet, changes: Sequence[CellChange]
) -> set[Address]:
    """Returns the zeros that have to stay. An earlier import of this sheet may have added them."""
    locations = {change.address: workspace.locate(change.address) for change in changes}
    emptied: dict[str, set[tuple[int, ...]]] = {}
    for address, location in locations.items():
        emptied.setdefault(address.entry, set()).add(tuple(location.indexes))
    targets: dict[tuple[str, tuple[int, ...]], CellChange] = {}
    for change in changes:
        at = _to_remove(locations[change.address], emptied[change.address.entry])
        targets.setdefault((change.address.entry, at), change)
    kept = set()
    # Backwards, since removing a row renumbers the later ones.
    for (_, at), change in sorted(targets.items(), key=lambda item: item[0], reverse=True):
        with _blaming(sheet, change):
            obstacle = _obstacle(workspace.locate(change.address), len(at))
            if not obstacle:
                _empty(workspace, editor, change.address, len(at))
            elif change.old == "0" and at == tuple(locations[change.address].indexes):
                kept.add(change.address)
            else:
                raise ModkitError(f"{obstacle}, so the cell cannot be empty")
    return kept


def _to_remove(location: Location, emptied: set[tuple[int, ...]]) -> tuple[int, ...]:
    """The outermost row of a list that has no value left, or else the field itself."""

    def is_spent(node: Node, at: tuple[int, ...], skip: int = 0) -> bool:
        if not node.children:
            return not node.text or at in emptied
        return all(is_spent(c, (*at, i)) for i, c in enumerate(node.children) if i >= skip)

    for depth, spec in enumerate(location.specs):
        at = tuple(location.indexes[: depth + 1])
        if spec.repeats and is_spent(location.root.at(at), at, skip=int(depth in location.keys)):
            return at
    return tuple(location.indexes)


def _siblings(location: Location, depth: int) -> Sequence[Node]:
    return location.root.at(location.indexes[: depth - 1]).children


def _is_needed(location: Location, depth: int) -> bool:
    spec = location.spec_at(depth)
    return spec.required and sum(n.tag == spec.name for n in _siblings(location, depth)) == 1


def _obstacle(location: Location, depth: int) -> str:
    """Why the field, or the row at `depth` in which it lies, cannot be emptied."""
    spec = location.spec_at(depth)
    if is_positional(spec) and location.indexes[depth - 1] < len(_siblings(location, depth)) - 1:
        return "the numbers of this list go by position"
    if _is_needed(location, depth) and spec.type is not ValueType.TEXT:
        return f"the game needs {spec.name} here"
    return ""


def _empty(workspace: Workspace, editor: Editor[Any], address: Address, depth: int) -> None:
    entry, location = workspace.data.entry(address), workspace.locate(address)
    spec = location.spec_at(depth)
    if spec.type is ValueType.TEXT and (_is_needed(location, depth) or not spec.repeats):
        editor.change(entry, setting(location, ""))
        return
    editor.change(entry, Remove(tuple(location.indexes[:depth])))
    is_numbered = spec.repeats and depth - 1 not in location.keys
    left = cells_of(workspace.data, workspace.data.entry(address)).get(address.field)
    if left and not is_numbered:
        editor.warnings.append(f"{address} is now {left}, the value that lay underneath.")
