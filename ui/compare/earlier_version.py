"""The choice of what a mod is compared with: the game, another folder or a git revision."""

from enum import IntEnum
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from modkit.base.errors import ModkitError
from ui.widgets.building import combo_box, named, row
from ui.widgets.inputs import FolderBox


class Earlier(IntEnum):
    """The sorts of earlier version, in the order that they are offered."""

    GAME = 0
    FOLDER = 1
    REVISION = 2


class EarlierVersion(QWidget):
    """The controls that ask for an earlier version of a mod."""

    def __init__(self, mod: Path) -> None:
        super().__init__()
        self.kind = combo_box("What to compare with")
        self.kind.addItems(["From the game", "From another folder", "From a git revision"])
        self.folder = FolderBox("An earlier version of the mod", mod.parent)
        self.folder.browse.setText("&Browse…")
        self.revision = named(QLineEdit("HEAD"), "A commit, branch or tag")
        layout = row(self.kind, self.folder, self.folder.browse, self.revision, None)
        for line in (self.folder, self.revision):
            line.setPlaceholderText(line.accessibleName())
            layout.setStretchFactor(line, 100)
        self.setLayout(layout)
        self.kind.currentIndexChanged.connect(self._show_question)
        self._show_question()

    def chosen(self) -> Path | str | None:
        """A folder, a revision, or None for the game."""
        if self.kind.currentIndex() == Earlier.FOLDER:
            if not self.folder.typed:
                raise ModkitError("Choose the folder to compare with.")
            return Path(self.folder.typed)
        is_revision = self.kind.currentIndex() == Earlier.REVISION
        return self.revision.text().strip() if is_revision else None

    def _show_question(self) -> None:
        chosen = self.kind.currentIndex()
        self.folder.setVisible(chosen == Earlier.FOLDER)
        self.folder.browse.setVisible(chosen == Earlier.FOLDER)
        self.revision.setVisible(chosen == Earlier.REVISION)
