"""The File menu's own dialogs."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QListWidget, QWidget

from modkit.games.catalogue import all_games
from modkit.storage.file_names import objection_to
from ui.tasks.waiting import in_thread
from ui.widgets import dialogs
from ui.widgets.building import button, column, combo_box, form, plain_label, row
from ui.widgets.forms import FormDialog
from ui.widgets.inputs import FolderBox


class NewModDialog(FormDialog):
    """Asks for a new mod's game, name and place."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "New Mod", "Create")
        every = in_thread("Starting…", lambda: [*all_games()], can_paint=True)  # Slow to import.
        games = [game for game in every if game.has_mods]
        self._mods = [game.mods for game in games]
        self.game = combo_box("Game", {game.key: game.title for game in games})
        self.name, self.location = QLineEdit("My Mod"), FolderBox("Where to put the mod")
        self.objection = plain_label()
        fields = form({"Game": self.game, "Name": self.name, "In folder": self.location.row()})
        self.fill(fields, self.objection)
        self.game.currentIndexChanged.connect(self._suggest_location)
        self.name.textChanged.connect(self._judge_name)
        self._suggest_location()

    @property
    def folder(self) -> Path:
        return Path(self.location.typed, self.name.text().strip())

    def _judge_name(self, text: str) -> None:
        objection = objection_to(text.strip())
        self.objection.setText(objection and f"{objection}.")
        self.set_ready(text.strip() and not objection)

    def _suggest_location(self) -> None:
        mods = self._mods[self.game.currentIndex()]
        self.location.setText(str((mods and mods.folder()) or Path.home()))


class LoadOrderDialog(FormDialog):
    """Asks which mods load before the edited one, and in what order."""

    def __init__(self, parent: QWidget, edited: Path, mods: Sequence[Path]) -> None:
        super().__init__(parent, "Other Mods", "Reopen")
        self._edited = edited
        self.list = QListWidget()
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.addItems([str(mod) for mod in mods])
        buttons = (
            button("Add…", self._add),
            button("Remove", lambda: self.list.takeItem(self.list.currentRow())),
            button("Earlier", lambda: self._move(-1)),
            button("Later", lambda: self._move(1)),
        )
        name = edited.name
        hint = f"These load before {name}, from the top down. Edits go only into {name}."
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


class ListDialog(FormDialog):
    """Lines of text to read."""

    def __init__(self, parent: QWidget, title: str, lines: Sequence[str]) -> None:
        super().__init__(parent, title, "Close")
        self.buttons.setStandardButtons(QDialogButtonBox.StandardButton.NoButton)
        self.list = QListWidget()
        self.list.addItems(list(lines))
        self.fill(self.list)
        self.resize(640, 480)
