"""Undo and the commands for whole entries, for the menus and the buttons above the table."""

from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QInputDialog, QWidget

from modkit.base.errors import ModkitError
from modkit.edits import comment_edits, entry_edits
from modkit.edits.drafts import Deletions, Draft, draft_deletions, draft_rename
from modkit.edits.removing import Uses
from modkit.model.address import Address
from modkit.model.tables import Kind
from modkit.workspace.workspace import DeclinedError
from ui.editor.delete_dialog import DeleteDialog
from ui.editor.entry_dialogs import CommentDialog, NewEntryDialog, RenameDialog
from ui.editor.field_actions import FieldActions
from ui.editor.missing_text import MissingTextDialog
from ui.session.session import Session
from ui.tasks.waiting import in_process
from ui.widgets import dialogs
from ui.widgets.building import action, menu_text
from ui.widgets.forms import disposing

_USES = "Going through its uses…"


class EditActions(QObject):
    text_requested = Signal(str)
    """The selected entry's text is to be edited, in this language or else the last one."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._workspace, self._parent = session, session.workspace, parent
        self.undo = action(self, "&Undo", session.undo, QKeySequence.StandardKey.Undo)
        self.redo = action(self, "&Redo", session.redo, "Ctrl+Y Ctrl+Shift+Z")
        self.add_entry = action(
            self, "&Add Entry…", lambda: self._add(clone=False), "Ctrl+Shift+N", "Add"
        )
        self.clone_entry = action(
            self,
            "&Clone Entry…",
            lambda: self._add(clone=True),
            "Ctrl+D",
            "Clone",
            tip="Copy the entry under a new identifier",
        )
        self.delete_entry = action(self, "&Delete Entry", self._delete, "Shift+Del", "Delete")
        self.raise_entry = action(
            self, "Move Entry &Up", lambda: self._shift(-1), "Ctrl+Shift+Up", "↑"
        )
        self.lower_entry = action(
            self, "Move Entry &Down", lambda: self._shift(1), "Ctrl+Shift+Down", "↓"
        )
        self.place_entry = action(self, "Move Entry &To…", self._place)
        self.rename_entry = action(
            self,
            "Re&name Entry…",
            self._rename,
            "Ctrl+R",
            tip="Change its identifier, here and in all its uses",
        )
        self.comment = action(
            self,
            "C&omment…",
            self._comment,
            "Ctrl+K Ctrl+/",
            tip="Edit the XML comment beside the selection",
        )
        self.edit_text = action(self, "Edit &Text", lambda: self.text_requested.emit(""), "Ctrl+T")
        self.missing_text = action(
            self,
            "Missing Te&xt…",
            self._list_missing_text,
            "Ctrl+Shift+T",
            tip="List the texts that a language lacks",
        )
        self.for_words = (self.comment, self.edit_text, self.missing_text)
        self.fields = fields = FieldActions(session, self)
        self.for_entries = (
            self.add_entry,
            self.clone_entry,
            self.delete_entry,
            self.raise_entry,
            self.lower_entry,
        )
        self.for_moving = (self.raise_entry, self.lower_entry, self.place_entry, *fields.for_moving)
        # Only where the entry is in view: Shift+Delete in a text box must delete none.
        self.delete_entry.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        session.data_changed.connect(self._update)
        session.selection_changed.connect(self._update)
        self._update()

    def _update(self) -> None:
        history, selection = self._workspace.history, self._session.selection
        for command, verb, step in (
            (self.undo, "&Undo", history.next_undo),
            (self.redo, "&Redo", history.next_redo),
        ):
            command.setEnabled(step is not None)
            command.setText(f"{verb} {menu_text(step.label)}" if step else verb)
        kinds = (kind for kind in self._workspace.data.kinds() if kind.name == selection.kind)
        kind = next(kinds, Kind("", "", is_fixed=True))
        is_open = not kind.is_fixed
        for command in (*self.for_entries, self.place_entry):
            command.setEnabled(is_open and (command is self.add_entry or bool(selection.entry)))
        self.delete_entry.setEnabled((is_open or kind.is_deletable) and bool(selection.entry))
        has_mods = self._workspace.game.has_mods
        for command in (*self.for_words, self.rename_entry):
            command.setEnabled(has_mods and (command is self.missing_text or bool(selection.entry)))
        self.fields.update(kind)

    def _add(self, *, clone: bool) -> None:
        session, workspace = self._session, self._workspace
        if not session.finish_editing():
            return
        with session.refusing():
            dialog = NewEntryDialog(self._parent, workspace, session.selection, clone=clone)
            with disposing(dialog):
                if dialog.exec():
                    session.edit(dialog.addition())

    def _delete(self) -> None:
        session, workspace = self._session, self._workspace
        if not session.finish_editing():
            return
        selection, position = session.selection, self._position()

        def delete(draft: Draft | None) -> Address:
            if draft:
                draft.make(workspace)
            else:
                entry_edits.delete_entry(workspace, selection)
            left = workspace.data.table(selection.kind).entries
            return left[min(position, len(left) - 1)].address if left else Address(selection.kind)

        with session.refusing():
            draft = self._deletion_of(selection) if workspace.game.has_mods else None
            if session.edit(partial(delete, draft)):
                session.announced.emit(f"Deleted {selection.entry}. Undo brings it back.")

    def _rename(self) -> None:
        if not self._session.finish_editing():
            return
        selection = self._session.selection
        dialog = RenameDialog(self._parent, self._workspace, selection)
        with disposing(dialog), self._session.refusing():
            if dialog.exec():
                work = partial(draft_rename, address=selection, new_id=dialog.entry_id)
                self._session.make(in_process(_USES, self._workspace, work))

    def _deletion_of(self, entry: Address) -> Draft:
        def work_out(uses: Uses) -> Deletions:
            work = partial(draft_deletions, address=entry, uses=uses)
            return in_process(_USES, self._workspace, work)

        drafts, obstacles = work_out(Uses.REFUSE)
        if not obstacles:
            return self._chosen_deletion(*drafts)
        dialog = DeleteDialog(self._parent, entry, obstacles)
        with disposing(dialog):
            if not dialog.exec():
                raise DeclinedError("The edit was not made.")
            uses = dialog.uses
        drafts, obstacles = work_out(uses)
        if obstacles:
            raise ModkitError(f"{entry.entry} has got new uses meanwhile. Try again.")
        return self._chosen_deletion(*drafts)

    def _chosen_deletion(self, alone: Draft, whole: Draft | None = None) -> Draft:
        if whole is None:
            return alone.confirmed(self._workspace)
        choices = {"Delete Those Too": whole, "Delete Only the Entry": alone}
        text = "\n\n".join(dict.fromkeys([*whole.warnings, *alone.warnings]))
        if answer := dialogs.ask(self._parent, f"{alone.label}?", text, [*choices]):
            return choices[answer]
        raise DeclinedError("The edit was not made.")

    def _comment(self) -> None:
        if not self._session.finish_editing():
            return
        selection = self._session.selection
        with self._session.refusing():
            dialog = CommentDialog(self._parent, self._workspace, selection)
            if dialog.exec():
                typed = dialog.box.typed
                self._session.edit(
                    lambda: comment_edits.set_comment(self._workspace, selection, typed)
                )

    def _list_missing_text(self) -> None:
        if not self._session.finish_editing():
            return
        dialog = MissingTextDialog(self._parent, self._workspace)
        if dialog.exec():
            text, language = dialog.chosen
            if self._session.select(text):
                self.text_requested.emit(language)

    def _position(self) -> int:
        selection = self._session.selection
        return self._workspace.data.table(selection.kind).positions[selection.entry]

    def _shift(self, offset: int) -> None:
        self._move_entry(self._position() + offset)

    def _place(self) -> None:
        count = len(self._workspace.data.table(self._session.selection.kind).entries)
        label = f"Position, from 1 to {count}:"
        number, is_ok = QInputDialog.getInt(
            self._parent, "Move Entry", label, self._position() + 1, 1, count
        )
        if is_ok:
            self._move_entry(number - 1)

    def _move_entry(self, position: int) -> None:
        def move() -> Address:
            selection = self._session.selection
            moved = entry_edits.move_entry(self._workspace, selection, position)
            return moved._replace(field=selection.field)

        self._session.edit(move)
