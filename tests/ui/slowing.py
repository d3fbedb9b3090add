"""Making work slow by holding it at a gate, to see what the window does meanwhile."""

import threading
from contextlib import contextmanager

import pytest
from PySide6.QtCore import QAbstractEventDispatcher, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from modkit.base.progress import checkpoint
from ui.tasks.progress_dialog import ProgressDialog


def progress():
    shown = (window for window in QApplication.topLevelWidgets() if window.isVisible())
    return next((window for window in shown if isinstance(window, ProgressDialog)), None)


@contextmanager
def at_progress(meanwhile):
    """Runs `meanwhile` once progress is shown. Gives a list of the stage that was shown."""

    def turned():
        if not seen and (dialog := progress()):
            seen.append(dialog.stage.text())
            meanwhile()

    seen, awake = [], QAbstractEventDispatcher.instance().awake
    awake.connect(turned)
    try:
        yield seen
    finally:
        awake.disconnect(turned)
    assert seen
    assert progress() is None


@contextmanager
def slowed(owner, name, meanwhile):
    """The first call off the main thread lasts until progress is shown and `meanwhile` has run."""
    gate, original = threading.Event(), getattr(owner, name)

    def gated(*arguments):
        if threading.current_thread() is not threading.main_thread():
            assert gate.wait(60)
            checkpoint()
        return original(*arguments)

    def then_go_on():
        meanwhile()
        gate.set()

    with pytest.MonkeyPatch.context() as patch, at_progress(then_go_on) as seen:
        patch.setattr(owner, name, gated)
        yield seen


def keys(user, *pressed):
    """As the system sends them, which is to the window."""
    for key in pressed:
        combination = key if isinstance(key, tuple) else (key,)
        QTest.keyClick(user.window.windowHandle(), *combination)


def escape(user):
    return lambda: keys(user, Qt.Key.Key_Escape)
