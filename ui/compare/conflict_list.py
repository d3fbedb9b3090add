"""A merge's conflicts, with the selected one's three versions side by side."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QHeaderView,
    QPlainTextEdit,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from modkit.base.words import counted
from modkit.merge.conflicts import Conflict, Side, on_one_line
from ui.widgets.building import column, plain_label, row, tooltip
from ui.widgets.default_button import offer
from ui.widgets.forms import FormDialog

_VERSIONS = ("Original", "Mine", "Theirs")
_COLUMNS = ("Entry", "Field", *_VERSIONS, "Keep")
_VALUE_COLUMNS = {Side.MINE: _COLUMNS.index("Mine"), Side.THEIRS: _COLUMNS.index("Theirs")}
_KEEP = _COLUMNS.index("Keep")
_LONGEST_CELL = 300


class ConflictList(QWidget):
    chosen = Signal()

    def __init__(self, conflicts: Sequence[Conflict]) -> None:
        super().__init__()
        self.choices: dict[Conflict, Side] = {}
        self._conflicts, self._items = conflicts, [*map(_item, conflicts)]
        self.tree, self._file = QTreeWidget(), plain_label(wrap=True)
        self.tree.setHeaderLabels(_COLUMNS)
        self.tree.setAccessibleName("Conflicts")
        self.tree.setRootIsDecorated(False)
        self.tree.setUniformRowHeights(True)
        self.tree.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.tree.addTopLevelItems(self._items)
        self.tree.currentItemChanged.connect(self._show_current)
        self.tree.itemDoubleClicked.connect(self._choose_clicked)
        header = self.tree.header()
        header.setStretchLastSection(False)
        for number, title in enumerate(_COLUMNS[:_KEEP]):
            if title in _VERSIONS:
                header.setSectionResizeMode(number, QHeaderView.ResizeMode.Stretch)
            else:
                self.tree.setColumnWidth(number, min(self.tree.sizeHintForColumn(number) + 24, 280))
        self.sources = [_source_box(title) for title in _VERSIONS]
        panes = (column(plain_label(box.accessibleName()), box) for box in self.sources)
        buttons = row(
            self._button("Keep &Mine", Side.MINE),
            self._button("Take &Theirs", Side.THEIRS),
            None,
            self._button("Mine for &All", Side.MINE, for_all=True),
            self._button("Theirs for A&ll", Side.THEIRS, for_all=True),
        )
        self.setLayout(column(self.tree, buttons, self._file, row(*panes), margin=8))
        self.setFocusProxy(self.tree)
        if self._items:
            self.tree.setCurrentItem(self._items[0])

    def _button(self, text: str, side: Side, *, for_all: bool = False) -> QPushButton:
        button = QPushButton(text, autoDefault=False)
        choose = partial(self._choose, self._items) if for_all else self._choose_selected
        button.clicked.connect(lambda: choose(side))
        return button

    def _choose_selected(self, side: Side) -> None:
        self._choose(self.tree.selectedItems(), side)
        waiting = (i for i, c in enumerate(self._conflicts) if c not in self.choices)
        if (index := next(waiting, None)) is not None:
            self.tree.setCurrentItem(self._items[index])

    def _choose_clicked(self, item: QTreeWidgetItem, clicked: int) -> None:
        for side, number in _VALUE_COLUMNS.items():
            if number == clicked:
                self._choose([item], side)

    def _choose(self, items: Iterable[QTreeWidgetItem], side: Side) -> None:
        for item in items:
            self.choices[self._conflicts[self.tree.indexOfTopLevelItem(item)]] = side
            item.setText(_KEEP, side.capitalize())
            for other, number in _VALUE_COLUMNS.items():
                font = item.font(number)
                font.setBold(other is side)
                item.setFont(number, font)
        self.chosen.emit()

    def _show_current(self, item: QTreeWidgetItem) -> None:
        conflict = self._conflicts[self.tree.indexOfTopLevelItem(item)]
        self._file.setText(f"{conflict.file}  {conflict.note}".strip())
        for box, source, value in zip(self.sources, conflict.sources, conflict.values, strict=True):
            box.setPlainText(source or _in_words(value))


class ConflictsDialog(FormDialog):
    """Nothing but conflicts, each of which needs an answer."""

    def __init__(
        self, parent: QWidget, conflicts: Sequence[Conflict], title: str, about: str
    ) -> None:
        super().__init__(parent, title, "Merge")
        self._count, self._about = len(conflicts), about
        self.conflicts, self.status = ConflictList(conflicts), plain_label(wrap=True)
        self.conflicts.chosen.connect(self._check)
        self.fill(self.status, self.conflicts)
        self.resize(1100, 560)
        self.conflicts.setFocus()
        self._check()

    def _check(self) -> None:
        waiting = self._count - len(self.conflicts.choices)
        offer(self.accept_button, not waiting)
        left = f"{counted(waiting, 'conflict')} left." if waiting else "Ready to merge."
        self.status.setText(f"{self._about} {left}")


def ask_about(
    parent: QWidget, conflicts: Sequence[Conflict], title: str, about: str
) -> dict[Conflict, Side] | None:
    """None if the user cancels."""
    dialog = ConflictsDialog(parent, conflicts, title, about)
    return dialog.conflicts.choices if dialog.exec() else None


def _item(conflict: Conflict) -> QTreeWidgetItem:
    cells = [conflict.entry, conflict.field or "(all of it)", *map(_in_words, conflict.values)]
    item = QTreeWidgetItem([*cells, "?"])
    for number, text in enumerate(cells):
        item.setToolTip(number, tooltip(text) or "")
    return item


def _in_words(value: str | None) -> str:
    return on_one_line(value)[:_LONGEST_CELL]


def _source_box(title: str) -> QPlainTextEdit:
    box = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    box.setAccessibleName(title)
    box.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    box.setTabStopDistance(box.fontMetrics().horizontalAdvance("  "))
    return box
