"""Dialogs that list the cells which an edit would change, before it is made."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QTreeView, QWidget

from modkit.base.errors import ModkitError
from modkit.base.words import counted, listed
from modkit.edits.bulk_edits import BulkEdit, Operation, Rounding, plan_bulk_edit
from modkit.edits.cell_edits import CellChange
from modkit.model.address import Address
from modkit.model.tables import GameData
from modkit.workspace.workspace import DeclinedError
from ui.editor.cells import Index, Role
from ui.tasks.waiting import in_thread
from ui.widgets.building import plain_label, row, timer, tooltip
from ui.widgets.default_button import offer
from ui.widgets.forms import FormDialog

_HEADINGS = {"Entry": 250, "Field": 230, "Old": 110, "New": 110}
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


class ChangesModel(QAbstractTableModel):
    changes: Sequence[CellChange] = ()

    def show(self, changes: Sequence[CellChange]) -> None:
        self.beginResetModel()
        self.changes = changes
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.changes)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(_HEADINGS)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        return list(_HEADINGS)[section] if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        address, old, new = self.changes[index.row()]
        text = (address.entry, address.field, old, new)[index.column()]
        if role == Role.DisplayRole:
            return " ".join(text.split()) or "(empty)"
        return tooltip(text) if role == Role.ToolTipRole else None


class ChangesDialog(FormDialog):
    def __init__(self, parent: QWidget, title: str, accept: str) -> None:
        super().__init__(parent, title, accept)
        self.model, self.list = ChangesModel(self), QTreeView()
        self.summary = plain_label(wrap=True)
        self.list.setModel(self.model)
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setAlternatingRowColors(True)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        for section, width in enumerate(_HEADINGS.values()):
            self.list.setColumnWidth(section, width)
        self.resize(770, 500)

    def show_changes(self, changes: Sequence[CellChange], summary: str) -> None:
        self.model.show(changes)
        self.summary.setText(summary)
        offer(self.accept_button, bool(changes))


class ImportDialog(ChangesDialog):
    def __init__(
        self, parent: QWidget, title: str, changes: Sequence[CellChange], warnings: Sequence[str]
    ) -> None:
        super().__init__(parent, title, "Import")
        self.show_changes(changes, "\n".join([_will_change(changes), *warnings]))
        self.fill(self.list, self.summary)


class BulkEditDialog(ChangesDialog):
    def __init__(self, parent: QWidget, data: GameData, cells: Sequence[Address]) -> None:
        super().__init__(parent, f"Change {counted(len(cells), 'Cell')}", "Change")
        self._data, self._cells = data, cells
        self.operation, self.value, self.rounding = QComboBox(), QLineEdit(), QComboBox()
        self.operation.addItems([operation.value for operation in Operation])
        self.rounding.addItems(list(_ROUNDINGS.values()))
        self._percent = plain_label("%")
        self._form = form = QFormLayout()
        form.addRow("&Operation", self.operation)
        form.addRow("Value", row(self.value, self._percent))
        form.addRow("&Round whole numbers", self.rounding)
        self.fill(form, self.list, self.summary)
        self._pause = timer(self, _PAUSE_MS, self._plan)
        self.operation.currentIndexChanged.connect(self._plan)
        self.rounding.currentIndexChanged.connect(self._plan)
        is_quick = len(cells) <= _MOST_PLANNED_PER_KEY
        self.value.textChanged.connect(self._plan if is_quick else self._plan_later)
        self._plan()

    @property
    def chosen(self) -> Operation:
        return Operation(self.operation.currentText())

    def start_with(self, operation: Operation) -> None:
        self.operation.setCurrentText(operation.value)
        self.value.setFocus()

    def _plan_later(self) -> None:
        """What is listed is out of date until then, and must not be accepted."""
        offer(self.accept_button, False)
        self._pause.start()

    def _plan(self) -> None:
        operation, typed = self.chosen, self.value.text()
        self.value.setPlaceholderText(_HINTS[operation])
        self._percent.setVisible(operation is Operation.SCALE)
        self._form.setRowVisible(self.rounding, operation is not Operation.SET)
        if not typed.strip():
            self.show_changes([], "Type a value to see what would change.")
            return
        rounding = list(_ROUNDINGS)[self.rounding.currentIndex()]
        plan = partial(plan_bulk_edit, self._data, self._cells, operation, typed, rounding)
        try:
            planned = in_thread("Going through the cells…", plan)
        except DeclinedError as error:
            self.show_changes([], error.cause)
            return
        except ModkitError as error:
            self.show_changes([], f"Refused: {error.cause}")
            return
        self.show_changes(planned.changes, " ".join(_summary(planned, operation)))


def _summary(planned: BulkEdit, operation: Operation) -> Iterator[str]:
    yield _will_change(planned.changes)
    if planned.special:
        values = [f"{value} in {counted(n, 'place')}" for value, n in planned.special.most_common()]
        yield f"Special values stay as they are: {listed(values, 4)}."
    if planned.stopped:
        yield f"Stopped at the last amount that makes sense: {counted(planned.stopped, 'value')}."
    if planned.left_out:
        lacking = "single value" if operation is Operation.SET else "number"
        yield f"Left out, having no {lacking} to edit: {counted(planned.left_out, 'cell')}."


def _will_change(changes: Sequence[CellChange]) -> str:
    return f"{counted(len(changes), 'value')} will change." if changes else "Nothing changes."
