"""Turning what is typed in the Source tab into edits, at each pause."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Signal

from modkit.base.errors import ModkitError, Place
from modkit.edits.source.files import SourceFile, type_into
from modkit.edits.source.pasting import is_complete
from modkit.model.address import Address
from modkit.storage.typed_copies import TypedCopy
from modkit.workspace.workspace import DeclinedError
from ui.editor.code_editor import CodeEditor
from ui.session.session import Session
from ui.widgets import dialogs
from ui.widgets.building import timer

_PAUSE_MS = 600
_PAUSE_IN_A_TAG_MS = 3000
"""Longer, as a file that is not well formed has no entries to show in the other panes."""
_BYTES_PER_MS = 4000
"""An edit of a large file holds up the window, so it waits for a longer pause."""


class SourceTyping(QObject):
    """Commits what is typed, well formed or not, so that undo and crash recovery have it."""

    settled = Signal()
    """What was typed is an edit by now, or was refused or dropped."""

    def __init__(self, session: Session, code: CodeEditor) -> None:
        super().__init__(code)
        self._session, self._code = session, code
        self.file: SourceFile | None = None
        """What the editor shows, if that can be typed in."""
        self.written: Path | None = None
        """During a commit, the file that it has gone into."""
        self.refusal = ""
        """Why what stands in the editor is not in the file yet."""
        self._copy: TypedCopy | None = None
        self.is_committing = False
        self._pause = timer(self, _PAUSE_MS, self._commit)
        self._left = timer(self, 0, self._commit)
        code.accepts = self._accepts
        code.keys |= {"Ctrl+Z": self._undo, "Ctrl+Y": session.redo, "Ctrl+Shift+Z": session.redo}
        code.typed.connect(self._note_typing)
        code.installEventFilter(self)

    def finish(self, *, follows_cursor: bool = True) -> None:
        """Before the editor shows anything else. What cannot be committed is set aside."""
        if self.is_committing:
            return
        self._commit(follows_cursor=follows_cursor)
        if self._code.changes:
            kept, self._copy = self._copy, None
            text, typed = self.refusal, "\n".join(change.text for change in self._code.changes)
            if kept:
                kept.note_told()
            self._drop()
            dialogs.tell(self._code, "What you typed could not go into the file.", text, typed)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and self._pause.isActive():
            self._left.start()
        return False

    def _accepts(self, text: str) -> bool:
        try:
            if self.file:
                self.file.typed.require_storable(text)
        except ValueError as error:
            self._session.refuse(str(error))
            return False
        return True

    def _note_typing(self) -> None:
        self._session.close_editor, self._session.is_typing_source = self.finish, True
        is_in_a_tag = not is_complete(self._code.textCursor().block().text())
        extra = len(self.file.typed.data) // _BYTES_PER_MS if self.file else 0
        self._pause.start(_PAUSE_IN_A_TAG_MS if is_in_a_tag else _PAUSE_MS + extra)

    def _undo(self) -> None:
        self._commit()
        if self._code.changes:
            self._drop()
        else:
            self._session.undo()

    def _commit(self, *, follows_cursor: bool = True) -> None:
        session, file, changes, line = self._session, self.file, self._code.changes, self._code.line
        self._pause.stop()
        if self.is_committing or not (file and changes):
            return
        workspace, selection, is_declined = session.workspace, session.selection, False

        def make() -> Address | None:
            nonlocal is_declined
            try:
                self.written = type_into(workspace, file, changes, selection)
            except DeclinedError:
                is_declined = True
                raise
            entry = workspace.data.entry_at(Place(self.written, line))
            if entry:
                session.checker.mark_edited(entry.kind)
            return entry if follows_cursor and entry != selection.without_field else None

        self._release()
        self.is_committing = True
        try:
            reason = session.edit_for_dialog(make)
        finally:
            self.is_committing = False
        if self.written or is_declined:
            self._drop()
        else:
            self._keep(file, reason or "the wait for it was cancelled")
        self.written = None

    def _keep(self, file: SourceFile, reason: str) -> None:
        """It stays in the editor, and on disk in case of a crash."""
        self._note_typing()
        self._pause.stop()
        self.refusal = f"Not applied: {reason.rstrip('.')}."
        copy = self._copy or TypedCopy(self._session.workspace.backups, file.path.name)
        try:
            copy.write(file.bytes_with(self._code.changes))
            self._copy, self.refusal = copy, f"{self.refusal} Your text is kept in {copy.path}"
        except ModkitError as error:
            self.refusal += f" No copy could be kept: {error.cause}"
        self.settled.emit()

    def _drop(self) -> None:
        if self._copy:
            self._copy.discard()
        self._code.changes, self._copy, self.refusal = [], None, ""
        self._release()
        self.settled.emit()

    def _release(self) -> None:
        self._session.is_typing_source = False
        if self._session.close_editor == self.finish:
            self._session.close_editor = None
