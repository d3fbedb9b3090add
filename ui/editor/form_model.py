"""An entry's outline as a tree of lines, under its sections' headings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, overload

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QObject, Qt
from PySide6.QtGui import QColor, QIcon

from modkit.base.words import counted
from modkit.model.address import Address
from modkit.model.colours import colours_of_field
from modkit.model.findings import Finding, Severity
from modkit.model.labels import help_of
from modkit.model.outline import Field, label_of, unit_text, walk
from modkit.model.tables import GameData
from schemas.fields import ValueType
from ui.editor import cells
from ui.editor.marks import mark
from ui.session.session import Session
from ui.widgets import theme
from ui.widgets.building import tooltip
from ui.widgets.lists import Index, Role
from ui.widgets.swatches import swatch


class Column(IntEnum):
    """The columns of the form, in order."""

    FIELD = 0
    TAG = 1
    VALUE = 2
    BASELINE = 3
    UNIT = 4
    NOTES = 5


_COLUMNS = tuple(Column)


@dataclass(eq=False)
class Line:
    """A field's place in the form's tree, or a section's heading."""

    shown: Field | None
    position: int
    parent: "Line | None" = None
    children: list["Line"] = field(default_factory=list)
    heading: str = ""
    looks: dict[tuple[int, int], Any] = field(default_factory=dict)
    """By column and role. A view asks for each many times over."""


