"""The pane that keeps a second entry open beside the selected one."""

from functools import cached_property

from PySide6.QtCore import Qt

from modkit.model.address import Address
from ui.editor.entry_form import EntryForm
from ui.editor.field_commands import FieldCommands
from ui.editor.field_notes import FieldNotes
from ui.session.commands import command
from ui.session.panel import Panel
from ui.session.second_session import SecondSession
from ui.session.session import Session
from ui.widgets.actions import button_for
from ui.widgets.building import column, plain_label, row, shrinkable


class SecondEntry(Panel):
    """The panel with another entry's form, which can be edited like the first."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        hint = shrinkable(plain_label("The menus act on the entry on the left."))
        hint.setEnabled(False)
        self._layout = column(row(hint, button_for(self.swap), grow=hint), margin=4)
        self._layout.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(self._layout)
        session.selection_changed.connect(self._enable)
        self._enable()

    @cached_property
    def form(self) -> EntryForm:
        """Made on first use, so that opening a mod does not wait for it."""
        second = SecondSession(self.session)
        fields = FieldCommands(second, self)
        form = EntryForm(second, fields)

        def update() -> None:
            fields.update(second.workspace.data.kind(second.selection.kind))

        second.data_changed.connect(update)
        second.selection_changed.connect(update)
        update()
        self._layout.addWidget(form, stretch=1)
        self._layout.addWidget(FieldNotes(second))
        return form

    def show_entry(self, address: Address) -> None:
        self.session.finish_editing()
        if self.form.session.select(address):
            self.wanted.emit()

    def show_data(self) -> None:
        """Its form follows a session of its own."""

    @command("Open Besi&de", "F7", "Keep this entry open beside the next that you select")
    def open_selected(self) -> None:
        self.show_entry(self.session.selection)
        self.session.reveal_requested.emit()

    @command("Swap", tip="Exchange the two entries")
    def swap(self) -> None:
        left, right = self.session.selection, self.form.session.selection
        self.session.reveal(right)
        self.show_entry(left)

    def _enable(self) -> None:
        self.open_selected.setEnabled(bool(self.session.selection.entry))
