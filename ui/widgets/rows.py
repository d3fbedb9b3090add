"""A long list of rows that can grow and be filtered."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import Qt
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from modkit.jobs.listings import Row
from ui.widgets.lists import ListModel

_SAMPLED_ROWS, _WIDEST_COLUMN = 40, 225


class RowsModel(ListModel[Row]):
    """All the rows so far, of which those are shown that pass a filter."""

    def __init__(self, headings: Sequence[str], parent: QWidget) -> None:
        super().__init__(parent)
        self.headings = headings
        self.rows: list[Row] = []
        self.shown: list[Row] = []
        self._wanted = ""

    def cells(self, item: Row) -> Sequence[str]:
        return item.cells

    def extend(self, rows: Sequence[Row]) -> None:
        self.rows += rows
        if passing := self._passing(rows):
            first = len(self.shown)
            self.beginInsertRows(QModelIndex(), first, first + len(passing) - 1)
            self.shown += passing
            self.endInsertRows()

    def narrow(self, wanted: str) -> None:
        self._wanted = wanted.strip().lower()
        self.show(self._passing(self.rows))

    def _passing(self, rows: Sequence[Row]) -> list[Row]:
        if not self._wanted:
            return list(rows)
        return [item for item in rows if self._wanted in " ".join(item.cells).lower()]


class RowsView(QTableView):
    """A table of rows of text, of which one is selected."""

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

    def show_rows(self, rows: Sequence[Row]) -> None:
        """In place of those that it had."""
        self.rows.rows = [*rows]
        self.rows.narrow("")
        self.fit_columns()

    def fit_columns(self) -> None:
        rows, width_of = self.rows.rows, self.fontMetrics().horizontalAdvance
        sample = rows[:: len(rows) // _SAMPLED_ROWS + 1]
        for section, heading in enumerate(self.rows.headings[:-1]):
            texts = (heading, *(item.cells[section] for item in sample))
            self.setColumnWidth(section, min(max(map(width_of, texts)) + 16, _WIDEST_COLUMN))
