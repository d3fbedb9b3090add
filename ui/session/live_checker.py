"""Keeps the window's search index and problem list coming from the background survey."""

from PySide6.QtCore import QObject, Signal

from modkit.jobs.live_checking import BackgroundSurvey, Names, PackedNames, Progress, names_in
from modkit.jobs.reading_ahead import until_changed
from modkit.model.findings import Finding
from modkit.model.tables import Kind
from modkit.workspace.workspace import Workspace
from ui.tasks.waiting import wait
from ui.widgets.building import timer

_POLL_MS = 10


class Surveyor(QObject):
    progressed = Signal()
    finished = Signal()
    """The search index is ready."""
    checked = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.findings: list[Finding] = []
        self.is_cancelled = False
        self._index: dict[str, PackedNames] = {}
        self._names: dict[str, Names] = {}
        self._workspace = workspace
        self._running: BackgroundSurvey | None = None
        self._edited_kinds: set[str] = set()
        self._timer = timer(self, _POLL_MS, self._poll, repeats=True)

    @property
    def progress(self) -> Progress | None:
        """None unless long work is under way."""
        return self._running.progress if self._running else None

    @property
    def is_checking(self) -> bool:
        return bool(self._running and self._running.is_busy)

    @property
    def has_index(self) -> bool:
        return bool(self._index)

    def start(self) -> None:
        """Read everything anew. A survey that is still running is out of date, and is dropped."""
        self.stop()
        self.is_cancelled = False
        if not self._workspace.setup.is_small:
            self._running = BackgroundSurvey(self._workspace)
        self.note_edits()
        self.progressed.emit()

    def cancel(self) -> None:
        """Stop checking until `start` is called again. Findings would go stale, so they go."""
        if self._running:
            self.stop()
            self.findings, self.is_cancelled = [], True
            self.progressed.emit()
            self.checked.emit()

    def note_edits(self) -> None:
        if self._workspace.setup.is_small:
            self.findings = wait("Checking…", self._workspace.findings, can_cancel=False)
            self.finished.emit()
            self.checked.emit()
        elif self._running:
            self._running.note_edits()
            if self._running.is_busy:
                self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        if self._running:
            self._running.stop()
            self._running = None

    def outdate(self, kind: str) -> None:
        self._edited_kinds.add(kind)

    def has_names(self, kind: Kind) -> bool:
        """Whether asking for them is quick."""
        is_read = kind.name in self._index or kind.name in self._edited_kinds
        return kind.is_searched and (is_read or self._workspace.setup.is_small)

    def names(self, kind: str) -> Names:
        """Identifiers with their names: from the survey, unless the kind was edited."""
        if kind in self._edited_kinds or kind not in self._index:
            return until_changed(
                self._workspace, (names_in, kind), lambda: names_in(self._workspace.data, kind)
            )
        if kind not in self._names:
            self._names[kind] = self._index[kind].unpacked()
        return self._names[kind]

    def _poll(self) -> None:
        assert self._running is not None
        before, found = self._running.progress, self._running.poll()
        if found is not None:
            self.findings = found
        if not self._running.is_busy:
            self._timer.stop()
        if before and not self._running.progress:
            self._index, self._names = self._running.names, {}
            self.finished.emit()
        if before != self._running.progress:
            self.progressed.emit()
        if found is not None or not self._running.is_busy:
            self.checked.emit()
