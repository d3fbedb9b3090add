"""A table's layout as cells."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QSize, Qt
from PySide6.QtGui import QColor

from modkit.model.address import Address
from modkit.model.outline import Field, entry_differs, top_field_of
from modkit.model.paths import top_field
from modkit.model.table_columns import Column
from modkit.model.tables import Entry
from modkit.spreadsheets.clipboard import Grid
from schemas.fields import ValueType
from ui.editor import cells
from ui.editor.icons import icon_for
from ui.editor.table_layout import NAME_HEADING, Layout, available_columns
from ui.session.session import Session
from ui.widgets import theme
from ui.widgets.building import tooltip
from ui.widgets.lists import Index, Role


class TableModel(QAbstractTableModel):
    """A `Layout` for Qt, with each identifier as its row's header."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        workspace = session.workspace
        self.layout = Layout(workspace.data, workspace.baseline, available_columns(workspace, ""))
        self.header_size = QSize()
        """Of every row's header. Qt would measure hundreds, and load their icons to do so."""
        self._session = session
        self._cells: dict[tuple[int, int], Field] = {}

    @property
    def kind(self) -> str:
        return self.layout.arrangement.kind

    @property
    def grid(self) -> Grid:
        return Grid(self.kind, self.layout.ids, self.layout.fields, self.layout.derived)

    def show(self, layout: Layout) -> bool:
        """True if the columns changed."""
        is_new = layout.arrangement.kind != self.kind or layout.fields != self.layout.fields
        is_reset = is_new or (layout.ids is not self.layout.ids and layout.ids != self.layout.ids)
        if is_reset:
            self.beginResetModel()
        self.layout, self._cells = layout, {}
        if is_reset:
            self.endResetModel()
        elif layout.ids:
            last = self.index(self.rowCount() - 1, self.columnCount() - 1)
            self.dataChanged.emit(self.index(0, 0), last)
        return is_new

    def address(self, index: Index) -> Address:
        """The name and a derived cell stand for their whole entry."""
        name = self.layout.fields[index.column()]
        field = "" if name in self.layout.derived else name
        return Address(self.kind, self.layout.ids[index.row()], field)

    def index_of(self, address: Address) -> QModelIndex:
        row, fields = self.layout.rows.get(address.entry), self.layout.fields
        if row is None:
            return QModelIndex()
        name = top_field(address.field)
        return self.index(row, fields.index(name) if name in fields else 0)

    def filled_cells(self, row: int) -> list[QModelIndex]:
        """Those with a value here or in the baseline, which in a wide table are few."""
        entry = self.layout.entry(row)
        sides = filter(None, (entry, self.layout.baseline.lookup(entry.address)))
        tags = {"", *self.layout.derived}
        tags |= {node.tag for side in sides for node in side.root.children}
        return [self.index(row, n) for n, name in enumerate(self.layout.fields) if name in tags]

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.layout.ids)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.layout.columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return self._row_header(section, role) if section < len(self.layout.ids) else None
        spec = self.layout.columns[section] if section < len(self.layout.columns) else None
        if role == Role.DisplayRole:
            return spec.name if spec else NAME_HEADING
        return tooltip(spec.label, spec.help) if spec and role == Role.ToolTipRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        shown = self._field(index)
        if shown is None:
            entry = self.layout.entry(index.row())
            column = self.layout.derived.get(self.layout.fields[index.column()])
            return _derived_data(column, entry, role) if column else self._name_data(entry, role)
        if role == Role.DisplayRole and shown.differs and not shown.spec.is_group:
            label = self._session.workspace.setup.labels[0].lower()
            return f"{cells.value_text(shown)}  ({label}: {shown.baseline_text})"
        if role == Role.ToolTipRole:
            text = cells.value_text(shown)
            is_number = shown.spec.type is ValueType.INTEGER
            return tooltip(shown.spec.meaning(text) if is_number else text, shown.comment)
        return cells.value_data(shown, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        shown = self._field(index)
        return cells.value_flags(shown) if shown else cells.SHOWN_ONLY

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        return cells.toggle(self._session, self._field(index), value, role)

    def _row_header(self, row: int, role: int) -> Any:
        match role:
            case Role.DisplayRole:
                return self.layout.ids[row]
            case Role.DecorationRole:
                return icon_for(self._session, Address(self.kind, self.layout.ids[row]))
        return self.header_size if role == Role.SizeHintRole else None

    def _name_data(self, entry: Entry, role: int) -> Any:
        data, baseline = self.layout.data, self.layout.baseline
        if role == Role.DisplayRole:
            return data.name(entry)[:200]
        if role == Role.ForegroundRole and entry_differs(data, baseline, entry):
            return QColor(theme.colours().changed_text)
        return None

    def _field(self, index: Index) -> Field | None:
        layout = self.layout
        spec = layout.columns[index.column()] if index.isValid() else None
        if spec is None or spec.name in layout.derived:
            return None
        key = index.row(), index.column()
        if key not in self._cells:
            entry = layout.entry(index.row())
            self._cells[key] = top_field_of(layout.data, layout.baseline, entry, spec)
        return self._cells[key]


def _derived_data(column: Column, entry: Entry, role: int) -> Any:
    if role == Role.DisplayRole:
        return column.words(entry)[:200]
    return QColor(theme.colours().muted) if role == Role.ForegroundRole else None
