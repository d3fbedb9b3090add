"""Undo and the commands for whole entries, for the menus and the buttons above the table."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QInputDialog, QWidget

from modkit.edits import comment_edits, entry_edits
from modkit.edits.drafts import Draft, draft_deletion, draft_rename, plan_deletion
from modkit.edits.removing import Uses
from modkit.model.address import Address
from modkit.model.tables import Kind
from ui.editor.delete_dialog import DeleteDialog
from ui.editor.entry_dialogs import CommentDialog, NewEntryDialog, RenameDialog
from ui.editor.field_commands import FieldCommands
from ui.editor.missing_text import MissingTextDialog
from ui.previews.design_commands import design_actions
from ui.session.commands import Commands, command
from ui.session.session import Session
from ui.tasks.waiting import in_process
from ui.widgets.actions import Key, action, keep_keys_local
from ui.widgets.building import menu_text

_USES = "Going through its uses…"


class EditCommands(Commands):
    """Undo, and the commands that add, delete, rename, move and comment on entries."""

    text_requested = Signal(str)
    """The selected entry's text is to be edited, in this language or else the last one."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, parent)
        self.undo = action(self, "&Undo", session.undo, Key.Undo)
        self.redo = action(self, "&Redo", session.redo, "Ctrl+Y Ctrl+Shift+Z")
        self.fields = FieldCommands(session, parent)
        self.jobs = design_actions(self, adding_content=True)
        if self.jobs:
            self.jobs[0].setShortcut("Ctrl+Shift+J")
        shifts = (self.raise_entry, self.lower_entry)
        self.for_entries = (self.add_entry, self.clone_entry, self.delete_entry, *shifts)
        self.for_moving = (*shifts, self.place_entry, *self.fields.for_moving)
        self.for_words = (self.comment, self.edit_text, self.missing_text)
        keep_keys_local(self.delete_entry)
        session.data_changed.connect(self._update)
        session.selection_changed.connect(self._update)
        self._update()

    def _update(self) -> None:
        history, selection = self.workspace.history, self.session.selection
        for each, verb, step in (
            (self.undo, "&Undo", history.next_undo),
            (self.redo, "&Redo", history.next_redo),
        ):
            each.setEnabled(step is not None)
            each.setText(f"{verb} {menu_text(step.label)}" if step else verb)
        kinds = (kind for kind in self.workspace.data.kinds() if kind.name == selection.kind)
        kind = next(kinds, Kind("", "", is_fixed=True))
        is_open = not kind.is_fixed
        for each in (*self.for_entries, self.place_entry):
            each.setEnabled(is_open and (each is self.add_entry or bool(selection.entry)))
        self.delete_entry.setEnabled((is_open or kind.is_deletable) and bool(selection.entry))
        has_mods = self.workspace.game.has_mods
        for each in self.for_words:
            each.setEnabled(has_mods and (each is self.missing_text or bool(selection.entry)))
        self.rename_entry.setEnabled(bool(selection.entry and (has_mods or kind.name_field)))
        self.fields.update(kind)

    @command("&Add Entry…", "Ctrl+Shift+N", short="Add")
    def add_entry(self) -> None:
        self._add(clone=False)

    @command("&Clone Entry…", "Ctrl+D", "Copy the entry under a new identifier", short="Clone")
    def clone_entry(self) -> None:
        self._add(clone=True)

    def _add(self, *, clone: bool) -> None:
        dialog = NewEntryDialog(self.widget, self.workspace, self.session.selection, clone=clone)
        dialog.ask()
        self.session.edit(dialog.addition())

    @command("Re&name Entry…", "Ctrl+R", "Change its identifier or name, here and in all its uses")
    def rename_entry(self) -> None:
        selection = self.session.selection
        dialog = RenameDialog(self.widget, self.workspace, selection)
        dialog.ask()
        work = partial(draft_rename, address=selection, new_id=dialog.entry_id)
        draft = in_process(_USES, self.workspace, work).confirmed(self.workspace)
        self.session.edit(partial(draft.make, self.workspace))

    @command("&Delete Entry", "Shift+Del", short="Delete")
    def delete_entry(self) -> None:
        workspace, selection, position = self.workspace, self.session.selection, self._position()
        draft = self._deletion_of(selection) if workspace.game.has_mods else None

        def delete() -> Address:
            if draft:
                draft.make(workspace)
            else:
                entry_edits.delete_entry(workspace, selection)
            left = workspace.data.table(selection.kind).entries
            return left[min(position, len(left) - 1)].address if left else Address(selection.kind)

        if self.session.edit(delete):
            self.session.announced.emit(f"Deleted {selection.entry}. Undo brings it back.")

    def _deletion_of(self, entry: Address) -> Draft:
        plan = in_process(_USES, self.workspace, partial(plan_deletion, address=entry))
        uses, whole = Uses.REFUSE, False
        if plan.uses or plan.parts:
            dialog = DeleteDialog(self.widget, plan)
            dialog.ask()
            uses, whole = dialog.uses, dialog.whole.isChecked()
        work = partial(draft_deletion, address=entry, uses=uses, whole=whole)
        return in_process("Deleting…", self.workspace, work).confirmed(self.workspace)

    @command("C&omment…", "Ctrl+K Ctrl+/", "Edit the XML comment beside the selection")
    def comment(self) -> None:
        selection = self.session.selection
        dialog = CommentDialog(self.widget, self.workspace, selection)
        dialog.ask()
        typed = dialog.box.typed
        self.session.edit(partial(comment_edits.set_comment, self.workspace, selection, typed))

    @command("Edit &Text", "Ctrl+T")
    def edit_text(self) -> None:
        self.text_requested.emit("")

    @command("Missing Te&xt…", "Ctrl+Shift+T", "List the texts that a language lacks")
    def missing_text(self) -> None:
        dialog = MissingTextDialog(self.widget, self.workspace)
        dialog.ask()
        text, language = dialog.chosen
        if self.session.select(text):
            self.text_requested.emit(language)

    @command("Move Entry &Up", "Ctrl+Shift+Up", short="↑")
    def raise_entry(self) -> None:
        self._move_entry(self._position() - 1)

    @command("Move Entry &Down", "Ctrl+Shift+Down", short="↓")
    def lower_entry(self) -> None:
        self._move_entry(self._position() + 1)

    @command("Move Entry &To…")
    def place_entry(self) -> None:
        count = len(self.workspace.data.table(self.session.selection.kind).entries)
        label, now = f"Position, from 1 to {count}:", self._position() + 1
        number, is_ok = QInputDialog.getInt(self.widget, "Move Entry", label, now, 1, count)
        if is_ok:
            self._move_entry(number - 1)

    def _position(self) -> int:
        selection = self.session.selection
        return self.workspace.data.table(selection.kind).positions[selection.entry]

    def _move_entry(self, position: int) -> None:
        def move() -> Address:
            selection = self.session.selection
            moved = entry_edits.move_entry(self.workspace, selection, position)
            return moved._replace(field=selection.field)

        self.session.edit(move)
