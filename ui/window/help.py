"""The Help menu's dialogs. The list of commands is read from the menus, so it is never stale."""

from collections.abc import Iterator
from contextlib import suppress

from PySide6.QtCore import QUrl
from PySide6.QtGui import (
    QAction,
    QDesktopServices,
    QFontDatabase,
    QKeySequence,
    QTextCursor,
)
from PySide6.QtWidgets import (
    QApplication,
    QDialogButtonBox,
    QMainWindow,
    QMenu,
    QPlainTextEdit,
    QTreeWidgetItem,
    QWidget,
)

import modkit
from modkit.storage import log, settings
from modkit.workspace.workspace import DeclinedError
from ui.widgets import dialogs
from ui.widgets.building import button, named, plain_label, search_box, tooltip
from ui.widgets.forms import FormDialog
from ui.widgets.lists import items_of, list_widget, steer_from

_KEYS_OF_CONTROLS = (
    "In a table or an entry, type or press Enter to edit, and Escape to take it back. "
    "Up and Down step a number that is being edited, and Page Up and Page Down step it by 10. "
    "+ and - zoom a map or a tree."
)


class CommandsDialog(FormDialog):
    """A list of every command and its keys, from which one can be found and run."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window, "Commands and Shortcuts", "Run")
        self.filter = search_box("Find a command")
        commands = [*commands_in(window.menuBar())]
        rows = ((menu, *described(each)) for menu, each in commands)
        self.list = list_widget("Commands", ("Menu", "Command", "Keys", "Does"), rows)
        self._commands = dict(zip(items_of(self.list), (each for _, each in commands), strict=True))
        for item, each in self._commands.items():
            item.setToolTip(3, tooltip(each.statusTip()))
            for section in range(0 if each.isEnabled() else self.list.columnCount()):
                item.setForeground(section, self.palette().placeholderText())
        self.list.setColumnWidth(1, min(self.list.columnWidth(1), 260))  # Recent files are long.
        self.fill(self.filter, self.list, plain_label(_KEYS_OF_CONTROLS, wrap=True))
        self.resize(1000, 560)
        steer_from(self.filter, self.list)
        self.filter.textChanged.connect(self._narrow)
        self.list.currentItemChanged.connect(lambda: self.set_ready(self.chosen))
        self.list.itemDoubleClicked.connect(self.accept_button.click)
        self._narrow("")

    @property
    def chosen(self) -> QAction | None:
        item = self.list.currentItem()
        command = self._commands.get(item) if item else None
        return command if command and command.isEnabled() else None

    def _narrow(self, wanted: str) -> None:
        words = wanted.lower().split()
        for item in self._commands:
            text = " ".join(map(item.text, range(self.list.columnCount()))).lower()
            item.setHidden(not all(word in text for word in words))
        shown = [item for item in self._commands if not item.isHidden()]
        by_name = [item for item in shown if wanted.lower().strip() in item.text(1).lower()]
        self.list.setCurrentItem(next(iter(by_name or shown), QTreeWidgetItem()))
        self.set_ready(self.chosen)


class LogDialog(FormDialog):
    """The log, to read before it is sent."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window, "Log", "Copy")
        self.buttons.setStandardButtons(QDialogButtonBox.StandardButton.Close)
        self.text = named(QPlainTextEdit(log.text(), readOnly=True), "Log")
        self.text.setPlaceholderText("Nothing has been logged.")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        folder = QUrl.fromLocalFile(log.file().parent)
        show = button("Open Its Folder", lambda: QDesktopServices.openUrl(folder))
        self.buttons.addButton(show, QDialogButtonBox.ButtonRole.ActionRole)
        about = (
            f"Send this, or the file {log.file().name}, with a report of a fault. It names what "
            "you opened and the errors that you saw. Modkit itself sends nothing."
        )
        self.fill(plain_label(about, wrap=True), self.text)
        self.resize(900, 520)


def show_log(window: QMainWindow) -> None:
    with dialogs.reporting(window, "The log could not be read."):
        dialog = LogDialog(window)
        dialog.ask()
        QApplication.clipboard().setText(dialog.text.toPlainText())


def show_commands(window: QMainWindow) -> None:
    dialog = CommandsDialog(window)
    with suppress(DeclinedError):
        dialog.ask()
        if dialog.chosen:
            dialog.chosen.trigger()


def show_about(window: QMainWindow) -> None:
    dialogs.inform(
        window,
        f"Modkit {modkit.__version__}",
        "Its results follow the games' code and files, and were not checked in a running game."
        f"\n\nSettings, backups and the demo are in {settings.home()}",
    )


def submenus(menu: QWidget) -> dict[QAction, QMenu]:
    """Not by `QAction.menu`: before PySide 6.11.2, that ties a menu's life to a passing object."""
    return {inner.menuAction(): inner for inner in menu.findChildren(QMenu)}


def commands_in(parent: QWidget, menu: str = "") -> Iterator[tuple[str, QAction]]:
    inner = submenus(parent)
    for item in parent.actions():
        if item in inner:
            title = " > ".join(filter(None, [menu, _plain(item.text())]))
            yield from commands_in(inner[item], title)
        elif item.isVisible() and not item.isSeparator():
            yield menu, item


def described(command: QAction) -> tuple[str, str, str]:
    keys = [each.toString(QKeySequence.SequenceFormat.NativeText) for each in command.shortcuts()]
    # Qt adds keys that few keyboards have, such as Open and F14.
    usual = [*keys[:1], *(other for other in keys[1:] if "+" in other)]
    return _plain(command.text()), ", ".join(usual[:2]), command.statusTip()


def _plain(text: str) -> str:
    return "&".join(part.replace("&", "") for part in text.split("&&"))
