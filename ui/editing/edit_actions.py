"""The commands that change the data, for the menus and the buttons above each tab."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QInputDialog, QWidget

from modkit.data.address import Address
from modkit.data.tables import Kind
from modkit.edits import comment_edits, entry_edits, field_edits
from modkit.edits.drafts import Draft, draft_deletions, draft_rename
from modkit.selection import nearest
from modkit.workspace import DeclinedError, Workspace
from ui.editing.entry_dialogs import CommentDialog, NewEntryDialog, RenameDialog
from ui.editing.missing_text import MissingTextDialog
from ui.parts import dialogs
from ui.parts.progress import wait_for
from ui.parts.widgets import action, menu_text
from ui.session import Session

T = TypeVar("T")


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
        self.add_row = action(self, "Add Ro&w", self._add_row, "Ins Ctrl+Return", "Add Row")
        self.remove_field = action(
            self, "Remove &Field or Row", self._remove_field, "Del", "Remove"
        )
        self.raise_row = action(self, "Move Row U&p", lambda: self._move_row(-1), "Alt+Up", "↑")
        self.lower_row = action(self, "Move Row Dow&n", lambda: self._move_row(1), "Alt+Down", "↓")
        self.for_entries = (
            self.add_entry,
            self.clone_entry,
            self.delete_entry,
            self.raise_entry,
            self.lower_entry,
        )
        self.for_moving = (
            self.raise_entry,
            self.lower_entry,
            self.place_entry,
            self.raise_row,
            self.lower_row,
        )
        self.for_fields = (self.add_row, self.remove_field, self.raise_row, self.lower_row)
        for command in (*self.for_fields, self.delete_entry):
            # Only where the thing itself is in view: Delete in the source must remove nothing.
            command.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._row: Address | None = None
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
        kind = next(
            (k for k in self._workspace.data.kinds() if k.name == selection.kind),
            Kind("", "", is_fixed=True),
        )
        is_open = not kind.is_fixed
        for command in (*self.for_entries, self.place_entry):
            command.setEnabled(is_open and (command is self.add_entry or bool(selection.entry)))
        self.delete_entry.setEnabled((is_open or kind.is_deletable) and bool(selection.entry))
        has_mods = self._workspace.game.has_mods
        for command in (*self.for_words, self.rename_entry):
            command.setEnabled(has_mods and (command is self.missing_text or bool(selection.entry)))
        shown = self._session.selected_field()
        self._row = field_edits.enclosing_row(self._workspace, selection) if shown else None
        is_list = bool(shown and (shown.spec.row or shown.spec.repeats))
        is_open = is_open or kind.has_open_fields
        self.add_row.setEnabled(is_open and (is_list or self._row is not None))
        self.remove_field.setEnabled(
            is_open and bool(shown and shown.whole.node) and selection.field != kind.id_field
        )
        for command in (self.raise_row, self.lower_row):
            command.setEnabled(is_open and self._row is not None)

    def _add(self, *, clone: bool) -> None:
        session, workspace = self._session, self._workspace
        if not session.finish_editing():
            return
        with session.refusing():
            dialog = NewEntryDialog(self._parent, workspace, session.selection, clone=clone)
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
            draft = None
            if workspace.game.has_mods:
                work = partial(draft_deletions, address=selection)
                draft = self._chosen_deletion(*self._wait_for(work, f"Delete {selection.entry}"))
            if session.edit(partial(delete, draft)):
                session.announced.emit(f"Deleted {selection.entry}. Undo brings it back.")

    def _rename(self) -> None:
        if not self._session.finish_editing():
            return
        selection = self._session.selection
        dialog = RenameDialog(self._parent, self._workspace, selection)
        if dialog.exec():
            work = partial(draft_rename, address=selection, new_id=dialog.entry_id)
            with self._session.refusing():
                self._session.make(self._wait_for(work, dialog.windowTitle()))

    def _wait_for(self, work: Callable[[Workspace], Iterable[T]], title: str) -> T:
        return wait_for(self._parent, self._workspace, work, title, "Going through its uses…")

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

    def _add_row(self) -> None:
        def add() -> Address:
            shown = self._session.selected_field()
            is_list = bool(shown and shown.spec.row)
            target = self._row if self._row and not is_list else self._session.selection
            return field_edits.add_row(self._workspace, target)

        if self._session.edit(add):
            self._session.reveal_requested.emit()

    def _remove_field(self) -> None:
        def remove() -> Address | None:
            shown = self._session.selected_field()
            if shown is None:
                return None
            # A row cannot do without its required parts, so removing one means the row.
            is_part = (
                self._row is not None and shown.whole.spec.required and not shown.whole.spec.repeats
            )
            target = self._row if self._row and is_part else shown.whole.address
            field_edits.remove_field(self._workspace, target)
            return nearest(self._workspace, target)

        self._session.edit(remove)

    def _move_row(self, offset: int) -> None:
        self._session.edit(
            lambda: field_edits.move_row(self._workspace, self._row, offset) if self._row else None
        )
