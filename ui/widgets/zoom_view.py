"""What the map and the technology tree share."""

from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

_ZOOM_STEP = 1.25
_DRAG_FROM_PIXELS = 4


class ZoomView(QGraphicsView):
    """A picture that is dragged, zoomed with the wheel or with + and -, and clicked on."""

    clicked = Signal(QPointF)
    zoom_limits = (0.0, 6.0)

    def __init__(self, name: str) -> None:
        super().__init__(dragMode=QGraphicsView.DragMode.ScrollHandDrag)
        self.setAccessibleName(name)
        self.setAcceptDrops(False)  # They are for the window.
        self.setScene(QGraphicsScene(self))
        self._pressed_at = QPoint()

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def zoom_by(self, steps: float) -> None:
        least, most = self.zoom_limits
        factor = min(max(_ZOOM_STEP**steps, least / self.zoom), most / self.zoom)
        self.scale(factor, factor)

    def point_of(self, event: QMouseEvent) -> QPointF:
        return self.mapToScene(event.position().toPoint())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(event.angleDelta().y() / 120)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        zooms = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}
        if steps := zooms.get(Qt.Key(event.key())):
            self.zoom_by(steps)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if (event.position().toPoint() - self._pressed_at).manhattanLength() < _DRAG_FROM_PIXELS:
            self.clicked.emit(self.point_of(event))
