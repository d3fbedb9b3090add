"""Saving, reloading what other programs change, and the bar that asks when both have edited."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QPushButton

from modkit.errors import ModkitError
from modkit.storage.watching import FolderWatcher
from ui import dialogs
from ui.session import Session
from ui.widgets import plain_label, row, timer

_SETTLE_MS = 250
_UNWATCHED_POLL_MS = 2000


class DiskSync(QFrame):
    """Visible only while a file has changed on disk and has unsaved edits too."""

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
        self.hide()

        # Editors save in several steps, so wait until the folder is quiet.
        self._settle = timer(self, _SETTLE_MS, self.refresh)
        self._touched.connect(self._settle.start)
        session.data_changed.connect(self._recheck_conflicts)
        self._watcher = FolderWatcher(session.workspace.setup.watched, self._touched.emit)
        self._fallback = timer(self, _UNWATCHED_POLL_MS, self.refresh, repeats=True)
        if self._watcher.unwatched:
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
            names = [path.name for path in session.workspace.save()]
        except ModkitError as error:
            dialogs.tell(self.window(), "Not saved. Your edits are still here.", str(error))
            return False
        session.note_change()
        session.announced.emit(f"Saved {', '.join(names)}" if names else "Nothing to save.")
        return True

    def refresh(self) -> None:
        session, files = self._session, self._session.workspace.files
        if files.is_recording:
            self._settle.start()  # An edit is waiting for the answer to its warning.
            return
        if session.trial_text is not None and files.changed_on_disk():
            session.finish_editing()  # What is being typed is an edit too, and must not be lost.
        revision = files.revision
        try:
            names = [path.name for path in self._outside.refresh()]
        except ModkitError as error:
            session.announced.emit(f"Not reloaded. {error}")
        else:
            if files.revision != revision:
                session.note_reload()
                session.announced.emit(f"Reloaded {', '.join(names[:5]) or 'the folder'}")
        self._show_conflict()

    def _recheck_conflicts(self) -> None:
        """Undoing the edits ends a conflict."""
        if self._outside.conflicts:
            self._settle.start()

    def _resolve(self, *, keep_mine: bool) -> None:
        self._session.finish_editing()
        path = self._outside.conflicts[0]
        try:
            backup = self._outside.keep_mine(path) if keep_mine else self._outside.take_theirs(path)
        except ModkitError as error:
            dialogs.tell(self.window(), "Both versions are still as they were.", str(error))
            return
        self._session.note_reload()
        self._session.announced.emit(f"The other version is kept as backup {backup.number}.")
        self.resolved.emit()
        self._show_conflict()

    def _show_conflict(self) -> None:
        if conflicts := self._outside.conflicts:
            self.question.setText(
                f"⚠ Another program changed {conflicts[0].name}, which has unsaved edits here. "
                "Whichever version you do not choose is kept under File > Backups."
            )
        self.setVisible(bool(conflicts))
