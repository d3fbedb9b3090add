"""A picture that zooms and pans, with labels that stay readable."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QPixmap, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QGraphicsView

from modkit.model.maps import Label, Point
from ui.widgets.zoom_view import ZoomView


class MapCanvas(ZoomView):
    """A map's picture, with its labels and the outline of what is selected."""

    hovered = Signal(QPointF)

    def __init__(self) -> None:
        super().__init__("Map")
        self.setBackgroundBrush(QColor("#0e1014"))
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorUnderMouse)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.picture = self.scene().addPixmap(QPixmap())
        self.picture.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        self.outline = QPolygonF()
        self._labels: Sequence[Label] = ()
        self._is_fitted = True

    def show_picture(self, picture: QPixmap, labels: Sequence[Label]) -> None:
        self.picture.setPixmap(picture)
        self.setSceneRect(QRectF(picture.rect()))
        self._labels = labels
        if self._is_fitted:
            self.fit()

    def show_outline(self, corners: Sequence[Point]) -> None:
        self.outline = QPolygonF([QPointF(*corner) for corner in corners])
        area = self.outline.boundingRect()
        if corners and not self.viewport().rect().contains(self.mapFromScene(area).boundingRect()):
            self.centerOn(area.center())
        self.viewport().update()

    def fit(self) -> None:
        self._is_fitted = True
        self.fitInView(self.sceneRect(), Qt.AspectRatioMode.KeepAspectRatio)

    def zoom_by(self, steps: float) -> None:
        self._is_fitted = False
        super().zoom_by(steps)
        shown = self.mapFromScene(self.sceneRect()).boundingRect()
        if shown.width() < self.viewport().width() and shown.height() < self.viewport().height():
            self.fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._is_fitted:
            self.fit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self.hovered.emit(self.point_of(event))

    def label_box(self, label: Label) -> QRect:
        """Under its point, but moved in from the edge for as long as the point is in view."""
        point, view = self.mapFromScene(*label.point), self.viewport().rect()
        box = self.fontMetrics().boundingRect(label.text).adjusted(-3, 0, 3, 0)
        box.moveCenter(point + QPoint(0, box.height() // 2 + 1))
        if view.contains(point):
            box.moveLeft(max(0, min(box.left(), view.width() - box.width())))
            box.moveTop(min(box.top(), view.height() - box.height()))
        return box

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        # With the whole of a large map in view, a name for every city would hide it.
        elbow_room = int(max(0, 0.6 - self.zoom) * 50)
        taken: list[QRect] = []
        for label in self._labels:
            box = self.label_box(label)
            if box.intersects(self.viewport().rect()) and not any(map(box.intersects, taken)):
                taken.append(box.adjusted(-elbow_room, -elbow_room, elbow_room, elbow_room))
                painter.fillRect(box, QColor(0, 0, 0, 140))
                painter.setPen(QColor("white"))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, label.text)
        if not self.outline.isEmpty():
            corners = self.mapFromScene(self.outline)
            for colour, width in (("black", 5), ("#ff4fd8", 2)):
                painter.setPen(QPen(QColor(colour), width))
                painter.drawPolygon(corners)
                if self.zoom < 0.6:
                    painter.drawEllipse(corners.boundingRect().center(), 14, 14)
