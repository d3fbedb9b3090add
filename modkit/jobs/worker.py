"""Another process with its own copy of a workspace, and the messages that work sends back."""

import logging
import pickle
import traceback
from collections.abc import Callable, Generator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from modkit.base import garbage
from modkit.base.errors import ModkitError
from modkit.base.progress import Monitor, Progress
from modkit.games.catalogue import open_workspace
from modkit.jobs.spawning import handed_over, spawn_context
from modkit.storage.contents import Stored
from modkit.workspace.workspace import Workspace
from parsers.splice import Splice, difference, spliced

Edits = Mapping[Path, Stored | Splice]
"""A splice is to the contents that were sent before."""


class Part(NamedTuple):
    """Something that the work has yielded."""

    value: Any


class Finished(NamedTuple):
    """The last message about a piece of work: what it returned, or what it raised."""

    result: Any = None
    error: BaseException | None = None


class _Fault(NamedTuple):
    """Why the process ends. It has no console on Windows, and no log of its own."""

    traceback: str


class Worker:
    """A process that runs functions of a workspace, one at a time, with the unsaved edits."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._edited: dict[Path, Stored] = {}
        self._sent: dict[Path, Stored] = {}
        context = spawn_context()
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(handed_over(far_end),), daemon=True)
        self._process.start()
        far_end.close()
        self._sender = ThreadPoolExecutor(1)

    @property
    def is_behind(self) -> bool:
        """Whether edits were noted since its last work began."""
        return self._edited != self._sent

    def note_edits(self) -> None:
        """A file that was saved or undone since is no edit any more, but has still changed."""
        files, before = self._workspace.files, self._edited
        # Art is not held once it is saved, and the process need not hear of it again.
        self._edited = {
            path: files.stored(path) if files.is_held(path) else before[path]
            for path in (*before, *files.edits)
        }

    def submit(self, work: Callable[[Workspace], object]) -> None:
        self.note_edits()
        message = pickle.dumps((self._workspace.request, self._unsent_edits(), work))
        self._sent = self._edited
        # On a thread, since edited files overfill a pipe. If it fails, `receive` says so.
        self._sender.submit(self._pipe.send_bytes, message)

    def receive(self, seconds: float) -> Progress | Part | Finished | None:
        with suppress(EOFError, OSError):
            message = self._pipe.recv() if self._pipe.poll(seconds) else None
            if not isinstance(message, _Fault):
                return message
            logging.getLogger(__name__).error("In a worker: %s", message.traceback)
        return Finished(error=ModkitError("the process that reads the files stopped early"))

    def stop(self) -> None:
        self._process.terminate()
        self._process.join()
        self._sender.shutdown(cancel_futures=True)
        self._pipe.close()

    def _unsent_edits(self) -> Edits:
        edits: dict[Path, Stored | Splice] = {}
        for path, now in self._edited.items():
            known = self._sent.get(path)
            if path not in self._sent or known != now:
                edits[path] = (
                    difference(known, now)
                    if isinstance(known, bytes) and isinstance(now, bytes)
                    else now
                )
        return edits


def _serve(pipe: Any) -> None:
    workspace = None
    with suppress(EOFError, ConnectionError):  # The window has gone.
        while True:
            request, edits, work = pipe.recv()
            with garbage.paused(), Monitor(pipe.send).active():
                try:
                    workspace = workspace or open_workspace(request)
                    _write(edits, workspace)
                    pipe.send(_perform(work, workspace, pipe))
                except ModkitError as error:
                    # Its subclasses cannot all be pickled.
                    pipe.send(Finished(error=ModkitError(str(error))))
                except Exception:
                    pipe.send(_Fault(traceback.format_exc().rstrip()))
                    return


def _write(edits: Edits, workspace: Workspace) -> None:
    files = workspace.files
    for path, edit in edits.items():
        files.write(
            path, spliced(files.require(path), [edit]) if isinstance(edit, Splice) else edit
        )


def _perform(work: Callable[[Workspace], object], workspace: Workspace, pipe: Any) -> Finished:
    result = work(workspace)
    if not isinstance(result, Generator):
        return Finished(result)
    for value in result:
        pipe.send(Part(value))
    return Finished()
