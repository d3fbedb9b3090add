"""The marks of findings in a form."""

from functools import lru_cache

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

from modkit.model.findings import Severity
from ui.widgets import theme

_SIDE = 32
_SIGNS = {Severity.ERROR: "×", Severity.WARNING: "!", Severity.NOTE: "i"}


def mark(severity: Severity) -> QIcon:
    colours = theme.colours()
    return _mark(_SIGNS[severity], colours.of(severity), colours.base)


@lru_cache(maxsize=8)
def _mark(sign: str, colour: str, background: str) -> QIcon:
    picture = QPixmap(_SIDE, _SIDE)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawEllipse(QPoint(_SIDE // 2, _SIDE // 2), 14, 14)
        font = theme.bold()
        font.setPixelSize(24)
        painter.setFont(font)
        painter.setPen(QColor(background))
        painter.drawText(picture.rect(), Qt.AlignmentFlag.AlignCenter, sign)
    return QIcon(picture)
