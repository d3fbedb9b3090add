"""Keeps the window's search index and problem list coming from the background survey."""

from PySide6.QtCore import QObject, Signal

from modkit.data.tables import Kind
from modkit.survey import BackgroundSurvey, Names, Progress, Survey, names_in
from modkit.workspace import Workspace
from ui.widgets import timer

_POLL_MS = 100


class Surveyor(QObject):
    progressed = Signal()
    finished = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.result = Survey()
        self._workspace = workspace
        self._running: BackgroundSurvey | None = None
        self._edited_kinds: set[str] = set()
        self._timer = timer(self, _POLL_MS, self._poll, repeats=True)

    @property
    def progress(self) -> Progress | None:
        """None when no survey is running."""
        return self._running.progress if self._running else None

    def start(self) -> None:
        """A survey that is still running is out of date, and is dropped."""
        self.stop()
        if self._workspace.setup.is_small:
            self.result = Survey(problems=self._workspace.data.problems())
            self.finished.emit()
            return
        self._running = BackgroundSurvey(self._workspace)
        self._timer.start()
        self.progressed.emit()

    def stop(self) -> None:
        self._timer.stop()
        if self._running:
            self._running.stop()
            self._running = None

    def outdate(self, kind: str) -> None:
        self._edited_kinds.add(kind)

    def has_names(self, kind: Kind) -> bool:
        """Whether asking for them is quick."""
        is_read = kind.name in self.result.names or kind.name in self._edited_kinds
        return kind.is_searched and (is_read or self._workspace.setup.is_small)

    def names(self, kind: str) -> Names:
        """Identifiers with their names: from the survey, unless the kind was edited."""
        if kind in self._edited_kinds or kind not in self.result.names:
            return names_in(self._workspace.data, kind)
        return self.result.names[kind]

    def _poll(self) -> None:
        if self._running and (found := self._running.poll()):
            self.result = found
            self.stop()
            self.finished.emit()
        self.progressed.emit()
