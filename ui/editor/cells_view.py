"""A table's cells on the screen: their sizes, and keeping them selected as they move."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from heapq import nlargest
from itertools import groupby

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QSize, Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from modkit.model.address import Address
from ui.editor import cells
from ui.editor.table_layout import Layout
from ui.editor.table_model import TableModel
from ui.session.session import Session

_WIDEST_COLUMN = 240
_MEASURED_ROWS = 25
REPLACE = QItemSelectionModel.SelectionFlag.ClearAndSelect


class CellsView(QTableView):
    """The grid of the Table tab."""

    def __init__(self, session: Session, model: TableModel) -> None:
        super().__init__()
        self._session, self._model = session, model
        cells.make_editable(self, model, session)
        self.setAccessibleName("Entries")
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        rows, header = self.verticalHeader(), self.horizontalHeader()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 9)
        rows.setMaximumWidth(_WIDEST_COLUMN + 40)
        rows.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setHighlightSections(False)
        # With the view's, it would ask each cell of a selected column whether it can be selected.
        header.setSelectionModel(QItemSelectionModel(self._model, header))
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)

    def show_layout(self, layout: Layout) -> None:
        if layout.ids is not self._model.layout.ids:
            self._fit_row_header(layout)
        if self._model.show(layout):
            self._fit_columns()
            self.horizontalScrollBar().setValue(0)
        self.verticalHeader().viewport().update()  # An edit may change an icon.

    @contextmanager
    def keeping_selection(self) -> Iterator[None]:
        """Sorting or filtering moves the selected cells, and Qt forgets them."""
        selection, old = self.selectionModel(), self._model.grid
        parts = [
            (old.entries[p.top() : p.bottom() + 1], old.fields[p.left() : p.right() + 1])
            for p in selection.selection().toList()
        ]
        was_at = self._current_cell
        yield
        new = self._model.grid
        if new == old or not parts or was_at != self._current_cell:
            return
        rows, columns = ({name: n for n, name in enumerate(s)} for s in (new.entries, new.fields))
        kept, index = QItemSelection(), self._model.index
        for entries, fields in parts:
            for top, bottom in _runs(rows[name] for name in entries if name in rows):
                for left, right in _runs(columns[name] for name in fields if name in columns):
                    kept.select(index(top, left), index(bottom, right))
        if not kept.isEmpty():
            selection.select(kept, REPLACE)

    @property
    def _current_cell(self) -> Address | None:
        index = self.currentIndex()
        return self._model.address(index) if index.isValid() else None

    def widen_for_current(self) -> None:
        """An edit adds the old value to its cell."""
        index = self.currentIndex()
        needed = min(self.fontMetrics().horizontalAdvance(index.data() or "") + 16, _WIDEST_COLUMN)
        if index.isValid() and needed > self.columnWidth(index.column()):
            self.setColumnWidth(index.column(), needed)

    def _fit_row_header(self, layout: Layout) -> None:
        metrics, has_icons = self.fontMetrics(), self._session.workspace.game.has_mods
        longest = nlargest(_MEASURED_ROWS, layout.ids, key=len)
        text = max(map(metrics.horizontalAdvance, longest), default=0)
        self._model.header_size = QSize(text + (36 if has_icons else 14), metrics.height())

    def _fit_columns(self) -> None:
        model, width_of = self._model, self.fontMetrics().horizontalAdvance
        sections = range(model.columnCount())
        widths = [width_of(model.headerData(n, Qt.Orientation.Horizontal)) + 30 for n in sections]
        for line in range(min(model.rowCount(), _MEASURED_ROWS)):
            for index in model.filled_cells(line):
                needed = min(width_of(model.data(index) or "") + 16, _WIDEST_COLUMN)
                widths[index.column()] = max(widths[index.column()], needed)
        for section, width in enumerate(widths):
            self.setColumnWidth(section, width)


def _runs(numbers: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The first and last of each stretch of consecutive numbers."""
    for _, pairs in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        yield run[0], run[-1]
