"""The Table tab."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QHeaderView, QTableView

from ui import cells
from ui.panel import Panel
from ui.session import Session
from ui.table_model import TableModel
from ui.widgets import button_for, column, row, search_box

_WIDEST_COLUMN = 240
_MEASURED_ROWS = 25


class EntryTable(Panel):
    def __init__(
        self, session: Session, actions: Sequence[QAction], kinds: Sequence[str] = ()
    ) -> None:
        """With `kinds` it shows only those, and the first until one of them is selected."""
        super().__init__(session)
        self._kinds = kinds
        self.model = TableModel(session)
        self.filter = search_box("Filter rows")
        self.hide_defaults = QCheckBox("Hide unused columns")
        self.view = view = QTableView()
        view.setModel(self.model)
        view.setItemDelegate(cells.FieldDelegate(session, view))
        view.setEditTriggers(cells.EDIT_TRIGGERS)
        view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        view.setAlternatingRowColors(True)
        view.setWordWrap(False)
        view.setTabKeyNavigation(False)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        view.addActions(list(actions))
        rows, header = view.verticalHeader(), view.horizontalHeader()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 9)
        rows.setMaximumWidth(_WIDEST_COLUMN + 40)
        rows.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        tools = row(self.filter, self.hide_defaults, *map(button_for, actions))
        self.setLayout(column(tools, view, margin=4))
        self.setFocusProxy(view)

        self.filter.textChanged.connect(self.show_data)
        self.hide_defaults.toggled.connect(self.show_data)
        header.sortIndicatorChanged.connect(self._sort)
        view.selectionModel().currentChanged.connect(self._picked)
        view.activated.connect(self._activated)

    def hide_tools(self) -> None:
        self.filter.hide()
        self.hide_defaults.hide()

    def show_data(self) -> None:
        kind, header = self._kind, self.view.horizontalHeader()
        if kind != self.model.kind:
            with QSignalBlocker(self.filter), QSignalBlocker(header):
                self.filter.clear()
                header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.model.wanted, self.model.hides_defaults = (
            self.filter.text(),
            self.hide_defaults.isChecked(),
        )
        if self.model.reload(kind):
            self._fit_columns()
        self._show_current()

    def show_selection(self) -> None:
        if self._kind == self.model.kind:
            self._show_current()
        else:
            self.show_data()

    @property
    def _kind(self) -> str:
        selected = self.session.selection.kind
        return self._kinds[0] if self._kinds and selected not in self._kinds else selected

    def _show_current(self) -> None:
        index = self.model.index_of(self.session.selection)
        if index != self.view.currentIndex():
            with self.following():
                cells.move_to(self.view, index)

    def _sort(self, section: int, order: Qt.SortOrder) -> None:
        self.model.order_by(section, order)
        self.show_data()

    def _picked(self, index: QModelIndex) -> None:
        if index.isValid():
            self.pick(self.model.address(index))

    def _activated(self, index: QModelIndex) -> None:
        """Enter edits a value. A list has no editor here, so it opens in the form."""
        if self.model.flags(index) == cells.SHOWN_ONLY:
            self.session.reveal(self.model.address(index))
        elif (
            self.session.close_editor is None
            and self.model.flags(index) & Qt.ItemFlag.ItemIsEditable
        ):
            self.view.edit(index)

    def _fit_columns(self) -> None:
        model, width_of = self.model, self.fontMetrics().horizontalAdvance
        for section in range(model.columnCount()):
            sampled = range(min(model.rowCount(), _MEASURED_ROWS))
            content = max(
                (width_of(model.index(n, section).data() or "") for n in sampled), default=0
            )
            title = width_of(model.headerData(section, Qt.Orientation.Horizontal)) + 30
            self.view.setColumnWidth(section, max(title, min(content + 16, _WIDEST_COLUMN)))
