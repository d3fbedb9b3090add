"""One long question about a workspace, answered by another process that can be stopped."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Generic, TypeVar

from modkit.base import garbage
from modkit.base.errors import ModkitError
from modkit.games.catalogue import open_workspace
from modkit.jobs.process import WorkerProcess
from modkit.workspace.workspace import Workspace

T = TypeVar("T")


class BackgroundJob(Generic[T]):
    def __init__(self, workspace: Workspace, work: Callable[[Workspace], Iterable[T]]) -> None:
        """`work` sees the unsaved edits. It and what it yields have to be picklable."""
        self.is_running = True
        self.failure = ""
        self._process = WorkerProcess(_run)
        self._process.send((workspace.request, workspace.files.edits, work))

    def poll(self) -> T | None:
        """The next part of the answer, if one is ready. Never waits for the work."""
        try:
            if not (self.is_running and self._process.has_message()):
                return None
            part: T | None
            part, self.failure = self._process.receive()
        except (EOFError, OSError):
            part, self.failure = None, "the process that reads the files stopped early"
        if part is None:
            self.stop()
        return part

    def stop(self) -> None:
        if self.is_running:
            self.is_running = False
            self._process.stop()


def _run(pipe: Any) -> None:
    garbage.switch_off()
    with suppress(EOFError, ConnectionError):  # The window has gone.
        request, edits, work = pipe.recv()
        try:
            workspace = open_workspace(request)
            for path, contents in edits.items():
                workspace.files.write(path, contents)
            for part in work(workspace):
                pipe.send((part, ""))
            pipe.send((None, ""))
        except ModkitError as error:
            pipe.send((None, str(error)))
