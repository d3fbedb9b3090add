"""Edits with nobody to ask: their warnings are collected, and they are made all the same."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from modkit.edits import cloning, entry_edits
from modkit.model.editor import FollowUp
from modkit.workspace.workspace import Workspace

ALL_COMPANIONS = "all"


@contextmanager
def unattended(workspace: Workspace, keep_event_dates: bool = False) -> Iterator[list[str]]:
    """One undo step, or nothing if the block fails. Gives the list that takes the warnings."""
    warnings: list[str] = []

    def confirm(found: Sequence[str]) -> bool:
        warnings.extend(dict.fromkeys(found))
        return True

    def accepts(follow_up: FollowUp) -> bool:
        if not keep_event_dates:
            warnings.append(follow_up.if_declined)
        return keep_event_dates

    before = workspace.confirm, workspace.accepts
    workspace.confirm, workspace.accepts = confirm, accepts
    try:
        with workspace.history.step("Edit"):
            yield warnings
    finally:
        workspace.confirm, workspace.accepts = before


def add_entry(
    workspace: Workspace,
    kind_name: str,
    entry_id: str,
    clone: str | None,
    beside: tuple[str | None, str | None],
    name: str | None,
    companions: Sequence[str] | None,
) -> list[str]:
    """`beside` names the entry to put it after, or the one to put it before."""
    data = workspace.data
    kind = data.kind(kind_name)
    position = entry_edits.position_beside(data, kind, *beside)
    model = entry_edits.entry_of(data, kind, clone) if clone else None
    groups = None if companions is None or ALL_COMPANIONS in companions else companions
    shares = companions is None  # Then it is meant to share all that it can, texts included.
    with unattended(workspace) as warnings:
        cloning.add_as_asked(
            workspace, kind, entry_id, model, position, name, groups, shares=shares
        )
    is_unnamed_clone = name is None and not shares and workspace.game.has_mods
    if model and is_unnamed_clone and cloning.takes_name(workspace, kind):
        warnings.append(
            f"The clone shares each text with {model.id} until one of them is reworded."
        )
    return warnings
