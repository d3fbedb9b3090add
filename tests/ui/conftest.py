import os

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from modkit.model.address import Address
from ui.app.launch import application
from ui.widgets import dialogs
from ui.widgets.typed_ahead import typed_ahead
from ui.window.main_window import MainWindow


class User:
    """Drives the real window with keys, and answers its message boxes from a list."""

    def __init__(self, qtbot):
        self._qtbot = qtbot
        self.answers, self.messages = [], []
        self.window = MainWindow()
        self.window.resize(MainWindow.PREFERRED_SIZE)
        with qtbot.waitActive(self.window):
            self.window.show()

    @property
    def view(self):
        return self.window.view

    @property
    def result(self):
        return self.view.previews.preview.edited.outcome.result

    @property
    def charted(self):
        return list(self.view.previews.chart.curves[0].getData()[1])

    def ask(self, parent, headline, text, answers):
        self.messages.append(f"{headline} {text}")
        return self.answers.pop(0)

    def tell(self, parent, headline, text, details=""):
        self.messages.append(f"{headline} {text}")

    def open(self, request):
        """And go past a mod's overview, to the tab for editing."""
        self.window.open(request)
        if self.view:
            self.view.leave_overview()
        settle()
        self._list_folders()

    def wait_until(self, condition):
        self._qtbot.waitUntil(condition, timeout=60_000)
        self._list_folders()

    def _list_folders(self):
        """Wine reports changes only in the folders that were listed after their watch began."""
        if os.name == "nt" and self.view:
            list(os.walk(self.view.session.workspace.path))

    def wait_for_check(self):
        self.wait_until(lambda: not self.view.session.checker.is_checking)

    def go_to(self, *address):
        self.view.session.reveal(Address(*address))
        settle()

    def focused(self):
        """Offscreen there is no window manager to give the focus back after a dialog."""

        def has_focus():
            widget = QApplication.focusWidget()
            return widget is not None and widget.window().isVisible()

        if not has_focus():
            self.window.activateWindow()
            self.wait_until(has_focus)
        return QApplication.focusWidget()

    def type(self, text):
        for letter in text:
            QTest.keyClick(self.focused(), letter)
            settle()

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(QApplication.activePopupWidget() or self.focused(), QKeySequence(key))
            settle()

    def click(self, widget):
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton)
        settle()


def settle():
    for _ in range(3):
        QApplication.processEvents()


@pytest.fixture
def user(qtbot, monkeypatch):
    application()
    user = User(qtbot)
    monkeypatch.setattr(dialogs, "ask", user.ask)
    monkeypatch.setattr(dialogs, "tell", user.tell)
    yield user
    typed_ahead().forget()
    user.answers = ["Discard", "Discard"]
    assert user.window.close()
    user.window.deleteLater()
    settle()
