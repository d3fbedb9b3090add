"""Shows a rule's graph, such as the technology tree, to move about in and to choose from."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea

from modkit.rules.graph import Graph
from ui.previews.graph_drawing import MARGIN, GraphDrawing
from ui.widgets import theme
from ui.widgets.building import tooltip

_ZOOM_STEP, _LEAST_ZOOM, _MOST_ZOOM = 1.25, 0.1, 2.5
_DRAG = 4
_EDGE = 2
"""How far an outline may reach beyond its box."""
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_ZOOMS = {
    Qt.Key.Key_Plus: _ZOOM_STEP,
    Qt.Key.Key_Equal: _ZOOM_STEP,
    Qt.Key.Key_Minus: 1 / _ZOOM_STEP,
}
_HELP = (
    "Click, or press Enter, to edit an entry. Double-click, or press Space, to make it the goal.",
    "Drag to move. Ctrl+wheel, + and - zoom. A dashed line is needed; of the solid ones, one is.",
)


class GraphView(QAbstractScrollArea):
    """Paints only what is in sight: an item for each box would not keep up with typing."""

    entry_chosen = Signal(str)
    goal_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Tree")
        self.setToolTip(tooltip(*_HELP) or "")
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.85)
        self.drawing, self.zoom = GraphDrawing(font), 1.0
        self._pressed_at = self._dragged_to = QPointF()

    @property
    def graph(self) -> Graph:
        return self.drawing.graph

    def show_graph(self, graph: Graph, baseline: Graph | None) -> None:
        before, looks = self.graph, self.drawing.looks(self._sight())
        self.drawing.take(graph, baseline)
        if graph.boxes != before.boxes:
            self._fit_bars()
        if graph.goal != before.goal:
            self.point_at(graph.goal)
        if (graph.boxes, graph.lit, graph.goal) != (before.boxes, before.lit, before.goal):
            self.viewport().update()
            return
        # As a rule, a keystroke changes the text of one box.
        for name, texts in self.drawing.looks(self._sight()).items():
            if texts != looks[name]:
                on_screen = self._to_screen().mapRect(self.drawing.rects[name])
                self.viewport().update(on_screen.toAlignedRect())

    def point_at(self, name: str) -> None:
        """Outline a box, and scroll to it if it is out of sight."""
        if name in self.drawing.rects:
            self.drawing.current = name
            if not self._sight().contains(self.drawing.rects[name]):
                self._scroll_to(self.drawing.rects[name])
            self.viewport().update()

    def zoom_by(self, factor: float) -> None:
        centre = self._sight().center()
        self.zoom = min(max(self.zoom * factor, _LEAST_ZOOM), _MOST_ZOOM)
        self._fit_bars()
        self._scroll_by((centre - self._sight().center()) * self.zoom)
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        to_screen = self._to_screen()
        exposed = to_screen.inverted()[0].mapRect(QRectF(event.rect()))
        area = exposed.adjusted(-_EDGE, -_EDGE, _EDGE, _EDGE)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.colours().base))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(to_screen)
            self.drawing.paint(painter, self._sight(), area, self.zoom)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_bars()
        if self.drawing.current in self.drawing.rects:
            self._scroll_to(self.drawing.rects[self.drawing.current])

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(_ZOOM_STEP ** (event.angleDelta().y() / 120))
        else:
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = self._dragged_to = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._scroll_by(self._dragged_to - event.position())
        self._dragged_to = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_click = (event.position() - self._pressed_at).manhattanLength() < _DRAG
        if is_click and (name := self._box_at(event.position())):
            self.entry_chosen.emit(name)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if name := self._box_at(event.position()):
            self.goal_chosen.emit(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _ZOOMS:
            self.zoom_by(_ZOOMS[key])
        elif self.drawing.current not in self.drawing.rects:
            super().keyPressEvent(event)
        elif key in _ARROWS:
            self.point_at(self.drawing.neighbour(*_ARROWS[key]))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entry_chosen.emit(self.drawing.current)
        elif key == Qt.Key.Key_Space:
            self.goal_chosen.emit(self.drawing.current)
        else:
            super().keyPressEvent(event)

    def _fit_bars(self) -> None:
        rects, view = self.drawing.rects.values(), self.viewport()
        for bar, extent, room in (
            (self.horizontalScrollBar(), max((r.right() for r in rects), default=0), view.width()),
            (self.verticalScrollBar(), max((r.bottom() for r in rects), default=0), view.height()),
        ):
            bar.setRange(0, max(0, round((extent + MARGIN) * self.zoom) - room))
            bar.setPageStep(room)
            bar.setSingleStep(20)

    def _sight(self) -> QRectF:
        corner = QPointF(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        return QRectF(corner / self.zoom, self.viewport().size().toSizeF() / self.zoom)

    def _to_screen(self) -> QTransform:
        corner = self._sight().topLeft()
        return QTransform.fromScale(self.zoom, self.zoom).translate(-corner.x(), -corner.y())

    def _scroll_to(self, rect: QRectF) -> None:
        """A box goes to the right edge, since what leads to it lies to its left."""
        sight = self._sight()
        move = QPointF(
            rect.right() + MARGIN - sight.right(), rect.center().y() - sight.center().y()
        )
        self._scroll_by(move * self.zoom)

    def _scroll_by(self, pixels: QPointF) -> None:
        for bar, move in (
            (self.horizontalScrollBar(), pixels.x()),
            (self.verticalScrollBar(), pixels.y()),
        ):
            bar.setValue(bar.value() + round(move))

    def _box_at(self, position: QPointF) -> str:
        return self.drawing.box_at(self._sight().topLeft() + position / self.zoom)
