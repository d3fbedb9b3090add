"""The saved game that the open mod is tried on, and whose conditions the previews take."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from modkit.played.columns import SaveColumns, SaveInputs
from modkit.rules.game_state import GameState, Scope
from modkit.rules.rule import Rule
from ui.session.commands import Commands, command
from ui.session.session import Session
from ui.tasks.waiting import in_thread
from ui.widgets import dialogs


class AttachedSave(Commands):
    """The attached save if there is one, and the player or city that is selected in it."""

    attached = Signal()
    """Another save, or none."""
    scope_changed = Signal()

    def __init__(self, session: Session, view: QWidget) -> None:
        super().__init__(session, view)
        self.game_state: GameState | None = session.workspace.game_state
        self.scope = self.game_state.find_scope() if self.game_state else None
        self._columns: SaveColumns | None = None
        self.detach.setEnabled(self.game_state is not None)

    @property
    def columns(self) -> SaveColumns:
        workspace, trials = self.workspace, self.session.trials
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
        def read() -> GameState:
            game_state = self.workspace.game_state_in(path)
            self.columns.warm_up(game_state)
            return game_state

        with dialogs.reporting(self.widget, f"The mod cannot be tried on {path.name}."):
            self._use(in_thread(f"Trying the mod on {path.name}…", read))

    @command("Tr&y on a Saved Game…", "Ctrl+Shift+P")
    def attach(self) -> None:
        start = self.game_state.path.parent if self.game_state else None
        if path := dialogs.pick_file(self.widget, "Try the mod on a save or scenario", start):
            self.try_on(path)

    @command("Detac&h the Saved Game", short="Detach")
    def detach(self) -> None:
        self._columns = None
        self._use(None)

    def _use(self, game_state: GameState | None) -> None:
        workspace = self.workspace
        workspace.request = replace(workspace.request, save=game_state.path if game_state else None)
        self.game_state = workspace.game_state = game_state
        self.scope = game_state.find_scope() if game_state else None
        self.detach.setEnabled(game_state is not None)
        self.attached.emit()
