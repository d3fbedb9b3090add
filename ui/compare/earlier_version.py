"""The choice of what a mod is compared with: the game, another folder or a git revision."""

from enum import IntEnum
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QPushButton, QWidget

from modkit.base.errors import ModkitError
from ui.widgets import dialogs
from ui.widgets.building import row


class Earlier(IntEnum):
    GAME = 0
    FOLDER = 1
    REVISION = 2


def typed_path(box: QLineEdit) -> str:
    """Windows puts quotes around a path that is copied from Explorer."""
    return box.text().strip().strip('"')


class EarlierVersion(QWidget):
    browsed = Signal()

    def __init__(self, mod: Path) -> None:
        super().__init__()
        self._mod = mod
        self.kind = QComboBox()
        self.kind.setAccessibleName("What to compare with")
        self.kind.addItems(["From the game", "From another folder", "From a git revision"])
        self.folder = QLineEdit(placeholderText="An earlier version of the mod")
        self.revision = QLineEdit("HEAD", placeholderText="A commit, branch or tag")
        self.browse = QPushButton("&Browse…", autoDefault=False)
        layout = row(self.kind, self.folder, self.browse, self.revision, None)
        for line in (self.folder, self.revision):
            line.setAccessibleName(line.placeholderText())
            layout.setStretchFactor(line, 100)
        self.setLayout(layout)
        self.browse.clicked.connect(self._browse)
        self.kind.currentIndexChanged.connect(self._show_question)
        self._show_question()

    def chosen(self) -> Path | str | None:
        """A folder, a revision, or None for the game."""
        if self.kind.currentIndex() == Earlier.FOLDER:
            if not (typed := typed_path(self.folder)):
                raise ModkitError("Choose the folder to compare with.")
            return Path(typed)
        is_revision = self.kind.currentIndex() == Earlier.REVISION
        return self.revision.text().strip() if is_revision else None

    def _show_question(self) -> None:
        chosen = self.kind.currentIndex()
        self.folder.setVisible(chosen == Earlier.FOLDER)
        self.browse.setVisible(chosen == Earlier.FOLDER)
        self.revision.setVisible(chosen == Earlier.REVISION)

    def _browse(self) -> None:
        if chosen := dialogs.pick_folder(self, "Choose an earlier version", self._mod.parent):
            self.folder.setText(str(chosen))
            self.browsed.emit()
