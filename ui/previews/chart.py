"""Draws a rule's chart, with the baseline's beside it."""

import math
from collections.abc import Callable, Sequence
from html import escape
from typing import Any, NamedTuple

import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from modkit.rules.rule import Chart, ChartStyle, Series
from modkit.rules.ticks import round_ticks
from ui.widgets import theme
from ui.widgets.building import coloured, column, shrinkable

_MOST_MARKED_POINTS = 30
_MOST_TICKS = 6
_EMPTY = Chart(ChartStyle.LINE, "", "", [])


class Line(NamedTuple):
    """One series, in the plot's coordinates."""

    name: str
    colour: str
    xs: list[float]
    ys: list[float]


class ChartView(QWidget):
    """A chart with its legend. Its items are refilled, as new ones would take most of a frame."""

    def __init__(self) -> None:
        super().__init__()
        self.plot = plot = pyqtgraph.PlotWidget(enableMenu=False)
        plot.setMouseEnabled(False, False)
        plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        plot.setAcceptDrops(False)
        plot.hideButtons()
        plot.disableAutoRange()
        plot.getPlotItem().setContentsMargins(0, 8, 16, 0)
        self.legend = shrinkable(QLabel(textFormat=Qt.TextFormat.RichText))
        self.setLayout(column(self.legend, plot))
        self.setMinimumHeight(150)
        self.curves: list[Any] = []
        self._bars: list[Any] = []
        self._dots = pyqtgraph.ScatterPlotItem(size=6, pen=None)
        self._marker = pyqtgraph.InfiniteLine()
        for item in (self._marker, self._dots):
            plot.addItem(item)
        self._tick_font = self.font()
        self._tick_font.setPointSizeF(self._tick_font.pointSizeF() * 0.85)
        self._categories: list[str] = []
        self._styled_for: object = None
        self._ticks: dict[str, list[tuple[float, str]]] = {}

    def show_chart(
        self, chart: Chart | None, baseline: Chart | None, labels: tuple[str, str]
    ) -> None:
        chart, colours = chart or _EMPTY, theme.colours()
        shades = (colours.accent, *colours.series)
        drawn = [(s, s.name or labels[1], c) for s, c in zip(chart.series, shades, strict=False)]
        if drawn and baseline and baseline.series[0].points != chart.series[0].points:
            drawn.append((baseline.series[0], labels[0], colours.muted))
        named = (x for series, _, _ in drawn for x, _ in series.points if isinstance(x, str))
        self._categories = list(dict.fromkeys(named))
        lines = [Line(name, colour, *self._coordinates(s, chart)) for s, name, colour in drawn]

        keys = [coloured(f"■ {line.name}", line.colour) for line in lines if len(lines) > 1]
        self.legend.setText(" &nbsp; ".join([f"<b>{escape(chart.y_label)}</b>", *keys]))
        is_bars = chart.style is ChartStyle.BARS
        self._draw_bars(lines[::-1] if is_bars else [])
        self._draw_curves([] if is_bars else lines, as_steps=chart.style is ChartStyle.STEPS)
        self._marker.setVisible(chart.marker is not None)
        self._marker.setValue(chart.marker or 0)
        self._style_axes(chart.x_label)
        self._scale_axes(chart, lines)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._categories:
            self._set_ticks("bottom", self._category_ticks())

    def _coordinates(self, series: Series, chart: Chart) -> tuple[list[float], list[float]]:
        xs = [self._categories.index(x) if isinstance(x, str) else x for x, _ in series.points]
        ys = [math.log10(max(1, y)) if chart.logarithmic else y for _, y in series.points]
        return xs, ys

    def _draw_curves(self, lines: Sequence[Line], *, as_steps: bool) -> None:
        self._provide(self.curves, len(lines), pyqtgraph.PlotCurveItem)
        for position, (_, colour, xs, ys) in enumerate(lines):
            curve = self.curves[position]
            if as_steps:
                xs, ys = _doubled(xs)[1:], _doubled(ys)[:-1]
            style = (
                Qt.PenStyle.DashLine if colour == theme.colours().muted else Qt.PenStyle.SolidLine
            )
            pen = pyqtgraph.mkPen(colour, width=2 * self.devicePixelRatio(), style=style)
            curve.setData(xs, ys, pen=pen, antialias=not as_steps)
            curve.setZValue(-1 - position)
        is_marked = bool(lines) and 0 < len(lines[0].xs) <= _MOST_MARKED_POINTS
        self._dots.setVisible(is_marked)
        if is_marked:
            self._dots.setData(lines[0].xs, lines[0].ys, brush=QColor(lines[0].colour))

    def _draw_bars(self, lines: Sequence[Line]) -> None:
        self._provide(
            self._bars, len(lines), lambda: pyqtgraph.BarGraphItem(x=[0], height=0, width=1)
        )
        for position, (_, colour, xs, ys) in enumerate(lines):
            bars = self._bars[position]
            width = 0.7 / len(lines)
            shifted = [x + (position + 0.5) * width - 0.35 for x in xs]
            bars.setOpts(x=shifted or [0], height=ys or [0], width=width, brush=colour, pen=colour)

    def _provide(self, items: list[Any], wanted: int, make: Callable[[], Any]) -> None:
        while len(items) < wanted:
            items.append(make())
            self.plot.addItem(items[-1])
        for position, item in enumerate(items):
            item.setVisible(position < wanted)

    def _style_axes(self, x_label: str) -> None:
        colours = theme.colours()
        if (colours, x_label) == self._styled_for:
            return
        self._styled_for = colours, x_label
        self.plot.setBackground(colours.base)
        self._marker.setPen(pyqtgraph.mkPen(colours.changed_text, style=Qt.PenStyle.DotLine))
        left, bottom = self.plot.getAxis("left"), self.plot.getAxis("bottom")
        for axis in (left, bottom):
            axis.setPen(colours.muted)
            axis.setTextPen(colours.muted)
            axis.enableAutoSIPrefix(False)
            axis.setTickFont(self._tick_font)
        left.setGrid(50)
        left.setZValue(-100)
        left.setWidth(QFontMetrics(self._tick_font).horizontalAdvance("100,000") + 10)
        bottom.setLabel(escape(x_label))
        bottom.showLabel(bool(x_label))
        bottom.setHeight(2 * self.fontMetrics().height() + 8)
        bottom.setStyle(hideOverlappingLabels=False)

    def _scale_axes(self, chart: Chart, lines: Sequence[Line]) -> None:
        xs = [x for line in lines for x in line.xs] or [0]
        ys = [y for line in lines for y in line.ys] or [0]
        ys += [] if chart.style is ChartStyle.LINE else [0]
        y_ticks = _round_numbers(min(ys), max(ys), enclosing=True)
        shown = [10**tick if chart.logarithmic else tick for tick in y_ticks]
        self._set_ticks("left", list(zip(y_ticks, map(_short, shown), strict=True)))
        if self._categories:
            x_range = -0.5, len(self._categories) - 0.5
            self._set_ticks("bottom", self._category_ticks())
        else:
            x_range = min(xs), max(*xs, min(xs) + 1)
            x_ticks = _round_numbers(*x_range, enclosing=False)
            self._set_ticks("bottom", [(tick, _short(tick)) for tick in x_ticks])
        margin = 0.04 * (y_ticks[-1] - y_ticks[0])
        self.plot.setRange(xRange=x_range, yRange=(y_ticks[0], y_ticks[-1] + margin), padding=0.04)
        # Left until the paint, this would ask for a second one.
        self.plot.getViewBox().prepareForPaint()

    def _category_ticks(self) -> list[tuple[float, str]]:
        room = (self.width() - 84) // len(self._categories) - 2
        metrics, names = QFontMetrics(self._tick_font), self._categories
        if all(metrics.horizontalAdvance(name) <= room for name in names):
            return [*enumerate(names)]
        # Names that do not fit side by side go on two lines in turn, which doubles their room.
        fitted = (metrics.elidedText(name, Qt.TextElideMode.ElideRight, 2 * room) for name in names)
        return [(x, f"\n{name}" if x % 2 else name) for x, name in enumerate(fitted)]

    def _set_ticks(self, side: str, ticks: list[tuple[float, str]]) -> None:
        if ticks != self._ticks.get(side):
            self._ticks[side] = ticks
            self.plot.getAxis(side).setTicks([ticks])


def _doubled(values: list[float]) -> list[float]:
    return [value for value in values for _ in range(2)]


def _round_numbers(low: float, high: float, *, enclosing: bool) -> list[float]:
    """All that a rule counts is whole, turns above all."""
    return round_ticks(low, max(high, low + 1), _MOST_TICKS, enclosing=enclosing)


def _short(number: float) -> str:
    for size, suffix in ((10**9, "G"), (10**6, "M")):
        if abs(number) >= size:
            return f"{number / size:g}{suffix}"
    return f"{number:,.0f}" if abs(number) >= 10_000 else f"{number:.0f}"
