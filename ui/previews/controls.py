"""A control for each sort of input."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from modkit.model.tables import GameData
from modkit.rules.designers import FreeText, Lines
from modkit.rules.inputs import FilePath, Input, Number, Numbers, OneEntry, SomeEntries, Switch
from modkit.workspace.workspace import DeclinedError
from ui.tasks.waiting import in_thread
from ui.widgets import dialogs
from ui.widgets.building import menu_text, named, row, set_options, shrinkable, tooltip
from ui.widgets.inputs import NumberEdit

Chosen = Callable[[Any], None]
_BUTTON_FRAME = 24


class NumberControl(NumberEdit):
    """A box for one number or several."""

    def __init__(self, item: Number | Numbers, chosen: Chosen) -> None:
        super().__init__(placeholderText=item.when_blank if isinstance(item, Number) else "as 3, 1")
        self.textChanged.connect(lambda text: chosen(text.strip() or None))

    def show_value(self, value: Any, data: GameData) -> None:
        if not self.hasFocus():
            numbers = () if value is None else value if isinstance(value, tuple) else (value,)
            self.setText(", ".join(map(str, numbers)))


class WordsControl(QLineEdit):
    """A box for free text."""

    def __init__(self, item: FreeText, chosen: Chosen) -> None:
        super().__init__(placeholderText=item.when_blank)
        self.textChanged.connect(chosen)

    def show_value(self, value: Any, data: GameData) -> None:
        self.setText(value)


class LinesControl(QPlainTextEdit):
    """A box for a text on each line."""

    def __init__(self, item: Lines, chosen: Chosen) -> None:
        super().__init__(placeholderText=item.when_blank, tabChangesFocus=True)
        self.setMinimumHeight(5 * self.fontMetrics().lineSpacing())
        self.textChanged.connect(lambda: chosen(self.toPlainText()))

    def show_value(self, value: Any, data: GameData) -> None:
        self.setPlainText("\n".join(value))


class SwitchControl(QCheckBox):
    """A check box."""

    def __init__(self, item: Switch, chosen: Chosen) -> None:
        super().__init__(item.label)
        self.toggled.connect(chosen)

    def show_value(self, value: Any, data: GameData) -> None:
        self.setChecked(bool(value))


class FileControl(QPushButton):
    """A button that asks for a file."""

    def __init__(self, item: FilePath, chosen: Chosen) -> None:
        super().__init__()

        def pick() -> None:
            file = dialogs.pick_file(self, f"Choose {item.label}")
            chosen(str(file) if file else None)

        self.clicked.connect(pick)

    def show_value(self, value: Any, data: GameData) -> None:
        self.setText(menu_text(Path(value).name) if value else "Choose…")


class EntryControl(QComboBox):
    """A list from which one entry is picked."""

    def __init__(self, item: OneEntry, chosen: Chosen) -> None:
        super().__init__()
        self._item = item
        self._options: dict[str | None, str] = {}
        self.currentIndexChanged.connect(lambda: chosen(self.currentData()))

    def show_value(self, value: Any, data: GameData) -> None:
        item = self._item
        options: dict[str | None, str] = {None: item.when_blank} if item.preferred is None else {}
        options.update(_names(data, item.kind, data.table(item.kind).positions).items())
        if list(options.items()) != list(self._options.items()):
            self._options = options
            set_options(self, options, value)
        self.setCurrentIndex(list(options).index(value) if value in options else -1)


class EntriesControl(QWidget):
    """A menu of entries to tick, beside a plain count where the rule takes one instead."""

    def __init__(self, item: SomeEntries, chosen: Chosen) -> None:
        super().__init__()
        self._item, self._chosen = item, chosen
        self._picked: tuple[str, ...] = ()
        self._data: GameData | None = None
        self._text = ""
        self.count = named(NumberControl(Number(item.name, item.label), chosen), item.label)
        self.count.setMaximumWidth(36)
        self.button, self.menu = shrinkable(named(QPushButton(), item.label)), QMenu(self)
        self.button.setMenu(self.menu)
        self.menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        self.menu.aboutToShow.connect(self._fill_menu)
        self.setLayout(row(self.button) if item.count is None else row(self.count, self.button))

    def show_value(self, value: Any, data: GameData) -> None:
        self._data, self._picked = data, value if isinstance(value, tuple) else ()
        with QSignalBlocker(self.count):
            self.count.show_value(len(value) if isinstance(value, tuple) else value, data)
        names = ", ".join(_names(data, self._item.kind, self._picked).values())
        blank = self._item.when_blank or ("none" if self._item.count is None else "ordinary")
        self._text = names or blank
        self.button.setToolTip(tooltip(names))
        self._fit_text()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_text()

    def _fit_text(self) -> None:
        room = self.button.width() - _BUTTON_FRAME
        text = self.fontMetrics().elidedText(self._text, Qt.TextElideMode.ElideRight, room)
        self.button.setText(menu_text(text))

    def _fill_menu(self) -> None:
        assert self._data is not None
        self.menu.clear()
        try:
            options = in_thread(f"Reading {self._item.label}…", partial(self._options, self._data))
        except DeclinedError:
            return
        for entry_id, name in options.items():
            option = self.menu.addAction(menu_text(name))
            option.setCheckable(True)
            option.setChecked(entry_id in self._picked)
            option.toggled.connect(lambda on, picked=entry_id: self._toggle(picked, on))
        if self.menu.isEmpty():
            self.menu.addAction("None has any effect here").setEnabled(False)

    def _options(self, data: GameData) -> dict[str, str]:
        return _names(data, self._item.kind, (*self._item.options(data), *self._picked))

    def _toggle(self, entry_id: str, is_on: bool) -> None:
        others = tuple(name for name in self._picked if name != entry_id)
        self._chosen(((*others, entry_id) if is_on else others) or None)


def _names(data: GameData, kind: str, ids: Iterable[str]) -> dict[str, str]:
    return {key: data.name_of(kind, key) or key for key in ids}


Control = (
    NumberControl
    | WordsControl
    | LinesControl
    | SwitchControl
    | EntryControl
    | EntriesControl
    | FileControl
)
_CONTROLS: dict[type[Input], Callable[..., Control]] = {
    Number: NumberControl,
    Numbers: NumberControl,
    FreeText: WordsControl,
    Lines: LinesControl,
    Switch: SwitchControl,
    FilePath: FileControl,
    OneEntry: EntryControl,
    SomeEntries: EntriesControl,
}


def control_for(item: Input, chosen: Chosen) -> Control:
    return _CONTROLS[type(item)](item, chosen)
