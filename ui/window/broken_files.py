"""Asking before a file is saved that the game could not read."""

from functools import partial

from PySide6.QtWidgets import QWidget

from modkit.edits.source.files import broken_edits
from modkit.workspace.workspace import Workspace
from ui.tasks.waiting import in_thread
from ui.widgets import dialogs

_MOST_LISTED = 5


def may_save(parent: QWidget, workspace: Workspace) -> bool:
    faults = in_thread("Reading the edits…", partial(broken_edits, workspace), can_cancel=False)
    lines = [f"{f.place.short}: {f.cause}" if f.place else f.cause for f in faults[:_MOST_LISTED]]
    if not lines:
        return True
    headline, answers = "The game could not read what you are saving.", ["Go Back", "Save Anyway"]
    return dialogs.ask(parent, headline, "\n".join(lines), answers) == answers[1]
