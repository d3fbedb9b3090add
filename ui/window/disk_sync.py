"""Saving, reloading what other programs change, and the bar for what needs an answer."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame

from modkit.base.errors import ModkitError
from modkit.base.words import listed
from modkit.merge.conflicts import Conflict, Side
from modkit.storage.watching import FolderWatcher
from modkit.workspace.outside_changes import FolderGoneError
from modkit.workspace.workspace import DeclinedError, Workspace
from ui.compare.conflict_list import ask_about
from ui.session.session import Session
from ui.tasks.waiting import in_thread
from ui.widgets import dialogs
from ui.widgets.building import button, plain_label, row, timer
from ui.window.broken_files import may_save

T = TypeVar("T")
_SETTLE_MS = 250
_UNWATCHED_POLL_MS = 2000
_FIND, _KEEP = "Find the Folder…", "Keep the Edited Files…"
_TITLE = "Changed by Another Program"
_ABOUT = "Mine is your edit, and theirs is what is on disk. All other changes of both are kept."


class DiskSync(QFrame):
    """Saves and reloads, and is the bar that shows while the folder is gone or in conflict."""

    resolved = Signal()
    moved = Signal(object)
    """The workspace that takes the place of this one, whose folder went elsewhere."""
    _touched = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(frameShape=QFrame.Shape.StyledPanel)
        self._session, self._outside = session, session.workspace.outside
        self.question = plain_label(wrap=True)
        self.choose = button("Choose…", self._choose)
        self.find_folder = button(_FIND, self._find_folder)
        layout = row(self.question, self.choose, self.find_folder, grow=self.question)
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
        self._is_gone = False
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
        if not may_save(self.window(), session.workspace):
            return False
        self.refresh()
        if self._is_gone and session.workspace.is_modified:
            return self._save_elsewhere()
        if self._outside.conflicts and not self._choose():
            session.announced.emit("Not saved: choose between the two versions first.")
            return False
        saved = self._save(session.workspace.save)
        session.note_change()
        if saved is not None:
            names = [path.name for path in saved]
            session.announced.emit(f"Saved {listed(names, 6)}" if names else "Nothing to save.")
        return saved is not None

    def _save(self, save: Callable[[], list[Path]]) -> list[Path] | None:
        with dialogs.reporting(self.window(), "Not saved. Your edits are still here."):
            return in_thread("Saving…", save, can_cancel=False)
        return None

    def refresh(self) -> None:
        session, files = self._session, self._session.workspace.files
        if files.is_recording:
            self._settle.start()  # An edit is waiting for the answer to its warning.
            return
        is_trying = any(each and each.trial_text is not None for each in (session, session.second))
        is_typing = is_trying or session.is_typing_source
        if is_typing and _look(files.changed_on_disk):
            session.finish_editing()  # What is being typed is an edit too, and must not be lost.
        revision = files.revision
        self._watcher.renew()
        self._is_gone, has_edits = False, session.workspace.is_modified
        try:
            names = [path.name for path in _look(self._outside.refresh)]
        except FolderGoneError:
            self._is_gone = True
        except ModkitError as error:
            session.announced.emit(f"Not reloaded. {error}")
        else:
            if files.revision != revision:
                session.note_reload()
                if not self._outside.conflicts:
                    kept = ", and kept your edits" * has_edits
                    session.announced.emit(f"Reloaded {listed(names) or 'the folder'}{kept}")
        self._show_state()

    def _poll(self) -> None:
        """For what sends no event, such as a folder above the mod that is renamed."""
        if self._watcher.unwatched:
            self.refresh()

    def _recheck_conflicts(self) -> None:
        """Undoing the edits ends a conflict."""
        if self._outside.conflicts or self._is_gone:
            self._settle.start()

    def _choose(self) -> bool:
        """Ask about each conflict, and merge. False if the user put it off."""
        self._session.finish_editing()
        choices: dict[Conflict, Side] = {}
        settle = partial(self._outside.settle, choices)
        try:
            while (settled := in_thread("Merging…", settle, can_cancel=False)).open_questions:
                choices |= ask_about(self.window(), settled.open_questions, _TITLE, _ABOUT)
        except DeclinedError:
            return False
        except ModkitError as error:
            dialogs.tell(self.window(), "Both versions are still as they were.", str(error))
            return False
        self._session.note_reload()
        numbers = " and ".join(str(backup.number) for backup in settled.backups)
        kept = f" What you did not choose is under File > Backups, as {numbers}." * bool(numbers)
        self._session.announced.emit(f"Merged with the disk's version.{kept}")
        self.resolved.emit()
        self._show_state()
        return True

    def _find_folder(self) -> Workspace | None:
        """The user says where the folder went, and the window goes on there with the edits."""
        self._session.finish_editing()
        workspace = self._session.workspace
        root = workspace.backups.root
        start = next(filter(Path.is_dir, root.parents), None)
        if folder := dialogs.pick_folder(self.window(), f"Where is {root.name} now?", start):
            with dialogs.reporting(self.window(), "Your edits are still here."):
                found = in_thread(f"Opening {folder.name}…", partial(workspace.moved_to, folder))
                self.moved.emit(found)
                return found
        return None

    def _save_elsewhere(self) -> bool:
        workspace = self._session.workspace
        text = (
            "If it was renamed or moved, point it out, and your edits are saved there. If it was "
            "deleted, the files that you edited can be kept in an empty folder."
        )
        headline = f"Where is {workspace.backups.root.name} now?"
        answer = dialogs.ask(self.window(), headline, text, [_FIND, _KEEP])
        if answer == _FIND:
            return bool((found := self._find_folder()) and self._save(found.save) is not None)
        folder = dialogs.pick_folder(self.window(), "Choose an empty folder") if answer else None
        if folder and (kept := self._save(partial(workspace.save_edited_files, folder))):
            self._session.announced.emit(f"Wrote {listed(path.name for path in kept)} to {folder}")
            return True
        return False

    def _show_state(self) -> None:
        conflicts = self._outside.conflicts
        if self._is_gone:
            root = self._session.workspace.backups.root
            text = f"{root} is gone. Your edits are still here. Show where it went to go on."
        else:
            subjects = listed(dict.fromkeys(conflict.subject for conflict in conflicts))
            text = (
                f"Another program changed what you have edited here too: {subjects}. "
                "Choose, and the rest is merged."
            )
        self.question.setText(f"⚠ {text}")
        self.choose.setVisible(bool(conflicts))
        self.find_folder.setVisible(self._is_gone)
        self.setVisible(bool(conflicts) or self._is_gone)


def _look(work: Callable[[], T]) -> T:
    return in_thread("Looking for changed files…", work, can_cancel=False)
