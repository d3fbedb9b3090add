"""A small picture of a colour."""

from functools import lru_cache

from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

_SIDE = 32


@lru_cache(maxsize=1024)
def swatch(*colours: str) -> QIcon:
    """The first colour, with the second in a corner."""
    if not colours:
        return QIcon()
    picture = QPixmap(_SIDE, _SIDE)
    picture.fill(QColor("gray"))  # A frame, for a colour that is the background's.
    with QPainter(picture) as painter:
        inside = picture.rect().adjusted(2, 2, -2, -2)
        painter.fillRect(inside, QColor(colours[0]))
        for second in colours[1:2]:
            painter.fillRect(inside.adjusted(_SIDE // 2, _SIDE // 2, 0, 0), QColor(second))
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)  # Or the selection would tint it.
    return icon
