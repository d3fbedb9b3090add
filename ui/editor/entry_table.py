"""The Table tab."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

from PySide6.QtCore import (
    QModelIndex,
    QSignalBlocker,
    Qt,
)
from PySide6.QtGui import QAction, QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QMenu,
    QToolButton,
)

from modkit.jobs.reading_ahead import read_rows
from modkit.model.address import Address
from modkit.workspace.workspace import DeclinedError
from ui.editor import cells
from ui.editor.cells_view import REPLACE, CellsView
from ui.editor.table_actions import TableActions
from ui.editor.table_layout import Arrangement, Layout, Order, lay_out
from ui.editor.table_model import TableModel
from ui.session.panel import Panel
from ui.session.session import Session
from ui.tasks.waiting import in_thread
from ui.widgets.building import button_for, column, plain_label, row, search_box

_WAYS = {False: Qt.SortOrder.AscendingOrder, True: Qt.SortOrder.DescendingOrder}


class EntryTable(Panel):
    def __init__(
        self, session: Session, actions: Sequence[QAction], kinds: Sequence[str] = ()
    ) -> None:
        """With `kinds` it shows only those, and the first until one of them is selected."""
        super().__init__(session)
        self._kinds = kinds
        self.model = TableModel(session)
        self._ahead = self.model.layout
        self.filter = search_box("Filter rows")
        self.hide_defaults = QCheckBox("Hide unused")
        self.hide_defaults.setToolTip("Hide the columns that no entry uses")
        self.only_changes = QCheckBox("Only changes")
        self.nothing_shown = plain_label()
        self.view = view = CellsView(session, self.model)
        self.commands = commands = TableActions(session, view, self.model)
        self.cells_button = QToolButton()
        self.cells_button.setText("Cells")
        self.cells_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu = QMenu(self)
        for group in (commands.for_cells, commands.for_reverting, commands.for_files):
            menu.addActions(list(group))
            menu.addSeparator()
        self.cells_button.setMenu(menu)
        view.addActions([*menu.actions(), *actions])
        self._tools = (self.filter, self.hide_defaults, self.only_changes, self.cells_button)
        tools = row(*self._tools, *map(button_for, actions))
        self.setLayout(column(tools, self.nothing_shown, view, margin=4))
        self.setFocusProxy(view)

        self.filter.textChanged.connect(lambda text: self._rearrange(wanted=text))
        self.hide_defaults.toggled.connect(lambda is_on: self._rearrange(hides_defaults=is_on))
        self.only_changes.toggled.connect(session.show_only_changes)
        session.changes_switched.connect(self._data_changed)
        view.horizontalHeader().sortIndicatorChanged.connect(self._sort)
        view.selectionModel().currentChanged.connect(self._picked)
        view.activated.connect(self._activated)

    def hide_tools(self) -> None:
        for tool in self._tools:
            tool.hide()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():  # The window may be restored while a thread works.
            self.commands.update()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.commands.update()

    def read_ahead(self, selection: Address) -> None:
        self._read(self._arrangement(selection), selection)

    def show_data(self) -> None:
        self._show(self._laid_out(self._arrangement(self.session.selection)))

    def _arrangement(self, selection: Address) -> Arrangement:
        """The filter and the order are for one kind."""
        kind, shown = self._kind_for(selection), self.model.layout.arrangement
        if kind != shown.kind:
            shown = Arrangement(kind, hides_defaults=shown.hides_defaults)
        only_changes = self.session.shows_only_changes and not self._kinds
        return shown._replace(shows_only_changes=only_changes)

    def _laid_out(self, arrangement: Arrangement) -> Layout:
        workspace, ahead = self.session.workspace, self._ahead
        if ahead.arrangement != arrangement or ahead.data is not workspace.data:
            self._ahead = lay_out(workspace, arrangement)
        return self._ahead

    def _read(self, arrangement: Arrangement, selection: Address) -> Layout:
        layout = self._laid_out(arrangement)
        for around in (0, layout.rows.get(selection.entry, 0)):  # The first rows size the columns.
            read_rows(self.session.workspace, arrangement.kind, layout.ids, around)
        return layout

    def _rearrange(self, **changes: Any) -> None:
        selection = self.session.selection
        arrangement = self._arrangement(selection)._replace(**changes)
        try:
            self._show(
                in_thread("Going through the rows…", partial(self._read, arrangement, selection))
            )
        except DeclinedError:
            self._show_controls()

    def _show(self, layout: Layout) -> None:
        with self.view.keeping_selection():
            self.view.show_layout(layout)
            self._show_current()
        self.view.widen_for_current()
        self._show_controls()

    def _show_controls(self) -> None:
        layout, header = self.model.layout, self.view.horizontalHeader()
        _, wanted, order, hides_defaults, only_changes = layout.arrangement
        with ExitStack() as stack:
            for control in (self.filter, self.hide_defaults, self.only_changes, header):
                stack.enter_context(QSignalBlocker(control))
            if self.filter.text() != wanted:
                self.filter.setText(wanted)
            self.hide_defaults.setChecked(hides_defaults)
            self.only_changes.setChecked(only_changes)
            if order and order.field in layout.fields:
                header.setSortIndicator(
                    layout.fields.index(order.field), _WAYS[order.is_descending]
                )
            else:
                header.setSortIndicator(-1, _WAYS[False])
        self.hide_defaults.setEnabled(not only_changes)
        self.nothing_shown.setText(
            "No row matches the filter." if wanted else "No entry here has a change."
        )
        self.nothing_shown.setVisible(not layout.ids and (only_changes or bool(wanted)))

    def show_selection(self) -> None:
        if self._kind_for(self.session.selection) == self.model.kind:
            self._show_current()
        else:
            self.show_data()

    def _kind_for(self, selection: Address) -> str:
        is_other = self._kinds and selection.kind not in self._kinds
        return self._kinds[0] if is_other else selection.kind

    def _show_current(self) -> None:
        index = self.model.index_of(self.session.selection)
        if index != self.view.currentIndex():
            with self.following():
                cells.move_to(self.view, index)
                # A Shift or Ctrl that belongs to a shortcut must not extend the selection.
                self.view.selectionModel().select(index, REPLACE)

    def _sort(self, section: int, way: Qt.SortOrder) -> None:
        fields = self.model.layout.fields
        is_sorted = 0 <= section < len(fields)
        self._rearrange(order=Order(fields[section], way == _WAYS[True]) if is_sorted else None)

    def _picked(self, index: QModelIndex) -> None:
        if index.isValid():
            self.pick(self.model.address(index))

    def _activated(self, index: QModelIndex) -> None:
        """Enter edits a value. A list has no editor here, so it opens in the form."""
        if self.model.flags(index) == cells.SHOWN_ONLY:
            self.session.reveal(self.model.address(index))
        else:
            cells.start_editing(self.session, self.view, index)
