"""Giving an entry another identifier, along with all that names it."""

from modkit.base.errors import ModkitError
from modkit.base.words import listed
from modkit.edits.entry_edits import require_free_identifier
from modkit.edits.text_edits import mod_editor_of
from modkit.edits.xml.mod_editor import AnyModEditor, as_mod_editor
from modkit.model.address import Address
from modkit.model.changes import SetText
from modkit.model.editor import FieldEdit
from modkit.model.paths import Location
from modkit.model.uses import Use, naming, uses_in
from modkit.workspace.workspace import Workspace


def is_identifier(workspace: Workspace, field: Address) -> bool:
    """Whether setting this field of a mod's entry is renaming the entry."""
    if not workspace.game.has_mods:
        return False
    return field.field == mod_editor_of(workspace).identifier_field(workspace.data.entry(field))


def rename_entry(workspace: Workspace, address: Address, new_id: str) -> Address:
    """One undo step."""
    if workspace.game.is_searchable and not workspace.game.has_mods:
        return _set_name(workspace, address.without_field, new_id)
    data, reader = workspace.data, mod_editor_of(workspace)
    entry, kind = data.entry(address), data.kind(address.kind)
    if kind.is_fixed or not reader.identifier_field(entry):
        raise ModkitError(f"{entry.id} has no identifier to change", entry.root.place)
    require_free_identifier(data, kind, new_id)
    reader.require_uses_readable(entry)
    renamed = Address(kind.name, new_id)
    with workspace.editing(f"Rename {entry.id}", renamed) as editing:
        editor = as_mod_editor(editing)
        # Uses go first: once an entry is gone, a game may drop the rows that it is the key of.
        editor.rename_in_files(entry, new_id)
        uses = editor.references_to(entry)
        editor.change_fields([_edit_of(use, entry.id, new_id) for use in uses])
        for user in dict.fromkeys(use.address.without_field for use in uses):
            _change_remaining_uses(editor, user, entry.id, new_id)
        mentions = editor.data.mentions(entry.id)
        editor.rename(editor.data.entry(entry.address), new_id)
        if workspace.baseline.lookup(entry.address):
            editor.warnings.append(
                f"{entry.id} is the game's. The game's own code and maps may look "
                "for that name, and are not changed."
            )
        editor.warn_of_mentions(entry.id, mentions)
    return renamed


def _set_name(workspace: Workspace, address: Address, name: str) -> Address:
    """For an entry that goes by its number. The game's editor changes what uses its name."""
    data = workspace.data
    entry, field = data.entry(address), data.kind(address.kind).name_field
    if field is None:
        kinds = ", ".join(kind.name for kind in data.kinds() if kind.name_field) or "none"
        raise ModkitError(f"{entry.id} has no name of its own. These kinds do: {kinds}", data.place)
    used = {use.node.place for use in data.uses(entry.id)}
    left = [place.short for place in data.mentions(entry.id) if place not in used]
    with workspace.editing(f"Rename {data.name(entry)}", address) as editor:
        editor.set_field(address._replace(field=field), name)
        if left:
            editor.warnings.append(f"{data.name(entry)} is still written in {listed(left)}.")
    return address


def _edit_of(use: Use, old_id: str, new_id: str) -> FieldEdit:
    def make(location: Location) -> SetText | None:
        if location.node is None or location.node.text != use.node.text:
            return None  # An earlier change has moved it.
        return SetText(tuple(location.indexes), naming(old_id).sub(new_id, use.node.text))

    return FieldEdit(use.address, make)


def _change_remaining_uses(editor: AnyModEditor, user: Address, old_id: str, new_id: str) -> None:
    """Those that were moved by other changes, or that came to light from under them."""
    id_field = editor.data.kind(user.kind).id_field

    def next_use() -> Use | None:
        """Each change can move the fields, so the next use is looked for afresh."""
        uses = uses_in(user, editor.data.entry(user).root, id_field, old_id)
        return next((use for use in uses if editor.is_reference(use.address, old_id)), None)

    while use := next_use():
        change = SetText(use.indexes, naming(old_id).sub(new_id, use.node.text))
        editor.change(editor.data.entry(user), change)
