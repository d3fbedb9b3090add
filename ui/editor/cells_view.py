"""A table's cells on the screen: their sizes, and keeping them selected as they move."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from heapq import nlargest
from itertools import groupby
from typing import Any

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from modkit.model.address import Address
from ui.editor import cells
from ui.editor.pinned_columns import PinnedColumns
from ui.editor.table_layout import Layout
from ui.editor.table_model import TableModel
from ui.session.session import Session
from ui.widgets.lists import Index

_WIDEST_COLUMN, _WIDEST_NAME, _WIDEST_ROW_HEADER = 240, 150, 200
_Hint = QAbstractItemView.ScrollHint
_MEASURED_ROWS = 25
REPLACE = QItemSelectionModel.SelectionFlag.ClearAndSelect


class CellsView(QTableView):
    """The grid of the Table tab."""

    def __init__(self, session: Session, model: TableModel) -> None:
        super().__init__()
        self._session, self._model = session, model
        self.pinned = PinnedColumns(self)
        for view in (self, self.pinned):
            _set_up(view, model, session)
        self.setAccessibleName("Entries")
        rows, header = self.verticalHeader(), self.horizontalHeader()
        rows.setMaximumWidth(_WIDEST_ROW_HEADER)
        rows.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.pinned.setSelectionModel(self.selectionModel())
        for each in (header, self.pinned.horizontalHeader()):
            # With the view's, it would ask each cell of a selected column if it can be selected.
            each.setSelectionModel(QItemSelectionModel(model, each))
        self.pinned.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # Leaves it to this.
        self.pinned.activated.connect(self.activated)
        self.pinned.horizontalHeader().sortIndicatorChanged.connect(self.sortByColumn)

    def show_order(self, section: int, way: Qt.SortOrder) -> None:
        for header in (self.horizontalHeader(), self.pinned.horizontalHeader()):
            with QSignalBlocker(header):
                header.setSortIndicator(section, way)

    def go_to_column(self, section: int) -> None:
        self.setFocus()
        index = self._model.index(max(0, self.currentIndex().row()), section)
        self.selectionModel().setCurrentIndex(index, REPLACE)
        self.scrollTo(index)

    def edit(self, index: Index, *cause: Any) -> Any:
        """A pinned cell's editor has to lie in the view on top."""
        if 0 <= index.column() < self.pinned.count:
            return self.pinned.edit(index, *cause)
        return super().edit(index, *cause)

    def scrollTo(self, index: Index, hint: _Hint = _Hint.EnsureVisible) -> None:
        """Never to a place under the pinned columns."""
        bar, before = self.horizontalScrollBar(), self.horizontalScrollBar().value()
        super().scrollTo(index, hint)
        if index.column() < self.pinned.count:
            bar.setValue(before)
        elif self.pinned.count:
            covered = self.pinned.width() - self.columnViewportPosition(index.column())
            bar.setValue(bar.value() - max(0, covered))

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.pinned.fit()

    def show_layout(self, layout: Layout) -> None:
        if layout.ids is not self._model.layout.ids:
            self._fit_row_header(layout)
        if self._model.show(layout):
            self._fit_columns()
            self.horizontalScrollBar().setValue(0)
        self.pinned.pin(layout.pinned)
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
                text = model.data(index) or ""
                # Later rows tend to have larger numbers, and one that was changed shows two.
                spare = 16 + width_of("00") * text.endswith(")")
                needed = min(width_of(text) + spare, _WIDEST_COLUMN)
                widths[index.column()] = max(widths[index.column()], needed)
        for section, (width, spec) in enumerate(zip(widths, model.layout.columns, strict=True)):
            self.setColumnWidth(section, width if spec else min(width, _WIDEST_NAME))


def _set_up(view: QTableView, model: TableModel, session: Session) -> None:
    cells.make_editable(view, model, session)
    view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    view.setWordWrap(False)
    view.setTabKeyNavigation(False)
    rows, header = view.verticalHeader(), view.horizontalHeader()
    rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    rows.setDefaultSectionSize(view.fontMetrics().height() + 9)
    header.setSortIndicatorShown(True)
    header.setSortIndicatorClearable(True)
    header.setHighlightSections(False)
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)


def _runs(numbers: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The first and last of each stretch of consecutive numbers."""
    for _, pairs in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        yield run[0], run[-1]
