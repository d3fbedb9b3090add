"""The window's findings and search index, kept up to date while the user edits."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QObject, Signal

from modkit.base.errors import ModkitError
from modkit.base.progress import Progress
from modkit.jobs import live_checking
from modkit.jobs.live_checking import Names, PackedNames, names_in
from modkit.jobs.reading_ahead import until_changed
from modkit.jobs.tasks import ProcessTask
from modkit.jobs.worker import Worker
from modkit.model.address import Address
from modkit.model.findings import Finding
from modkit.model.tables import Kind
from modkit.storage.working_copy import FolderState
from modkit.workspace.workspace import Workspace
from ui.tasks.waiting import in_thread
from ui.tasks.watcher import TaskWatcher


class LiveChecker(QObject):
    """Has a worker read the whole mod once, and then check it again after each edit."""

    progressed = Signal()
    indexed = Signal()
    checked = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.findings: list[Finding] = []
        self.is_cancelled = False
        self._workspace = workspace
        self._worker: Worker | None = None
        self._index: dict[str, PackedNames] = {}
        self._next_index: dict[str, PackedNames] | None = None
        """What has come so far, while everything is being read."""
        self._names: dict[str, Names] = {}
        self._edited_kinds: set[str] = set()
        self._watcher = TaskWatcher(self)
        self._watcher.progressed.connect(self.progressed)
        self._watcher.yielded.connect(self._take)
        self._watcher.succeeded.connect(self._finish)
        self._watcher.failed.connect(self._fail)
        self._question: tuple[Callable[[Workspace], object], Callable[[Any], None]] | None = None
        self._take_answer: Callable[[Any], None] = lambda answer: None
        self._asking = TaskWatcher(self)
        self._asking.succeeded.connect(self._answered)
        self._asking.failed.connect(self._answered)

    @property
    def progress(self) -> Progress | None:
        """None unless long work is under way."""
        task = self._watcher.task
        is_long = task and (task.progress.total or self._next_index is not None)
        return task.progress if task and is_long else None

    @property
    def is_checking(self) -> bool:
        is_due = self._asking.task and self._worker and self._worker.is_behind
        return bool(self._watcher.task or is_due)

    @property
    def has_index(self) -> bool:
        return bool(self._index)

    def start(self) -> None:
        """Read everything anew. A check that is still running is out of date, and is dropped."""
        self.stop()
        self.is_cancelled = False
        if self._workspace.setup.is_small:
            self.note_edits()
        else:
            self._worker, self._next_index = Worker(self._workspace), {}
            self._run(live_checking.read_everything)
        self.progressed.emit()

    def cancel(self) -> None:
        """Stop checking until `start` is called again. Findings would go stale, so they go."""
        if self._worker:
            self.stop()
            self.findings, self.is_cancelled = [], True
            self.progressed.emit()
            self.checked.emit()

    def stop(self) -> None:
        self._watcher.cancel()
        self._asking.cancel()
        if self._worker:
            self._worker.stop()
            self._worker = None

    def note_edits(self) -> None:
        if self._workspace.setup.is_small:
            self.findings = in_thread("Checking…", self._workspace.findings, can_cancel=False)
            self.indexed.emit()
            self.checked.emit()
        elif self._worker:
            self._worker.note_edits()
            self._catch_up()

    def mark_edited(self, kind: str) -> None:
        self._edited_kinds.add(kind)

    def has_names(self, kind: Kind) -> bool:
        """Whether asking for them is quick."""
        is_read = kind.name in self._index or kind.name in self._edited_kinds
        return kind.is_searched and (is_read or self._workspace.setup.is_small)

    def names(self, kind: str) -> Names:
        """Identifiers with their names: from the index, unless the kind was edited."""
        if kind in self._edited_kinds or kind not in self._index:
            return until_changed(
                self._workspace, (names_in, kind), lambda: names_in(self._workspace.data, kind)
            )
        if kind not in self._names:
            self._names[kind] = self._index[kind].unpacked()
        return self._names[kind]

    def name_of(self, entry: Address) -> str:
        """From the index where that is up to date, which spares reading the table."""
        kind, name, _ = entry
        if kind in self._index and kind not in self._edited_kinds:
            return self.names(kind).get(name, "")
        return self._workspace.data.name_of(kind, name)

    def ask(self, work: Callable[[Workspace], object], take: Callable[[Any], None]) -> None:
        """Run work in the worker once that has no check to do. Only the latest question waits.

        `take` gets the result, or the ModkitError.
        """
        self._question = work, take
        self._catch_up()

    def _answered(self, answer: object) -> None:
        self._take_answer(answer)
        self._catch_up()

    def _run(self, work: Callable[[Workspace], object]) -> None:
        assert self._worker is not None
        self._watcher.watch(ProcessTask(self._worker, work))

    def _catch_up(self) -> None:
        """Only once the worker is idle, so that it checks just the latest edit."""
        if not self._worker or self._watcher.task or self._asking.task:
            return
        self._worker.note_edits()
        if self._worker.is_behind:
            self._run(live_checking.check)
        elif self._question:
            (work, self._take_answer), self._question = self._question, None
            self._asking.watch(ProcessTask(self._worker, work))

    def _take(self, part: Any) -> None:
        match part:
            case PackedNames() if self._next_index is not None:
                self._next_index[part.kind] = part
            case FolderState():
                self._workspace.files.watch_folders(part)
            case Mapping():
                self._workspace.files.watch(part)
            case list() if self._worker and not self._worker.is_behind:
                self.findings = part
                self.checked.emit()

    def _fail(self, error: ModkitError) -> None:
        self.stop()
        self.findings = [live_checking.check_failed(error, self._workspace.path)]
        self._finish()

    def _finish(self, findings: list[Finding] | None = None) -> None:
        if findings is not None and self._worker and not self._worker.is_behind:
            self.findings = findings
        self._catch_up()
        if self._next_index is not None:
            self._index, self._next_index, self._names = self._next_index, None, {}
            self.indexed.emit()
        self.progressed.emit()
        self.checked.emit()
