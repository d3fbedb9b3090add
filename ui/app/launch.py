"""Starting Qt around the main window."""

import signal
import sys
import traceback
from collections.abc import Mapping
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QMessageLogContext, QThread, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from modkit.base.errors import ModkitError, Place
from modkit.games.catalogue import open_workspace
from modkit.workspace.game import Request
from ui.app.collector import CycleCollector
from ui.widgets import dialogs, theme
from ui.widgets.building import running_application, timer
from ui.widgets.focus_ring import FocusMarker
from ui.window.main_window import MainWindow


def application() -> QApplication:
    app = running_application() if QApplication.instance() else QApplication([])
    app.setApplicationName("Modkit")
    app.setStyle("Fusion")
    theme.apply(theme.chosen())
    if not app.findChild(FocusMarker):
        FocusMarker(app)
    return app


def show(request: Request | None, conditions: Mapping[str, object]) -> int:
    app, window = application(), MainWindow()

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        # On Windows there is no console, so a fault would otherwise pass unseen.
        details = "".join(traceback.format_exception(kind, error, trace))
        sys.__excepthook__(kind, error, trace)
        if QApplication.activeModalWidget() is None:
            dialogs.tell(
                window, "Modkit hit a fault. Your edits are still here.", str(error), details
            )

    sys.excepthook = report
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    CycleCollector(window, window.outdated)
    window.show_fitted()
    if request:
        timer(window, 0, lambda: window.open(request, conditions)).start()
    return app.exec()


def render(request: Request | None, conditions: Mapping[str, object], picture: Path) -> None:
    # The offscreen platform remarks on each thing that it lacks, none of which a picture needs.
    qInstallMessageHandler(_drop_plugin_remarks)
    app, window = application(), MainWindow()
    window.resize(MainWindow.PREFERRED_SIZE)
    try:
        if request:
            window.show_workspace(open_workspace(request), conditions)
        window.show()
        while window.view and window.view.session.checker.is_checking:
            app.processEvents()
            QThread.msleep(20)
        app.processEvents()
        if not window.grab().save(str(picture), "PNG"):
            raise ModkitError("cannot write the picture there", Place(picture))
    finally:
        window.close()


def _drop_plugin_remarks(level: QtMsgType, context: QMessageLogContext, message: str) -> None:
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)
