"""A merge's conflicts, with the selected one's three versions side by side."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QTreeWidget, QTreeWidgetItem, QWidget

from modkit.base.words import counted
from modkit.merge.conflicts import Conflict, Side, on_one_line
from ui.widgets.building import button, column, named, plain_label, row, tooltip
from ui.widgets.forms import FormDialog
from ui.widgets.lists import list_widget

_VERSIONS = ("Original", "Mine", "Theirs")
_COLUMNS = ("Entry", "Field", *_VERSIONS, "Keep")
_VALUE_COLUMNS = {Side.MINE: _COLUMNS.index("Mine"), Side.THEIRS: _COLUMNS.index("Theirs")}
_KEEP = _COLUMNS.index("Keep")
_LONGEST_CELL = 300


class ConflictList(QWidget):
    """The conflicts of a merge, with buttons to choose a side for each."""

    chosen = Signal()

    def __init__(self, conflicts: Sequence[Conflict]) -> None:
        super().__init__()
        self.choices: dict[Conflict, Side] = {}
        self.tree, self._file = list_widget("Conflicts", _COLUMNS), plain_label(wrap=True)
        self._conflicts = {_item(conflict): conflict for conflict in conflicts}
        self.tree.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.tree.addTopLevelItems([*self._conflicts])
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
            button("Keep &Mine", partial(self._choose_selected, Side.MINE)),
            button("Take &Theirs", partial(self._choose_selected, Side.THEIRS)),
            None,
            button("Mine for &All", partial(self._choose, self._conflicts, Side.MINE)),
            button("Theirs for A&ll", partial(self._choose, self._conflicts, Side.THEIRS)),
        )
        self.setLayout(column(self.tree, buttons, self._file, row(*panes), margin=8))
        self.setFocusProxy(self.tree)
        self._go_to_next()

    @property
    def unanswered(self) -> int:
        return len(self._conflicts) - len(self.choices)

    def _go_to_next(self) -> None:
        left = (item for item, conflict in self._conflicts.items() if conflict not in self.choices)
        if item := next(left, None):
            self.tree.setCurrentItem(item)

    def _choose_selected(self, side: Side) -> None:
        self._choose(self.tree.selectedItems(), side)
        self._go_to_next()

    def _choose_clicked(self, item: QTreeWidgetItem, clicked: int) -> None:
        for side, number in _VALUE_COLUMNS.items():
            if number == clicked:
                self._choose([item], side)

    def _choose(self, items: Iterable[QTreeWidgetItem], side: Side) -> None:
        for item in items:
            self.choices[self._conflicts[item]] = side
            item.setText(_KEEP, side.capitalize())
            for other, number in _VALUE_COLUMNS.items():
                font = item.font(number)
                font.setBold(other is side)
                item.setFont(number, font)
        self.chosen.emit()

    def _show_current(self, item: QTreeWidgetItem) -> None:
        conflict = self._conflicts[item]
        self._file.setText(f"{conflict.file}  {conflict.note}".strip())
        for box, source, value in zip(self.sources, conflict.sources, conflict.values, strict=True):
            box.setPlainText(source or _in_words(value))


class ConflictsDialog(FormDialog):
    """A list of conflicts, which cannot be accepted until each has an answer."""

    def __init__(
        self, parent: QWidget, conflicts: Sequence[Conflict], title: str, about: str
    ) -> None:
        super().__init__(parent, title, "Merge")
        self._about = about
        self.conflicts, self.status = ConflictList(conflicts), plain_label(wrap=True)
        self.conflicts.chosen.connect(self._check)
        self.fill(self.status, self.conflicts)
        self.resize(1100, 560)
        self.conflicts.setFocus()
        self._check()

    def _check(self) -> None:
        waiting = self.conflicts.unanswered
        self.set_ready(not waiting)
        left = f"{counted(waiting, 'conflict')} left." if waiting else "Ready to merge."
        self.status.setText(f"{self._about} {left}")


def ask_about(
    parent: QWidget, conflicts: Sequence[Conflict], title: str, about: str
) -> dict[Conflict, Side]:
    dialog = ConflictsDialog(parent, conflicts, title, about)
    dialog.ask()
    return dialog.conflicts.choices


def _item(conflict: Conflict) -> QTreeWidgetItem:
    cells = [conflict.entry, conflict.field or "(all of it)", *map(_in_words, conflict.values)]
    item = QTreeWidgetItem([*cells, "?"])
    for number, text in enumerate(cells):
        item.setToolTip(number, tooltip(text))
    return item


def _in_words(value: str | None) -> str:
    return on_one_line(value)[:_LONGEST_CELL]


def _source_box(title: str) -> QPlainTextEdit:
    box = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), title)
    box.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    box.setTabStopDistance(box.fontMetrics().horizontalAdvance("  "))
    return box
