"""The Entry tab: every field of one entry, lists included."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QTreeView

from modkit.model.address import Address
from modkit.model.outline import Field, outline, unit_text, walk
from modkit.model.paths import top_field
from modkit.model.tables import Entry
from modkit.pictures.icons import icon_of
from ui.editor import cells
from ui.editor.form_model import Column, FormModel
from ui.editor.icons import IconButton
from ui.session.panel import Panel
from ui.session.session import Session
from ui.widgets.actions import button_for
from ui.widgets.building import column, named, plain_label, row, search_box, shrinkable
from ui.widgets.lists import move_to

_LARGEST_OPEN_LIST = 24
_WIDEST_COLUMN, _LEAST_NOTES = 230, 70


class EntryForm(Panel):
    """The panel that lists the selected entry's fields."""

    def __init__(self, session: Session, actions: Sequence[QAction]) -> None:
        super().__init__(session)
        self.model = FormModel(session)
        self.title = shrinkable(plain_label(bold=True))
        self.icon = IconButton(session)
        self.filter = search_box("Filter fields")
        self.hide_defaults = QCheckBox("Hide defaults")
        self.view = view = named(QTreeView(uniformRowHeights=True, indentation=14), "Fields")
        cells.make_editable(view, self.model, session)
        view.addActions(list(actions))
        tools = row(self.filter, self.hide_defaults, *map(button_for, actions))
        self.setLayout(column(tools, row(self.icon, self.title), view, margin=4))
        self._shown_entry = ("", "")
        self.setFocusProxy(view)
        self._fields: list[Field] = []

        self.filter.textChanged.connect(self.show_data)
        self.hide_defaults.toggled.connect(self.show_data)
        session.changes_switched.connect(self._data_changed)
        view.selectionModel().currentChanged.connect(self._picked)
        view.activated.connect(lambda: cells.start_editing(session, view, view.currentIndex()))

    def read_ahead(self, selection: Address) -> None:
        workspace = self.session.workspace
        if entry := workspace.data.lookup(selection):
            workspace.data.name(entry)
            icon_of(workspace, selection)
            for shown in walk(self._outline(entry)):
                unit_text(workspace.data, shown, shown.text)

    def _outline(self, entry: Entry) -> list[Field]:
        """The last one is kept, as it is asked for first to read ahead and then to be shown."""
        workspace = self.session.workspace
        lay_out = partial(outline, workspace.data, workspace.baseline, entry)
        return workspace.files.remember(outline, [workspace.data, entry], lay_out)

    def show_data(self) -> None:
        workspace, selection = self.session.workspace, self.session.selection
        entry = workspace.data.lookup(selection)
        fields = self._outline(entry) if entry else []
        name = workspace.data.name(entry)[:80] if entry else ""
        self.title.setText(f"{name}   {entry.id}".strip() if entry else "No entry is selected.")
        self.icon.show_entry()
        is_same_entry = self._shown_entry == selection[:2]
        scrolled = self.view.verticalScrollBar().value()
        self._shown_entry = selection[:2]
        with self.following():
            if self.model.show([shown for shown in fields if self._is_wanted(shown)]):
                self._expand(QModelIndex())
                self.view.doItemsLayout()
                self.view.verticalScrollBar().setValue(scrolled if is_same_entry else 0)
            self.view.setColumnHidden(Column.BASELINE, not any(f.differs for f in walk(fields)))
            self._fields = fields
            self._fit_columns()
            self._show_current()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_columns()

    def show_selection(self) -> None:
        selection = self.session.selection
        is_hidden = selection.field and not self.model.index_of(selection).isValid()
        if self._shown_entry != selection[:2] or is_hidden:
            self.show_data()
        else:
            self._show_current()

    def _is_wanted(self, shown: Field) -> bool:
        is_selected = shown.spec.name == top_field(self.session.selection.field)
        if is_selected and not self.filter.hasFocus():
            return True
        if self.session.shows_only_changes and shown.has_baseline and not shown.differs:
            return False
        if self.hide_defaults.isChecked() and shown.is_default and not shown.differs:
            return False
        wanted = self.filter.text().strip().lower()
        return any(wanted in f"{part.label} {part.text}".lower() for part in walk([shown]))

    def _expand(self, parent: QModelIndex) -> None:
        for position in range(self.model.rowCount(parent)):
            index = self.model.index(position, 0, parent)
            shown = self.model.field_at(index)
            is_short_list = not shown.spec.title and 0 < len(shown.children) <= _LARGEST_OPEN_LIST
            if shown.node and is_short_list:
                self.view.expand(index)
            self._expand(index)

    def _fit_columns(self) -> None:
        """By content. Notes get what is left, since the strip below shows them whole."""
        width_of, data = self.fontMetrics().horizontalAdvance, self.session.workspace.data
        lines = [shown for shown in walk(self._fields) if not shown.children or shown.spec.title]
        texts = {
            Column.VALUE: [cells.value_text(f) for f in lines],
            Column.BASELINE: [f.baseline_text for f in lines if f.differs],
            Column.UNIT: [
                unit_text(data, f, f.text) for f in lines if f.spec.unit or f.spec.special
            ],
        }
        labels = (
            width_of(f.label) + len(f.specs) * self.view.indentation() for f in walk(self._fields)
        )
        widths = {Column.FIELD: min(max(labels, default=100) + 14, 250)}
        for section, least in ((Column.VALUE, 90), (Column.BASELINE, 55), (Column.UNIT, 110)):
            widest = max((width_of(text[:60]) for text in texts[section]), default=0)
            widths[section] = max(least, min(widest + 14, _WIDEST_COLUMN))
        used = sum(
            width for section, width in widths.items() if not self.view.isColumnHidden(section)
        )
        scale = min(1, (self.view.viewport().width() - _LEAST_NOTES) / used)
        for section, width in widths.items():
            self.view.setColumnWidth(section, max(40, int(width * scale)))
        self.view.setColumnWidth(Column.NOTES, 40)

    def _show_current(self) -> None:
        index, current = self.model.index_of(self.session.selection), self.view.currentIndex()
        if index.siblingAtColumn(0) != current.siblingAtColumn(0):
            move_to(self.view, index)

    def _picked(self, index: QModelIndex) -> None:
        if not index.isValid():
            return
        shown = self.model.field_at(index)
        is_key = index.column() == Column.FIELD and shown.key is not None
        if index.column() != Column.VALUE and not is_key:
            # So that typing edits the value, wherever on its line the user clicked.
            self.view.setCurrentIndex(index.siblingAtColumn(Column.VALUE))
        else:
            self.pick(shown.key.address if shown.key and is_key else shown.address)
