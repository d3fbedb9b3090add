"""Edits inside an entry. Each is one undo step, in any game."""

import re
from collections.abc import Sequence
from dataclasses import replace

from modkit.base.errors import ModkitError, did_you_mean
from modkit.edits.entry_edits import require_free_identifier
from modkit.edits.renaming import is_identifier, rename_entry
from modkit.model.address import Address
from modkit.model.changes import Insert, Move, Remove, SetText, blank, creating, setting
from modkit.model.editor import FieldEdit
from modkit.model.nodes import Node
from modkit.model.paths import Location, path_to, step_name
from modkit.model.tables import GameData
from modkit.workspace.workspace import Workspace
from schemas.fields import FieldSpec, ValueType


def set_value(workspace: Workspace, address: Address, typed: str) -> Address:
    """Returns the field's address afterwards, which differs if the identifier was set."""
    if padding := rows_before(workspace, address):
        values = [*((row, "0") for row in padding), (address, typed)]
        set_values(workspace, values, f"Set {address.field} of {address.entry}")
        return address
    data, location = workspace.data, workspace.locate(address)
    entry, change = data.entry(address), setting(location, typed)
    text = location.spec.accept(typed)
    if location.node.text == text if location.node else not (text or location.spec.required):
        return address
    if is_identifier(workspace, address):
        return rename_entry(workspace, address, text)._replace(field=address.field)
    kind = data.kind(address.kind)
    if address.field == kind.id_field:
        require_free_identifier(data, kind, text)
        address = address._replace(entry=text)
    with workspace.editing(f"Set {address.field} of {entry.id}", address) as editor:
        editor.warnings += warnings_about(data, address.kind, location, text)
        editor.change(entry, change)
    return address


def set_values(workspace: Workspace, values: Sequence[tuple[Address, str]], label: str) -> None:
    """Set several fields as one step."""
    with workspace.editing(label, values[0][0]) as editor:
        editor.change_fields([FieldEdit.setting(*value) for value in values])


def add_fields(workspace: Workspace, addresses: Sequence[Address], label: str) -> None:
    """Give each field that is omitted its neutral value, as one step."""

    def adding(location: Location) -> Insert | None:
        return None if location.exists else creating(location, blank(location.spec))

    with workspace.editing(label, addresses[0]) as editor:
        editor.change_fields([FieldEdit(address, adding) for address in addresses])


def remove_field(workspace: Workspace, address: Address) -> None:
    """Remove a field or a list's row."""
    data, location = workspace.data, workspace.locate(address).whole_row()
    if not location.exists:
        raise ModkitError(f"{address.entry} does not set {address.field}", location.deepest.place)
    require_removable(location, data.kind(address.kind).id_field)
    with workspace.editing(f"Remove {address.field} from {address.entry}", address) as editor:
        at = tuple(location.indexes)
        if holds_a_position(location):
            editor.warnings.append(
                "The row stays, as 0, or the later numbers would change meaning."
            )
            editor.change(data.entry(address), SetText(at, "0"))
        else:
            editor.change(data.entry(address), Remove(at))


def require_removable(location: Location, id_field: str | None) -> None:
    """For a field or row that is present."""
    spec, place = location.spec, location.deepest.place
    if (len(location.specs) == 1 and spec.name == id_field) or is_needed(location):
        need = "at least one" if spec.repeats else "its"
        cause = f"{location.parent_spec.name} needs {need} {spec.name}, so it cannot be removed"
        raise ModkitError(cause, place)
    if spec.by_position and location.indexes[-1] < len(_siblings(location)) - 1:
        cause = "this list goes by position, so the later rows would change meaning"
        raise ModkitError(f"{cause}. Give this one another value instead.", place)


def add_row(workspace: Workspace, address: Address) -> Address:
    """Add a row after the given one, or at the end of the given list. Returns the new row.

    A pair goes last, as its place means nothing. So does a number whose place is its meaning.
    """
    data, location = workspace.data, workspace.locate(address).whole_row()
    if location.spec.repeats and location.node:
        *parent, index = location.indexes
        siblings = location.root.at(parent).children
        row = _new_row(data, address.kind, location, siblings, location.node)
        goes_last = location.spec.keyed or location.spec.by_position or is_positional(location.spec)
        change = Insert((*parent, len(siblings) if goes_last else index + 1), row)
    else:
        if not location.spec.repeats:
            if location.spec.row is None:
                raise ModkitError(f"{address.field} is not a list", location.deepest.place)
            location.descend(location.spec.row, None)
        is_started = len(location.indexes) == len(location.specs) - 1
        siblings = location.deepest.children if is_started else ()
        last = next((node for node in reversed(siblings) if node.tag == location.spec.name), None)
        change = creating(location, _new_row(data, address.kind, location, siblings, last))
    missing = [step_name(spec.name, 1) for spec in location.specs[len(change.at) :]]
    path = "/".join([path_to(change.applied_to(location.root), change.at), *missing])
    added = address._replace(field=path)
    with workspace.editing(f"Add a row to {address.entry}", added) as editor:
        editor.change(data.entry(address), change)
    return added


