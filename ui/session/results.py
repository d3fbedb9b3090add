"""A window of lists that another process fills. It stays open while its rows are followed."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QLayout,
    QPushButton,
    QTableView,
    QTabWidget,
    QWidget,
)

from modkit.jobs.listings import Listing, Row
from modkit.jobs.tasks import ProcessTask
from modkit.workspace.workspace import Workspace
from ui.editor.cells import Index, Role
from ui.session.session import Session
from ui.tasks.watcher import TaskWatcher
from ui.widgets.building import column, fit_screen, plain_label, row, search_box, tooltip

HOW_TO_FOLLOW = "Double-click a row, or press Enter on it, to go there."
_SAMPLED_ROWS, _WIDEST_COLUMN = 40, 225


class RowsModel(QAbstractTableModel):
    def __init__(self, headings: Sequence[str], parent: QWidget) -> None:
        super().__init__(parent)
        self.headings = headings
        self.rows: list[Row] = []
        self.shown: list[Row] = []
        self._wanted = ""

    def extend(self, rows: Sequence[Row]) -> None:
        self.rows += rows
        if passing := self._passing(rows):
            first = len(self.shown)
            self.beginInsertRows(QModelIndex(), first, first + len(passing) - 1)
            self.shown += passing
            self.endInsertRows()

    def clear(self) -> None:
        self.rows = []
        self.narrow(self._wanted)

    def narrow(self, wanted: str) -> None:
        self.beginResetModel()
        self._wanted = wanted.strip().lower()
        self.shown = self._passing(self.rows)
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return len(self.headings)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        is_heading = orientation == Qt.Orientation.Horizontal and role == Role.DisplayRole
        return self.headings[section] if is_heading else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        text = self.shown[index.row()].cells[index.column()]
        if role == Role.ToolTipRole:
            return tooltip(text)
        return text if role == Role.DisplayRole else None

    def _passing(self, rows: Sequence[Row]) -> list[Row]:
        if not self._wanted:
            return list(rows)
        return [item for item in rows if self._wanted in " ".join(item.cells).lower()]


class RowsView(QTableView):
    def __init__(self, headings: Sequence[str]) -> None:
        super().__init__(showGrid=False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName("Results")
        self.rows = RowsModel(headings, self)
        self.setModel(self.rows)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setStretchLastSection(True)
        # A list with one column holds sentences, which are few and are shown whole.
        self.setWordWrap(len(headings) == 1)
        if self.wordWrap():
            self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)

    def fit_columns(self) -> None:
        rows, width_of = self.rows.rows, self.fontMetrics().horizontalAdvance
        sample = rows[:: len(rows) // _SAMPLED_ROWS + 1]
        for section, heading in enumerate(self.rows.headings[:-1]):
            texts = (heading, *(item.cells[section] for item in sample))
            self.setColumnWidth(section, min(max(map(width_of, texts)) + 16, _WIDEST_COLUMN))


class ResultsWindow(QDialog):
    chosen = Signal(object)
    """With the row's address or place."""

    def __init__(self, session: Session, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.session = session
        self.setWindowTitle(title)
        self.lists: dict[str, RowsView] = {}
        self.tabs = QTabWidget(documentMode=True)
        self.status = plain_label(wrap=True)
        self.filter = search_box("Filter the rows")
        self.filter.setMaximumWidth(220)
        self.stop_button = QPushButton("S&top", autoDefault=False)
        self.stop_button.setEnabled(False)
        self._revision = session.workspace.files.revision
        self._watcher = TaskWatcher(self)
        self._watcher.yielded.connect(self._add)
        self._watcher.succeeded.connect(lambda: self._finish(self.summary()))
        self._watcher.failed.connect(lambda error: self._finish(str(error)))
        self.filter.textChanged.connect(self._narrow)
        self.stop_button.clicked.connect(self.stop)
        session.data_changed.connect(self._note_edits)
        self.resize(1100, 400)
        fit_screen(self)

    @property
    def is_running(self) -> bool:
        return self._watcher.task is not None

    def fill(self, question: QLayout) -> None:
        footer = row(self.status, self.filter)
        footer.setStretch(0, 1)
        self.setLayout(column(row(question, self.stop_button), self.tabs, footer, margin=8))

    def bring_up(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()

    def start(self, work: Callable[[Workspace], Iterable[Listing]]) -> None:
        self.stop()
        self.session.finish_editing()
        self.tabs.clear()
        while self.lists:
            self.lists.popitem()[1].deleteLater()
        self.filter.clear()
        self._revision = self.session.workspace.files.revision
        self._watcher.watch(ProcessTask(self.session.workspace, work))
        self.stop_button.setEnabled(True)
        self.status.setText("Reading…")

    def stop(self) -> None:
        if self.is_running:
            self._watcher.cancel()
            self._finish("Stopped before the end.")

    def summary(self) -> str:
        """What to say once the lists are complete."""
        raise NotImplementedError

    def count(self, title: str) -> int:
        return len(self.lists[title].rows.rows) if title in self.lists else 0

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.stop()
        super().hideEvent(event)

    def _finish(self, status: str) -> None:
        for view in self.lists.values():
            view.fit_columns()
        self.stop_button.setEnabled(False)
        self.status.setText(status)
        self._note_edits()

    def _add(self, listing: Listing) -> None:
        if listing.title not in self.lists:
            made = self.lists[listing.title] = RowsView(listing.headings)
            made.activated.connect(lambda index: self._follow(made.rows.shown[index.row()]))
            made.rows.narrow(self.filter.text())
            self.tabs.addTab(made, listing.title)
        view = self.lists[listing.title]
        is_first = not view.rows.rows
        view.rows.extend(listing.rows)
        if is_first:
            view.fit_columns()
            view.selectRow(0)
        self.tabs.setTabText(self.tabs.indexOf(view), f"{listing.title} ({len(view.rows.rows):,})")

    def _narrow(self, wanted: str) -> None:
        for view in self.lists.values():
            view.rows.narrow(wanted)

    def _follow(self, item: Row) -> None:
        if item.target:
            self.chosen.emit(item.target)

    def _note_edits(self) -> None:
        is_outdated = self._revision != self.session.workspace.files.revision
        if is_outdated and self.lists and not self.is_running:
            self.status.setText("The mod has changed since this list was made.")
