"""Dialogs with more than one thing to fill in."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLayout,
    QLineEdit,
    QListWidget,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from modkit.games.catalogue import all_games
from modkit.storage.backups import Backup
from ui.widgets import dialogs, theme
from ui.widgets.building import column, fit_screen, plain_label, row


class FormDialog(QDialog):
    def __init__(self, parent: QWidget | None, title: str, accept: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(520)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.accept_button = self.buttons.addButton(accept, QDialogButtonBox.ButtonRole.AcceptRole)
        # The style barely marks the one that Enter presses.
        self.accept_button.setFont(theme.bold())
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def showEvent(self, event: QShowEvent) -> None:
        fit_screen(self)
        super().showEvent(event)

    def fill(self, *parts: QWidget | QLayout) -> None:
        layout = column(*parts, self.buttons, margin=12)
        layout.setSpacing(10)
        self.setLayout(layout)
        for view in self.findChildren(QAbstractItemView):
            view.setAccessibleName(view.accessibleName() or self.windowTitle())
        self.accept_button.setDefault(True)  # Only now can the dialog hear of it.


class NewModDialog(FormDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "New Mod", "Create")
        self._games = [game for game in all_games() if game.has_mods]
        self.game_box, self.name, self.location = QComboBox(), QLineEdit("My Mod"), QLineEdit()
        self.game_box.addItems([game.title for game in self._games])
        browse = QPushButton("Browse…", autoDefault=False)
        self.location.setAccessibleName("In folder")
        form = QFormLayout()
        form.addRow("Game", self.game_box)
        form.addRow("Name", self.name)
        form.addRow("In folder", row(self.location, browse))
        self.fill(form)
        browse.clicked.connect(self._browse)
        self.game_box.currentIndexChanged.connect(self._suggest_location)
        self.name.textChanged.connect(
            lambda text: self.accept_button.setEnabled(bool(text.strip()))
        )
        self._suggest_location()

    @property
    def game_key(self) -> str:
        return self._games[self.game_box.currentIndex()].key

    @property
    def folder(self) -> Path:
        return Path(self.location.text().strip(), self.name.text().strip())

    def _suggest_location(self) -> None:
        mods = self._games[self.game_box.currentIndex()].mods
        self.location.setText(str((mods and mods.folder()) or Path.home()))

    def _browse(self) -> None:
        if chosen := dialogs.pick_folder(self, "Where to put the mod", Path(self.location.text())):
            self.location.setText(str(chosen))


class LoadOrderDialog(FormDialog):
    def __init__(self, parent: QWidget, edited: Path, mods: Sequence[Path]) -> None:
        super().__init__(parent, "Other Mods", "Reopen")
        self._edited = edited
        self.list = QListWidget()
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.addItems([str(mod) for mod in mods])
        commands = {
            "Add…": self._add,
            "Remove": lambda: self.list.takeItem(self.list.currentRow()),
            "Earlier": lambda: self._move(-1),
            "Later": lambda: self._move(1),
        }
        buttons = [QPushButton(text, autoDefault=False) for text in commands]
        for button, run in zip(buttons, commands.values(), strict=True):
            button.clicked.connect(run)
        hint = (
            f"These load before {edited.name}, from the top down. Edits go only into {edited.name}."
        )
        self.fill(plain_label(hint, wrap=True), row(self.list, column(*buttons, None)))

    @property
    def mods(self) -> tuple[Path, ...]:
        return tuple(Path(self.list.item(position).text()) for position in range(self.list.count()))

    def _add(self) -> None:
        if chosen := dialogs.pick_folder(self, "Add a mod", self._edited.parent):
            self.list.addItem(str(chosen))

    def _move(self, offset: int) -> None:
        target = self.list.currentRow() + offset
        if self.list.currentRow() >= 0 and 0 <= target < self.list.count():
            self.list.insertItem(target, self.list.takeItem(self.list.currentRow()))
            self.list.setCurrentRow(target)


class BackupsDialog(FormDialog):
    def __init__(self, parent: QWidget, backups: Sequence[Backup], folder: Path) -> None:
        super().__init__(parent, "Backups", "Load")
        self._backups = list(reversed(backups))
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setHeaderLabels(["No.", "Time", "What", "Files"])
        for backup in self._backups:
            time = datetime.fromisoformat(backup.time).strftime("%Y-%m-%d %H:%M:%S")
            files = ", ".join(path.name for path in backup.copies)
            QTreeWidgetItem(self.list, [str(backup.number), time, backup.reason, files])
        fit_columns(self.list)
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)
        self.accept_button.setEnabled(bool(backups))
        self.setMinimumWidth(680)
        hint = f"A backup loads as an edit, to look at, undo or save. They are kept in {folder}"
        self.fill(
            plain_label(hint if backups else "Nothing has been saved yet.", wrap=True), self.list
        )

    @property
    def backup(self) -> Backup:
        return self._backups[self.list.currentIndex().row()]


class ListDialog(FormDialog):
    def __init__(self, parent: QWidget, title: str, lines: Sequence[str]) -> None:
        super().__init__(parent, title, "Close")
        self.buttons.setStandardButtons(QDialogButtonBox.StandardButton.NoButton)
        self.list = QListWidget()
        self.list.addItems(list(lines))
        self.fill(self.list)
        self.resize(640, 480)


class ChoiceDialog(FormDialog):
    def __init__(
        self, parent: QWidget, title: str, headings: Sequence[str], rows: Sequence[Sequence[str]]
    ) -> None:
        super().__init__(parent, title, "Go There")
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setHeaderLabels(list(headings))
        items = [QTreeWidgetItem(self.list, list(cells)) for cells in rows]
        self.list.setCurrentItem(items[0])
        fit_columns(self.list)
        self.list.itemDoubleClicked.connect(self.accept)
        self.fill(self.list)
        self.resize(860, 480)

    @property
    def chosen(self) -> int:
        return self.list.currentIndex().row()


@contextmanager
def disposing(dialog: QDialog) -> Iterator[None]:
    """Its parent would keep it, and with it any outdated data that it holds."""
    try:
        yield
    finally:
        dialog.deleteLater()


def fit_columns(tree: QTreeWidget) -> None:
    """The last column takes what is left."""
    for section in range(tree.columnCount() - 1):
        tree.resizeColumnToContents(section)
        tree.setColumnWidth(section, tree.columnWidth(section) + 12)
