"""Edits to a table's entries as wholes. Each is one undo step, in any game."""

import re
from typing import Any
from unicodedata import normalize

from modkit.base.errors import ModkitError
from modkit.edits.removing import RemovalPlan, Uses, remove_from_mod
from modkit.edits.tech_grid import move_to_free_cell
from modkit.edits.xml.mod_editor import ModEditor
from modkit.model.address import Address, first_free
from modkit.model.editor import Editor
from modkit.model.tables import Entry, GameData, Kind
from modkit.workspace.workspace import Workspace

_IDENTIFIER = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.-]*")


def add_entry(
    workspace: Workspace,
    kind: Kind,
    entry_id: str,
    model: Entry | None = None,
    position: int | None = None,
) -> Address:
    """Add an entry, blank or a clone of `model`, at the end unless a position is given."""
    added = address_for_new(workspace.data, kind, entry_id, position)
    with workspace.editing(f"Add {added.entry}", added) as editor:
        insert_entry(editor, added, model, position)
    return added


def address_for_new(data: GameData, kind: Kind, entry_id: str, position: int | None) -> Address:
    if needs_identifier(data, kind):
        return Address(kind.name, entry_id)
    before = len(data.table(kind.name).entries) if position is None else position
    return Address(kind.name, f"{kind.name}:{before + 1}")


def insert_entry(
    editor: Editor[Any], added: Address, model: Entry | None, position: int | None
) -> None:
    """As `add_entry`, within the caller's undo step."""
    data = editor.data
    kind, table = data.kind(added.kind), data.table(added.kind)
    if model and model.kind != kind.name:
        raise ModkitError(f"{model.id} is a {model.kind}, not a {kind.name}", model.root.place)
    if table.problems:
        raise ModkitError(f"mend this first: {table.problems[0].message}", table.problems[0].place)
    if needs_identifier(data, kind):
        require_free_identifier(data, kind, added.entry)
        editor.add(kind, added.entry, model, position)
    else:
        editor.add(kind, "", model, len(table.entries) if position is None else position)
    if model and isinstance(editor, ModEditor):
        move_to_free_cell(editor, added)


def entry_of(data: GameData, kind: Kind, reference: str) -> Entry:
    entry = data.table(kind.name).get(reference) or data.find(reference)
    if entry.kind != kind.name:
        raise ModkitError(f"{entry.id} is a {entry.kind}, not a {kind.name}", entry.root.place)
    return entry


def position_beside(
    data: GameData, kind: Kind, after: str | None, before: str | None
) -> int | None:
    if after and before:
        raise ModkitError("an entry goes after one entry or before one, not both")
    if anchor := after or before:
        return data.table(kind.name).positions[entry_of(data, kind, anchor).id] + bool(after)
    return None


def move_entry(workspace: Workspace, address: Address, position: int) -> Address:
    """Move an entry to a position counted from 0. Returns its address afterwards."""
    entry, table = workspace.data.entry(address), workspace.data.table(address.kind)
    position = max(0, min(position, len(table.entries) - 1))
    if position != table.positions[entry.id]:
        with workspace.editing(f"Move {entry.id}", entry.address) as editor:
            editor.move(entry, position)
    return workspace.data.table(address.kind).entries[position].address


def delete_entry(
    workspace: Workspace, address: Address, *, whole: bool = False, uses: Uses = Uses.REFUSE
) -> RemovalPlan:
    """`whole` also deletes the texts, companions and other entries that served only it."""
    entry = workspace.data.entry(address)
    with workspace.editing(f"Delete {entry.id}", entry.address) as editor:
        if isinstance(editor, ModEditor):
            return remove_from_mod(editor, workspace.baseline, entry, uses, whole=whole)
        editor.delete(entry)
    return RemovalPlan(entry.address, (), ())


def needs_identifier(data: GameData, kind: Kind) -> bool:
    """False for the kinds whose entries go by their number."""
    entries = data.table(kind.name).entries
    if entries:
        return not entries[0].is_numbered
    return kind.id_field in data.kind_spec(kind.name).ranks


def identifier_from(data: GameData, kind: str, prefix: str, name: str, stand_in: str) -> str:
    """A free one. `stand_in` serves for a name that has no Latin letters."""
    wanted = f"{prefix}_{stem_of(name) or stand_in}"
    return first_free(wanted, data.table(kind).positions.__contains__)


def stem_of(name: str) -> str:
    """`EPEE_LONGUE` for Épée longue."""
    unaccented = normalize("NFKD", name.upper()).encode("ascii", "ignore").decode()
    return re.sub(r"[^A-Z0-9]+", "_", unaccented).strip("_")


def require_free_identifier(data: GameData, kind: Kind, entry_id: str) -> None:
    if not _IDENTIFIER.fullmatch(entry_id):
        raise ModkitError(
            f"'{entry_id}' cannot be an identifier: use letters, digits and underscores", data.place
        )
    if not any(map(str.isalpha, entry_id)):
        # Every such number in the data would count as a use of it.
        raise ModkitError(f"'{entry_id}' cannot be an identifier: it needs a letter", data.place)
    if entry_id == "NONE":
        raise ModkitError("NONE cannot be an identifier: it stands for no entry", data.place)
    # Kinds that keep their identifiers in the same field share one list of them in the game.
    rivals = (
        name for name in data.likely_kinds(entry_id) if data.kind(name).id_field == kind.id_field
    )
    for name in (kind.name, *(rival for rival in rivals if data.kind(rival).is_read)):
        if taken := data.table(name).get(entry_id):
            raise ModkitError(f"there is already a {name} called {entry_id}", taken.root.place)