class FormModel(QAbstractItemModel):
    """An entry's fields as a tree, with a line for each."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._top: list[Line] = []
        self._findings: Mapping[Address, Sequence[Finding]] = {}
        self._has_open_lists = False

    def show(self, sections: Mapping[str, Sequence[Field]], *, has_open_lists: bool) -> bool:
        """Values are updated in place if the lines are the same. True if they are not."""
        top: list[Line] = []
        for title, fields in sections.items():
            top += [Line(None, len(top), heading=title)] if title and fields else []
            top += _lines(fields, None, len(top))
        self._has_open_lists = has_open_lists
        old, new = list(_walk(self._top)), list(_walk(top))
        if [*map(_identity, old)] != [*map(_identity, new)]:
            self.beginResetModel()
            self._top = top
            self.endResetModel()
            return True
        for line, fresh in zip(old, new, strict=True):
            line.shown = fresh.shown
        self._show_anew()
        return False

    def show_findings(self, findings: Mapping[Address, Sequence[Finding]]) -> None:
        """By the address of the line that each is about."""
        if findings != self._findings:
            self._findings = findings
            self._show_anew()

    def lines(self) -> Iterator[tuple[QModelIndex, Line]]:
        return ((self.createIndex(line.position, 0, line), line) for line in _walk(self._top))

    def field_at(self, index: Index) -> Field | None:
        """None for a heading."""
        line: Line | None = index.internalPointer() if index.isValid() else None
        return line.shown if line else None

    def index_of(self, address: Address) -> QModelIndex:
        for line in _walk(self._top) if address.field else ():
            if line.shown and line.shown.is_at(address):
                is_key = line.shown.key is not None and line.shown.key.address == address
                return self.createIndex(line.position, Column.TAG if is_key else Column.VALUE, line)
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

    def hasChildren(self, parent: Index = QModelIndex()) -> bool:
        return self.rowCount(parent) > 0

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return len(_COLUMNS)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if role != Role.DisplayRole:
            return None
        baseline = self._session.workspace.setup.labels[0]
        return ("Field", "Tag", "Value", baseline, "Meaning", "Notes")[section]

    def flags(self, index: Index) -> Qt.ItemFlag:
        shown = self.field_at(index)
        if shown is None:
            return Qt.ItemFlag.NoItemFlags  # So that the arrow keys pass over a heading.
        edited = _edited(shown, index.column())
        if edited and edited.spec.row and self._has_open_lists and not edited.spec.locked:
            return cells.SHOWN_ONLY | Qt.ItemFlag.ItemIsEditable
        return cells.value_flags(edited) if edited else cells.SHOWN_ONLY

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        shown = self.field_at(index)
        return cells.toggle(self._session, shown and _edited(shown, index.column()), value, role)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        line: Line = index.internalPointer()
        key = index.column(), role
        if key not in line.looks:
            column = _COLUMNS[key[0]]
            line.looks[key] = (
                self._look(line.shown, column, role)
                if line.shown
                else _heading_look(line.heading, column, role)
            )
        return line.looks[key]

    def text(self, shown: Field, column: Column) -> str:
        data = self._session.workspace.data
        match column:
            case Column.FIELD:
                return label_of(data, shown)
            case Column.TAG:
                return shown.key.text if shown.key else shown.spec.name
            case Column.VALUE if shown.spec.row:
                return _summary(data, shown)
            case Column.VALUE:
                return "" if shown.spec.repeats and shown.children else cells.value_text(shown)
            case Column.BASELINE:
                is_shown = shown.differs and (shown.spec.row or not shown.children)
                return shown.baseline_text if is_shown else ""
            case Column.UNIT:
                return unit_text(data, shown, shown.text)[:200]
            case Column.NOTES:
                found = self._findings.get(shown.address)
                return found[0].message if found else shown.comment or shown.spec.help

    def _look(self, shown: Field, column: Column, role: int) -> Any:
        if role == Role.DisplayRole:
            return self.text(shown, column)
        if role == Role.DecorationRole:
            return self._picture(shown, column)
        found = self._findings.get(shown.address, ())
        if role == Role.ToolTipRole:
            if column not in (Column.FIELD, Column.NOTES):
                return tooltip(self.text(shown, column))
            messages = (each.message for each in self._findings_under(shown))
            label = self.text(shown, Column.FIELD)
            return tooltip(label, *messages, shown.comment, help_of(shown.specs))
        if edited := _edited(shown, column):
            return cells.value_data(edited, role)
        if role == Role.ForegroundRole:
            return QColor(_colour(shown, column, found))
        return None

    def _picture(self, shown: Field, column: Column) -> QIcon | None:
        if column is Column.FIELD and (found := self._findings_under(shown)):
            ranks = [*Severity]
            return mark(min((each.severity for each in found), key=ranks.index))
        data = self._session.workspace.data
        colours = colours_of_field(data, shown) if column is Column.VALUE else ()
        return swatch(*colours) if colours else None

    def _findings_under(self, shown: Field) -> list[Finding]:
        """A list is marked for its rows, since it may be folded."""
        parts = walk([shown]) if self._findings else ()
        return [found for part in parts for found in self._findings.get(part.address, ())]

    def _show_anew(self) -> None:
        for line in _walk(self._top):
            line.looks.clear()
        if self._top:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self._top) - 1, max(Column)))

    def _children(self, parent: Index) -> list[Line]:
        return parent.internalPointer().children if parent.isValid() else self._top


def is_all_zero(shown: Field) -> bool:
    """Of a list whose rows have names, such as yields."""
    is_named = bool(shown.spec.row and shown.spec.row.named_by)
    return is_named and all(row.spec.is_default(row.text) for row in shown.children)


def _summary(data: GameData, shown: Field) -> str:
    """Of a list: `Research 25`, or else how many rows it has."""
    row = shown.spec.row
    if not (row and row.named_by and shown.children) or row.type is ValueType.TEXT:
        return counted(len(shown.children), "row") if shown.children else "empty"
    is_switch = row.type is ValueType.BOOLEAN
    rows = (each for each in shown.children if not row.is_default(each.text))
    return ", ".join(label_of(data, f) + f" {f.text}" * (not is_switch) for f in rows) or "none"


def _edited(shown: Field, column: int) -> Field | None:
    """A pair's key is edited where other lines have their tag."""
    return shown.key if column == Column.TAG else shown if column == Column.VALUE else None


def _heading_look(title: str, column: Column, role: int) -> Any:
    match role:
        case Role.DisplayRole if column is Column.FIELD:
            return title
        case Role.FontRole:
            return theme.bold()
        case Role.ForegroundRole:
            return QColor(theme.colours().accent)
        case Role.BackgroundRole:
            return QColor(theme.colours().window)
    return None


def _colour(shown: Field, column: Column, found: Sequence[Finding]) -> str:
    colours = theme.colours()
    if column is Column.FIELD:
        return colours.text if shown.node else colours.muted
    if column is Column.BASELINE:
        return colours.changed_text
    if column is Column.NOTES and found:
        return colours.of(found[0].severity)
    return colours.comment if column is Column.NOTES and shown.comment else colours.muted


def _identity(line: Line) -> Address | str:
    return line.shown.address if line.shown else line.heading


def _lines(fields: Sequence[Field], parent: Line | None, start: int = 0) -> list[Line]:
    lines = [Line(shown, position, parent) for position, shown in enumerate(fields, start)]
    for line, shown in zip(lines, fields, strict=True):
        if shown.children:
            line.children = _lines(shown.children, line)
    return lines


def _walk(lines: Sequence[Line]) -> Iterator[Line]:
    for line in lines:
        yield line
        if line.children:
            yield from _walk(line.children)
