"""Giving an entry another identifier, along with all that names it."""

from modkit.data.address import Address
from modkit.data.changes import SetText, setting
from modkit.data.uses import naming, uses_in
from modkit.entry_edits import left_unchanged, require_free_identifier, users_of
from modkit.errors import ModkitError
from modkit.workspace import Workspace


def rename_entry(
    workspace: Workspace, address: Address, new_id: str, *, lists_uses: bool = False
) -> Address:
    """One undo step. `lists_uses` has the user agree to them first, as to a warning."""
    data = workspace.data
    entry, kind = data.entry(address), data.kind(address.kind)
    if kind.id_field is None or kind.is_fixed or entry.root.text_of(kind.id_field) != entry.id:
        raise ModkitError(f"{entry.id} has no identifier to change", entry.root.place)
    require_free_identifier(data, kind, new_id)
    if problems := [p for k in data.kinds() for p in data.table(k.name).problems if k.is_read]:
        raise ModkitError(
            f"mend this first, as it may hold uses: {problems[0].message}", problems[0].place
        )
    known = data.uses(entry.id)
    users = dict.fromkeys(use.address._replace(field="") for use in known)
    renamed, pattern = Address(kind.name, new_id), naming(entry.id)
    with workspace.editing(f"Rename {entry.id}", renamed) as editor:
        if lists_uses and known:
            editor.warnings.append(f"This also changes {users_of(known)}.")
        for user in users:
            id_field = data.kind(user.kind).id_field
            # Each change can move the fields, so the next use is looked for afresh.
            while uses := uses_in(user, editor.data.entry(user).root, id_field, entry.id):
                change = SetText(uses[0].indexes, pattern.sub(new_id, uses[0].node.text))
                editor.change(editor.data.entry(user), change)
        identifier = workspace.locate(entry.address._replace(field=kind.id_field))
        editor.change(editor.data.entry(entry.address), setting(identifier, new_id))
        if workspace.baseline.lookup(entry.address):
            editor.warnings.append(
                f"{entry.id} is the game's. Its code, scripts and maps may look for that name, "
                "and are not searched."
            )
        editor.warnings += left_unchanged(entry.id, editor.data.mentions(entry.id))
    return renamed
