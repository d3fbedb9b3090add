"""The window while a thread has the workspace: it shows progress, and puts off all else."""

import time
from typing import Self

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMenuBar, QWidget
from shiboken6 import isValid

from modkit.base.progress import Watch
from ui.tasks.progress import ProgressDialog
from ui.widgets.building import foremost_window, running_application
from ui.widgets.typed_ahead import Typing, typed_ahead

Type = QEvent.Type
_QUIET_SECONDS = 0.3
_SWITCHING_WINDOWS = Qt.FocusReason.ActiveWindowFocusReason
_PUT_OFF = {Type.Resize, Type.LayoutRequest, Type.FocusIn, Type.FocusOut, Type.PaletteChange}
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


class Standby(QObject):
    def __init__(self, stage: str, watch: Watch, *, can_cancel: bool, paints: bool) -> None:
        super().__init__()
        self._stage, self._watch, self._can_cancel = stage, watch, can_cancel
        self._dialog: ProgressDialog | None = None
        self._since = time.monotonic()
        self._is_clicking = bool(QApplication.mouseButtons())
        self._put_off: list[tuple[QObject, QEvent]] = []
        self._windows = [window for window in QApplication.topLevelWidgets() if window.isVisible()]
        # Lists read the workspace as they are painted, so each window keeps its last picture.
        self._stilled = [] if paints else [w for w in self._windows if w.updatesEnabled()]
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
        if self._dialog:
            self._dismiss(self._dialog)
        running_application().removeEventFilter(self)
        QApplication.restoreOverrideCursor()
        self._hold(False)
        for window in self._stilled:  # Qt asks only once, and may have asked meanwhile.
            QApplication.postEvent(window, QEvent(Type.UpdateRequest))
        for receiver, event in self._put_off:
            if isValid(receiver):  # It may have been deleted meanwhile.
                QApplication.postEvent(receiver, event)
        typed_ahead().hand_over()

    def turn(self) -> None:
        if self._dialog is None and time.monotonic() - self._since >= _QUIET_SECONDS:
            self._dialog = self._new_dialog()
        if self._dialog:
            self._dialog.detail.setText(
                "Stopping…" if self._watch.is_stopped else self._watch.doing
            )
            self._dialog.show()  # Again after Cancel, until the work has stopped.
        QApplication.processEvents()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == Type.Timer:  # It stays due. The one let through moves the progress bar.
            return not watched.inherits("QAnimationDriver")
        if not isinstance(watched, QWidget):
            return False
        if isinstance(event, Typing):
            if self._offers_cancel and _is_escape(event):
                self._cancel()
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
        elif kind not in _PUT_OFF:
            if kind == Type.MouseButtonPress:
                typed_ahead().ignore_until_pause()
            return kind in _DROPPED
        self._put_off.append((watched, event.clone()))
        return True

    def _hold(self, is_held: bool) -> None:
        for window in self._stilled:
            window.setUpdatesEnabled(not is_held)
        for bar in self._native_menus:
            bar.setEnabled(not is_held)

    @property
    def _offers_cancel(self) -> bool:
        """Until progress shows, the user cannot know that there is anything to cancel."""
        return self._can_cancel and self._dialog is not None

    def _cancel(self) -> None:
        if self._offers_cancel:
            self._watch.is_stopped = True
            typed_ahead().forget()  # They were meant for what will not be shown.

    def _dismiss(self, dialog: ProgressDialog) -> None:
        has_focus, owner = QApplication.activeWindow() is dialog, dialog.parentWidget()
        dialog.hide()
        if has_focus and owner:  # Some systems give it the focus all the same.
            owner.activateWindow()
            QApplication.processEvents()
        dialog.deleteLater()

    def _new_dialog(self) -> ProgressDialog:
        dialog = ProgressDialog(foremost_window(), "Modkit", self._stage)
        # Taking the focus would close a cell's editor.
        dialog.setWindowFlags(Qt.WindowType.Tool | Qt.WindowType.WindowDoesNotAcceptFocus)
        dialog.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        dialog.setUpdatesEnabled(True)
        dialog.buttons.setVisible(self._can_cancel)
        dialog.rejected.connect(self._cancel)
        return dialog


def _is_escape(event: QEvent) -> bool:
    is_press = event.type() == Type.KeyPress
    return is_press and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
