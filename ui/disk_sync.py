"""Saving, reloading what other programs change, and the bar that asks when both have edited."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QPushButton

from modkit.errors import ModkitError
from modkit.storage.outside_changes import FolderGoneError
from modkit.storage.watching import FolderWatcher
from modkit.words import listed
from ui.parts import dialogs
from ui.parts.waiting import wait
from ui.parts.widgets import plain_label, row, timer
from ui.session import Session

T = TypeVar("T")
_SETTLE_MS = 250
_UNWATCHED_POLL_MS = 2000


class DiskSync(QFrame):
    """Visible only while the folder is gone, or a file with unsaved edits has changed on disk."""

    resolved = Signal()
    _touched = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(frameShape=QFrame.Shape.StyledPanel)
        self._session, self._outside = session, session.workspace.outside
        self.question = plain_label(wrap=True)
        self.keep_mine = QPushButton("Keep My Edits")
        self.take_theirs = QPushButton("Load the Disk's Version")
        self.keep_mine.clicked.connect(lambda: self._resolve(keep_mine=True))
        self.take_theirs.clicked.connect(lambda: self._resolve(keep_mine=False))
        layout = row(self.question, self.keep_mine, self.take_theirs)
        layout.setStretch(0, 1)
        layout.setContentsMargins(10, 6, 10, 6)
        self.setLayout(layout)
        self.setAutoFillBackground(True)
        self.setBackgroundRole(QPalette.ColorRole.Highlight)
        self.hide()

        # Editors save in several steps, so wait until the folder is quiet.
        self._settle = timer(self, _SETTLE_MS, self.refresh)
        self._touched.connect(self._settle.start)
        session.data_changed.connect(self._recheck_conflicts)
        self._watcher = FolderWatcher(session.workspace.setup.watched, self._touched.emit)
        self._gone = ""
        self._fallback = timer(self, _UNWATCHED_POLL_MS, self._poll, repeats=True)
        self._fallback.start()

    def stop(self) -> None:
        self._watcher.stop()
        for running in (self._settle, self._fallback):
            running.timeout.disconnect()

    def save(self) -> bool:
        session = self._session
        if not session.finish_editing():
            return False
        self.refresh()
        if self._outside.conflicts:
            session.announced.emit("Not saved: choose between the two versions first.")
            return False
        try:
            saved = wait("Saving…", session.workspace.save, can_cancel=False)
        except ModkitError as error:
            dialogs.tell(self.window(), "Not saved. Your edits are still here.", str(error))
            return False
        session.note_change()
        names = [path.name for path in saved]
        session.announced.emit(f"Saved {listed(names, 6)}" if names else "Nothing to save.")
        return True

    def refresh(self) -> None:
        session, files = self._session, self._session.workspace.files
        if files.is_recording:
            self._settle.start()  # An edit is waiting for the answer to its warning.
            return
        if session.trial_text is not None and _look(files.changed_on_disk):
            session.finish_editing()  # What is being typed is an edit too, and must not be lost.
        revision = files.revision
        self._watcher.renew()
        self._gone = ""
        try:
            names = [path.name for path in _look(self._outside.refresh)]
        except FolderGoneError as error:
            self._gone, self._outside.conflicts = str(error), []
        except ModkitError as error:
            session.announced.emit(f"Not reloaded. {error}")
        else:
            if files.revision != revision:
                session.note_reload()
                session.announced.emit(f"Reloaded {listed(names) or 'the folder'}")
        self._show_conflict()

    def _poll(self) -> None:
        """For what sends no event, such as a folder above the mod that is renamed."""
        if self._watcher.unwatched:
            self.refresh()

    def _recheck_conflicts(self) -> None:
        """Undoing the edits ends a conflict."""
        if self._outside.conflicts or self._gone:
            self._settle.start()

    def _resolve(self, *, keep_mine: bool) -> None:
        self._session.finish_editing()
        outside, paths = self._outside, self._outside.conflicts
        try:
            backup = outside.keep_mine(paths) if keep_mine else outside.take_theirs(paths)
        except ModkitError as error:
            dialogs.tell(self.window(), "Both versions are still as they were.", str(error))
            return
        self._session.note_reload()
        self._session.announced.emit(f"The other version is kept as backup {backup.number}.")
        self.resolved.emit()
        self._show_conflict()

    def _show_conflict(self) -> None:
        names = [path.name for path in self._outside.conflicts]
        conflict = (
            f"Another program changed {listed(names)}, which you have edited here too. "
            "Whichever version you do not choose is kept under File > Backups."
        )
        self.question.setText(f"⚠ {self._gone or conflict}")
        for button in (self.keep_mine, self.take_theirs):
            button.setVisible(bool(names))
        self.setVisible(bool(names or self._gone))


def _look(work: Callable[[], T]) -> T:
    return wait("Looking for changed files…", work, can_cancel=False)
