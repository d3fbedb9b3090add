"""A second selection in the open workspace, for showing two entries at once."""

from functools import partial

from modkit.model.address import Address
from modkit.workspace.selection import nearest
from ui.session.session import Session
from ui.tasks.waiting import in_thread


class SecondSession(Session):
    """Has a selection of its own, and shares the first session's edits, trials and checker."""

    def __init__(self, first: Session) -> None:
        super().__init__(first.workspace, first, first.checker)
        self._first, first.second = first, self
        first.data_changed.connect(self._follow_edit)
        self.trial_changed.connect(self._share_trials)
        self.announced.connect(first.announced)

    def finish_editing(self) -> bool:
        return self._first.finish_editing()

    def note_change(self, target: Address | None = None) -> None:
        self.selection, self._first.trials = target or self.selection, {}
        self._first.note_change()
        if target:
            self.selection_changed.emit()

    def _follow_edit(self) -> None:
        find = partial(nearest, self.workspace, self.selection)
        self.selection = in_thread("Reading the changed files…", find, can_cancel=False)
        self.read_for(self._shown_readers(), self.selection, can_cancel=False)
        self.data_changed.emit()

    def _share_trials(self) -> None:
        self._first.trials = self.trials
        self._first.trial_changed.emit()
