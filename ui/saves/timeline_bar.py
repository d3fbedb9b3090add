"""Draws a timeline, and lets its events be dragged to other turns."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from modkit.model.address import Address
from modkit.rules.timeline import Mark, Timeline
from ui.widgets import theme
from ui.widgets.building import tooltip

_MARGIN, _RADIUS, _MOST_STACKED = 46, 5, 4
_PIXELS_A_TICK, _PIXELS_A_COUNT = 85, 28


class TimelineBar(QWidget):
    """The line of turns, with a dot for each event."""

    picked = Signal(object)
    moved = Signal(object, int)
    turn_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.timeline = Timeline(0, 1, str)
        self._selected = Address("")
        self._dragged: Mark | None = None
        self._dragged_to = 0
        self.setMouseTracking(True)
        self.setFixedHeight(
            4 * self.fontMetrics().height() + _MOST_STACKED * (2 * _RADIUS + 1) + 22
        )

    def show_timeline(self, timeline: Timeline, selected: Address) -> None:
        self.timeline, self._selected = timeline, selected
        self.update()

    def x_of(self, turn: int) -> float:
        """A turn outside the game sits just beyond the end that it missed."""
        first, last = self.timeline.first, max(self.timeline.last, self.timeline.first + 1)
        if not first <= turn <= last:
            return _MARGIN / 2 if turn < first else self.width() - _MARGIN / 2
        return _MARGIN + (turn - first) / (last - first) * (self.width() - 2 * _MARGIN)

    def turn_at(self, x: float) -> int:
        first, last = self.timeline.first, self.timeline.last
        turn = first + round((x - _MARGIN) / (self.width() - 2 * _MARGIN) * (last - first))
        return max(first, min(turn, last))

    def dots(self) -> list[tuple[Mark, QPointF]]:
        """Events that would overlap are stacked."""
        placed: list[tuple[Mark, QPointF]] = []
        rightmost = [float("-inf")] * _MOST_STACKED
        for mark in self.timeline.marks:
            if mark.event:
                x = self.x_of(mark.turn)
                lane = next(
                    (n for n, edge in enumerate(rightmost) if x - edge > 2 * _RADIUS),
                    _MOST_STACKED - 1,
                )
                rightmost[lane] = x
                placed.append((mark, QPointF(x, self._lane_y(lane))))
        return placed

    def covered(self) -> dict[float, int]:
        """How many dots lie under others at the top of a full stack, by where that is said."""
        counts: dict[float, int] = {}
        edge, anchor = float("-inf"), float("-inf")
        for x in (dot.x() for _, dot in self.dots() if dot.y() == self._lane_y(_MOST_STACKED - 1)):
            if x - edge <= 2 * _RADIUS:
                anchor = x if x - anchor > _PIXELS_A_COUNT else anchor
                counts[anchor] = counts.get(anchor, 0) + 1
            edge = x
        return counts

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, axis = theme.colours(), self._axis_y
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.base))
            painter.setPen(QPen(QColor(colours.muted), 2))
            painter.drawLine(_MARGIN, axis, self.width() - _MARGIN, axis)
            self._draw_ticks(painter)
            for mark in (mark for mark in self.timeline.marks if mark.event is None):
                text = "" if mark.is_minor else mark.text
                self._draw_line(painter, mark.turn, text, colours.changed_text, line=0)
            # Only now: it makes upright lines blurred, and dotted ones slow.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for mark, centre in self.dots():
                is_selected = bool(mark.event and mark.event[:2] == self._selected[:2])
                painter.setPen(
                    QPen(QColor(colours.text if is_selected else colours.base), 1 + is_selected)
                )
                painter.setBrush(QColor(colours.accent if mark.comes else colours.error))
                painter.drawEllipse(centre, _RADIUS, _RADIUS)
            self._draw_counts(painter)
            if self._dragged and self._dragged_to != self._dragged.turn:
                self._draw_line(
                    painter, self._dragged_to, self._dated(self._dragged_to), colours.accent, line=1
                )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if mark := self._mark_at(event.position()):
            self.picked.emit(mark.event)
            self._dragged, self._dragged_to = mark if mark.is_movable else None, mark.turn

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        turn = self.turn_at(event.position().x())
        if self._dragged:
            is_nudge = abs(event.position().x() - self.x_of(self._dragged.turn)) <= _RADIUS
            self._dragged_to = self._dragged.turn if is_nudge else turn
            self.update()
            return
        mark = self._mark_at(event.position())
        self.setToolTip(
            tooltip(self._dated(mark.turn if mark else turn), mark.text if mark else "")
        )
        self.setCursor(
            Qt.CursorShape.SizeHorCursor if mark and mark.is_movable else Qt.CursorShape.ArrowCursor
        )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, self._dragged = self._dragged, None
        self.update()
        if dragged and self._dragged_to != dragged.turn:
            self.moved.emit(dragged.event, self._dragged_to)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._mark_at(event.position()) is None:
            self.turn_chosen.emit(self.turn_at(event.position().x()))

    @property
    def _axis_y(self) -> int:
        return self.height() - 2 * self.fontMetrics().height() - 10

    def _lane_y(self, lane: int) -> int:
        return self._axis_y - 10 - lane * (2 * _RADIUS + 1)

    def _dated(self, turn: int) -> str:
        return f"{self.timeline.label(turn)} (turn {turn:,})"

    def _mark_at(self, point: QPointF) -> Mark | None:
        near = (
            mark
            for mark, centre in reversed(self.dots())
            if (centre - point).manhattanLength() <= 2 * _RADIUS
        )
        return next(near, None)

    def _draw_counts(self, painter: QPainter) -> None:
        painter.setPen(QColor(theme.colours().text))
        baseline = self._lane_y(_MOST_STACKED - 1) - _RADIUS - 3
        for x, count in self.covered().items():
            width = self.fontMetrics().horizontalAdvance(f"+{count}")
            painter.drawText(QPointF(x - width / 2, baseline), f"+{count}")

    def _draw_ticks(self, painter: QPainter) -> None:
        first, last, colours = self.timeline.first, self.timeline.last, theme.colours()
        metrics = self.fontMetrics()
        widest = max(metrics.horizontalAdvance(self.timeline.label(t)) for t in (first, last))
        room, height = max(_PIXELS_A_TICK, widest + 16), metrics.height()
        gaps = max(1, (self.width() - 2 * _MARGIN) // room)
        for turn in {first + round(gap * (last - first) / gaps) for gap in range(gaps + 1)}:
            x = self.x_of(turn)
            painter.setPen(QColor(colours.muted))
            painter.drawLine(QPointF(x, self._axis_y), QPointF(x, self._axis_y + 5))
            centre = max(widest / 2, min(x, self.width() - widest / 2))
            box = QRectF(centre - room / 2, self._axis_y + 6, room, height)
            painter.drawText(
                box.translated(0, height), Qt.AlignmentFlag.AlignCenter, f"turn {turn}"
            )
            painter.setPen(QColor(colours.text))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self.timeline.label(turn))

    def _draw_line(self, painter: QPainter, turn: int, text: str, colour: str, line: int) -> None:
        x, metrics = self.x_of(turn), self.fontMetrics()
        top, width = 4 + line * metrics.height(), metrics.horizontalAdvance(text)
        painter.setPen(QPen(QColor(colour), 1, Qt.PenStyle.DotLine))
        painter.drawLine(QPointF(x, top + metrics.height()), QPointF(x, self._axis_y))
        painter.drawText(
            QPointF(max(2, min(x - width / 2, self.width() - width - 2)), top + metrics.ascent()),
            text,
        )
