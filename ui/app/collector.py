"""When Python searches all its objects for cycles, which can take a second in a large mod."""

import gc

from PySide6.QtCore import QObject, Qt, SignalInstance

from ui.widgets.building import running_application

_NEVER = 2**30
_MOST_CHANGES = 100


class Collector(QObject):
    """Left to itself, it does so as tables are read, when there is nothing to find.

    Only changes leave much behind, and that is best looked for while another program is in front.
    """

    def __init__(self, parent: QObject, outdated: SignalInstance) -> None:
        super().__init__(parent)
        young, middle, _ = gc.get_threshold()
        gc.set_threshold(young, middle, _NEVER)
        self._changes = 0
        outdated.connect(self._note_change)
        running_application().applicationStateChanged.connect(self._collect_if_away)

    def _note_change(self) -> None:
        self._changes += 1
        if self._changes >= _MOST_CHANGES:
            self._collect()

    def _collect_if_away(self, state: Qt.ApplicationState) -> None:
        # It is switched off while a thread works, and the user is then waiting for that.
        if state != Qt.ApplicationState.ApplicationActive and self._changes and gc.isenabled():
            self._collect()

    def _collect(self) -> None:
        gc.collect()
        self._changes = 0
