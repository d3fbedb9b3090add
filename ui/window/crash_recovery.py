"""Keeping a copy of the unsaved edits, and bringing back those that a crash interrupted."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from modkit.base.words import listed
from modkit.storage.typed_copies import left_by_crashes
from modkit.workspace.unsaved import Recovered, UnsavedCopy
from ui.session.session import Session
from ui.widgets import dialogs


class CrashRecovery(QObject):
    """Keeps a session's unsaved edits on disk, and offers those of a crashed one."""

    recovered = Signal()
    """The edits are of the files as they were, which may have changed since."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._parent = session, parent
        self.copy = UnsavedCopy(session.workspace.files, session.workspace.backups)
        session.data_changed.connect(self._keep)

    def stop(self) -> None:
        self._session.data_changed.disconnect(self._keep)
        self.copy.close()

    def _keep(self) -> None:
        if self.copy.failure:
            self._session.announced.emit(
                f"Unsaved edits would not survive a crash. {self.copy.failure}"
            )
        self.copy.note_edits(self._session.workspace.history.unsaved_changesets)

    def recover(self) -> None:
        news = [*self._session.workspace.notices]
        with dialogs.reporting(self._parent, "Unsaved edits from last time could not be read."):
            news += map(self._bring_back, self.copy.recover())
            kept = left_by_crashes(self._session.workspace.backups)
            news += (f"Text that you typed, and that could not be applied, is in {p}" for p in kept)
        if news:
            dialogs.tell(self._parent, "Modkit was not closed properly.", "\n\n".join(news))

    def _bring_back(self, found: Recovered) -> str:
        session, workspace = self._session, self._session.workspace
        edits = f"Your unsaved edits to {listed(path.name for path in found.backup.copies)}"
        is_free = found.edits and not workspace.files.edits.keys() & found.edits
        if is_free and session.edit(partial(found.load, workspace.files, workspace.history)):
            session.note_reload()
            self.recovered.emit()
            return f"{edits} are back, still unsaved. Undo drops them."
        return (
            f"{edits} are not loaded, as they cannot be merged with today's files. "
            f"File > Backups has them, as number {found.backup.number}."
        )
