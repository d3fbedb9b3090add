"""The Entry tab: every field of one entry, lists included."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QMenu, QToolButton

from modkit.base.grouping import grouped_by
from modkit.model.address import Address
from modkit.model.colours import colours_of_entry, colours_of_field
from modkit.model.field_findings import field_of, findings_in
from modkit.model.form_sections import in_sections
from modkit.model.outline import Field, label_of, outline, unit_text, walk
from modkit.model.paths import top_field
from modkit.model.tables import Entry
from modkit.pictures.icons import icon_of
from ui.editor import cells
from ui.editor.field_commands import FieldCommands
from ui.editor.form_model import Column, FormModel
from ui.editor.form_view import FormView
from ui.editor.icons import IconButton
from ui.editor.list_commands import ListCommands
from ui.session.panel import Panel
from ui.session.session import Session
from ui.widgets import theme
from ui.widgets.actions import button_for
from ui.widgets.building import (
    column,
    menu_text,
    plain_label,
    row,
    search_box,
    show_or_hide,
    shrinkable,
    tooltip,
)
from ui.widgets.swatches import swatch

_LEAVING_THE_FILTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down)


class EntryForm(Panel):
    """The panel that lists the selected entry's fields."""

    def __init__(self, session: Session, commands: FieldCommands) -> None:
        super().__init__(session)
        self.model = FormModel(session)
        self.title = shrinkable(plain_label(bold=True))
        self.icon = IconButton(session)
        self.swatch = plain_label()
        self.filter = search_box("Filter fields")
        self.hide_defaults = QCheckBox("Hide defaults")
        self.sections = QToolButton()
        self.findings = shrinkable(plain_label())
        """Those that are about the whole entry."""
        self.nothing = plain_label(wrap=True)
        """Why no field is listed."""
        self.view = view = FormView(session, self.model)
        self.list_commands = ListCommands(session, view)
        view.addActions([*commands.commands, *self.list_commands.all])
        tools = row(self.filter, self.hide_defaults, *map(button_for, commands.commands))
        heading = row(self.icon, self.swatch, self.title, self.sections, grow=self.title)
        self.setLayout(column(tools, heading, self.findings, self.nothing, view, margin=4))
        self._shown_entry = ("", "")
        self.setFocusProxy(view)
        self._fields: list[Field] = []

        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._list_sections)
        self.sections.setText("Sections ")
        self.sections.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.sections.setMenu(self._menu)
        self.sections.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.filter.textChanged.connect(self.show_data)
        self.filter.installEventFilter(self)
        self.hide_defaults.toggled.connect(self.show_data)
        session.changes_switched.connect(self._data_changed)
        session.checker.checked.connect(self._show_findings)
        commands.selected = lambda: view.selected() if self.isVisible() else []
        commands.key_wanted.connect(self._ask_for_rows)
        view.rows.added.connect(self._show_added)
        view.selectionModel().currentChanged.connect(self._picked)
        view.activated.connect(self._edit_current)

    def read_ahead(self, selection: Address) -> None:
        workspace = self.session.workspace
        data = workspace.data
        if entry := data.lookup(selection):
            data.name(entry)
            icon_of(workspace, selection)
            colours_of_entry(data, entry)
            for shown in walk(self._outline(entry)):
                unit_text(data, shown, shown.text)
                if shown.node:
                    label_of(data, shown)
                    colours_of_field(data, shown)

    def _outline(self, entry: Entry) -> list[Field]:
        """The last one is kept, as it is asked for first to read ahead and then to be shown."""
        workspace = self.session.workspace
        lay_out = partial(outline, workspace.data, workspace.baseline, entry)
        return workspace.files.remember(outline, [workspace.data, entry], lay_out)

    def show_data(self) -> None:
        data, selection = self.session.workspace.data, self.session.selection
        is_same_entry = self._shown_entry == selection[:2]
        if self._shown_entry[0] not in ("", selection.kind):
            self.filter.blockSignals(True)  # Another kind has other fields.
            self.filter.clear()
            self.filter.blockSignals(False)
        self._shown_entry = selection[:2]
        entry = data.lookup(selection)
        self._fields = self._outline(entry) if entry else []
        self._show_title(entry)
        sections = {
            title: [shown for shown in fields if self._is_wanted(shown, title)]
            for title, fields in in_sections(self._fields).items()
        }
        self.sections.setVisible(len(sections) > 1)
        show_or_hide(self.nothing, self._why_empty(sections))
        kind = data.kind(selection.kind) if entry else None
        is_open = bool(kind and (not kind.is_fixed or kind.has_open_fields))
        scrolled = self.view.verticalScrollBar().value()
        with self.following():
            if self.model.show(sections, has_open_lists=is_open):
                self.view.open_short_lists()
                self.view.doItemsLayout()
                self.view.verticalScrollBar().setValue(scrolled if is_same_entry else 0)
            self.view.measure(self._fields)
            self._show_findings()
            self._show_current()

    def show_selection(self) -> None:
        selection = self.session.selection
        is_hidden = selection.field and not self.model.index_of(selection).isValid()
        if self._shown_entry != selection[:2] or is_hidden:
            self.show_data()
        else:
            self._show_current()

    def hideEvent(self, event: QHideEvent) -> None:
        self.list_commands.update(is_shown=event.spontaneous())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Enter goes from the filter to the first field that it found."""
        is_press = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if not (is_press and isinstance(event, QKeyEvent) and event.key() in _LEAVING_THE_FILTER):
            return False
        fields = [line.shown for _, line in self.model.lines() if line.shown]
        found = [shown for shown in fields if self._matches(shown, "")] or fields
        self.view.setFocus()
        if found:
            self.view.go_to(self.model.index_of(found[0].address))
        return True

    def _show_title(self, entry: Entry | None) -> None:
        data = self.session.workspace.data
        name = data.name(entry)[:80] if entry else ""
        self.title.setText(f"{name}   {entry.id}".strip() if entry else "No entry is selected.")
        self.icon.show_entry()
        colours = colours_of_entry(data, entry)
        self.swatch.setVisible(bool(colours))
        if colours:
            self.swatch.setPixmap(swatch(*colours).pixmap(24))

    def _show_findings(self) -> None:
        if not self.isVisible():
            return
        entry = self.session.workspace.data.lookup(Address(*self._shown_entry))
        found = findings_in(entry, self.session.checker.findings) if entry else []
        lines = grouped_by(found, lambda each: field_of(each, self._fields))
        self.model.show_findings({shown.address: own for shown, own in lines.items() if shown})
        general = lines.get(None, [])
        more = f" (and {len(general) - 1} more)" if general[1:] else ""
        show_or_hide(self.findings, general[0].message + more if general else "")
        if general:
            self.findings.setToolTip(tooltip(*(each.message for each in general)))
            self.findings.setStyleSheet(f"color: {theme.colours().of(general[0].severity)}")

    def _is_wanted(self, shown: Field, section: str) -> bool:
        is_selected = shown.spec.name == top_field(self.session.selection.field)
        if is_selected and not self.filter.hasFocus():
            return True
        if self.session.shows_only_changes and shown.has_baseline and not shown.differs:
            return False
        if self.hide_defaults.isChecked() and shown.is_default and not shown.differs:
            return False
        return not self.filter.text() or any(self._matches(f, section) for f in walk([shown]))

    def _matches(self, shown: Field, section: str) -> bool:
        texts = (self.model.text(shown, column) for column in (Column.FIELD, Column.TAG))
        words = " ".join([section, *texts, shown.text]).casefold()
        return all(word in words for word in self.filter.text().casefold().split())

    def _why_empty(self, sections: Mapping[str, Sequence[Field]]) -> str:
        if not self._fields or any(sections.values()):
            return ""
        reasons = (
            (f"the filter '{self.filter.text().strip()}'", self.filter.text().strip()),
            ("Hide defaults", self.hide_defaults.isChecked()),
            ("showing only changes", self.session.shows_only_changes),
        )
        return f"No field is left by {' and '.join(why for why, is_on in reasons if is_on)}."

    def _list_sections(self) -> None:
        self._menu.clear()
        for index, line in self.model.lines():
            if line.heading:
                self._menu.addAction(menu_text(line.heading), partial(self._go_to, index.row()))

    def _go_to(self, heading: int) -> None:
        self.view.go_to(self.model.index(heading + 1, Column.VALUE))
        self.view.scrollTo(self.model.index(heading, 0), FormView.ScrollHint.PositionAtTop)
        self.view.setFocus()

    def _ask_for_rows(self, after: int) -> None:
        self.view.setFocus()
        self._edit_current()
        self.view.rows.after = after

    def _show_added(self, rows: Sequence[Address], lacks_value: bool) -> None:
        if self.view.selected() != [*rows[-1:]]:
            return  # The user has gone on to another field.
        self.view.select(rows)
        shown = self.model.field_at(self.view.currentIndex())
        if lacks_value and shown:
            if shown.children:
                self.view.go_to(self.model.index_of(shown.children[1].address))
            self._edit_current()

    def _edit_current(self) -> None:
        cells.start_editing(self.session, self.view, self.view.currentIndex())

    def _show_current(self) -> None:
        self.list_commands.update(is_shown=True)
        index, current = self.model.index_of(self.session.selection), self.view.currentIndex()
        if index.siblingAtColumn(0) != current.siblingAtColumn(0):
            self.view.go_to(index)

    def _picked(self, index: QModelIndex) -> None:
        shown = self.model.field_at(index)
        if shown is None:
            return
        is_key = index.column() == Column.TAG and shown.key is not None
        if index.column() != Column.VALUE and not is_key:
            # So that typing edits the value, wherever on its line the user clicked.
            self.view.go_to_column(Column.VALUE)
        else:
            self.pick(shown.key.address if shown.key and is_key else shown.address)
