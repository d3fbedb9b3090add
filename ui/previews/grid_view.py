"""A preview over two of its conditions, with the cells that differ from the baseline marked."""

from collections.abc import Iterator

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from modkit.model.tables import GameData
from modkit.rules.context import Trials
from modkit.rules.grid import MOST_ENTRIES, Grid, axis_inputs
from modkit.rules.inputs import Input, OneEntry
from modkit.rules.rule import Rule
from ui.previews.result_table import ResultTable
from ui.tasks.stepper import Stepper
from ui.widgets.building import column, combo_box, plain_label, row, set_options

_SECONDS_AT_A_TIME = 0.004
_FRAME_MS = 17


class GridView(QWidget):
    """A table of results, with a box to choose each of its two conditions."""

    axes_changed = Signal()
    cell_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.rows, self.columns = combo_box("Rows"), combo_box("Columns")
        for box in (self.rows, self.columns):
            box.currentIndexChanged.connect(lambda: self.axes_changed.emit())
        self.table = ResultTable("Grid")
        self.table.setSelectionMode(ResultTable.SelectionMode.NoSelection)
        self.table.cellActivated.connect(self._activated)
        self.key = plain_label(wrap=True)
        axes = row(self.rows, plain_label("by"), self.columns, None)
        self.setLayout(column(axes, self.table, self.key))
        self._grid: Grid | None = None
        self.filling = Stepper(self, _SECONDS_AT_A_TIME)

    @property
    def names(self) -> list[str]:
        return [*dict.fromkeys(filter(None, (self.rows.currentData(), self.columns.currentData())))]

    def list_axes(self, rule: Rule, data: GameData) -> None:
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
            set_options(box, {item.name: item.label for item in items}, wanted)

    def show_grid(self, grid: Grid, trials: Trials, baseline_label: str) -> None:
        if grid is not self._grid:
            self._lay_out(grid)
        self._grid = grid
        legend = f"● {baseline_label}: different. Double-click a cell for its steps."
        self.key.setText(" ".join([legend, *grid.notes()]))
        # The keystroke's own frame comes first.
        self.filling.start(self._fill(grid, trials, baseline_label), _FRAME_MS)

    def clear(self) -> None:
        self._grid = None
        self.filling.stop()
        self.table.clearContents()

    def _lay_out(self, grid: Grid) -> None:
        rows, *columns = (list(axis.labels) for axis in grid.axes)
        headings = columns[0] if columns else ["Result"]
        self.table.clearContents()
        self.table.setRowCount(len(rows))
        self.table.setColumnCount(len(headings))
        self.table.setVerticalHeaderLabels(rows)
        self.table.setHorizontalHeaderLabels(headings)
        self.table.resizeColumnsToContents()

    def _fill(self, grid: Grid, trials: Trials, baseline_label: str) -> Iterator[None]:
        for place in grid.places():
            cell = grid.cell(place, trials)
            edited, marks = cell.edited, {"differs": cell.differs, "warns": bool(cell.edited.notes)}
            hints = f"{baseline_label}: {cell.baseline.headline}", edited.failure, *edited.notes
            self.table.show_result(place[0], sum(place[1:]), edited.headline, *hints, **marks)
            yield

    def _activated(self, *place: int) -> None:
        if self._grid:
            axes = zip(self._grid.axes, place, strict=False)
            self.cell_chosen.emit({axis.item.name: axis.values[n] for axis, n in axes})
