"""Following a task while the window stays in use."""

from time import perf_counter
from typing import Any

from PySide6.QtCore import QObject, Signal

from modkit.base.errors import ModkitError
from modkit.base.progress import Progress
from modkit.jobs.tasks import Task
from modkit.jobs.worker import Finished, Part
from ui.widgets.building import timer

_POLL_MS = 4
_SECONDS_AT_A_TIME = 0.008


class TaskWatcher(QObject):
    """Turns the messages of one task at a time into signals.

    They come from a timer, so none comes while a thread has the workspace.
    """

    progressed = Signal()
    yielded = Signal(object)
    succeeded = Signal(object)
    failed = Signal(object)
    """With the ModkitError."""
    ended = Signal()
    """In any way, also by being cancelled."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.task: Task[Any] | None = None
        """The one that is running."""
        self._timer = timer(self, _POLL_MS, self._poll, repeats=True)

    def watch(self, task: Task[Any]) -> None:
        """The one before is cancelled."""
        self.cancel()
        self.task = task
        self._timer.start()

    def cancel(self) -> None:
        if self.task:
            self.task.cancel()
            self._let_go()

    def _let_go(self) -> None:
        self.task = None
        self._timer.stop()
        self.ended.emit()

    def _poll(self) -> None:
        deadline = perf_counter() + _SECONDS_AT_A_TIME
        while self.task and perf_counter() < deadline and (message := self.task.receive()):
            match message:
                case Progress():
                    self.progressed.emit()
                case Part(value):
                    self.yielded.emit(value)
                case Finished(result, error):
                    self._let_go()
                    if isinstance(error, ModkitError):
                        self.failed.emit(error)
                    elif error:
                        raise error
                    else:
                        self.succeeded.emit(result)
