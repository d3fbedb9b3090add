"""The saved game that the open mod is tried on, and whose conditions the previews take."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from modkit.played.columns import Reckoning
from modkit.played.conditions import Taken
from modkit.rules.rule import Rule
from modkit.rules.situation import Situation, Subject
from modkit.workspace.workspace import DeclinedError
from ui.saves.attaching import read_with_progress
from ui.session.session import Session
from ui.widgets import dialogs
from ui.widgets.building import action


class PlayedGame(QObject):
    attached = Signal()
    """Another save, or none."""
    subject_changed = Signal()

    def __init__(self, session: Session, view: QWidget) -> None:
        super().__init__(view)
        self._session, self._view = session, view
        self.situation: Situation | None = session.workspace.situation
        self.subject = self.situation.standpoint() if self.situation else None
        self._reckoning: Reckoning | None = None
        self.attach = action(self, "Tr&y on a Saved Game…", self._pick, "Ctrl+Shift+P")
        self.detach = action(self, "Detac&h the Saved Game", self._detach, short_text="Detach")
        self.detach.setEnabled(self.situation is not None)

    @property
    def reckoning(self) -> Reckoning:
        workspace, trials = self._session.workspace, self._session.trials
        if self._reckoning is None or self._reckoning.data is not workspace.data:
            self._reckoning = Reckoning(workspace.data, workspace.baseline, trials)
        self._reckoning.try_values(trials)
        return self._reckoning

    def take(self, rule: Rule, chosen: Mapping[str, object] | None = None) -> Taken:
        return self.reckoning.take(rule, self.subject, chosen or {}) if self.subject else Taken()

    def stand_with(self, subject: Subject) -> None:
        if self.situation and (seat := self.situation.seat_of(subject)) is not self.subject:
            self.subject = seat
            self.subject_changed.emit()

    def try_on(self, path: Path) -> None:
        failure = f"The mod cannot be tried on {path.name}."
        with dialogs.reporting(self._view, failure), suppress(DeclinedError):
            self._use(read_with_progress(self._session.workspace, path, self.reckoning))

    def _pick(self) -> None:
        start = self.situation.path.parent if self.situation else None
        if self._session.finish_editing() and (
            path := dialogs.pick_file(self._view, "Try the mod on a save or scenario", start)
        ):
            self.try_on(path)

    def _detach(self) -> None:
        self._reckoning = None
        self._use(None)

    def _use(self, situation: Situation | None) -> None:
        workspace = self._session.workspace
        workspace.request = replace(workspace.request, save=situation.path if situation else None)
        self.situation = workspace.situation = situation
        self.subject = situation.standpoint() if situation else None
        self.detach.setEnabled(situation is not None)
        self.attached.emit()
