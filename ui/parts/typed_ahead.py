"""Keys that are typed while the window cannot take them. It gets them afterwards, in order."""

from collections import deque

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from ui.parts.widgets import foremost_window, running_application, timer


class TypedAhead(QObject):
    def __init__(self) -> None:
        super().__init__(running_application())
        self._keys: deque[QKeyEvent] = deque()
        self._timer = timer(self, 0, self._send_next)

    def keep(self, event: QKeyEvent) -> None:
        """A key that is held down counts once."""
        event.accept()  # Or Qt would take it for a shortcut at once.
        if event.type() == QEvent.Type.ShortcutOverride or event.isAutoRepeat():
            return
        self._keys.append(QKeyEvent(event.type(), event.key(), event.modifiers(), event.text()))

    def hand_over(self) -> None:
        """Start sending them, once whatever is under way has returned to the event loop."""
        if self._keys:
            running_application().installEventFilter(self)
            self._timer.start()

    def forget(self) -> None:
        self._keys.clear()
        self._timer.stop()
        running_application().removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A new key must not overtake those that are kept."""
        if isinstance(event, QKeyEvent) and event.spontaneous() and isinstance(watched, QWidget):
            self.keep(event)
            return True
        return False

    def _send_next(self) -> None:
        key = self._keys.popleft()
        if self._keys:
            self._timer.start()  # First, as this key may open a dialog that the next are for.
        else:
            self.forget()
        if receiver := _receiver():
            QApplication.sendEvent(receiver, key)


def _receiver() -> QWidget | None:
    """The user may have gone to another program meanwhile."""
    window = QApplication.activePopupWidget() or foremost_window()
    return window and (window.focusWidget() or window)
