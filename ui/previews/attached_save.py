"""The saved game that the open mod is tried on, and whose conditions the previews take."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from modkit.played.columns import SaveColumns, SaveInputs
from modkit.rules.game_state import GameState, Scope
from modkit.rules.rule import Rule
from modkit.workspace.workspace import DeclinedError
from ui.saves.attaching import read_with_progress
from ui.session.session import Session
from ui.widgets import dialogs
from ui.widgets.building import action


class PlayedGame(QObject):
    attached = Signal()
    """Another save, or none."""
    scope_changed = Signal()

    def __init__(self, session: Session, view: QWidget) -> None:
        super().__init__(view)
        self._session, self._view = session, view
        self.game_state: GameState | None = session.workspace.game_state
        self.scope = self.game_state.find_scope() if self.game_state else None
        self._columns: SaveColumns | None = None
        self.attach = action(self, "Tr&y on a Saved Game…", self._pick, "Ctrl+Shift+P")
        self.detach = action(self, "Detac&h the Saved Game", self._detach, short_text="Detach")
        self.detach.setEnabled(self.game_state is not None)

    @property
    def columns(self) -> SaveColumns:
        workspace, trials = self._session.workspace, self._session.trials
        if self._columns is None or self._columns.data is not workspace.data:
            self._columns = SaveColumns(workspace.data, workspace.baseline, trials)
        self._columns.try_values(trials)
        return self._columns

    def inputs(self, rule: Rule, chosen: Mapping[str, object] | None = None) -> SaveInputs:
        return self.columns.inputs(rule, self.scope, chosen or {}) if self.scope else SaveInputs()

    def select(self, scope: Scope) -> None:
        if self.game_state and (capital := self.game_state.capital_of(scope)) is not self.scope:
            self.scope = capital
            self.scope_changed.emit()

    def try_on(self, path: Path) -> None:
        failure = f"The mod cannot be tried on {path.name}."
        with dialogs.reporting(self._view, failure), suppress(DeclinedError):
            self._use(read_with_progress(self._session.workspace, path, self.columns))

    def _pick(self) -> None:
        start = self.game_state.path.parent if self.game_state else None
        if self._session.finish_editing() and (
            path := dialogs.pick_file(self._view, "Try the mod on a save or scenario", start)
        ):
            self.try_on(path)

    def _detach(self) -> None:
        self._columns = None
        self._use(None)

    def _use(self, game_state: GameState | None) -> None:
        workspace = self._session.workspace
        workspace.request = replace(workspace.request, save=game_state.path if game_state else None)
        self.game_state = workspace.game_state = game_state
        self.scope = game_state.find_scope() if game_state else None
        self.detach.setEnabled(game_state is not None)
        self.attached.emit()
