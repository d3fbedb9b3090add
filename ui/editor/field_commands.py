"""The commands that add, remove and move an entry's fields and rows."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from modkit.edits import field_edits, list_edits
from modkit.model.address import Address
from modkit.model.tables import Kind
from modkit.workspace.selection import nearest
from ui.session.commands import Commands, command
from ui.session.session import Session
from ui.widgets.actions import keep_keys_local


class FieldCommands(Commands):
    """The commands for the selected field, or for the row of a list that it is in."""

    key_wanted = Signal(int)
    """The selected list is to ask what to add, after the row of this number."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, parent)
        self._row: Address | None = None
        self.selected: Callable[[], Sequence[Address]] = list
        """The lines that are selected in the form, while that is shown."""
        self.for_moving = (self.raise_row, self.lower_row)
        self.commands = (self.add_row, self.remove_field, *self.for_moving)
        keep_keys_local(*self.commands)

    def update(self, kind: Kind) -> None:
        selection = self.session.selection
        shown = self.session.selected_field()
        self._row = field_edits.enclosing_row(self.workspace, selection) if shown else None
        is_list = bool(shown and (shown.spec.row or shown.spec.repeats))
        is_open = not kind.is_fixed or kind.has_open_fields
        self.add_row.setEnabled(is_open and (is_list or self._row is not None))
        self.remove_field.setEnabled(
            is_open and bool(shown and shown.whole.node) and selection.field != kind.id_field
        )
        for each in self.for_moving:
            each.setEnabled(is_open and self._row is not None)

    @command("Add Ro&w", "Ins Ctrl+Return")
    def add_row(self) -> None:
        selection = self.session.selection
        rows = list_edits.list_at(self.workspace, selection)
        if rows and list_edits.asks_for_key(self.workspace, rows):
            after = list_edits.row_number(self.workspace, selection)
            self.session.reveal(rows._replace(field=rows.field.rpartition("/")[0]))
            self.key_wanted.emit(after)
            return

        def add() -> Address:
            shown = self.session.selected_field()
            is_list = bool(shown and shown.spec.row)
            target = self._row if self._row and not is_list else self.session.selection
            return field_edits.add_row(self.workspace, target)

        if self.session.edit(add):
            self.session.reveal_requested.emit()

    @command("Remove &Field or Row", "Del", short="Remove")
    def remove_field(self) -> None:
        several = self.selected()

        def remove() -> Address | None:
            shown = self.session.selected_field()
            if shown is None:
                return None
            if several[1:] or (shown.spec.row and shown.spec.required and self._row is None):
                list_edits.remove_fields(self.workspace, several or [shown.address])
                return nearest(self.workspace, several[0] if several else shown.address)
            # A row cannot do without its required parts, so removing one means the row.
            is_part = (
                self._row is not None and shown.whole.spec.required and not shown.whole.spec.repeats
            )
            target = self._row if self._row and is_part else shown.whole.address
            field_edits.remove_field(self.workspace, target)
            return nearest(self.workspace, target)

        self.session.edit(remove)

    @command("Move Row U&p", "Alt+Up", short="↑")
    def raise_row(self) -> None:
        self._move_row(-1)

    @command("Move Row Dow&n", "Alt+Down", short="↓")
    def lower_row(self) -> None:
        self._move_row(1)

    def _move_row(self, offset: int) -> None:
        if self._row:
            self.session.edit(partial(field_edits.move_row, self.workspace, self._row, offset))
