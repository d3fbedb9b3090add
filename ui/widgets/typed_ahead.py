"""Keys that are typed while the window cannot take them. It gets them afterwards, in order."""

from collections import deque
from functools import cache

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from ui.widgets.building import foremost_window, running_application, timer

Typing = QKeyEvent | QInputMethodEvent
_PAUSE_MS = 500


class TypedAhead(QObject):
    """A queue of the keys that were typed during a wait, which it replays afterwards."""

    def __init__(self) -> None:
        super().__init__(running_application())
        self._kept: deque[Typing | QWidget] = deque()
        """A window among the keys is to be closed."""
        self._timer = timer(self, 0, self._send_next)
        self._ignoring = timer(self, _PAUSE_MS, self._unhook_if_idle)
        """Runs while keys are meant for a place that they would not reach."""

    def keep(self, event: Typing) -> None:
        """A key that is held down counts once."""
        event.accept()  # Or Qt would take it for a shortcut at once.
        if self._ignoring.isActive():
            self._ignoring.start()
            if event.type() == QEvent.Type.KeyPress:
                QApplication.beep()
        elif isinstance(event, QInputMethodEvent):
            self._kept.append(text := QInputMethodEvent())
            text.setCommitString(event.commitString())
        elif event.type() != QEvent.Type.ShortcutOverride and not event.isAutoRepeat():
            self._kept.append(QKeyEvent(event.type(), event.key(), event.modifiers(), event.text()))

    def close_afterwards(self, window: QWidget) -> None:
        self._kept.append(window)

    def ignore_until_pause(self) -> None:
        """What follows an ignored click is for the cell that was clicked, not the current one."""
        self._ignoring.start()

    def replay(self) -> None:
        """Start sending them, once whatever is under way has returned to the event loop."""
        if self._ignoring.isActive():
            self._ignoring.start()
        if self._kept:
            self._timer.start()
        running_application().installEventFilter(self)
        self._unhook_if_idle()

    def interrupt(self) -> None:
        """What was typed before a message was shown must not answer it."""
        if any(isinstance(k, QKeyEvent) and k.type() == QEvent.Type.KeyPress for k in self._kept):
            self.ignore_until_pause()
        self._drop_kept()

    def forget(self) -> None:
        self._ignoring.stop()
        self._drop_kept()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A new key or click must not overtake the keys that are kept."""
        if not event.spontaneous() or not isinstance(watched, QWidget):
            return False
        if isinstance(event, QKeyEvent):
            self.keep(event)
            return True
        if event.type() == QEvent.Type.MouseButtonPress:
            if self._kept:
                self.ignore_until_pause()
                return True
            self.forget()
        return False

    def _drop_kept(self) -> None:
        self._kept.clear()
        self._timer.stop()
        self._unhook_if_idle()

    def _unhook_if_idle(self) -> None:
        if not self._kept and not self._ignoring.isActive():
            running_application().removeEventFilter(self)

    def _send_next(self) -> None:
        kept = self._kept.popleft()
        if self._kept:
            self._timer.start()  # First, as this key may open a dialog that the next are for.
        self._unhook_if_idle()
        if isinstance(kept, QWidget):
            if kept in QApplication.topLevelWidgets():
                kept.close()
        elif receiver := _receiver():
            QApplication.sendEvent(receiver, kept)


def _receiver() -> QWidget | None:
    """The user may have gone to another program meanwhile."""
    window = QApplication.activePopupWidget() or foremost_window()
    return window and (window.focusWidget() or window)


typed_ahead = cache(TypedAhead)
