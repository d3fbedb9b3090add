"""Edits to a table's entries as wholes. Each is one undo step, in any game."""

import re
from collections.abc import Sequence

from modkit.data.address import Address
from modkit.data.tables import Entry, GameData, Kind
from modkit.data.uses import Use
from modkit.errors import ModkitError, Place
from modkit.rules.rule import listed
from modkit.workspace import Workspace

_MOST_NAMED = 20
_IDENTIFIER = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.-]*")


def add_entry(
    workspace: Workspace,
    kind: Kind,
    entry_id: str,
    model: Entry | None = None,
    position: int | None = None,
) -> Address:
    """Add an entry, blank or a clone of `model`, at the end unless a position is given."""
    data = workspace.data
    table = data.table(kind.name)
    if model and model.kind != kind.name:
        raise ModkitError(f"{model.id} is a {model.kind}, not a {kind.name}", model.root.place)
    if table.problems:
        raise ModkitError(f"mend this first: {table.problems[0].message}", table.problems[0].place)
    if needs_identifier(data, kind):
        require_free_identifier(data, kind, entry_id)
    else:
        entry_id = ""
    if not entry_id and position is None:
        position = len(table.entries)
    added = Address(kind.name, entry_id or f"{kind.name}:{(position or 0) + 1}")
    with workspace.editing(f"Add {added.entry}", added) as editor:
        editor.add(kind, entry_id, model, position)
    return added


def move_entry(workspace: Workspace, address: Address, position: int) -> Address:
    """Move an entry to a position counted from 0. Returns its address afterwards."""
    entry, table = workspace.data.entry(address), workspace.data.table(address.kind)
    position = max(0, min(position, len(table.entries) - 1))
    if position != table.positions[entry.id]:
        with workspace.editing(f"Move {entry.id}", entry.address) as editor:
            editor.move(entry, position)
    return workspace.data.table(address.kind).entries[position].address


def delete_entry(workspace: Workspace, address: Address) -> None:
    entry = workspace.data.entry(address)
    with workspace.editing(f"Delete {entry.id}", entry.address) as editor:
        mentioned = {place.file for place in editor.data.mentions(entry.id)}
        editor.delete(entry)
        uses = editor.data.uses(entry.id)
        if uses:
            editor.warnings.append(f"{entry.id} is still used by {users_of(uses)}.")
        # A file that the deletion itself writes the name into is no leftover.
        used = {use.node.place for use in uses}
        left = [p for p in editor.data.mentions(entry.id) if p.file in mentioned and p not in used]
        editor.warnings += left_unchanged(entry.id, left)


def users_of(uses: Sequence[Use]) -> str:
    return listed((use.address for use in uses), _MOST_NAMED)


def left_unchanged(entry_id: str, places: Sequence[Place]) -> list[str]:
    """A warning about the scripts, scenarios and comments that name what is gone, if any do."""
    where = listed((place.short for place in places), _MOST_NAMED)
    return [f"{entry_id} is left unchanged in {where}."] if places else []


def needs_identifier(data: GameData, kind: Kind) -> bool:
    """False for the kinds whose entries go by their number."""
    entries = data.table(kind.name).entries
    if entries:
        return not entries[0].is_numbered
    return kind.id_field in data.kind_spec(kind.name).ranks


def require_free_identifier(data: GameData, kind: Kind, entry_id: str) -> None:
    if not _IDENTIFIER.fullmatch(entry_id):
        raise ModkitError(
            f"'{entry_id}' cannot be an identifier: use letters, digits and underscores", data.place
        )
    # Kinds that keep their identifiers in the same field share one list of them in the game.
    rivals = (
        name for name in data.likely_kinds(entry_id) if data.kind(name).id_field == kind.id_field
    )
    for name in (kind.name, *(rival for rival in rivals if data.kind(rival).is_read)):
        if taken := data.table(name).get(entry_id):
            raise ModkitError(f"there is already a {name} called {entry_id}", taken.root.place)
