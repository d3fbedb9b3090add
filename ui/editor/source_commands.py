"""The commands for a whole file: its schema, a new field, and the user's own text editor."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from modkit.base.errors import ModkitError, Place
from modkit.edits import adding_fields
from modkit.edits.source.files import source_file, type_into
from modkit.model.address import Address
from modkit.workspace import text_editors
from modkit.workspace.workspace import DeclinedError
from ui.editor.add_field_dialog import AddFieldDialog
from ui.session.commands import Commands, command
from ui.session.session import Session
from ui.widgets import dialogs

_OTHER, _COPY, _SAVE = "Another Program…", "Copy, Save and Open", "Save and Open"
_MOST_OFFERED = 3


class SourceCommands(Commands):
    """The commands of the Source tab. They work from the other tabs too, on the selection."""

    def __init__(
        self,
        session: Session,
        parent: QWidget,
        current: Callable[[], Place | None],
        show: Callable[[Place], None],
    ) -> None:
        super().__init__(session, parent)
        self._current, self.show = current, show
        self.save: Callable[[], bool] = lambda: False
        """The window's way to save, which says whether it has."""
        self.for_file = [self.open_in_editor]
        if self.workspace.game.mods and self.workspace.game.mods.add_field:
            self.for_file[:0] = self.add_field, self.open_schema

    @command("Add &Field…", tip="Declare a new tag in the schema, and write it into every entry")
    def add_field(self) -> None:
        workspace, selection = self.workspace, self.session.selection
        dialog = AddFieldDialog(self.widget, workspace.data, selection.kind)
        dialog.ask()
        field = dialog.field()

        def add() -> Address:
            adding_fields.add_field(workspace, field, selection)
            return selection._replace(field=field.tag) if selection.entry else selection

        if self.session.edit(add):
            self.session.announced.emit(adding_fields.reminder(field.tag))

    @command("Open &Schema", tip="Show the file that declares this file's tags", short="Schema")
    def open_schema(self) -> None:
        path = self._place().file
        if not (schema := self.workspace.data.schema_of(path)):
            raise ModkitError(f"{path.name} names no schema that any layer has.")
        self.show(Place(schema, 1))

    @command("Open in &Editor", "F4", "Open the file in your own text editor, at this line")
    def open_in_editor(self) -> None:
        place = self._place()
        program = text_editors.chosen_editor() or self._ask_for_editor()
        path = self._on_disk(place.file)
        text_editors.open_in_editor(program, Place(path, place.line), self.workspace.backups.root)
        self.session.announced.emit(f"Opened {path.name}. What you save there is reloaded here.")

    @command("Choose Te&xt Editor…", tip="The program that Open in Editor starts")
    def choose_editor(self) -> None:
        self._ask_for_editor()

    def _place(self) -> Place:
        if not (place := self._current()):
            raise ModkitError("The selection lies in no text file.")
        return place

    def _ask_for_editor(self) -> Path:
        found, headline = text_editors.installed_editors(), "Which text editor do you use?"
        titles = [*found][:_MOST_OFFERED]
        answer = dialogs.ask(self.widget, headline, "Modkit remembers it.", [*titles, _OTHER])
        program = (
            dialogs.pick_file(self.widget, headline)
            if answer == _OTHER
            else found.get(answer or "")
        )
        if program is None:
            raise DeclinedError("Cancelled.")
        text_editors.choose_editor(program, self.workspace.backups.root)
        return program

    def _on_disk(self, path: Path) -> Path:
        """The file to hand over, with its edits. It is the game's only if the user says so."""
        workspace = self.workspace
        if workspace.data.read_only() or workspace.editor().is_inherited(path):
            path = self._own_or_same(path)
        elif path in workspace.files.edits:
            text = "The editor reads the file from the disk, so your edits are saved first."
            self._ask(f"Save before opening {path.name}?", text, [_SAVE])
        if path in workspace.files.edits and not self.save():
            raise DeclinedError("Not saved.")
        return path

    def _own_or_same(self, path: Path) -> Path:
        workspace, selection, copies = self.workspace, self.session.selection, []
        can_copy = not workspace.data.read_only() and not workspace.editor().why_not_editable(path)
        text = "If you save it in your editor, you change the original for every mod that uses it."
        answers = [*[_COPY] * can_copy, "Open the Original"]
        if self._ask(f"{path.name} is not your own file.", text, answers) != _COPY:
            return path

        def copy() -> None:
            copies.append(type_into(workspace, source_file(workspace, path), [], selection))

        if reason := self.session.edit_for_dialog(copy):
            raise ModkitError(reason)
        if not copies:
            raise DeclinedError("Cancelled.")
        return copies[0]

    def _ask(self, headline: str, text: str, answers: list[str]) -> str:
        if not (answer := dialogs.ask(self.widget, headline, text, answers)):
            raise DeclinedError("Cancelled.")
        return answer
