"""Shows a rule's graph, such as the technology tree, to move about in, choose from and drag in."""

from dataclasses import dataclass
from functools import partial, reduce

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt, Signal, SignalInstance
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QGraphicsView

from modkit.rules.graph import Graph
from schemas.content import TechGrid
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
    "Click, or press Enter, to edit an entry.",
    "Drag a box to a free cell, or press Shift and an arrow. Drop it on another to make it a "
    "prerequisite of that. Right-click a box to remove one.",
    "Drag the background to move about. Ctrl+wheel, + and - zoom. A dashed line is needed; of the "
    "solid ones, one is.",
)
_GOAL_HELP = "Double-click, or press Space, to make an entry the goal."


@dataclass
class _Drag:
    """A box that the pointer holds, and where it would land."""

    name: str
    start: QPointF
    has_moved: bool = False
    onto: str = ""
    place: tuple[int, float] | None = None


class GraphView(ZoomView):
    """A graph to move about in. It paints it, as an item for each box would slow typing."""

    entry_chosen = Signal(str)
    goal_chosen = Signal(str)
    moved = Signal(str, int, int)
    """A box, with its new column and row as the files count them."""
    linked = Signal(str, str, QPoint)
    """A box, the one that it was dropped on, and where on the screen."""
    menu_requested = Signal(str, QPoint)
    zoom_limits = (0.1, 2.5)

    def __init__(self, *, has_goal: bool = True) -> None:
        super().__init__("Tree")
        self.setToolTip(tooltip(*_HELP, _GOAL_HELP * has_goal))
        self._grid: TechGrid | None = None
        self._drag: _Drag | None = None
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.85)
        self.drawing = GraphDrawing(font)
        self.clicked.connect(partial(self._choose_at, self.entry_chosen))

    @property
    def graph(self) -> Graph:
        return self.drawing.graph

    def allow_dragging(self, grid: TechGrid) -> None:
        self._grid = grid

    @property
    def _editable_grid(self) -> TechGrid | None:
        """A plug-in's rule may draw a graph of something else."""
        return self._grid if self._grid and self._grid.kind == self.graph.kind else None

    def show_graph(self, graph: Graph, baseline: Graph | None) -> None:
        before, old_texts = self.graph, self.drawing.texts(self._visible())
        self.drawing.set_graph(graph, baseline)
        if graph.boxes != before.boxes:
            self._hold(None)
            whole = reduce(QRectF.united, self.drawing.rects.values(), QRectF(0, 0, 1, 1))
            spare = self.drawing.box_size.width() + 3 * MARGIN  # For a new last column.
            self.setSceneRect(whole.adjusted(0, 0, spare, MARGIN))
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

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        drag, grid, drawing = self._drag, self._editable_grid, self.drawing
        if drag and drag.onto:
            text = f"{self.graph.labels[drag.onto]}\nwill need it"
            drawing.paint_outline(painter, drawing.rects[drag.onto], text)
        elif drag and drag.place and grid:
            cell = f"{drag.place[0]}, {round(drag.place[1] * grid.box_height)}"
            text = f"{self.graph.labels[drag.name]}\nto {cell}"
            drawing.paint_outline(painter, drawing.rect_at(*drag.place), text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, is_left = self.point_of(event), event.button() == Qt.MouseButton.LeftButton
        name = self.drawing.box_at(point)
        self._hold(_Drag(name, point) if name and is_left and self._editable_grid else None)
        if is_left and not self._drag:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        drag, grid, point = self._drag, self._editable_grid, self.point_of(event)
        if not (drag and grid):
            super().mouseMoveEvent(event)
            return
        way = point - drag.start
        drag.has_moved |= way.manhattanLength() * self.zoom >= QApplication.startDragDistance()
        if drag.has_moved:
            under, corner = self.drawing.box_at(point), self.drawing.rects[drag.name].topLeft()
            drag.onto = "" if under == drag.name else under
            drag.place = self.drawing.place_at(corner + way, grid.box_height)
            self.ensureVisible(QRectF(point, point), MARGIN, MARGIN)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        drag = self._drag
        self._hold(None)
        if drag is None:
            super().mouseReleaseEvent(event)
        elif not drag.has_moved:
            self.entry_chosen.emit(drag.name)
        elif drag.onto:
            self.linked.emit(drag.name, drag.onto, event.globalPosition().toPoint())
        elif drag.place and self.viewport().rect().contains(event.position().toPoint()):
            self._send_to(drag.name, *drag.place)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        name, point = self.drawing.box_at(self.mapToScene(event.pos())), event.globalPos()
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            name = self.drawing.current
        if name in self.drawing.rects and self._editable_grid:
            self.point_at(name)
            self.menu_requested.emit(name, point)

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
        is_shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        match current in self.drawing.rects, key:
            case _, Qt.Key.Key_Escape if self._drag:
                self._hold(None)
            case True, _ if key in _ARROWS and is_shifted:
                box, (across, down) = self.graph.boxes[current], _ARROWS[key]
                self._send_to(current, box.column + across, box.row + down)
            case True, _ if key in _ARROWS:
                self.point_at(self.drawing.neighbour(*_ARROWS[key]))
            case True, Qt.Key.Key_Return | Qt.Key.Key_Enter:
                self.entry_chosen.emit(current)
            case True, Qt.Key.Key_Space:
                self.goal_chosen.emit(current)
            case _:
                super().keyPressEvent(event)

    def _hold(self, drag: _Drag | None) -> None:
        if self._drag:
            self.viewport().update()
        self._drag = drag

    def _send_to(self, name: str, column: int, row: float) -> None:
        if grid := self._editable_grid:
            self.moved.emit(name, column, round(row * grid.box_height))

    def _choose_at(self, chosen: SignalInstance, point: QPointF) -> None:
        if name := self.drawing.box_at(point):
            chosen.emit(name)

    def _visible(self) -> QRectF:
        return self.mapToScene(self.viewport().rect()).boundingRect()

    def _scroll_to_current(self) -> None:
        """It goes to the right edge, since what leads to it lies to its left."""
        if box := self.drawing.rects.get(self.drawing.current):
            self.centerOn(box.right() + MARGIN - self._visible().width() / 2, box.center().y())
