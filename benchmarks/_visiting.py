"""Opening, typing and editing in the real window, with a clock running."""

import importlib
import json
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

from _measuring import peak_memory
from keystroke import PaintCounter, percentile_95, time_field
from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from modkit.games.catalogue import all_games
from modkit.model.address import Address
from modkit.workspace.game import Request
from ui.app.collector import CycleCollector
from ui.app.launch import application
from ui.session.session import Session
from ui.window.main_window import MainWindow


def wait_until(is_done: Callable[[], object]) -> None:
    while not is_done():
        QApplication.processEvents()
        time.sleep(0.001)


def time_opening(window: MainWindow, request: Request) -> float:
    start = time.perf_counter()
    window.open(request)
    assert window.view is not None
    assert window.view.previews is not None
    counter = PaintCounter(window.view.previews.chart.plot.viewport())
    wait_until(lambda: counter.count)
    return time.perf_counter() - start


def time_edit(session: Session, address: Address) -> float:
    """The median of three, with the field on the screen as it is for a user."""
    session.reveal(address)
    QTest.qWait(100)
    times = []
    for text in ("101", "102", "103"):
        start = time.perf_counter()
        session.queue_value(address, text)
        if not session.finish_editing() or not session.checker.is_checking:
            sys.exit(f"{address} was not edited. {session.refusal}")
        wait_until(lambda: not session.checker.is_checking)
        times.append(time.perf_counter() - start)
    return sorted(times)[1]


def new_window() -> MainWindow:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    importlib.import_module("ui.window.workspace_view")
    list(all_games())
    qInstallMessageHandler(lambda *_: None)  # The offscreen platform remarks on what it lacks.
    application()
    window = MainWindow()
    CycleCollector(window, window.outdated)  # As the program has.
    window.resize(MainWindow.PREFERRED_SIZE)
    window.show()
    QTest.qWait(50)
    return window


def main(mod: str, game: str, *large_file_field: str) -> None:
    window = new_window()
    figures = {"open": time_opening(window, Request(Path(mod), Path(game)))}
    assert window.view is not None
    session = window.view.session
    previewed = session.selection
    keystrokes = time_field(window, previewed)
    if session.checker.is_checking:
        figures["keystroke"] = percentile_95(keystrokes) / 1000
    wait_until(lambda: not session.checker.is_checking)
    figures["memory"] = peak_memory()
    figures["edit"] = time_edit(session, previewed)
    figures["edit large"] = time_edit(session, Address(*large_file_field))
    print(json.dumps(figures), flush=True)
    session.checker.stop()
    os._exit(0)  # Closing would ask about the edits.
