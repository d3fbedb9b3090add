"""Asking, once, for the C++ of a mod that has a DLL of its own."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from modkit.storage.source_choices import has_answered, remember_source
from modkit.workspace.workspace import Workspace
from ui.widgets import dialogs
from ui.widgets.actions import action
from ui.widgets.building import button, plain_label, row


class SourceQuestion(QWidget):
    """A line above the preview, which goes with either answer."""

    chosen = Signal(Path)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._mod = workspace.path
        self._find = workspace.game.mods and workspace.game.mods.source_in
        tip = "Let the previews follow the mod's own formulas"
        self.choose = action(self, "&Find the DLL Source…", self._choose, tip=tip)
        self.choose.setVisible(bool(self._find) and not workspace.data.read_only())
        question = plain_label("Do you have the C++ of this DLL?", bold=True)
        self.yes, self.no = button("Choose…", self._choose), button("No", self._decline)
        self.setLayout(row(question, self.yes, self.no, grow=question))
        if not workspace.data.lacks_source or has_answered(self._mod):
            self.hide()

    def _choose(self) -> None:
        title = "Choose the folder of the mod's C++"
        if self._find and (folder := dialogs.pick_folder(self, title, self._mod)):
            with dialogs.reporting(self, "This folder cannot be used."):
                self.chosen.emit(self._find(folder))

    def _decline(self) -> None:
        remember_source(self._mod, None)
        self.hide()
