"""The Table tab."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt
from PySide6.QtGui import QAction, QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QMenu, QToolButton

from modkit.jobs.reading_ahead import read_rows
from modkit.model.address import Address
from modkit.workspace.workspace import DeclinedError
from ui.editor import cells
from ui.editor.cells_view import REPLACE, CellsView
from ui.editor.table_commands import TableCommands
from ui.editor.table_layout import Arrangement, Layout, Order, lay_out
from ui.editor.table_model import TableModel
from ui.session.panel import Panel
from ui.session.session import Session
from ui.tasks.waiting import in_thread
from ui.widgets.actions import button_for
from ui.widgets.building import column, plain_label, row, search_box, show_or_hide
from ui.widgets.lists import move_to

_WAYS = {False: Qt.SortOrder.AscendingOrder, True: Qt.SortOrder.DescendingOrder}


class EntryTable(Panel):
    """The panel that has a row for each entry of a kind, with its filter and tools."""

    def __init__(
        self, session: Session, actions: Sequence[QAction], kinds: Sequence[str] = ()
    ) -> None:
        """With `kinds` it shows only those, and the first until one of them is selected."""
        super().__init__(session)
        self._kinds = kinds
        self.model = TableModel(session)
        self._last_layout = self.model.layout
        self.filter = search_box("Filter rows")
        self.hide_defaults = QCheckBox("Hide unused")
        self.hide_defaults.setToolTip("Hide the columns that no entry uses")
        self.only_changes = QCheckBox("Only changes")
        self.nothing_shown = plain_label()
        self.view = view = CellsView(session, self.model)
        self.commands = commands = TableCommands(session, view, self.model)
        self.cells_button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.cells_button.setText("Cells")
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
        workspace, last = self.session.workspace, self._last_layout
        if last.arrangement != arrangement or last.data is not workspace.data:
            self._last_layout = lay_out(workspace, arrangement)
        return self._last_layout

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
        fields, (_, wanted, order, hides_defaults, only_changes) = layout.fields, layout.arrangement
        with ExitStack() as stack:
            for control in (self.filter, self.hide_defaults, self.only_changes, header):
                stack.enter_context(QSignalBlocker(control))
            if self.filter.text() != wanted:
                self.filter.setText(wanted)
            self.hide_defaults.setChecked(hides_defaults)
            self.only_changes.setChecked(only_changes)
            section = fields.index(order.field) if order and order.field in fields else -1
            header.setSortIndicator(section, _WAYS[bool(order and order.is_descending)])
        self.hide_defaults.setEnabled(not only_changes)
        unchanged = "No entry here has a change." if only_changes else ""
        why = "No row matches the filter." if wanted else unchanged
        show_or_hide(self.nothing_shown, "" if layout.ids else why)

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
                move_to(self.view, index)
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
