"""The fields of every kind, for finding one by its tag."""

from PySide6.QtCore import QObject, Signal

from modkit.jobs.surveys import FieldName, field_names, fields_by_kind
from modkit.jobs.tasks import ProcessTask
from ui.session.session import Session
from ui.tasks.watcher import TaskWatcher


class FieldIndex(QObject):
    """Has another process list the fields when they are first asked for, which reads each table."""

    completed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._by_kind: dict[str, list[FieldName]] = {}
        self._is_started = False
        self._watcher = TaskWatcher(self)
        self._watcher.yielded.connect(self._take)
        self._watcher.succeeded.connect(self.completed)

    @property
    def is_reading(self) -> bool:
        return self._watcher.task is not None

    def start(self) -> None:
        if not self._is_started:
            self._is_started = True
            self._watcher.watch(ProcessTask(self._session.workspace, fields_by_kind))

    def stop(self) -> None:
        self._watcher.cancel()

    def fields(self) -> list[FieldName]:
        """Those of the selected kind come first, and as they are now."""
        data, selection = self._session.workspace.data, self._session.selection
        if data.has_kind(selection.kind):
            entry = data.lookup(selection)
            spec = data.spec(entry) if entry else data.kind_spec(selection.kind)
            self._by_kind[selection.kind] = field_names(selection.kind, spec)
        kinds = sorted(self._by_kind, key=lambda kind: kind != selection.kind)
        return [name for kind in kinds for name in self._by_kind[kind]]

    def _take(self, names: list[FieldName]) -> None:
        if names:
            self._by_kind.setdefault(names[0].kind, names)
