"""A rule's graph as boxes and lines, in coordinates that know nothing of scrolling or zoom."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from modkit.rules.graph import Box, Graph, collisions, laid_out
from ui.widgets import theme

MARGIN = 8
_EMPTY = Graph("", "", {}, {}, {}, (), "")
_LEAST_LEGIBLE_ZOOM = 0.5
# Keeps a position from a file within what a scroll bar can hold.
_FARTHEST = 10_000
# Boxes that collide lie like a pile of cards, within the gap between boxes.
_PILE_STEP, _MOST_FANNED_OUT = QPointF(7, 4), 3


class _Link(NamedTuple):
    """The line from a prerequisite to what needs it."""

    source: str
    target: str
    is_needed: bool
    line: QLineF
    bounds: QRectF


class GraphDrawing:
    """Lays a graph out, and paints any part of it."""

    def __init__(self, font: QFont) -> None:
        self.graph = _EMPTY
        self.rects: dict[str, QRectF] = {}
        self.current = ""
        """The box that is outlined."""
        self._font = font
        self._links: list[_Link] = []
        self._baseline_values: Mapping[str, int] = {}
        self._piles: dict[str, int] = {}
        """For each box that collides, how many share its place."""

    def set_graph(self, graph: Graph, baseline: Graph | None) -> None:
        if graph.boxes != self.graph.boxes:
            self._arrange(graph.boxes)
        self.graph, self._baseline_values = graph, (baseline or graph).values

    def box_at(self, point: QPointF) -> str:
        hit = [name for name, rect in self.rects.items() if rect.contains(point)]
        return self._bottom_up(hit)[-1] if hit else ""

    def neighbour(self, across: int, down: int) -> str:
        here = self.rects[self.current].center()
        moves = {name: rect.center() - here for name, rect in self.rects.items()}
        ahead = [name for name, move in moves.items() if move.x() * across + move.y() * down > 0]
        return min(ahead, key=lambda name: moves[name].manhattanLength(), default="")

    def texts(self, visible: QRectF) -> dict[str, tuple[str, str]]:
        """The two lines of text of each box in sight."""
        return {
            name: (self.graph.labels[name], self._second_line(name))
            for name, rect in self.rects.items()
            if visible.intersects(rect)
        }

    def paint(self, painter: QPainter, visible: QRectF, area: QRectF, zoom: float) -> None:
        """What lies in `area`, which is all or part of `visible`."""
        colours, lit = theme.colours(), set(self.graph.lit)
        painter.setFont(self._font)
        faint = QColor(colours.muted)
        faint.setAlpha(110)
        for link in (link for link in self._links if area.intersects(link.bounds)):
            is_lit = link.source in lit and link.target in lit
            # Needed links cross the whole tree, and would bury it if all were drawn.
            is_shown = not link.is_needed or self.current in (link.source, link.target)
            if is_shown or (is_lit and link.bounds.width() < visible.width()):
                style = Qt.PenStyle.DashLine if link.is_needed else Qt.PenStyle.SolidLine
                painter.setPen(QPen(QColor(colours.accent) if is_lit else faint, 0, style))
                painter.drawLine(link.line)
        texts = self.texts(area)
        for name in self._bottom_up(texts):
            self._paint_box(painter, name, name in lit, colours)
            if zoom >= _LEAST_LEGIBLE_ZOOM:
                self._paint_texts(painter, name, *texts[name], colours)

    def _bottom_up(self, names: Iterable[str]) -> list[str]:
        return sorted(names, key=lambda name: name == self.current)

    def _second_line(self, name: str) -> str:
        value = self._value_text(name)
        return f"⚠ {self._piles[name]:,} here · {value}" if name in self._piles else value

    def _value_text(self, name: str) -> str:
        value, was = self.graph.values[name], self._baseline_values.get(name)
        if was is None:
            return f"{value:,} (new)"
        return f"{value:,}" if was == value else f"{value:,} ({was:,})"

    def _paint_box(
        self, painter: QPainter, name: str, is_lit: bool, colours: theme.Colours
    ) -> None:
        edge = colours.text if name == self.current else colours.accent if is_lit else colours.muted
        is_bold = name in (self.current, self.graph.goal) or name in self._piles
        painter.setPen(QPen(QColor(colours.error if name in self._piles else edge), 2 * is_bold))
        painter.setBrush(QColor(colours.selection if is_lit else colours.stripe))
        painter.drawRect(self.rects[name])

    def _paint_texts(
        self, painter: QPainter, name: str, label: str, value: str, colours: theme.Colours
    ) -> None:
        inner, metrics = self.rects[name].adjusted(3, 1, -2, -1), painter.fontMetrics()
        is_same = self._baseline_values.get(name) == self.graph.values[name]
        shade = colours.muted if is_same else colours.changed_text
        for text, colour, alignment in (
            (label, colours.text, Qt.AlignmentFlag.AlignTop),
            (value, colours.error if name in self._piles else shade, Qt.AlignmentFlag.AlignBottom),
        ):
            painter.setPen(QColor(colour))
            fitted = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(inner.width()))
            painter.drawText(inner, alignment, fitted)

    def _arrange(self, boxes: Mapping[str, Box]) -> None:
        line = QFontMetricsF(self._font).height()
        width, height = round(7 * line), round(2 * line + 2)
        self.rects = {
            name: QRectF(
                MARGIN + min(column, _FARTHEST) * (width + 18),
                MARGIN + round(min(row, _FARTHEST) * (height + 6)),
                width,
                height,
            )
            for name, (column, row) in laid_out(boxes).items()
        }
        self._piles = {}
        for pile in collisions(boxes):
            for level, name in enumerate(pile):
                self._piles[name] = len(pile)
                self.rects[name].translate(_PILE_STEP * min(level, _MOST_FANNED_OUT - 1))
        self._links = []
        for target, box in boxes.items():
            for source in (name for name in box.needs if name in boxes):
                start = self.rects[source].center() + QPointF(width / 2, 0)
                end = self.rects[target].center() - QPointF(width / 2, 0)
                bounds = QRectF(start, end).normalized().adjusted(-1, -1, 1, 1)
                is_needed = source in box.needs_all
                self._links.append(_Link(source, target, is_needed, QLineF(start, end), bounds))
