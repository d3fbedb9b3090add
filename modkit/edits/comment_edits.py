"""The comment beside a field or an entry."""

from modkit.base.errors import ModkitError
from modkit.edits.text_edits import mod_editor_of, storable
from modkit.edits.xml.mod_editor import as_mod_editor
from modkit.edits.xml.texts import Wording
from modkit.model.address import Address
from modkit.workspace.workspace import Workspace


def comment_at(workspace: Workspace, address: Address) -> str:
    """The nearest comment, which is the one that an edit replaces."""
    return mod_editor_of(workspace).comment(
        workspace.data.entry(address), _path(workspace, address)
    )


def objection_to(workspace: Workspace, address: Address, text: str) -> str:
    """Why this comment cannot go there, if that is so."""
    entry, at = workspace.data.entry(address), _path(workspace, address)
    return mod_editor_of(workspace).objection_to_comment(entry, at, text)


def set_comment(workspace: Workspace, address: Address, typed: str) -> None:
    """One undo step. Without any text, the comment is removed."""
    text = storable(Wording(typed)).text
    if text != comment_at(workspace, address):
        with workspace.editing(f"Comment on {address.field or address.entry}", address) as editor:
            entry = workspace.data.entry(address)
            as_mod_editor(editor).set_comment(entry, _path(workspace, address), text)


def _path(workspace: Workspace, address: Address) -> list[int]:
    location = workspace.locate(address)
    if not location.exists:
        cause = f"{address.entry} does not set {address.field}, so give that a value first"
        raise ModkitError(cause, location.deepest.place)
    return location.whole_row().indexes
