"""When Python searches all its objects for cycles, which can take a second in a large mod."""

from PySide6.QtCore import QObject, Qt, SignalInstance

from modkit.base import garbage
from ui.widgets.building import running_application

_MOST_CHANGES = 100


class CycleCollector(QObject):
    """Has Python search for cycles after changes, if it can while another program is in front."""

    def __init__(self, parent: QObject, outdated: SignalInstance) -> None:
        super().__init__(parent)
        garbage.tune_for_window()
        self._changes = 0
        outdated.connect(self._note_change)
        running_application().applicationStateChanged.connect(self._collect_if_away)

    def _note_change(self) -> None:
        self._changes += 1
        if self._changes >= _MOST_CHANGES:
            self._collect()

    def _collect_if_away(self, state: Qt.ApplicationState) -> None:
        if state != Qt.ApplicationState.ApplicationActive and self._changes:
            self._collect()

    def _collect(self) -> None:
        if not garbage.is_paused():  # As it is while the user waits for a thread.
            garbage.collect()
            self._changes = 0
