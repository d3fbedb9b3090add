"""Slow edits, which one process works out and another makes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from modkit.base.errors import ModkitError, Place
from modkit.edits.cloning import add_whole
from modkit.edits.entry_edits import delete_entry
from modkit.edits.removing import RemovalPlan, Uses, plan_removal
from modkit.edits.renaming import rename_entry
from modkit.edits.text_edits import mod_editor_of
from modkit.edits.xml.mod_editor import Companion
from modkit.model.address import Address
from modkit.storage.contents import Stored, sha256_of_stored
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.workspace import DeclinedError, Workspace

T = TypeVar("T")


@dataclass(frozen=True)
class Draft:
    """An edit that has been worked out but not made: the new contents of its files."""

    label: str
    subject: Address | None
    contents: Mapping[Path, Stored]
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
                if sha256_of_stored(workspace.files.stored(path)) != self.digests[path]:
                    cause = f"{path.name} has changed since this was worked out. Try again."
                    raise ModkitError(cause, Place(path))
                workspace.files.write(path, contents)
        return self.subject


def draft_over(
    files: WorkingCopy,
    contents: Mapping[Path, Stored],
    label: str,
    subject: Address | None = None,
    warnings: Sequence[str] = (),
) -> Draft:
    digests = {path: sha256_of_stored(files.stored(path)) for path in contents}
    return Draft(label, subject, contents, digests, warnings)


def draft_addition(
    workspace: Workspace,
    added: Address,
    model: Address | None,
    *,
    name: str | None,
    companions: Sequence[Companion],
    position: int | None,
) -> Draft:
    data = workspace.data
    add = partial(
        add_whole,
        kind=data.kind(added.kind),
        entry_id=added.entry,
        model=data.entry(model) if model else None,
        name=name,
        companions=companions,
        position=position,
    )
    return drafted(workspace, add)[0]


def draft_rename(workspace: Workspace, address: Address, new_id: str) -> Draft:
    return drafted(workspace, partial(rename_entry, address=address, new_id=new_id))[0]


def plan_deletion(workspace: Workspace, address: Address) -> RemovalPlan:
    if reason := workspace.data.read_only():
        raise ModkitError(reason, Place(workspace.path))
    return plan_removal(mod_editor_of(workspace), workspace.baseline, workspace.data.entry(address))


def draft_deletion(workspace: Workspace, address: Address, uses: Uses, *, whole: bool) -> Draft:
    return drafted(workspace, partial(delete_entry, address=address, uses=uses, whole=whole))[0]


def drafted(workspace: Workspace, edit: Callable[[Workspace], T]) -> tuple[Draft, T]:
    """Make an edit in a worker's own workspace, and take it back. With what it returns."""
    warnings: list[str] = []

    def note(found: Sequence[str]) -> bool:
        warnings.extend(dict.fromkeys(found))
        return True

    workspace.confirm = note
    with workspace.files.recording() as before:
        result = edit(workspace)
    contents = {path: workspace.files.read(path) for path in before}
    step = workspace.history.undo()
    label, subject = (step.label, step.subject) if step else ("", None)
    return draft_over(workspace.files, contents, label, subject, warnings), result
