"""The workspace is not safe on two threads, so the window leaves it alone while it waits."""

from typing import Self

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMenuBar, QWidget
from shiboken6 import isValid

from ui.tasks.progress_dialog import ProgressDialog
from ui.widgets.building import running_application
from ui.widgets.typed_ahead import Typing, typed_ahead

Type = QEvent.Type
_SWITCHING_WINDOWS = Qt.FocusReason.ActiveWindowFocusReason
_DEFERRED = {Type.Resize, Type.LayoutRequest, Type.FocusIn, Type.FocusOut, Type.PaletteChange}
_DROPPED = {
    Type.MouseButtonPress,
    Type.MouseButtonRelease,
    Type.MouseButtonDblClick,
    Type.MouseMove,
    Type.Wheel,
    Type.ContextMenu,
    Type.ToolTip,
    Type.HoverEnter,
    Type.HoverMove,
    Type.DragEnter,
    Type.DragMove,
    Type.Drop,
}


class EventBlocker(QObject):
    """A context in which the window's keys and timers are put off, and its clicks dropped."""

    def __init__(self, *, can_paint: bool) -> None:
        super().__init__()
        self.dialog: ProgressDialog | None = None
        """The one window that the user can reach."""
        self._is_clicking = bool(QApplication.mouseButtons())
        self._deferred: list[tuple[QObject, QEvent]] = []
        self._windows = [window for window in QApplication.topLevelWidgets() if window.isVisible()]
        # Lists read the workspace as they are painted, so each window keeps its last picture.
        self._frozen = [] if can_paint else [w for w in self._windows if w.updatesEnabled()]
        # The menus of macOS are the system's, and send no event that could be dropped.
        bars = (bar for window in self._windows for bar in window.findChildren(QMenuBar))
        self._native_menus = [bar for bar in bars if bar.isNativeMenuBar()]

    def __enter__(self) -> Self:
        self._hold(True)
        QApplication.setOverrideCursor(Qt.CursorShape.BusyCursor)
        running_application().removeEventFilter(typed_ahead())  # It would keep clicks from Cancel.
        running_application().installEventFilter(self)
        return self

    def __exit__(self, *_: object) -> None:
        if self.dialog:
            self.dialog.dismiss()
        running_application().removeEventFilter(self)
        QApplication.restoreOverrideCursor()
        self._hold(False)
        for window in self._frozen:  # Qt asks only once, and may have asked meanwhile.
            QApplication.postEvent(window, QEvent(Type.UpdateRequest))
        for receiver, event in self._deferred:
            if isValid(receiver):  # It may have been deleted meanwhile.
                QApplication.postEvent(receiver, event)
        typed_ahead().replay()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == Type.Timer:  # It stays due. The one let through moves the progress bar.
            return not watched.inherits("QAnimationDriver")
        if not isinstance(watched, QWidget):
            return False
        if isinstance(event, Typing):
            # Until progress shows, the user cannot know that there is anything to cancel.
            if self.dialog and self.dialog.can_cancel and _is_escape(event):
                self.dialog.reject()
            else:
                typed_ahead().keep(event)
            return True
        if kind == Type.Close and watched in self._windows:
            event.ignore()
            typed_ahead().close_afterwards(watched)  # To cancel could lose an edit.
            return True
        if watched.window() not in self._windows:
            return False
        if isinstance(event, QFocusEvent) and event.reason() == _SWITCHING_WINDOWS:
            return True
        # A release that is not spontaneous was put off by the wait before this one.
        if kind == Type.MouseButtonRelease and (self._is_clicking or not event.spontaneous()):
            self._is_clicking = False
        elif kind not in _DEFERRED:
            if kind == Type.MouseButtonPress:
                typed_ahead().ignore_until_pause()
            return kind in _DROPPED
        self._deferred.append((watched, event.clone()))
        return True

    def _hold(self, is_held: bool) -> None:
        for window in self._frozen:
            window.setUpdatesEnabled(not is_held)
        for bar in self._native_menus:
            bar.setEnabled(not is_held)


def _is_escape(event: QEvent) -> bool:
    is_press = event.type() == Type.KeyPress
    return is_press and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
