"""Answering a dialog from inside its own event loop."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from ui.tasks.progress_dialog import ProgressDialog


def when_asked(answer):
    """Call a function once a dialog is open. A wait may come first, in which timers run too."""

    def look():
        dialog = QApplication.activeModalWidget()
        if dialog is None or isinstance(dialog, ProgressDialog):
            QTimer.singleShot(10, look)
        else:
            answer()

    QTimer.singleShot(0, look)
