"""What the window shows while it waits."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QProgressBar, QSizePolicy

from modkit.jobs.tasks import Task
from ui.widgets.building import foremost_window, plain_label
from ui.widgets.forms import FormDialog
from ui.widgets.typed_ahead import typed_ahead


class ProgressDialog(FormDialog):
    """A task's stage, the file that it has in hand, and Cancel."""

    def __init__(self, task: Task[Any], stage: str, *, can_cancel: bool) -> None:
        super().__init__(foremost_window(), "Modkit", "")
        self._task, self.can_cancel = task, can_cancel
        # Taking the focus would close a cell's editor.
        self.setWindowFlags(Qt.WindowType.Tool | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setUpdatesEnabled(True)
        self.accept_button.hide()
        self.stage, self.detail = plain_label(stage), plain_label()
        self.detail.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.detail.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.fill(self.stage, QProgressBar(minimum=0, maximum=0), self.detail)
        self.buttons.setVisible(can_cancel)

    def show_progress(self) -> None:
        monitor = self._task.monitor
        self.stage.setText(self._task.progress.stage or self.stage.text())
        self.detail.setText("Stopping…" if monitor.is_cancelled else monitor.detail)
        self.show()

    def reject(self) -> None:
        """It stays until the work has stopped."""
        if self.can_cancel:
            self._task.cancel()
            typed_ahead().forget()  # They were meant for what will not be shown.

    def dismiss(self) -> None:
        has_focus, owner = QApplication.activeWindow() is self, self.parentWidget()
        self.hide()
        if has_focus and owner:  # Some systems give it the focus all the same.
            owner.activateWindow()
            QApplication.processEvents()
        self.deleteLater()
