"""An entry's outline as a tree of lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, overload

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QObject, Qt
from PySide6.QtGui import QColor

from modkit.base.words import counted
from modkit.model.address import Address
from modkit.model.outline import Field, unit_text
from ui.editor import cells
from ui.session.session import Session
from ui.widgets import theme
from ui.widgets.building import tooltip
from ui.widgets.lists import Index, Role


class Column(IntEnum):
    """The columns of the form, in order."""

    FIELD = 0
    VALUE = 1
    BASELINE = 2
    UNIT = 3
    NOTES = 4


@dataclass(eq=False)
class Line:
    """A field's place in the form's tree."""

    shown: Field
    position: int
    parent: "Line | None"
    children: list["Line"] = field(default_factory=list)


class FormModel(QAbstractItemModel):
    """An entry's fields as a tree, with a line for each."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._top: list[Line] = []

    def show(self, fields: Sequence[Field]) -> bool:
        """Values are updated in place if the lines are the same. True if they are not."""
        top = _lines(fields, None)
        old, new = list(_walk(self._top)), list(_walk(top))
        if [line.shown.address for line in old] != [line.shown.address for line in new]:
            self.beginResetModel()
            self._top = top
            self.endResetModel()
            return True
        for line, fresh in zip(old, new, strict=True):
            line.shown = fresh.shown
        if top:
            self.dataChanged.emit(self.index(0, 0), self.index(len(top) - 1, max(Column)))
        return False

    def field_at(self, index: Index) -> Field:
        line: Line = index.internalPointer()
        return line.shown

    def index_of(self, address: Address) -> QModelIndex:
        for line in _walk(self._top):
            if line.shown.is_at(address):
                is_key = line.shown.key is not None and line.shown.key.address == address
                return self.createIndex(
                    line.position, Column.FIELD if is_key else Column.VALUE, line
                )
        return QModelIndex()

    def index(self, row: int, column: int, parent: Index = QModelIndex()) -> QModelIndex:
        lines = self._children(parent)
        return self.createIndex(row, column, lines[row]) if 0 <= row < len(lines) else QModelIndex()

    @overload
    def parent(self) -> QObject | None: ...
    @overload
    def parent(self, child: Index) -> QModelIndex: ...
    def parent(self, child: Index | None = None) -> QModelIndex | QObject | None:
        if child is None:
            return self._session
        above = child.internalPointer().parent if child.isValid() else None
        return self.createIndex(above.position, 0, above) if above else QModelIndex()

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.column() > 0 else len(self._children(parent))

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return len(Column)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        titles = ("Field", "Value", self._session.workspace.setup.labels[0], "Meaning", "Notes")
        return titles[section] if role == Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        edited = self._edited(index) if index.isValid() else None
        return cells.value_flags(edited) if edited else cells.SHOWN_ONLY

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        return cells.toggle(self._session, self._edited(index), value, role)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        shown, column = self.field_at(index), Column(index.column())
        if role == Role.DisplayRole:
            return self._text(shown, column)
        if role == Role.ToolTipRole:
            notes = shown.comment, shown.spec.help
            return tooltip(*notes) if column is Column.NOTES else tooltip(self._text(shown, column))
        if edited := self._edited(index):
            return cells.value_data(edited, role)
        if role == Role.ForegroundRole:
            return QColor(_colour(shown, column))
        return None

    def _text(self, shown: Field, column: Column) -> str:
        match column:
            case Column.FIELD:
                return shown.label
            case Column.VALUE if shown.spec.row:
                return counted(len(shown.children), "row") if shown.children else "empty"
            case Column.VALUE:
                return "" if shown.spec.repeats and shown.children else cells.value_text(shown)
            case Column.BASELINE:
                is_shown = shown.differs and (shown.spec.row or not shown.children)
                return shown.baseline_text if is_shown else ""
            case Column.UNIT:
                return unit_text(self._session.workspace.data, shown, shown.text)[:200]
            case Column.NOTES:
                return shown.comment or shown.spec.help

    def _edited(self, index: Index) -> Field | None:
        """A pair's key is edited where other lines have their field's name."""
        shown = self.field_at(index)
        if index.column() == Column.FIELD:
            return shown.key
        return shown if index.column() == Column.VALUE else None

    def _children(self, parent: Index) -> list[Line]:
        return parent.internalPointer().children if parent.isValid() else self._top


def _colour(shown: Field, column: Column) -> str:
    colours = theme.colours()
    if column is Column.FIELD:
        return colours.text if shown.node else colours.muted
    if column is Column.BASELINE:
        return colours.changed_text
    return colours.comment if column is Column.NOTES and shown.comment else colours.muted


def _lines(fields: Sequence[Field], parent: Line | None) -> list[Line]:
    lines = [Line(shown, position, parent) for position, shown in enumerate(fields)]
    for line in lines:
        line.children = _lines(line.shown.children, line)
    return lines


def _walk(lines: Sequence[Line]) -> Iterator[Line]:
    for line in lines:
        yield line
        yield from _walk(line.children)
