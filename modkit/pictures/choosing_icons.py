"""Giving an entry a picture from anywhere on the disk."""

from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.base.words import listed
from modkit.model.address import Address
from modkit.model.icons import IconImporting
from modkit.pictures.icons import icon_field, naming_in
from modkit.storage import disk
from modkit.workspace.workspace import Workspace


def refusal(workspace: Workspace, address: Address) -> str:
    """Why this entry cannot be given a picture, if that is so."""
    naming = naming_in(workspace)
    if naming is None or icon_field(workspace, address) is None:
        return f"{address.entry or address.kind} has no field for an icon"
    return workspace.data.read_only() or naming.import_refusal


def choose_icon(workspace: Workspace, address: Address, source: Path) -> None:
    """Copy a picture into the mod and name it in the icon's field, as one undo step."""
    naming, field = naming_in(workspace), icon_field(workspace, address)
    if (
        (reason := refusal(workspace, address))
        or not isinstance(naming, IconImporting)
        or not field
    ):
        raise ModkitError(reason)
    contents = disk.read_if_present(source)
    if contents is None:
        raise ModkitError(f"there is no file called {source.name}", Place(source))
    imported = naming.imported(source, contents)
    with workspace.editing(f"Choose the icon of {address.entry}", address) as editor:
        uses = workspace.data.uses(field.entry) if field.entry != address.entry else []
        if others := [use.address for use in uses if use.address.entry != address.entry]:
            editor.warnings.append(
                f"The icon is set in {field.entry}, so it also changes for {listed(others, 20)}."
            )
        if workspace.data.entry(field).root.text_of(field.field) != imported.value:
            editor.set_field(field, imported.value)
        editor.files.write(imported.path, imported.contents)
