"""File > Merge Upstream: the two folders, then what comes in and what is in conflict."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import (
    QFormLayout,
    QLineEdit,
    QListWidget,
    QPushButton,
    QTabWidget,
    QWidget,
)

from modkit.base.errors import ModkitError
from modkit.base.words import counted
from modkit.edits.merge_proposals import Proposal, propose
from modkit.merge.conflicts import Conflict, Side
from modkit.workspace.workspace import DeclinedError, Workspace
from ui.compare.conflict_list import ConflictList, ask_about
from ui.compare.earlier_version import typed_path
from ui.session.session import Session
from ui.tasks.waiting import in_process
from ui.widgets import dialogs
from ui.widgets.building import plain_label, row
from ui.widgets.default_button import offer
from ui.widgets.forms import FormDialog

_MOST_SHOWN = 5


def merge_upstream(parent: QWidget, session: Session) -> None:
    if not session.finish_editing():
        return
    folders = FoldersDialog(parent, session.workspace)
    if not folders.exec() or folders.found is None:
        return
    # The window keeps its dialogs, which must not keep the merged files.
    proposal, folders.found = folders.found, None
    review = ReviewDialog(parent, proposal)
    if not review.exec():
        return
    with dialogs.reporting(parent, "Nothing was merged."), suppress(DeclinedError):
        choices = review.conflicts.choices
        if choices != proposal.conflicts:
            proposal = folders.propose(choices)
        while further := [c for c in proposal.conflicts if c not in choices]:
            about = "Your choices, or files that have changed since, raise further conflicts."
            if (answers := ask_about(parent, further, review.windowTitle(), about)) is None:
                return
            proposal = folders.propose(choices := choices | answers)
        proposal.draft.make(session.workspace)
        session.note_reload()
        files = counted(len(proposal.statuses), "file")
        session.announced.emit(f"Merged upstream into {files}. Save to keep it.")
        if found := proposal.new_findings:
            headline = f"The merge leaves {counted(len(found), 'new problem')} to mend."
            rest = ["The others are under Problems."] * (len(found) > _MOST_SHOWN)
            dialogs.tell(parent, headline, "\n\n".join([*found[:_MOST_SHOWN], *rest]))


class FoldersDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Merge Upstream", "Compare")
        self.setMinimumWidth(680)
        self._workspace = workspace
        self.found: Proposal | None = None
        self.old, self.new, self.objection = QLineEdit(), QLineEdit(), plain_label(wrap=True)
        form = QFormLayout()
        for box, title in ((self.old, "Version it was copied from"), (self.new, "Next version")):
            browse = QPushButton("Browse…", autoDefault=False)
            browse.clicked.connect(partial(self._browse, box, title))
            box.setAccessibleName(title)
            box.textChanged.connect(self._check)
            form.addRow(title, row(box, browse))
        about = (
            f"Bring upstream's changes into {workspace.path.name}, and keep your own. Choose the "
            "folders of two unedited versions of upstream. You will see the changes first."
        )
        self.fill(plain_label(about, wrap=True), form, self.objection)
        self._check()

    def propose(self, choices: Mapping[Conflict, Side]) -> Proposal:
        old, new = Path(typed_path(self.old)), Path(typed_path(self.new))
        work = partial(propose, old=old, new=new, choices=choices)
        return in_process("Starting…", self._workspace, work)

    def accept(self) -> None:
        try:
            self.found = self.propose({})
        except ModkitError as error:
            self.objection.setText(str(error))
            self.adjustSize()
        else:
            super().accept()

    def _browse(self, box: QLineEdit, title: str) -> None:
        if folder := dialogs.pick_folder(self, title, self._workspace.path.parent):
            box.setText(str(folder))

    def _check(self) -> None:
        self.objection.clear()
        offer(self.accept_button, all(map(typed_path, (self.old, self.new))))


class ReviewDialog(FormDialog):
    def __init__(self, parent: QWidget, proposal: Proposal) -> None:
        super().__init__(parent, "Merge Upstream", "Merge")
        self._count = len(proposal.conflicts)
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
        waiting = self._count - len(self.conflicts.choices)
        offer(self.accept_button, self._has_work and not waiting)
        if waiting:
            text = f"{counted(waiting, 'conflict')} left. Choose which version to keep in each."
        elif self._has_work:
            text = "Ready to merge. It is one undo step, and nothing is written until you save."
        else:
            text = "Your mod already has all of upstream's changes."
        self.status.setText(text)
