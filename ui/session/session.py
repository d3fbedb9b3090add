"""One open workspace as the panels see it. They listen here, and keep no values of their own."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol

from PySide6.QtCore import QObject, Signal

from modkit.base.errors import ModkitError
from modkit.edits import field_edits
from modkit.model.address import Address
from modkit.model.outline import Field, field_at
from modkit.rules.context import Trials
from modkit.workspace.history import Step
from modkit.workspace.selection import first_selection, nearest
from modkit.workspace.workspace import DeclinedError, Workspace
from ui.session.live_checker import LiveChecker
from ui.tasks.waiting import in_thread
from ui.widgets.building import timer


class Reader(Protocol):
    """A panel, as far as the session needs to know it."""

    def isVisible(self) -> bool: ...
    def read_ahead(self, selection: Address) -> None: ...


class Session(QObject):
    """An open workspace with its selection. Every edit in the window goes through it."""

    data_changed = Signal()
    selection_changed = Signal()
    trial_changed = Signal()
    reveal_requested = Signal()
    refusal_changed = Signal()
    changes_switched = Signal()
    announced = Signal(str)

    def __init__(
        self,
        workspace: Workspace,
        parent: QObject | None = None,
        checker: LiveChecker | None = None,
    ) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.selection = first_selection(workspace)
        self.trials: Trials = {}
        self.trial_text: str | None = None
        self.refusal = ""
        """Why the last thing that the user typed or asked for was not accepted."""
        self.shows_only_changes = False
        """Whether panels leave out what is the same as in the baseline."""
        self.checker = checker or LiveChecker(workspace, self)
        self.second: Session | None = None
        """That of the entry which is open beside the selected one."""
        self.readers: list[Reader] = []
        self.close_editor: Callable[[], object] | None = None
        """Set while a cell's editor is open: commits its text and closes it."""
        self.is_typing_source = False
        """The Source tab has text that is no edit yet."""
        self._queued: tuple[Address, str] | None = None
        self._commit_timer = timer(self, 0, self._commit_queued)

    def select(self, address: Address) -> bool:
        """False if the user would not wait for its table to be read."""
        if address == self.selection:
            return True
        if not self.read_for(self._shown_readers(), address):
            return False
        self.selection = address
        self.refuse("")
        self.selection_changed.emit()
        return True

    def reveal(self, address: Address) -> None:
        """Select something, and bring it into view whichever tab is open."""
        self.finish_editing()
        if self.select(address):
            self.reveal_requested.emit()

    def read_for(
        self, readers: Sequence[Reader], selection: Address, *, can_cancel: bool = True
    ) -> bool:
        """Tables are read when they are first shown, which takes seconds in the largest mods."""

        def read() -> None:
            field_at(self.workspace.data, self.workspace.baseline, selection)
            for reader in readers:
                with suppress(ModkitError):  # It meets the fault again, and shows it.
                    reader.read_ahead(selection)

        try:
            in_thread(f"Reading {selection.entry or selection.kind}…", read, can_cancel=can_cancel)
        except DeclinedError as error:
            self.announced.emit(error.cause)
            return False
        return True

    def _shown_readers(self) -> list[Reader]:
        return [reader for reader in self.readers if reader.isVisible()]

    def show_only_changes(self, is_on: bool) -> None:
        if is_on != self.shows_only_changes:
            self.finish_editing()
            self.shows_only_changes = is_on
            if not self.read_for(self._shown_readers(), self.selection):
                self.shows_only_changes = not is_on
            self.changes_switched.emit()

    def selected_field(self) -> Field | None:
        return field_at(self.workspace.data, self.workspace.baseline, self.selection)

    def try_value(self, address: Address, text: str) -> None:
        """Show what a value would do while it is being typed."""
        self.trial_text = text
        try:
            self.trials, reason = self.workspace.trying({address: text}), ""
        except ModkitError as error:
            reason = error.cause
        self.refuse(reason)
        self.trial_changed.emit()

    def end_trial(self) -> None:
        if self._queued is None and self.trial_text is not None:
            self.trials, self.trial_text = {}, None
            self.refuse("")
            self.trial_changed.emit()

    def queue_value(self, address: Address, text: str) -> None:
        """Commit once Qt has finished closing the editor, as a commit may open a dialog."""
        self._commit_queued()
        self._queued = address, text
        self._commit_timer.start()

    def finish_editing(self) -> bool:
        """Commit what is being typed. False if it was refused."""
        return all(each._commit_typing() for each in (self.second, self) if each)

    def _commit_typing(self) -> bool:
        if self.close_editor:
            self.close_editor()
        return self._commit_queued()

    def edit(self, make: Callable[[], Address | None]) -> bool:
        """Make an edit, and select the address that it returns. False if it was refused.

        It is made on another thread, so it must touch no widget.
        """
        return self.finish_editing() and self._attempt(make)

    def edit_for_dialog(self, make: Callable[[], Address | None]) -> str | None:
        """As `edit`, but returns None or why it was refused, which is the dialog's to show."""
        if self.edit(make):
            return None
        reason = self.refusal
        self.refuse("")
        return reason

    def run(self, command: Callable[..., object], *arguments: object) -> None:
        """Commit what is being typed, run a command, and show why if it fails."""
        try:
            if self.finish_editing():
                command(*arguments)
        except DeclinedError:
            self.refuse("")
        except ModkitError as error:
            self.refuse(error.cause)

    def undo(self) -> None:
        self.run(self._step_history, "Undid", self.workspace.history.undo)

    def redo(self) -> None:
        self.run(self._step_history, "Redid", self.workspace.history.redo)

    def _step_history(self, verb: str, move: Callable[[], Step | None]) -> None:
        if step := in_thread("Making the edit…", move, can_cancel=False):
            self.announced.emit(f"{verb}: {step.label}")
            self.checker.mark_edited(self.selection.kind)
            if step.subject:
                self.checker.mark_edited(step.subject.kind)
            else:
                self.checker.start()
            self.note_change(step.subject)
            self.refuse("")

    def _commit_queued(self) -> bool:
        if self._queued is None:
            return True
        (address, text), self._queued = self._queued, None
        self.trials, self.trial_text = {}, None

        def commit() -> Address | None:
            moved = field_edits.set_value(self.workspace, address, text)
            is_followed = moved != address and self.selection.entry == address.entry
            return self.selection._replace(entry=moved.entry) if is_followed else None

        self.checker.mark_edited(address.kind)
        return self._attempt(commit)

    def _attempt(self, make: Callable[[], Address | None]) -> bool:
        self.checker.mark_edited(self.selection.kind)
        history, target, reason = self.workspace.history, None, ""
        last_step, succeeded = history.next_undo, True
        try:
            target = in_thread("Making the edit…", make)
        except DeclinedError:
            succeeded = history.next_undo is not last_step  # Cancelling may come too late.
        except ModkitError as error:
            reason, succeeded = error.cause, False
        self.note_change(target)
        self.refuse(reason)
        return succeeded

    def note_change(self, target: Address | None = None) -> None:
        before, find = self.selection, partial(nearest, self.workspace, target or self.selection)
        self.selection = in_thread("Reading the changed files…", find, can_cancel=False)
        self.checker.note_edits()
        self.read_for(self._shown_readers(), self.selection, can_cancel=False)
        self.data_changed.emit()
        if self.selection != before:
            self.selection_changed.emit()

    def refuse(self, reason: str) -> None:
        if reason != self.refusal:
            self.refusal = reason
            self.refusal_changed.emit()

    def note_reload(self) -> None:
        """Files changed under the session, by another program's doing or a restored backup."""
        self.trials = {}
        self.note_change()
        self.checker.start()
