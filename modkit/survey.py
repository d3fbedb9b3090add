"""Reading everything in a workspace, for its problems and its search index.

That takes seconds, so it runs in another process on a snapshot.
"""

import gc
import multiprocessing
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path

from modkit.data.tables import GameData
from modkit.errors import ModkitError, Place
from modkit.findings import Finding, Severity
from modkit.game import Request
from modkit.storage.working_copy import Contents
from modkit.workspace import Workspace

Names = dict[str, str]
"""Each entry's in-game name, by its identifier."""


@dataclass
class Survey:
    names: dict[str, Names] = field(default_factory=dict)
    """By kind."""
    problems: list[Finding] = field(default_factory=list)


@dataclass(frozen=True)
class Progress:
    done: int
    total: int


def names_in(data: GameData, kind: str) -> Names:
    return {entry.id: data.name(entry) for entry in data.table(kind).entries}


def survey(data: GameData, report: Callable[[Progress], None]) -> Survey:
    found, kinds = Survey(), data.kinds()
    for done, kind in enumerate(kinds):
        report(Progress(done, len(kinds)))
        if kind.is_searched:
            found.names[kind.name] = names_in(data, kind.name)
    found.problems = data.problems()
    return found


class BackgroundSurvey:
    def __init__(self, workspace: Workspace) -> None:
        self.progress = Progress(0, 0)
        self._path = workspace.path
        # Windows has only `spawn`, and forking a process with Qt's threads is unsafe elsewhere.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe(duplex=False)
        arguments = (workspace.request, workspace.files.edits, far_end)
        self._process = context.Process(target=_work, args=arguments, daemon=True)
        self._process.start()
        far_end.close()

    def poll(self) -> Survey | None:
        """The result, once there is one. Never waits."""
        try:
            while self._pipe.poll():
                message = self._pipe.recv()
                if isinstance(message, Survey):
                    return message
                self.progress = message
        except (EOFError, OSError):
            return _failed(Place(self._path), "the process that reads them stopped early")
        return None

    def stop(self) -> None:
        self._process.terminate()
        self._process.join()
        self._pipe.close()


def _work(request: Request, edits: Mapping[Path, Contents], pipe: Connection) -> None:
    gc.disable()  # This process is short-lived, and all that it makes is still in use.
    try:
        workspace = Workspace(request)
        for path, contents in edits.items():
            workspace.files.write(path, contents)
        pipe.send(survey(workspace.data, pipe.send))
    except ModkitError as error:
        pipe.send(_failed(error.place or Place(request.path), error.cause))


def _failed(place: Place, cause: str) -> Survey:
    message = f"The files could not be searched for problems: {cause}"
    return Survey(problems=[Finding("survey-failed", Severity.ERROR, place, message)])
