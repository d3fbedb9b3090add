"""A preview over two of its conditions, with the cells that differ from the baseline marked."""

import time
from collections.abc import Iterator

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QBrush, QColor
from PySide6.QtWidgets import QComboBox, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from modkit.model.tables import GameData
from modkit.rules.context import Trials
from modkit.rules.grid import MOST_ENTRIES, Grid, axis_inputs
from modkit.rules.inputs import Input, OneEntry
from modkit.rules.preview import Preview
from modkit.rules.rule import Rule
from ui.widgets import theme
from ui.widgets.building import column, plain_label, row, timer, tooltip

# Cells are filled in between frames, so that typing never waits for them.
_SECONDS_AT_A_TIME = 0.004
_FRAME_MS = 17


class GridView(QWidget):
    axes_changed = Signal()
    cell_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.rows, self.columns = QComboBox(), QComboBox()
        for box, name in ((self.rows, "Rows"), (self.columns, "Columns")):
            box.setAccessibleName(name)
            box.currentIndexChanged.connect(lambda: self.axes_changed.emit())
        self.table = table = QTableWidget()
        table.setWordWrap(False)
        table.setTabKeyNavigation(False)
        table.setAccessibleName("Grid")
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        table.cellActivated.connect(self._activated)
        self.key = plain_label(wrap=True)
        layout = column(row(self.rows, plain_label("by"), self.columns, None), table, self.key)
        self.setLayout(layout)
        self._grid: Grid | None = None
        self._trials: Trials = {}
        self._waiting: Iterator[tuple[int, ...]] = iter(())
        self._baseline_label = ""
        self._timer = timer(self, 1, self._fill)

    @property
    def names(self) -> list[str]:
        return [*dict.fromkeys(filter(None, (self.rows.currentData(), self.columns.currentData())))]

    @property
    def is_filling(self) -> bool:
        return self._timer.isActive()

    def offer(self, rule: Rule, data: GameData) -> None:
        """List a rule's conditions, and pick the two that make the best grid."""
        items = axis_inputs(rule)

        def rank(item: Input) -> tuple[bool, bool]:
            is_whole = (
                isinstance(item, OneEntry) and len(data.table(item.kind).entries) <= MOST_ENTRIES
            )
            return item.is_minor, not is_whole

        best = [item.name for item in sorted(items, key=rank)]
        # Of two, the columns get the first, which as a rule has the fewest values.
        across, down = best[:2] if len(best) > 1 else (None, next(iter(best), None))
        for box, wanted in ((self.columns, across), (self.rows, down)):
            with QSignalBlocker(box):
                box.clear()
                for item in items:
                    box.addItem(item.label, item.name)
                box.setCurrentIndex(box.findData(wanted) if wanted else -1)

    def show_grid(self, grid: Grid, trials: Trials, baseline_label: str) -> None:
        if grid is not self._grid:
            self._lay_out(grid)
        self._grid, self._trials, self._baseline_label = grid, trials, baseline_label
        legend = f"● {baseline_label}: different. Double-click a cell for its steps."
        self.key.setText(" ".join([legend, *grid.notes()]))
        self._waiting = grid.places()
        self._timer.start(_FRAME_MS)  # The keystroke's own frame comes first.

    def clear(self) -> None:
        self._grid, self._waiting = None, iter(())
        self.table.clearContents()

    def _lay_out(self, grid: Grid) -> None:
        rows, *columns = (list(axis.labels) for axis in grid.axes)
        headings = columns[0] if columns else ["Result"]
        self.table.clearContents()
        self.table.setRowCount(len(rows))
        self.table.setColumnCount(len(headings))
        self.table.setVerticalHeaderLabels(rows)
        self.table.setHorizontalHeaderLabels(headings)
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.table.resizeColumnsToContents()

    def _fill(self) -> None:
        deadline = time.perf_counter() + _SECONDS_AT_A_TIME
        for place in self._waiting:
            assert self._grid is not None
            self._show_cell(place[0], sum(place[1:]), self._grid.cell(place, self._trials))
            if time.perf_counter() > deadline:
                self._timer.start(1)
                return

    def _show_cell(self, line: int, position: int, cell: Preview) -> None:
        colours, edited, was = theme.colours(), cell.edited, cell.baseline.headline
        item = self.table.item(line, position)
        if item is None:
            self.table.setItem(line, position, item := QTableWidgetItem())
            item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        text = f"● {edited.headline}" if cell.differs else edited.headline
        item.setText(f"{text} ⚠" if edited.notes else text)
        item.setBackground(QColor(colours.changed) if cell.differs else QBrush())
        hints = (f"{self._baseline_label}: {was}", edited.failure, *edited.notes)
        item.setToolTip(tooltip(*hints) or "")
        needed = self.fontMetrics().horizontalAdvance(item.text()) + 12
        if needed > self.table.columnWidth(position):
            self.table.setColumnWidth(position, needed)

    def _activated(self, *place: int) -> None:
        if self._grid:
            axes = zip(self._grid.axes, place, strict=False)
            self.cell_chosen.emit({axis.item.name: axis.values[n] for axis, n in axes})
