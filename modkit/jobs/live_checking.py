"""A worker's first reading of a whole workspace, for the window's findings and search index."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from modkit.base import garbage
from modkit.base.errors import ModkitError, Place
from modkit.base.progress import report_progress
from modkit.checks.xml.queries import FileQueries
from modkit.model.findings import Finding, error
from modkit.model.tables import GameData
from modkit.storage.working_copy import FileState, FolderState
from modkit.workspace.workspace import Workspace
from modkit.xml.data import XmlData
from modkit.xml.index import packed, unpacked

Names = dict[str, str]
"""Each entry's in-game name, by its identifier."""

_LONGEST_NAME = 120

CHECK_FAILED = error("check-failed", "The files could not be searched for problems: {cause}", "")


class PackedNames(NamedTuple):
    """One kind's names, in a form that is quick to send and small to keep."""

    kind: str
    ids: str
    names: str

    def unpacked(self) -> Names:
        return dict(zip(unpacked(self.ids), self.names.split("\0"), strict=False))


def read_everything(
    workspace: Workspace,
) -> Iterator[list[Finding] | PackedNames | Mapping[Path, FileState] | FolderState]:
    """The findings, then each kind's names, and last the files and folders that were read."""
    yield check(workspace)
    FileQueries.of(workspace.files).drop_trees()
    garbage.collect()
    yield from _all_names(workspace.data)
    yield workspace.files.file_states()
    yield workspace.files.folder_state(workspace.setup.watched)
    garbage.freeze()  # All that is left stays in use.


def check(workspace: Workspace) -> list[Finding]:
    try:
        return workspace.findings()
    except ModkitError as fault:
        return [check_failed(fault, workspace.path)]


def check_failed(fault: ModkitError, path: Path) -> Finding:
    return CHECK_FAILED.at(fault.place or Place(path), cause=fault.cause)


def names_in(data: GameData, kind: str) -> Names:
    return {entry.id: data.name(entry) for entry in data.table(kind).entries}


def _all_names(data: GameData) -> Iterator[PackedNames]:
    kinds = [kind.name for kind in data.kinds() if kind.is_searched]
    every = (
        data.all_names(kinds)
        if isinstance(data, XmlData)
        else (names_in(data, k).items() for k in kinds)
    )
    for done, (kind, names) in enumerate(zip(kinds, every, strict=True), 1):
        clipped = {key: name[:_LONGEST_NAME].replace("\0", "") for key, name in names}
        yield PackedNames(kind, packed(clipped), packed(clipped.values()))
        report_progress(done=done, total=len(kinds))
