"""Slow edits, which one process works out and another makes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from modkit.data.address import Address
from modkit.edits.cloning import add_whole
from modkit.edits.entry_edits import delete_entry
from modkit.edits.renaming import rename_entry
from modkit.errors import ModkitError, Place
from modkit.storage.stored import sha256_of
from modkit.storage.working_copy import Contents, WorkingCopy
from modkit.workspace import DeclinedError, Workspace
from modkit.xml.content_editor import Companion


@dataclass(frozen=True)
class Draft:
    label: str
    subject: Address | None
    contents: Mapping[Path, Contents]
    """Of the files that change. None deletes one."""
    digests: Mapping[Path, str | None]
    """Of what they held when it was worked out."""
    warnings: Sequence[str] = ()

    def confirmed(self, workspace: Workspace) -> "Draft":
        if self.warnings and not workspace.confirm(self.warnings):
            raise DeclinedError("The edit was not made.")
        return self

    def make(self, workspace: Workspace) -> Address | None:
        """One undo step, which has yet to be saved."""
        with workspace.history.step(self.label, self.subject):
            for path, contents in self.contents.items():
                if sha256_of(workspace.files.read(path)) != self.digests[path]:
                    cause = f"{path.name} has changed since this was worked out. Try again."
                    raise ModkitError(cause, Place(path))
                workspace.files.write(path, contents)
        return self.subject


def draft_over(
    files: WorkingCopy,
    contents: Mapping[Path, Contents],
    label: str,
    subject: Address | None = None,
    warnings: Sequence[str] = (),
) -> Draft:
    digests = {path: sha256_of(files.read(path)) for path in contents}
    return Draft(label, subject, contents, digests, warnings)


def draft_addition(
    workspace: Workspace,
    added: Address,
    model: Address | None,
    *,
    name: str | None,
    companions: Sequence[Companion],
    position: int | None,
) -> Iterator[Draft]:
    data = workspace.data
    what = workspace, data.kind(added.kind), added.entry, data.entry(model) if model else None
    yield drafted(
        workspace, lambda: add_whole(*what, name=name, companions=companions, position=position)
    )


def draft_rename(workspace: Workspace, address: Address, new_id: str) -> Iterator[Draft]:
    yield drafted(workspace, lambda: rename_entry(workspace, address, new_id))


def draft_deletions(workspace: Workspace, address: Address) -> Iterator[list[Draft]]:
    """Of the entry alone, and then with its texts and companions if it has any."""
    served: list[str] = []
    drafts = [drafted(workspace, lambda: served.extend(delete_entry(workspace, address)))]
    if served:
        drafts.append(drafted(workspace, lambda: delete_entry(workspace, address, whole=True)))
    yield drafts


def drafted(workspace: Workspace, edit: Callable[[], object]) -> Draft:
    """Make an edit, and take it back. The workspace is a background job's own."""
    warnings: list[str] = []

    def note(found: Sequence[str]) -> bool:
        warnings.extend(dict.fromkeys(found))
        return True

    workspace.confirm = note
    with workspace.files.recording() as before:
        edit()
    contents = {path: workspace.files.read(path) for path in before}
    step = workspace.history.undo()
    label, subject = (step.label, step.subject) if step else ("", None)
    return draft_over(workspace.files, contents, label, subject, warnings)
