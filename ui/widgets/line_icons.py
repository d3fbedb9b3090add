"""The icons of commands, drawn from lines so that they suit any scale and either theme."""

from enum import Enum

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from ui.widgets import theme

SIDE = 20
_SCALES = (1, 1.25, 1.5, 2, 3)
_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20"><path d="{path}" fill="none" '
    'stroke="{colour}" stroke-opacity="{opacity}" stroke-width="1.4" stroke-linecap="round" '
    'stroke-linejoin="round"/></svg>'
)
_FRAME = "M2.5 3.5h15v13h-15z"
_LENS = "M3 8.5a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0M12.5 12.5l5 5"


class Shape(Enum):
    """What an icon shows, as an SVG path on a square of 20."""

    OPEN = "M2.5 15.5v-11h5l2 2h6v3M2.5 15.5l3-6h13l-3 6z"
    SAVE = "M3.5 3.5h10l3 3v10h-13zM6.5 3.5v4h6v-4M6.5 16.5v-5h7v5"
    UNDO = "M7 3.5l-4 4l4 4M3 7.5h9a4.5 4.5 0 0 1 0 9h-4"
    REDO = "M13 3.5l4 4l-4 4M17 7.5h-9a4.5 4.5 0 0 0 0 9h4"
    BACK = "M9 4.5l-5.5 5.5l5.5 5.5M3.5 10h13"
    FORWARD = "M11 4.5l5.5 5.5l-5.5 5.5M16.5 10h-13"
    ADD = "M10 3.5v13M3.5 10h13"
    NEW = "M9 4l2 5l5 2l-5 2l-2 5l-2-5l-5-2l5-2zM15.5 2.5v4M13.5 4.5h4"
    CLONE = "M7.5 7.5h10v10h-10zM4.5 12.5h-2v-10h10v2"
    BESIDE = "M2.5 3.5h6v13h-6zM11.5 3.5h6v13h-6z"
    USES = "M12.5 7.5h5v5h-5zM2.5 10h10M2.5 4h4l3 6l-3 6h-4"
    FIND = _LENS
    SEARCH = _LENS + "M6 7h5M6 10h3"
    COMPARE = "M4.5 2.5h8l3 3v12h-11zM10 6v5M7.5 8.5h5M7.5 14h5"
    LAUNCH = "M5.5 3.5l11 6.5l-11 6.5z"
    CLOSE = "M5 5l10 10M15 5l-10 10"
    LEFT_PANE = _FRAME + "M7.5 3.5v13"
    BOTTOM_PANE = _FRAME + "M2.5 12.5h15"
    RIGHT_PANE = _FRAME + "M12.5 3.5v13"


def line_icon(shape: Shape) -> QIcon:
    """In the colours of the present theme."""
    icon, colour = QIcon(), theme.colours().text
    for mode, opacity in ((QIcon.Mode.Normal, 0.9), (QIcon.Mode.Disabled, 0.3)):
        drawing = QSvgRenderer(
            _SVG.format(path=shape.value, colour=colour, opacity=opacity).encode()
        )
        for scale in _SCALES:
            picture = QPixmap(round(SIDE * scale), round(SIDE * scale))
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                drawing.render(painter)
            icon.addPixmap(picture, mode)
    return icon
