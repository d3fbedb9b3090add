"""Starting Qt around the main window."""

import logging
import signal
import sys
import threading
import traceback
from collections.abc import Mapping
from pathlib import Path
from types import TracebackType

import PySide6
from PySide6.QtCore import QMessageLogContext, QThread, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from modkit.base.errors import ModkitError, Place
from modkit.games.catalogue import open_workspace
from modkit.workspace.game import Request
from ui.app.collector import CycleCollector
from ui.widgets import dialogs, theme
from ui.widgets.building import running_application, timer
from ui.widgets.focus_ring import FocusMarker
from ui.window.main_window import MainWindow

_log = logging.getLogger(__name__)


def application() -> QApplication:
    app = running_application() if QApplication.instance() else QApplication([])
    app.setApplicationName("Modkit")
    app.setWindowIcon(QIcon(str(Path(__file__).with_name("icon.svg"))))
    app.setStyle("Fusion")
    theme.apply(theme.chosen())
    if not app.findChild(FocusMarker):
        FocusMarker(app)
    return app


def show(request: Request | None, conditions: Mapping[str, object]) -> int:
    qInstallMessageHandler(_pass_on)
    app, window = application(), MainWindow()
    _log.info("PySide %s on %s", PySide6.__version__, app.platformName())

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        # On Windows there is no console, so a fault would otherwise pass unseen.
        details = "".join(traceback.format_exception(kind, error, trace))
        _log.error(details.rstrip())
        sys.__excepthook__(kind, error, trace)
        if QApplication.activeModalWidget() is None:
            text = f"{error}\n\nHelp > Show the Log has the details, to send with a report."
            dialogs.tell(window, "Modkit hit a fault. Your edits are still here.", text, details)

    def begin() -> None:
        if request:
            window.open(request, conditions)
        window.find_games()

    sys.excepthook = report
    threading.excepthook = lambda fault: _log.error("In a thread", exc_info=fault.exc_value)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    CycleCollector(window, window.outdated)
    window.show_fitted()
    timer(window, 0, begin).start()
    return app.exec()


def render(request: Request | None, conditions: Mapping[str, object], picture: Path) -> None:
    qInstallMessageHandler(_pass_on)
    app, window = application(), MainWindow(has_memory=False)
    window.resize(MainWindow.PREFERRED_SIZE)
    try:
        if request:
            window.show_workspace(open_workspace(request), conditions)
        window.show()
        window.find_games()
        while window.game_search.is_running or (window.view and window.view.is_busy):
            app.processEvents()
            QThread.msleep(20)
        app.processEvents()
        if not window.grab().save(str(picture), "PNG"):
            raise ModkitError("cannot write the picture there", Place(picture))
    finally:
        window.close()


def _pass_on(level: QtMsgType, context: QMessageLogContext, message: str) -> None:
    # The offscreen platform remarks on each thing that it lacks, none of which a picture needs.
    if not message.startswith("This plugin does not support"):
        _log.info("Qt: %s", message)
        print(message, file=sys.stderr)
