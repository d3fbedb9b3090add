"""The dialog in which a table's columns are chosen."""

from collections.abc import Collection, Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QTreeWidgetItem, QWidget

from modkit.model.table_columns import TableColumns
from schemas.fields import FieldSpec
from ui.editor.table_choices import NAME_COLUMN, ColumnChoice
from ui.editor.table_layout import NAME_HEADING
from ui.widgets.building import button, plain_label, row, search_box, tooltip
from ui.widgets.forms import FormDialog
from ui.widgets.lists import Role, items_of, list_widget

_SHOWN, _PINNED, _MEANING = range(3)
_STATES = {False: Qt.CheckState.Unchecked, True: Qt.CheckState.Checked}
_HINT = "Tick the columns to show, and drag them into order. Pinned ones stay in view."


class ColumnDialog(FormDialog):
    """Every column of a kind, to tick, pin and drag. The chosen ones come first."""

    def __init__(self, parent: QWidget, columns: TableColumns, choice: ColumnChoice) -> None:
        super().__init__(parent, "Choose Columns", "Show")
        self._columns = columns
        self._absent = ColumnChoice()
        self.search = search_box("Find a column by its name or its help")
        self.list = list_widget("Columns", ("Column", "Pinned", "Meaning"))
        self.list.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.list.setColumnWidth(_SHOWN, 240)
        self.usual = button("&Usual", lambda: self._list(ColumnChoice()))
        self.all = button("&All", lambda: self._tick_listed(True))
        self.none = button("&None", lambda: self._tick_listed(False))
        tools = row(self.search, self.usual, self.all, self.none)
        self.fill(plain_label(_HINT, wrap=True), tools, self.list)
        self.resize(760, 560)
        self._list(choice)
        self.search.textChanged.connect(self._narrow)
        self.list.itemChanged.connect(self._changed)

    @property
    def choice(self) -> ColumnChoice:
        shown, pinned = self._ticked(_SHOWN), self._ticked(_PINNED)
        if (shown, pinned) == ColumnChoice().or_usual(self._columns.usual) and not self._absent[0]:
            return ColumnChoice()  # So that it goes on meaning the usual ones in any mod.
        return ColumnChoice(shown + self._absent.shown, pinned + self._absent.pinned)

    def _ticked(self, section: int) -> tuple[str, ...]:
        items = (item for item in items_of(self.list) if _is_ticked(item, section))
        return tuple(item.data(_SHOWN, Role.UserRole) for item in items)

    def _list(self, choice: ColumnChoice) -> None:
        choice = choice.or_usual(self._columns.usual)
        names = dict.fromkeys([*choice.in_order, NAME_COLUMN, *self._columns.names])
        specs = {column.name: column.spec for column in self._columns.present(filter(None, names))}
        known = [name for name in names if name in specs or name == NAME_COLUMN]
        self._absent = ColumnChoice(*(_lacking(part, known) for part in choice))
        self.list.clear()
        self.list.addTopLevelItems([_item(name, specs.get(name), choice) for name in known])
        self._narrow()
        self.set_ready(self._ticked(_SHOWN))

    def _narrow(self) -> None:
        words = self.search.text().lower().split()
        for item in items_of(self.list):
            text = f"{item.text(_SHOWN)} {item.text(_MEANING)}".lower()
            item.setHidden(not all(word in text for word in words))

    def _tick_listed(self, is_on: bool) -> None:
        for item in items_of(self.list):
            if not item.isHidden():
                item.setCheckState(_SHOWN, _STATES[is_on])

    def _changed(self, item: QTreeWidgetItem, section: int) -> None:
        """Only what is shown can be pinned."""
        if _is_ticked(item, _PINNED) and not _is_ticked(item, _SHOWN):
            other = _SHOWN if section == _PINNED else _PINNED
            item.setCheckState(other, item.checkState(section))
        self.set_ready(any(_is_ticked(each, _SHOWN) for each in items_of(self.list)))


def _item(name: str, spec: FieldSpec | None, choice: ColumnChoice) -> QTreeWidgetItem:
    meaning = ". ".join(filter(None, [spec.label, spec.help])) if spec else ""
    item = QTreeWidgetItem([name or NAME_HEADING, "", meaning])
    item.setData(_SHOWN, Role.UserRole, name)
    item.setToolTip(_MEANING, tooltip(meaning))
    item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsDropEnabled)
    item.setCheckState(_SHOWN, _STATES[name in choice.shown])
    item.setCheckState(_PINNED, _STATES[name in choice.pinned and name in choice.shown])
    return item


def _is_ticked(item: QTreeWidgetItem, section: int) -> bool:
    return item.checkState(section) == Qt.CheckState.Checked


def _lacking(names: Iterable[str], known: Collection[str]) -> tuple[str, ...]:
    return tuple(name for name in names if name not in known)
