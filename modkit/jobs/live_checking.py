"""Reading everything in a workspace, for its search index and its findings.

That takes seconds, so it runs in another process, which stays to check each later edit.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from modkit.base import garbage
from modkit.base.errors import ModkitError, Place
from modkit.checks.xml.queries import FileQueries
from modkit.checks.xml.roster import packed, unpacked
from modkit.games.catalogue import open_workspace
from modkit.jobs.process import WorkerProcess
from modkit.model.findings import Finding, Severity
from modkit.model.tables import GameData
from modkit.storage.contents import Stored
from modkit.storage.working_copy import FileState
from modkit.workspace.workspace import Workspace
from modkit.xml.data import XmlData
from parsers.splice import Splice, difference, spliced

Names = dict[str, str]
"""Each entry's in-game name, by its identifier."""

_LONG_WORK_BYTES = 8_000_000
_LONGEST_NAME = 120
_FAILED = "survey-failed"


@dataclass(frozen=True)
class Progress:
    done: int
    total: int


class _Checked(NamedTuple):
    findings: list[Finding]


class PackedNames(NamedTuple):
    """They cross to the window at once, and take little room until somebody searches."""

    kind: str
    ids: str
    names: str

    def unpacked(self) -> Names:
        return dict(zip(unpacked(self.ids), self.names.split("\0"), strict=False))


class _Idle(NamedTuple):
    """The process waits for edits."""

    newly_read: Mapping[Path, FileState]


def names_in(data: GameData, kind: str) -> Names:
    return {entry.id: data.name(entry) for entry in data.table(kind).entries}


class BackgroundSurvey:
    def __init__(self, workspace: Workspace) -> None:
        self.progress: Progress | None = Progress(0, 0)
        """None unless long work is under way."""
        self.names: dict[str, PackedNames] = {}
        self.is_busy = True
        self._has_failed = False
        self._workspace = workspace
        self._edited = self._edits_now({})
        self._sent = self._edited
        self._process = WorkerProcess(_work)
        self._process.send((workspace.request, self._sent))

    def note_edits(self) -> None:
        self._edited = self._edits_now(self._edited)
        self.is_busy = self.is_busy or self._send_edits()

    def poll(self) -> list[Finding] | None:
        """The findings, once there are some for the latest edit. Never waits."""
        try:
            while self._process.has_message():
                match self._process.receive():
                    case Progress() as progress:
                        self.progress = progress
                    case PackedNames() as names:
                        self.names[names.kind] = names
                    case _Checked(findings) if self._edited == self._sent:
                        self._has_failed = any(found.key == _FAILED for found in findings[:1])
                        return list(findings)
                    case _Idle(file_states):
                        self._workspace.files.watch(file_states)
                        self.progress, self.is_busy = None, self._send_edits()
        except (EOFError, OSError):
            self.progress, self.is_busy = None, False
            if self._has_failed:
                return None
            return _failed(Place(self._workspace.path), "the process that reads them stopped early")
        return None

    def stop(self) -> None:
        self._process.stop()

    def _edits_now(self, before: Mapping[Path, Stored]) -> dict[Path, Stored]:
        """A file that was saved or undone since is no edit any more, but has still changed."""
        files = self._workspace.files
        paths = (*before, *files.edits)
        # Art is not held once it is saved, and the process need not hear of it again.
        return {path: files.stored(path) if files.is_held(path) else before[path] for path in paths}

    def _send_edits(self) -> bool:
        """Only to a process that waits for them, so that it checks just the latest."""
        if self._edited == self._sent:
            return False
        new: dict[Path, Stored | Splice] = {}
        for path, now in self._edited.items():
            known = self._sent.get(path)
            if path not in self._sent or known != now:
                new[path] = (
                    difference(known, now)
                    if isinstance(known, bytes) and isinstance(now, bytes)
                    else now
                )
        self._sent = self._edited
        self._process.send(new)
        return True


def _work(pipe: Any) -> None:
    def report(done: int, total: int) -> None:
        if total >= _LONG_WORK_BYTES:
            pipe.send(Progress(done // 1000, total // 1000))

    with suppress(EOFError, OSError):  # The window has gone.
        request, edits = pipe.recv()
        try:
            with garbage.paused():
                workspace = open_workspace(request)
                FileQueries.of(workspace.files).report = report
                _make(edits, workspace)
                pipe.send(_Checked(_findings(workspace)))
                FileQueries.of(workspace.files).drop_trees()
            garbage.collect()
            with garbage.paused():
                _index(workspace.data, pipe)
        except ModkitError as error:
            pipe.send(_Checked(_failed(error.place or Place(request.path), error.cause)))
            return
        pipe.send(_Idle(workspace.files.file_states()))
        garbage.freeze()  # All that the first reading keeps stays in use.
        while True:
            _make(pipe.recv(), workspace)
            pipe.send(_Checked(_findings(workspace)))
            pipe.send(_Idle({}))


def _make(edits: Mapping[Path, Stored | Splice], workspace: Workspace) -> None:
    """A splice is to the contents that were sent before."""
    files = workspace.files
    for path, edit in edits.items():
        files.write(
            path, spliced(files.require(path), [edit]) if isinstance(edit, Splice) else edit
        )


def _index(data: GameData, pipe: Any) -> None:
    kinds = [kind.name for kind in data.kinds() if kind.is_searched]
    every = (
        data.all_names(kinds)
        if isinstance(data, XmlData)
        else (names_in(data, k).items() for k in kinds)
    )
    for done, (kind, names) in enumerate(zip(kinds, every, strict=True)):
        clipped = {key: name[:_LONGEST_NAME].replace("\0", "") for key, name in names}
        pipe.send(PackedNames(kind, packed(clipped), packed(clipped.values())))
        pipe.send(Progress(done + 1, len(kinds)))


def _findings(workspace: Workspace) -> list[Finding]:
    try:
        return workspace.findings()
    except ModkitError as error:
        return _failed(error.place or Place(workspace.path), error.cause)


def _failed(place: Place, cause: str) -> list[Finding]:
    message = f"The files could not be searched for problems: {cause}"
    return [Finding(_FAILED, Severity.ERROR, place, message)]
