"""A rule's graph as boxes and lines, in coordinates that know nothing of scrolling or zoom."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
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
        line = QFontMetricsF(font).height()
        self.box_size = QSizeF(round(7 * line), round(2 * line + 2))
        self._pitch = self.box_size + QSizeF(18, 6)
        self._origin: tuple[int, float] | None = None
        """The column and row in the top left corner, if the boxes lie where their cells say."""
        self._links: list[_Link] = []
        self._has_choices = False
        """Without them, the needed links are all that a tree has."""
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

    def place_at(self, corner: QPointF, rows_to_a_box: int) -> tuple[int, float] | None:
        """The nearest column and row for a box's top left corner."""
        if self._origin is None:
            return None
        across, down = corner.x() - MARGIN, corner.y() - MARGIN
        row = self._origin[1] + down / self._pitch.height()
        column = self._origin[0] + round(across / self._pitch.width())
        return column, round(row * rows_to_a_box) / rows_to_a_box

    def rect_at(self, column: int, row: float) -> QRectF:
        left, top = self._origin or (0, 0)
        return self._rect(column - left, row - top)

    def _rect(self, across: int, down: float) -> QRectF:
        x = MARGIN + min(across, _FARTHEST) * self._pitch.width()
        y = MARGIN + round(min(down, _FARTHEST) * self._pitch.height())
        return QRectF(QPointF(x, y), self.box_size)

    def paint_outline(self, painter: QPainter, rect: QRectF, text: str) -> None:
        """Where a dragged box would land, and what that would mean."""
        colours = theme.colours()
        painter.setFont(self._font)
        painter.setPen(QPen(QColor(colours.accent), 2, Qt.PenStyle.DashLine))
        painter.setBrush(QColor(colours.selection))
        painter.drawRect(rect)
        painter.setPen(QColor(colours.text))
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)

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
            is_own = self.current in (link.source, link.target)
            is_shown = not link.is_needed or is_own or not self._has_choices
            if is_shown or (is_lit and link.bounds.width() < visible.width()):
                style = Qt.PenStyle.DashLine if link.is_needed else Qt.PenStyle.SolidLine
                is_marked = is_lit or (is_own and not lit)
                painter.setPen(QPen(QColor(colours.accent) if is_marked else faint, 0, style))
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
        width = self.box_size.width()
        self.rects = {name: self._rect(*place) for name, place in laid_out(boxes).items()}
        columns, rows = {box.column for box in boxes.values()}, (b.row for b in boxes.values())
        self._origin = (min(columns), min(rows)) if len(columns) > 1 else None
        self._piles = {}
        for pile in collisions(boxes):
            for level, name in enumerate(pile):
                self._piles[name] = len(pile)
                self.rects[name].translate(_PILE_STEP * min(level, _MOST_FANNED_OUT - 1))
        self._links = []
        self._has_choices = any(box.needs_one for box in boxes.values())
        for target, box in boxes.items():
            for source in (name for name in box.needs if name in boxes):
                start = self.rects[source].center() + QPointF(width / 2, 0)
                end = self.rects[target].center() - QPointF(width / 2, 0)
                bounds = QRectF(start, end).normalized().adjusted(-1, -1, 1, 1)
                is_needed = source in box.needs_all
                self._links.append(_Link(source, target, is_needed, QLineF(start, end), bounds))