def move_row(workspace: Workspace, address: Address, offset: int) -> Address:
    """Move a row down its list, or up if the offset is negative. Returns where it now is."""
    location = workspace.locate(address).whole_row()
    if location.node is None or not location.spec.repeats:
        raise ModkitError(f"{address.field} is not a row of a list", location.deepest.place)
    *parent, index = location.indexes
    siblings, target = location.root.at(parent).children, index + offset
    if offset == 0 or not 0 <= target < len(siblings) or siblings[target].tag != location.node.tag:
        return address
    if is_positional(location.spec):
        cause = "this list goes by position, so a move would change what two numbers mean"
        raise ModkitError(f"{cause}. Set them instead.", location.node.place)
    change = Move(tuple(location.indexes), target)
    moved = address._replace(field=path_to(change.applied_to(location.root), (*parent, target)))
    with workspace.editing(f"Move a row of {address.entry}", moved) as editor:
        editor.change(workspace.data.entry(address), change)
    return moved


def enclosing_row(workspace: Workspace, address: Address) -> Address | None:
    """The innermost row of a list that a field is, or lies in."""
    location = workspace.locate(address)
    rows = [depth for depth in range(len(location.indexes)) if location.specs[depth].repeats]
    if not rows:
        return None
    return address._replace(field=path_to(location.root, location.indexes[: rows[-1] + 1]))


def is_positional(spec: FieldSpec) -> bool:
    """A bare number or switch in a list, as in food, production, commerce."""
    is_number = spec.type in (ValueType.INTEGER, ValueType.BOOLEAN)
    return spec.repeats and is_number and not spec.is_member


def is_needed(location: Location) -> bool:
    """Whether the game refuses the file without this field or row, which is present."""
    spec = location.spec
    return spec.required and sum(node.tag == spec.name for node in _siblings(location)) == 1


def holds_a_position(location: Location) -> bool:
    """Whether removing this number would change the meaning of later ones."""
    return is_positional(location.spec) and location.indexes[-1] < len(_siblings(location)) - 1


def _siblings(location: Location) -> Sequence[Node]:
    return location.root.at(location.indexes[:-1]).children


def rows_before(workspace: Workspace, address: Address) -> list[Address]:
    """The rows that a list of numbers lacks before this one. The game reads those as 0."""
    numbered = re.fullmatch(r"(.+)\[([2-9])]", address.field)
    first = workspace.locate(address._replace(field=numbered[1])) if numbered else None
    if numbered is None or first is None or not is_positional(first.spec):
        return []
    present = len(_siblings(first)) if first.exists else 0
    return [
        address._replace(field=f"{numbered[1]}[{n}]") for n in range(present + 1, int(numbered[2]))
    ]


def _new_row(
    data: GameData, kind: str, location: Location, siblings: tuple[Node, ...], model: Node | None
) -> Node:
    """A pair gets the first key that is not in use; another record starts as its neighbour."""
    spec = location.spec
    if not spec.keyed:
        return model if model and model.children else blank(spec)
    target = data.reference_target(kind, [*location.specs, spec.children[0]])
    used = {sibling.key for sibling in siblings}
    free = [key for key in data.table(target).positions if key not in used] if target else []
    row = blank(spec)
    return replace(
        row, children=(Node(spec.children[0].name, "".join(free[:1])), *row.children[1:])
    )


def warnings_about(data: GameData, kind: str, location: Location, text: str) -> list[str]:
    """Warnings for a value that is allowed, but more likely a mistake."""
    warnings = []
    references = [(location.specs, text)] + [
        ([*location.specs[: depth + 1], location.specs[depth].children[0]], key)
        for depth, key in location.keys.items()
        if depth >= len(location.indexes)
    ]
    for specs, name in references:
        target = data.reference_target(kind, specs)
        if target and data.is_dangling(target, name):
            hint = did_you_mean(name, data.table(target).positions)
            warnings.append(f"There is no {target} called {name}.{hint}")
    if location.exists and location.parent_spec.keyed and location.indexes[-1] == 0:
        rows = location.root.at(location.indexes[:-2]).children
        if any(row.key == text for row in rows):
            warnings.append(f"The list already has {text}, and only the last one counts.")
    return warnings
