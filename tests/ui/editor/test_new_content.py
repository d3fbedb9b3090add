"""Whole jobs, as a user does them in the window."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from tests.corpus import snapshot
from tests.helpers import opened
from ui.previews.design_dialog import DesignDialog


class Counting:
    """Each key press and each text that is typed is one action."""

    def __init__(self, user):
        self.user, self.actions = user, 0

    def press(self, key):
        self.actions += 1
        self.user.press(key)

    def type(self, text):
        self.actions += 1
        self.user.type(text)


def test_a_playable_civilization_takes_at_most_15_actions(user, demo):
    user.open(demo.rivers)
    before, known = snapshot(demo.folder), opened(demo.rivers).check()["findings"]
    modder, shown = Counting(user), []

    def fill():
        dialog = QApplication.activeModalWidget()
        try:
            shown.append(dialog.accept_button.isEnabled())
            modder.type("Elam")
            for text in ("Elamite", "Susa, Anshan", "Kindattu", "Guard", "Storehouse"):
                modder.press("Tab")
                modder.type(text)
            user.wait_until(lambda: "BUILDING_STOREHOUSE" in dialog.shown.toPlainText())
            modder.press("Return")
        finally:
            dialog.close()

    def when_open():
        if isinstance(QApplication.activeWindow(), DesignDialog):
            timer.stop()
            fill()

    timer = QTimer(interval=10, timeout=when_open)
    timer.start()
    modder.press("Ctrl+Shift+J")
    modder.press("Ctrl+S")
    assert modder.actions <= 15
    assert (shown, user.messages) == ([False], [])
    assert user.view.session.selection.entry == "CIVILIZATION_ELAM"
    saved = opened(demo.rivers)
    assert saved.get("CIVILIZATION_ELAM", "bPlayable")["value"] == "1"
    for entry in ("LEADER_KINDATTU", "UNIT_GUARD", "BUILDING_STOREHOUSE"):
        assert "CIVILIZATION_ELAM" in str(saved.references(entry))
    assert len(saved.check()["findings"]) == len(known)
    user.press("Ctrl+Z", "Ctrl+S")
    assert snapshot(demo.folder) == before
