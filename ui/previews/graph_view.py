"""Shows a rule's graph, such as the technology tree, to move about in and to choose from."""

from functools import partial, reduce

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal, SignalInstance
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsView

from modkit.rules.graph import Graph
from ui.previews.graph_drawing import MARGIN, GraphDrawing
from ui.widgets.building import tooltip
from ui.widgets.zoom_view import ZoomView

_EDGE = 2
"""How far an outline may reach beyond its box."""
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_HELP = (
    "Click, or press Enter, to edit an entry. Double-click, or press Space, to make it the goal.",
    "Drag to move. Ctrl+wheel, + and - zoom. A dashed line is needed; of the solid ones, one is.",
)


class GraphView(ZoomView):
    """A graph to move about in. It paints it, as an item for each box would slow typing."""

    entry_chosen = Signal(str)
    goal_chosen = Signal(str)
    zoom_limits = (0.1, 2.5)

    def __init__(self) -> None:
        super().__init__("Tree")
        self.setToolTip(tooltip(*_HELP))
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.85)
        self.drawing = GraphDrawing(font)
        self.clicked.connect(partial(self._choose_at, self.entry_chosen))

    @property
    def graph(self) -> Graph:
        return self.drawing.graph

    def show_graph(self, graph: Graph, baseline: Graph | None) -> None:
        before, old_texts = self.graph, self.drawing.texts(self._visible())
        self.drawing.set_graph(graph, baseline)
        if graph.boxes != before.boxes:
            whole = reduce(QRectF.united, self.drawing.rects.values(), QRectF(0, 0, 1, 1))
            self.setSceneRect(whole.adjusted(0, 0, MARGIN, MARGIN))
        if graph.goal != before.goal:
            self.point_at(graph.goal)
        if (graph.boxes, graph.lit, graph.goal) != (before.boxes, before.lit, before.goal):
            self.viewport().update()
            return
        # As a rule, a keystroke changes the text of one box.
        for name, texts in self.drawing.texts(self._visible()).items():
            if texts != old_texts[name]:
                self.viewport().update(self.mapFromScene(self.drawing.rects[name]).boundingRect())

    def point_at(self, name: str) -> None:
        """Outline a box, and scroll to it if it is out of view."""
        if name in self.drawing.rects:
            self.drawing.current = name
            if not self._visible().contains(self.drawing.rects[name]):
                self._scroll_to_current()
            self.viewport().update()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        area = QRectF(rect).adjusted(-_EDGE, -_EDGE, _EDGE, _EDGE)
        self.drawing.paint(painter, self._visible(), area, self.zoom)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._scroll_to_current()

    def wheelEvent(self, event: QWheelEvent) -> None:
        is_zoom = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        (ZoomView if is_zoom else QGraphicsView).wheelEvent(self, event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._choose_at(self.goal_chosen, self.point_of(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, current = Qt.Key(event.key()), self.drawing.current
        match current in self.drawing.rects, key:
            case True, _ if key in _ARROWS:
                self.point_at(self.drawing.neighbour(*_ARROWS[key]))
            case True, Qt.Key.Key_Return | Qt.Key.Key_Enter:
                self.entry_chosen.emit(current)
            case True, Qt.Key.Key_Space:
                self.goal_chosen.emit(current)
            case _:
                super().keyPressEvent(event)

    def _choose_at(self, chosen: SignalInstance, point: QPointF) -> None:
        if name := self.drawing.box_at(point):
            chosen.emit(name)

    def _visible(self) -> QRectF:
        return self.mapToScene(self.viewport().rect()).boundingRect()

    def _scroll_to_current(self) -> None:
        """It goes to the right edge, since what leads to it lies to its left."""
        if box := self.drawing.rects.get(self.drawing.current):
            self.centerOn(box.right() + MARGIN - self._visible().width() / 2, box.center().y())
