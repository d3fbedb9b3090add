"""A line around the focused control, once the keyboard has been used to move between controls."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QWidget

from ui.widgets import theme

_WIDTH = 2


class FocusMarker(QObject):
    """Puts a `FocusRing` on the focused control, as the style's own mark is too pale to find."""

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self._is_on = False
        app.focusChanged.connect(self._follow)

    def _follow(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new is None:
            return
        # Qt forgets the keyboard as soon as code moves the focus, as ending an edit does.
        is_by_key = new.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        self._is_on = (is_by_key or self._is_on) and not QApplication.mouseButtons()
        holder = new.parentWidget()
        is_cell_editor = holder and isinstance(holder.parentWidget(), QAbstractScrollArea)
        if self._is_on and not is_cell_editor:
            FocusRing(new).show()


class FocusRing(QWidget):
    """A frame over one control, which lasts until that loses the focus."""

    def __init__(self, control: QWidget) -> None:
        super().__init__(control)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        control.installEventFilter(self)
        self._surround(control)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self._surround(watched)
        elif event.type() == QEvent.Type.FocusOut and not QApplication.activePopupWidget():
            watched.removeEventFilter(self)
            self.hide()
            self.deleteLater()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.colours().accent))

    def _surround(self, control: QWidget) -> None:
        area = control.rect()
        self.setGeometry(area)
        self.setMask(QRegion(area) - QRegion(area.adjusted(_WIDTH, _WIDTH, -_WIDTH, -_WIDTH)))
