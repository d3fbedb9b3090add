"""Reading everything in a workspace, for its search index and its findings.

That takes seconds, so it runs in another process, which stays to check each later edit.
"""

import gc
import multiprocessing
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from modkit.data.tables import GameData
from modkit.errors import ModkitError, Place
from modkit.findings import Finding, Severity
from modkit.game import Request
from modkit.storage.working_copy import Contents
from modkit.workspace import Workspace

Names = dict[str, str]
"""Each entry's in-game name, by its identifier."""


@dataclass(frozen=True)
class Progress:
    done: int
    total: int


def names_in(data: GameData, kind: str) -> Names:
    return {entry.id: data.name(entry) for entry in data.table(kind).entries}


class BackgroundSurvey:
    def __init__(self, workspace: Workspace) -> None:
        self.progress: Progress | None = Progress(0, 0)
        """None once the names are here."""
        self.names: dict[str, Names] = {}
        self.is_busy = True
        self._workspace = workspace
        self._edited = self._edits_now({})
        self._sent = self._edited
        # Windows has only `spawn`, and forking a process with Qt's threads is unsafe elsewhere.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        arguments = (workspace.request, self._sent, far_end)
        self._process = context.Process(target=_work, args=arguments, daemon=True)
        self._process.start()
        far_end.close()

    def note_edits(self) -> None:
        self._edited = self._edits_now(self._edited)
        self.is_busy = self.is_busy or self._send_edits()

    def poll(self) -> list[Finding] | None:
        """The findings, once there are some for the latest edit. Never waits."""
        try:
            while self._pipe.poll():
                message = self._pipe.recv()
                if isinstance(message, Progress):
                    self.progress = message
                elif isinstance(message, dict):
                    self.progress, self.names = None, message
                elif not self._send_edits():
                    self.progress, self.is_busy = None, False
                    return list(message)
        except (EOFError, OSError):
            self.progress, self.is_busy = None, False
            return _failed(Place(self._workspace.path), "the process that reads them stopped early")
        return None

    def stop(self) -> None:
        self._process.terminate()
        self._process.join()
        self._pipe.close()

    def _edits_now(self, before: Mapping[Path, Contents]) -> dict[Path, Contents]:
        """A file that was saved or undone since is no edit any more, but has still changed."""
        files = self._workspace.files
        return {path: files.read(path) for path in (*before, *files.edits)}

    def _send_edits(self) -> bool:
        """Only to a process that waits for them: a full pipe would block the window."""
        if self._edited == self._sent:
            return False
        self._sent = self._edited
        with suppress(OSError):  # The next poll reports a process that has died.
            self._pipe.send(self._sent)
        return True


def _work(request: Request, edits: Mapping[Path, Contents], pipe: Any) -> None:
    gc.disable()  # All that the first reading makes stays in use.
    try:
        workspace = Workspace(request)
        _make(edits, workspace)
        pipe.send(_index(workspace.data, pipe))
    except ModkitError as error:
        pipe.send(_failed(error.place or Place(request.path), error.cause))
        return
    with suppress(EOFError, OSError):  # The window has gone.
        pipe.send(_findings(workspace))
        gc.freeze()
        gc.enable()
        while True:
            _make(pipe.recv(), workspace)
            pipe.send(_findings(workspace))


def _make(edits: Mapping[Path, Contents], workspace: Workspace) -> None:
    for path, contents in edits.items():
        if workspace.files.read(path) != contents:
            workspace.files.write(path, contents)


def _index(data: GameData, pipe: Any) -> dict[str, Names]:
    names, kinds = {}, data.kinds()
    for done, kind in enumerate(kinds):
        pipe.send(Progress(done, len(kinds)))
        if kind.is_searched:
            names[kind.name] = names_in(data, kind.name)
    return names


def _findings(workspace: Workspace) -> list[Finding]:
    try:
        return workspace.findings()
    except ModkitError as error:
        return _failed(error.place or Place(workspace.path), error.cause)


def _failed(place: Place, cause: str) -> list[Finding]:
    message = f"The files could not be searched for problems: {cause}"
    return [Finding("survey-failed", Severity.ERROR, place, message)]
