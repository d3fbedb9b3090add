"""File > Merge Upstream: the two folders, then what comes in and what is in conflict."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QListWidget, QTabWidget, QWidget

from modkit.base.errors import ModkitError
from modkit.base.words import counted
from modkit.edits.upstream import Proposal, propose
from modkit.merge.conflicts import Conflict, Side
from modkit.workspace.workspace import Workspace
from ui.compare.conflict_list import ConflictList, ask_about
from ui.session.session import Session
from ui.tasks.waiting import in_process
from ui.widgets import dialogs
from ui.widgets.building import form, plain_label
from ui.widgets.forms import FormDialog
from ui.widgets.inputs import FolderBox

_TITLE = "Merge Upstream"
_MOST_SHOWN = 5


def merge_upstream(parent: QWidget, session: Session) -> None:
    folders = FoldersDialog(parent, session.workspace)
    folders.ask()
    propose_with, proposal = folders.proposer(), folders.found
    review = ReviewDialog(parent, proposal)
    review.ask()
    choices = review.conflicts.choices
    if choices != proposal.conflicts:
        proposal = propose_with(choices)
    while further := [c for c in proposal.conflicts if c not in choices]:
        about = "Your choices, or files that have changed since, raise further conflicts."
        choices |= ask_about(parent, further, _TITLE, about)
        proposal = propose_with(choices)
    proposal.draft.make(session.workspace)
    session.note_reload()
    files = counted(len(proposal.statuses), "file")
    session.announced.emit(f"Merged upstream into {files}. Save to keep it.")
    if found := proposal.new_findings:
        headline = f"The merge leaves {counted(len(found), 'new problem')} to mend."
        rest = ["The others are under Problems."] * (len(found) > _MOST_SHOWN)
        dialogs.tell(parent, headline, "\n\n".join([*found[:_MOST_SHOWN], *rest]))


class FoldersDialog(FormDialog):
    """Asks for upstream's two versions, and stays open until they have been compared."""

    found: Proposal

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, _TITLE, "Compare")
        self.setMinimumWidth(680)
        self._workspace = workspace
        titles = ("Version it was copied from", "Next version")
        boxes = {title: FolderBox(title, workspace.path.parent) for title in titles}
        self.old, self.new = boxes.values()
        self.objection = plain_label(wrap=True)
        about = (
            f"Bring upstream's changes into {workspace.path.name}, and keep your own. Choose the "
            "folders of two unedited versions of upstream. You will see the changes first."
        )
        folders = form({title: box.row() for title, box in boxes.items()})
        self.fill(plain_label(about, wrap=True), folders, self.objection)
        for box in boxes.values():
            box.textChanged.connect(self._check)
        self._check()

    def proposer(self) -> Callable[[Mapping[Conflict, Side]], Proposal]:
        """Works out the merge for some choices, also once the dialog is gone."""
        work = partial(propose, old=Path(self.old.typed), new=Path(self.new.typed))
        workspace = self._workspace
        return lambda choices: in_process("Starting…", workspace, partial(work, choices=choices))

    def accept(self) -> None:
        try:
            self.found = self.proposer()({})
        except ModkitError as error:
            self.objection.setText(str(error))
            self.adjustSize()
        else:
            super().accept()

    def _check(self) -> None:
        self.objection.clear()
        self.set_ready(self.old.typed and self.new.typed)


class ReviewDialog(FormDialog):
    """All that a merge would do, to be read before it is made."""

    def __init__(self, parent: QWidget, proposal: Proposal) -> None:
        super().__init__(parent, _TITLE, "Merge")
        self._has_work = bool(proposal.conflicts or proposal.statuses)
        self.conflicts, self.tabs = ConflictList(list(proposal.conflicts)), QTabWidget()
        self.status = plain_label(wrap=True)
        if proposal.conflicts:
            self.tabs.addTab(self.conflicts, f"&Conflicts ({len(proposal.conflicts)})")
        lists = {
            "New &Problems": proposal.new_findings,
            "Comes &In": [change.text for change in proposal.incoming.changes],
            "&Files": [f"{name}: {status}" for name, status in proposal.statuses.items()],
            "Existing &Saves": [risk.text for risk in proposal.incoming.saves],
            "&Warnings": proposal.warnings,
        }
        for title, lines in lists.items():
            if lines:
                shown = QListWidget()
                shown.addItems(lines)
                self.tabs.addTab(shown, f"{title} ({len(lines):,})")
        self.conflicts.chosen.connect(self._check)
        self.fill(self.status, self.tabs)
        if self.tabs.count():
            self.resize(1100, 640)
            self.tabs.currentWidget().setFocus()
        else:
            self.tabs.hide()
        self._check()

    def _check(self) -> None:
        waiting = self.conflicts.unanswered
        self.set_ready(self._has_work and not waiting)
        if waiting:
            text = f"{counted(waiting, 'conflict')} left. Choose which version to keep in each."
        elif self._has_work:
            text = "Ready to merge. It is one undo step, and nothing is written until you save."
        else:
            text = "Your mod already has all of upstream's changes."
        self.status.setText(text)
