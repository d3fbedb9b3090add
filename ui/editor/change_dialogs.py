"""Dialogs that list the cells which an edit would change, before it is made."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from modkit.base.errors import ModkitError
from modkit.base.words import counted
from modkit.edits.bulk_edits import Operation, Rounding, plan_bulk_edit
from modkit.edits.cell_edits import CellChange
from modkit.model.address import Address
from modkit.model.tables import GameData
from modkit.workspace.workspace import DeclinedError
from ui.tasks.waiting import in_thread
from ui.widgets.building import form, plain_label, row, timer
from ui.widgets.forms import FormDialog
from ui.widgets.lists import ListModel, list_view

_ROUNDINGS = {
    Rounding.NEAREST: "To the nearest, halves away from zero (2.5 becomes 3)",
    Rounding.TOWARD_ZERO: "Toward zero (2.9 becomes 2)",
    Rounding.AWAY_FROM_ZERO: "Away from zero (2.1 becomes 3)",
}
_HINTS = {
    Operation.SET: "A value for every cell",
    Operation.ADD: "A number; a negative one subtracts",
    Operation.SCALE: "A percentage; 150 makes it half as much again",
}
_MOST_PLANNED_PER_KEY = 300
_PAUSE_MS = 250


class ChangesModel(ListModel[CellChange]):
    """A row for each cell that would change."""

    headings = ("Entry", "Field", "Old", "New")

    def cells(self, item: CellChange) -> Sequence[str]:
        address, old, new = item
        texts = address.entry, address.field, old, new
        return [" ".join(text.split()) or "(empty)" for text in texts]


class ChangesDialog(FormDialog):
    """A list of changes to cells with a summary, which can be accepted if there are any."""

    def __init__(self, parent: QWidget, title: str, accept: str) -> None:
        super().__init__(parent, title, accept)
        self.model, self.summary = ChangesModel(self), plain_label(wrap=True)
        self.list = list_view(title, self.model, 250, 230, 110, 110)
        self.list.setAlternatingRowColors(True)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.resize(770, 500)

    def show_changes(self, changes: Sequence[CellChange], summary: str) -> None:
        self.model.show(changes)
        self.summary.setText(summary)
        self.set_ready(changes)


class ImportDialog(ChangesDialog):
    """The changes that importing a sheet would make."""

    def __init__(
        self, parent: QWidget, title: str, changes: Sequence[CellChange], warnings: Sequence[str]
    ) -> None:
        super().__init__(parent, title, "Import")
        self.show_changes(changes, "\n".join([_will_change(changes), *warnings]))
        self.fill(self.list, self.summary)


class BulkEditDialog(ChangesDialog):
    """Asks how to set, add to or scale many cells, and lists what that would change."""

    def __init__(
        self, parent: QWidget, data: GameData, cells: Sequence[Address], operation: Operation
    ) -> None:
        super().__init__(parent, f"Change {counted(len(cells), 'Cell')}", "Change")
        self._data, self._cells = data, cells
        self.operation, self.value, self.rounding = QComboBox(), QLineEdit(), QComboBox()
        self.operation.addItems([each.value for each in Operation])
        self.operation.setCurrentText(operation.value)
        self.rounding.addItems(list(_ROUNDINGS.values()))
        self._percent = plain_label("%")
        value = row(self.value, self._percent)
        self._form = form({"&Operation": self.operation, "Value": value})
        self.multiple = QLineEdit(placeholderText="Such as 5. If empty, only as the field needs")
        self._form.addRow("Round to &multiples of", self.multiple)
        self._form.addRow("&Round", self.rounding)
        self.fill(self._form, self.list, self.summary)
        self.value.setFocus()
        self._pause = timer(self, _PAUSE_MS, self._plan)
        self.operation.currentIndexChanged.connect(self._plan)
        self.rounding.currentIndexChanged.connect(self._plan)
        is_quick = len(cells) <= _MOST_PLANNED_PER_KEY
        for box in (self.value, self.multiple):
            box.textChanged.connect(self._plan if is_quick else self._plan_later)
        self._plan()

    def _plan_later(self) -> None:
        """What is listed is out of date until then, and must not be accepted."""
        self.set_ready(False)
        self._pause.start()

    def _plan(self) -> None:
        operation, typed = Operation(self.operation.currentText()), self.value.text()
        self.value.setPlaceholderText(_HINTS[operation])
        self._percent.setVisible(operation is Operation.SCALE)
        for control in (self.multiple, self.rounding):
            self._form.setRowVisible(control, operation is not Operation.SET)
        if not typed.strip():
            self.show_changes([], "Type a value to see what would change.")
            return
        rounding = list(_ROUNDINGS)[self.rounding.currentIndex()], self.multiple.text()
        plan = partial(plan_bulk_edit, self._data, self._cells, operation, typed, *rounding)
        try:
            planned = in_thread("Going through the cells…", plan)
        except ModkitError as error:
            self.show_changes(
                [], "Refused: " * (not isinstance(error, DeclinedError)) + error.cause
            )
        else:
            summary = [_will_change(planned.changes), *planned.remarks(operation)]
            self.show_changes(planned.changes, " ".join(summary))


def _will_change(changes: Sequence[CellChange]) -> str:
    return f"{counted(len(changes), 'value')} will change." if changes else "Nothing changes."
