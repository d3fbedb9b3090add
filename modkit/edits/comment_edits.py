"""The comment beside a field or an entry."""

from modkit.base.errors import ModkitError
from modkit.edits.text_edits import mod_editor_of, storable
from modkit.edits.xml.mod_editor import as_mod_editor
from modkit.model.address import Address
from modkit.model.paths import Location
from modkit.workspace.workspace import Workspace
from modkit.xml.entries import origin_of
from parsers.xml import comments


def comment_at(workspace: Workspace, address: Address) -> str:
    """The nearest comment, which is the one that an edit replaces."""
    nearest = _nearest(_locate(workspace, address))
    return nearest.text if nearest else ""


def objection_to(workspace: Workspace, address: Address, text: str) -> str:
    """Why this comment cannot go there, if that is so."""
    location, entry = _locate(workspace, address), workspace.data.entry(address)
    unfit = mod_editor_of(workspace).unfit_for_comments(entry, location.indexes)
    return ("" if _nearest(location) else unfit) or comments.objection_to(text)


def set_comment(workspace: Workspace, address: Address, typed: str) -> None:
    """One undo step. Without any text, the comment is removed."""
    text, location = storable(typed), _locate(workspace, address)
    if text == comment_at(workspace, address):
        return
    with workspace.editing(f"Comment on {address.field or address.entry}", address) as editing:
        editor = as_mod_editor(editing)
        if objection := objection_to(workspace, address, text):
            raise ModkitError(objection, location.deepest.place)
        if not origin_of(location.deepest).source.is_own:
            editor.own_field(editor.entry(address), location.indexes)
        origin = origin_of(editor.entry(address).root.at(location.indexes))
        splice = comments.set_nearest(
            origin.document, origin.element, text, ascii_only=editor.writes_ascii
        )
        editor.write((editor.own_path(origin), splice))


def _locate(workspace: Workspace, address: Address) -> Location:
    location = mod_editor_of(workspace).locate(address)
    if not location.exists:
        cause = f"{address.entry} does not set {address.field}, so give that a value first"
        raise ModkitError(cause, location.deepest.place)
    return location.whole_row()


def _nearest(location: Location) -> comments.Comment | None:
    origin = origin_of(location.deepest)
    return comments.nearest(origin.document, origin.element)
