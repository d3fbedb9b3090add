"""Typing in a file's own text. The result need not be well formed until it is saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.edits.source.text_changes import TextChange
from modkit.edits.source.typed_text import TypedFile
from modkit.edits.xml.splicer import Splicer
from modkit.model.address import Address
from modkit.storage.working_copy import parse_file
from modkit.workspace.workspace import DeclinedError, Workspace
from modkit.xml.data import XML_SUFFIXES
from parsers.splice import Splice, spliced


@dataclass(frozen=True)
class SourceFile:
    """One version of a file that can be typed in."""

    path: Path
    typed: TypedFile
    is_inherited: bool
    """The first edit copies it into the mod."""

    def splices(self, changes: Sequence[TextChange]) -> list[Splice]:
        try:
            return self.typed.splices(changes)
        except ValueError as error:
            raise ModkitError(str(error), Place(self.path)) from error

    def bytes_with(self, changes: Sequence[TextChange]) -> bytes:
        return spliced(self.typed.data, self.splices(changes))


def source_file(workspace: Workspace, path: Path) -> SourceFile:
    """Raises an error that says why, if the file is only for reading."""
    data, files = workspace.data, workspace.files
    if reason := data.read_only():
        raise ModkitError(f"Read-only: {reason}", Place(path))
    editor = workspace.editor()
    if reason := editor.why_not_editable(path):
        raise ModkitError(reason, Place(path))
    is_xml = path.suffix.lower() in XML_SUFFIXES
    ascii_only = isinstance(editor, Splicer) and editor.writes_ascii

    def read(contents: bytes) -> TypedFile:
        return TypedFile(contents, files.code_page, is_xml=is_xml, ascii_only=ascii_only)

    typed = parse_file(path, files.require(path), read)
    if not typed.is_reversible:
        raise ModkitError("This is not plain text, so typing could damage it.", Place(path))
    if data.public_text(typed.text) != typed.text:
        cause = "Passwords or addresses are blanked out here, so edit it with Open in Editor."
        raise ModkitError(cause, Place(path))
    return SourceFile(path, typed, editor.is_inherited(path))


def type_into(
    workspace: Workspace, file: SourceFile, changes: Sequence[TextChange], subject: Address
) -> Path:
    """One undo step. Returns the file that has the changes, which may be a new copy."""
    if workspace.files.read(file.path) != file.typed.data:
        raise ModkitError("the file has changed since it was shown", Place(file.path))
    editor, verb = workspace.editor(), "Type in" if changes else "Copy"
    if reason := editor.why_not_editable(file.path):
        raise ModkitError(reason, Place(file.path))
    # Not `Workspace.editing`, which lets a game refuse what is broken only for the moment.
    with workspace.history.step(f"{verb} {file.path.name}", subject):
        path = editor.splice_file(file.path, file.splices(changes))
        workspace.data.kinds()  # A scenario that cannot be shown at all fails here.
        if editor.warnings and not workspace.confirm(editor.warnings):
            raise DeclinedError("The edit was not made.")
    return path


def broken_edits(workspace: Workspace) -> list[ModkitError]:
    """The faults of the unsaved files that the game could not read."""
    faults = {path: workspace.data.syntax_fault(path) for path in workspace.files.edits}
    # A scenario's events may have been at fault before, and other edits leave that as it is.
    saved = None if workspace.game.has_mods else workspace.baseline
    return [f for path, f in faults.items() if f and not (saved and saved.syntax_fault(path))]
