"""Running a function on another thread or in another process.

The function needs to know of neither. It returns its result, raises its error, and tells its
progress through `modkit.base.progress`. Trees cannot cross processes, so what the window itself
has to hold is read on a thread. All else goes to a process, where it slows no repaint.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import ContextVar, copy_context
from queue import Empty, SimpleQueue
from typing import Any, Generic, NamedTuple, TypeVar, cast

from modkit.base.progress import Monitor, Progress, checkpoint
from modkit.jobs.worker import Finished, Part, Worker
from modkit.workspace.workspace import DeclinedError, Workspace

T = TypeVar("T")
_THREADS = ThreadPoolExecutor(thread_name_prefix="task")


class Call(NamedTuple):
    """A function that a task's thread waits to have called by the task's owner."""

    function: Callable[[], Any]
    answer: Future[Any]

    def make(self) -> None:
        try:
            self.answer.set_result(self.function())
        except BaseException as error:  # It is the work's to handle, which would never end.
            self.answer.set_exception(error)


Message = Progress | Part | Call | Finished


class Task(ABC, Generic[T]):
    """Work that is under way elsewhere. Its owner calls `receive` until it has finished."""

    def __init__(self) -> None:
        self.progress = Progress()
        self.monitor = Monitor()
        self._finished: Finished | None = None

    @property
    def is_running(self) -> bool:
        return self._finished is None

    def receive(self, seconds: float = 0) -> Message | None:
        """The next message, if one comes within so long."""
        message = self._next_message(seconds)
        if isinstance(message, Progress):
            self.progress = message
        elif isinstance(message, Finished):
            self._finished = message
        return message

    def cancel(self) -> None:
        self.monitor.is_cancelled = True

    def result(self) -> T:
        """Raises what the work did, or DeclinedError if it was cancelled."""
        assert self._finished is not None
        if self.monitor.is_cancelled:
            raise DeclinedError("Cancelled.")
        if self._finished.error:
            raise self._finished.error
        return cast(T, self._finished.result)

    @abstractmethod
    def _next_message(self, seconds: float) -> Message | None: ...


class ThreadTask(Task[T]):
    """Work on a thread. Once cancelled, it runs on until its next `checkpoint`."""

    def __init__(self, work: Callable[[], T]) -> None:
        super().__init__()
        self._messages: SimpleQueue[Message] = SimpleQueue()
        self.monitor.listener = self._messages.put
        _THREADS.submit(copy_context().run, self._run, work)

    @staticmethod
    def current() -> "ThreadTask[Any] | None":
        """The one whose thread this is."""
        return _CURRENT.get()

    def call_in_owner(self, function: Callable[[], T]) -> T:
        checkpoint()  # Once cancelled, no answer could make a difference.
        answer: Future[T] = Future()
        self._messages.put(Call(function, answer))
        return answer.result()

    def _run(self, work: Callable[[], T]) -> None:
        _CURRENT.set(self)
        try:
            with self.monitor.active():
                self._messages.put(Finished(work()))
        except BaseException as error:
            self._messages.put(Finished(error=error))

    def _next_message(self, seconds: float) -> Message | None:
        with suppress(Empty):
            return self._messages.get(timeout=seconds)
        return None


_CURRENT: ContextVar[ThreadTask[Any] | None] = ContextVar("task", default=None)


class ProcessTask(Task[T]):
    """Work in another process, on a copy of the workspace. Cancelling ends the process at once.

    The work and its results have to be picklable. If it is a generator, each value is a `Part`.
    """

    def __init__(self, where: Workspace | Worker, work: Callable[[Workspace], T]) -> None:
        """A workspace gets a worker for just this task."""
        super().__init__()
        self._worker = where if isinstance(where, Worker) else Worker(where)
        self._owns_worker = self._worker is not where
        self._worker.submit(work)

    def cancel(self) -> None:
        super().cancel()
        self._worker.stop()

    def _next_message(self, seconds: float) -> Message | None:
        message = self._worker.receive(seconds)
        if isinstance(message, Finished) and self._owns_worker:
            self._worker.stop()
        return message
