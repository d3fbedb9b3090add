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
from modkit.model.paths import top_field
from modkit.workspace.workspace import DeclinedError
from ui.editor import cells
from ui.editor.cells_view import REPLACE, CellsView
from ui.editor.column_commands import ColumnCommands
from ui.editor.table_choices import ColumnChoice, recall_choice, remember_choice
from ui.editor.table_commands import TableCommands
from ui.editor.table_layout import Arrangement, Layout, Order, available_columns, lay_out
from ui.editor.table_model import TableModel
from ui.editor.table_pictures import TablePictures
from ui.session.panel import Panel
from ui.session.session import Session
from ui.tasks.waiting import in_thread
from ui.widgets.actions import button_for
from ui.widgets.building import column, holding, plain_label, row, search_box, show_or_hide, tooltip
from ui.widgets.lists import move_to

_WAYS = {False: Qt.SortOrder.AscendingOrder, True: Qt.SortOrder.DescendingOrder}
_FILTER_HELP = (
    "Words to look for, and conditions. All must hold.",
    "Compare a column with = != < <= > >=, or with ~ for a part of its text. "
    "Commas part values of which any will do.",
)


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
        self.filter.setPlaceholderText("Filter rows: a word, or iCost>0")
        self.filter.setToolTip(tooltip(*_FILTER_HELP))
        self.hide_defaults = QCheckBox("Hide unused")
        self.hide_defaults.setToolTip("Hide the columns that no entry uses")
        self.only_changes = QCheckBox("Only changes")
        self.nothing_shown = plain_label(wrap=True)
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
        self.columns = columns = ColumnCommands(session, view, self.model, self._choose_columns)
        self.pictures = pictures = TablePictures(session, view, self.model)
        self.for_menu = (
            columns.start_finding,
            columns.choose,
            pictures.show_plot,
            pictures.show_tree,
        )
        for_rows = self.filter, self.only_changes, self.cells_button, *map(button_for, actions)
        for_columns = columns.finder, button_for(columns.choose), self.hide_defaults
        switches = button_for(pictures.show_plot), button_for(pictures.show_tree)
        pictures.show_tree.visibleChanged.connect(
            lambda: switches[1].setVisible(pictures.show_tree.isVisible())
        )
        self._tools = holding(column(row(*for_rows), row(*for_columns, *switches)))
        self.setLayout(column(self._tools, self.nothing_shown, pictures, grow=pictures, margin=4))
        self.setFocusProxy(pictures)

        self.filter.textChanged.connect(lambda text: self._rearrange(wanted=text))
        self.hide_defaults.toggled.connect(lambda is_on: self._rearrange(hides_defaults=is_on))
        self.only_changes.toggled.connect(session.show_only_changes)
        session.changes_switched.connect(self._data_changed)
        view.horizontalHeader().sortIndicatorChanged.connect(self._sort)
        view.selectionModel().currentChanged.connect(self._picked)
        pictures.entry_chosen.connect(self._point_picked)
        view.activated.connect(self._activated)
        pictures.grid_switched.connect(self._enable_commands)
        self._enable_commands()

    def hide_tools(self) -> None:
        self._tools.hide()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():  # The window may be restored while a thread works.
            self._enable_commands()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._enable_commands()

    def _enable_commands(self) -> None:
        self.commands.update()
        for each in (self.pictures.show_plot, self.pictures.show_tree):
            each.setEnabled(self.isVisible())
        self._enable_tools()

    def _enable_tools(self) -> None:
        """Those for rows and columns do nothing while the tree takes the grid's place."""
        has_grid, columns = not self.view.isHidden(), self.columns
        for tool in (self.filter, columns.finder):
            tool.setEnabled(has_grid)
        for each in (columns.start_finding, columns.choose):
            each.setEnabled(has_grid and self.isVisible())
        self.hide_defaults.setEnabled(has_grid and not self.only_changes.isChecked())

    def read_ahead(self, selection: Address) -> None:
        self._read(self._arrangement(selection), selection)

    def show_data(self) -> None:
        self._show(self._laid_out(self._arrangement(self.session.selection)))

    def _arrangement(self, selection: Address) -> Arrangement:
        """The filter, the order and the columns are for one kind."""
        workspace = self.session.workspace
        kind, shown = self._kind_for(selection), self.model.layout.arrangement
        if kind != shown.kind:
            choice = recall_choice(workspace.game.key, kind)
            shown = Arrangement(kind, hides_defaults=shown.hides_defaults, choice=choice)
        field, available = top_field(selection.field), available_columns(workspace, kind)
        is_shown = kind == self.model.kind and field in self.model.layout.fields
        if kind == selection.kind and field in available.names and not is_shown:
            is_chosen = field in shown.choice.or_usual(available.usual).shown
            shown = shown if is_chosen else shown._replace(extra=field)
        only_changes = self.session.shows_only_changes and not self._kinds
        return shown._replace(shows_only_changes=only_changes)

    def _choose_columns(self, choice: ColumnChoice) -> None:
        selection, usual = self.session.selection, self.model.layout.available.usual
        if selection.field and top_field(selection.field) not in choice.or_usual(usual).shown:
            self.session.select(selection._replace(field=""))  # Or that would bring it back.
        scrolled = self.view.horizontalScrollBar().value()
        self._rearrange(choice=choice, extra="")
        self.view.horizontalScrollBar().setValue(scrolled)
        chosen = self.model.layout.arrangement
        remember_choice(self.session.workspace.game.key, chosen.kind, chosen.choice)

    def _laid_out(self, arrangement: Arrangement) -> Layout:
        workspace, last = self.session.workspace, self._last_layout
        if last.arrangement != arrangement or last.data is not workspace.data:
            self._last_layout = lay_out(workspace, arrangement)
        return self._last_layout

    def _read(self, arrangement: Arrangement, selection: Address) -> Layout:
        layout = self._laid_out(arrangement)
        for around in (0, layout.rows.get(selection.entry, 0)):  # The first rows size the columns.
            read_rows(self.session.workspace, arrangement.kind, layout.ids, around)
        if layout.ids:  # One derived cell reads the other tables that all of them need.
            for derived in layout.derived.values():
                derived.read(layout.entry(0))
        self.pictures.read_ahead(layout)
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
        self.pictures.show_layout()
        self._show_controls()

    def _show_controls(self) -> None:
        layout = self.model.layout
        fields, (_, wanted, order, hides_defaults, only_changes, *_) = (
            layout.fields,
            layout.arrangement,
        )
        with ExitStack() as stack:
            for control in (self.filter, self.hide_defaults, self.only_changes):
                stack.enter_context(QSignalBlocker(control))
            if self.filter.text() != wanted:
                self.filter.setText(wanted)
            self.hide_defaults.setChecked(hides_defaults)
            self.only_changes.setChecked(only_changes)
        section = fields.index(order.field) if order and order.field in fields else -1
        self.view.show_order(section, _WAYS[bool(order and order.is_descending)])
        every = len(layout.data.kind_spec(self.model.kind).ranks.keys() & layout.available.names)
        own = sum(bool(name) and name not in layout.derived for name in fields)
        self.columns.choose.setIconText(
            f"Columns: {own} of {every}…" if own < every else "Columns…"
        )
        self._enable_tools()
        unchanged = "No entry here has a change." if only_changes else ""
        why = "No row matches the filter." if wanted else unchanged
        show_or_hide(self.nothing_shown, "" if layout.ids else layout.fault or why)

    def show_selection(self) -> None:
        if self._arrangement(self.session.selection) == self.model.layout.arrangement:
            self._show_current()
            self.pictures.show_selection()
        else:
            self.show_data()

    def _kind_for(self, selection: Address) -> str:
        is_other = self._kinds and selection.kind not in self._kinds
        return self._kinds[0] if is_other else selection.kind

    def _show_current(self) -> None:
        selection, current = self.session.selection, self.view.currentIndex()
        index = self.model.index_of(selection)
        is_there = current.isValid() and self.model.address(current) == selection
        if index != current and not is_there:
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

    def _point_picked(self, entry_id: str) -> None:
        self.pick(self.session.selection._replace(kind=self.model.kind, entry=entry_id))

    def _activated(self, index: QModelIndex) -> None:
        """Enter edits a value. A list has no editor here, so it opens in the form."""
        if self.model.flags(index) == cells.SHOWN_ONLY:
            self.session.reveal(self.model.address(index))
        else:
            cells.start_editing(self.session, self.view, index)
