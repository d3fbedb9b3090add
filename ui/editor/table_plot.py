"""A scatter plot of two of a table's columns."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pyqtgraph
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from modkit.base.words import counted, listed
from modkit.model.scatter import Scatter, plottable, scatter
from ui.editor.table_layout import Layout
from ui.widgets import theme
from ui.widgets.actions import action, button_for
from ui.widgets.building import (
    column,
    combo_box,
    plain_label,
    row,
    set_options,
    shrinkable,
    tooltip,
)

_HELP = "Click a point to select its entry, and again for the next in that place. The wheel zooms."
_NOTHING = Scatter({}, 0, ((), ()))


class Plotted(NamedTuple):
    """All that a plot shows."""

    kind: str = ""
    offered: Sequence[str] = ()
    axes: Sequence[str] = ()
    """The columns across and up, if there are any to plot."""
    scatter: Scatter = _NOTHING


class TablePlot(QWidget):
    """The rows in view as points, which select their entries."""

    axes_chosen = Signal()
    entry_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.shown = Plotted()
        self._chosen: dict[str, Sequence[str]] = {}
        self._layout: Layout | None = None
        self._selected = ""
        self.across, self.up = combo_box("Across"), combo_box("Up")
        self.summary = shrinkable(plain_label())
        self.plot = plot = pyqtgraph.PlotWidget(enableMenu=False)
        plot.setAccessibleName("Plot")
        plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        plot.setAcceptDrops(False)
        plot.hideButtons()
        plot.disableAutoRange()
        plot.showGrid(x=True, y=True, alpha=0.15)
        plot.getPlotItem().setContentsMargins(4, 6, 12, 0)
        self.dots = pyqtgraph.ScatterPlotItem(size=9, pen=None, hoverable=True, tip=None)
        self._ring = pyqtgraph.ScatterPlotItem(size=16, brush=None)
        self._ring.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self._label = pyqtgraph.TextItem()
        for item in (self._ring, self.dots, self._label):
            plot.addItem(item, ignoreBounds=item is not self.dots)
        fit = button_for(action(self, "Fit", self._fit, tip="Show every point"))
        tools = row(
            self.up, plain_label("against"), self.across, self.summary, fit, grow=self.summary
        )
        self.setLayout(column(tools, plot))
        self.setMinimumHeight(150)
        for box in (self.across, self.up):
            box.setMinimumContentsLength(11)
            box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.currentIndexChanged.connect(self._axis_picked)
        self.dots.sigClicked.connect(self._clicked)
        self.dots.sigHovered.connect(self._hovered)

    def read(self, layout: Layout) -> Plotted:
        """It touches no widget, and is quick the second time."""
        columns, kind = layout.available, layout.arrangement.kind
        names = [*filter(None, layout.fields), *columns.names]
        offered = {each.name: each for each in plottable(columns, names)}
        if not offered:
            return Plotted(kind)
        rules = layout.data.table_rules
        usual = rules.plotted.get(kind, [rules.stage.name] if rules.stage else [])
        wanted = self._chosen.get(kind, usual)
        kept = [name for name in wanted if name in offered]
        across, up, *_ = [*kept, *(name for name in offered if name not in kept), *offered]
        points = scatter(columns, layout.ids, offered[across], offered[up])
        return Plotted(kind, [*offered], (across, up), points)

    def show_layout(self, layout: Layout) -> None:
        before, self._layout = self.shown, layout
        self.shown = _, offered, axes, (points, left_out, steps) = self.read(layout)
        for box, name in zip((self.across, self.up), axes or ("", ""), strict=True):
            set_options(box, {each: each for each in offered}, name)
        spared = f", {left_out:,} left out (special or no value)" if left_out else ""
        count = counted(len(points), "entry", "entries")
        self.summary.setText(count + spared if axes else "This table has no numbers to plot.")
        colours = theme.colours()
        shade = QColor(colours.accent)
        shade.setAlpha(150)
        xs, ys = ([point[axis] for point in points.values()] for axis in (0, 1))
        self.dots.setData(xs, ys, data=[*points], brush=shade)
        self.plot.setBackground(colours.base)
        for side, names in zip(("bottom", "left"), steps, strict=True):
            axis = self.plot.getAxis(side)
            axis.setPen(colours.muted)
            axis.setTextPen(colours.muted)
            axis.setTicks([[*enumerate(names)]] if names else None)
        if self.shown != before:
            self._fit()

    def mark(self, entry_id: str) -> None:
        self._selected, point = entry_id, self.shown.scatter.points.get(entry_id)
        for item in (self._ring, self._label):
            item.setVisible(point is not None)
        if point is not None:
            colour, middle = theme.colours().text, self.plot.viewRect().center()
            self._ring.setData([point[0]], [point[1]], pen=pyqtgraph.mkPen(colour, width=2))
            self._label.setText(self._name_of(entry_id), colour)
            self._label.setAnchor((1.15 if point[0] > middle.x() else -0.15, 1.2))
            self._label.fill = pyqtgraph.mkBrush(theme.colours().selection)
            self._label.setPos(*point)

    def _fit(self) -> None:
        if points := self.shown.scatter.points.values():
            xs, ys = zip(*points, strict=True)
            self.plot.setRange(xRange=_span(xs), yRange=_span(ys), padding=0.1)

    def _name_of(self, entry_id: str) -> str:
        name = self._layout.data.name_of(self.shown.kind, entry_id) if self._layout else ""
        return name[:60] or entry_id

    def _axis_picked(self) -> None:
        self._chosen[self.shown.kind] = self.across.currentData(), self.up.currentData()
        self.axes_chosen.emit()

    def _clicked(self, _dots: object, spots: Sequence[Any]) -> None:
        names = [spot.data() for spot in spots][::-1]
        after = names.index(self._selected) + 1 if self._selected in names else 0
        self.entry_chosen.emit(names[after % len(names)])

    def _hovered(self, _dots: object, spots: Sequence[Any]) -> None:
        names = listed((self._name_of(spot.data()) for spot in spots[::-1]), 8)
        self.plot.setToolTip(tooltip(names or _HELP))


def _span(values: Sequence[float]) -> tuple[float, float]:
    low, high = min(values), max(values)
    return (low, high) if low < high else (low - 1, high + 1)
