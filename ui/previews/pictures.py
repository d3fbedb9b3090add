"""A preview's chart, graph or grid: in the panel, or in a larger window of its own."""

from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from modkit.rules.context import Trials
from modkit.rules.grid import Grid
from modkit.rules.preview import Preview
from ui.previews.chart import ChartView
from ui.previews.graph_view import GraphView
from ui.previews.grid_view import GridView
from ui.widgets.actions import action
from ui.widgets.building import column


class Pictures(QWidget):
    """Holds the chart, the graph and the grid, and shows one of them."""

    def __init__(self) -> None:
        super().__init__()
        self.chart, self.graph, self.grid = ChartView(), GraphView(), GridView()
        self.stack = QStackedWidget()
        self._blank = QWidget()
        for view in (self.chart, self.graph, self.grid, self._blank):
            self.stack.addWidget(view)
        self._layout = column(self.stack)
        self.setLayout(self._layout)
        self.larger = action(
            self, "&Larger Preview", self._move, "Ctrl+Shift+L", short="Larger", checked=False
        )
        self.own_window = QDialog(self)
        self.own_window.setWindowTitle("Preview")
        self._outer_layout = column(margin=4)
        self.own_window.setLayout(self._outer_layout)
        self.own_window.addAction(self.larger)
        self.own_window.rejected.connect(self.larger.trigger)

    def show_preview(self, preview: Preview, labels: tuple[str, str]) -> None:
        self.grid.clear()  # Or it would go on filling its cells, unseen.
        ours, theirs = preview.edited.chart, preview.baseline.chart
        if ours and ours.graph:
            self.stack.setCurrentWidget(self.graph)
            self.graph.show_graph(ours.graph, theirs.graph if theirs else None)
        else:
            self.stack.setCurrentWidget(self.chart if ours else self._blank)
            self.chart.show_chart(ours, theirs, labels)

    def show_grid(self, grid: Grid, trials: Trials, baseline_label: str) -> None:
        self.stack.setCurrentWidget(self.grid)
        self.grid.show_grid(grid, trials, baseline_label)

    def fit(self) -> None:
        """With nothing drawn, it gives up its room. Not while typing, or the pane would jump."""
        self.setHidden(self.larger.isChecked() or self.stack.currentWidget() is self._blank)

    def put_away(self) -> None:
        """There is nothing to show, so no old picture may stay up in the larger window."""
        self.grid.clear()
        if self.larger.isChecked():
            self.larger.trigger()

    def _move(self) -> None:
        is_larger, own = self.larger.isChecked(), self.own_window
        (self._outer_layout if is_larger else self._layout).addWidget(self.stack)
        own.resize(self.window().width() * 2 // 3, self.window().height() // 2)
        own.setVisible(is_larger)
        self.fit()
