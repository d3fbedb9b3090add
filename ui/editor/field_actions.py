"""The commands that add, remove and move an entry's fields and rows."""

from PySide6.QtCore import QObject, Qt

from modkit.edits import field_edits
from modkit.model.address import Address
from modkit.model.tables import Kind
from modkit.workspace.selection import nearest
from ui.session.session import Session
from ui.widgets.building import action


class FieldActions(QObject):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._workspace = session, session.workspace
        self._row: Address | None = None
        self.add_row = action(self, "Add Ro&w", self._add_row, "Ins Ctrl+Return", "Add Row")
        self.remove_field = action(
            self, "Remove &Field or Row", self._remove_field, "Del", "Remove"
        )
        self.raise_row = action(self, "Move Row U&p", lambda: self._move_row(-1), "Alt+Up", "↑")
        self.lower_row = action(self, "Move Row Dow&n", lambda: self._move_row(1), "Alt+Down", "↓")
        self.for_moving = (self.raise_row, self.lower_row)
        self.commands = (self.add_row, self.remove_field, *self.for_moving)
        for command in self.commands:
            # Only where the thing itself is in view: Delete in the source must remove nothing.
            command.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)

    def update(self, kind: Kind) -> None:
        selection = self._session.selection
        shown = self._session.selected_field()
        self._row = field_edits.enclosing_row(self._workspace, selection) if shown else None
        is_list = bool(shown and (shown.spec.row or shown.spec.repeats))
        is_open = not kind.is_fixed or kind.has_open_fields
        self.add_row.setEnabled(is_open and (is_list or self._row is not None))
        self.remove_field.setEnabled(
            is_open and bool(shown and shown.whole.node) and selection.field != kind.id_field
        )
        for command in self.for_moving:
            command.setEnabled(is_open and self._row is not None)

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
