"""The dialogs that add, rename and comment on an entry."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from modkit.base.errors import ModkitError
from modkit.edits import cloning, comment_edits, entry_edits
from modkit.edits.drafts import draft_addition
from modkit.edits.text_edits import mod_editor_of
from modkit.jobs.entry_listings import USE_HEADINGS, renamed_uses
from modkit.jobs.listings import Listing
from modkit.jobs.tasks import ProcessTask
from modkit.model.address import Address
from modkit.model.tables import Entry, GameData, Kind
from modkit.workspace.workspace import Workspace
from ui.tasks.waiting import in_process, in_thread
from ui.tasks.watcher import TaskWatcher
from ui.widgets.building import column, menu_text, plain_label
from ui.widgets.forms import FormDialog
from ui.widgets.inputs import TextBox
from ui.widgets.rows import RowsView


class _IdentifierDialog(FormDialog):
    """A dialog that cannot be accepted until its identifier is a free one."""

    def __init__(
        self, parent: QWidget, title: str, accept: str, data: GameData, kind: Kind
    ) -> None:
        super().__init__(parent, title, accept)
        self._data, self._kind = data, kind
        self.identifier, self.objection = QLineEdit(), plain_label(wrap=True)
        self.form = QFormLayout()

    @property
    def entry_id(self) -> str:
        return self.identifier.text().strip()

    def ask_for_identifier(self, suggestion: str, *, is_quiet: bool) -> None:
        """What follows the prefix is selected, ready to be typed over."""
        self.form.addRow("&Name" if self._kind.name_field else "&Identifier", self.identifier)
        self.identifier.setText(suggestion)
        self.identifier.textChanged.connect(self._check)
        self._check()
        if is_quiet:
            self.objection.clear()
        self.identifier.setFocus()
        self.identifier.setSelection(suggestion.find("_") + 1, len(suggestion))

    def _check(self) -> None:
        if self._kind.name_field:  # A name need not be unique.
            self.set_ready(self.entry_id)
            return
        check = partial(entry_edits.require_free_identifier, self._data, self._kind, self.entry_id)
        try:
            in_thread("Looking through the identifiers…", check)
            objection = ""
        except ModkitError as error:
            objection = error.cause
        self.objection.setText(objection if self.entry_id else "")
        self.set_ready(not objection)


class NewEntryDialog(_IdentifierDialog):
    """Asks for a new or cloned entry's identifier, name and position."""

    def __init__(
        self, parent: QWidget, workspace: Workspace, selection: Address, *, clone: bool
    ) -> None:
        data, verb = workspace.data, "Clone" if clone else "Add"
        kind, selected = data.kind(selection.kind), data.lookup(selection)
        self._workspace, self._model = workspace, selected if clone else None
        title = f"{verb} {self._model.id if self._model else kind.title}"
        super().__init__(parent, title, verb, data, kind)
        self.name, self.position = QLineEdit(), QComboBox()
        self.own_text = QCheckBox("Its own copy of each &text, in every language")
        self.own_text.setChecked(True)
        is_mod = workspace.game.has_mods
        offered = []
        if is_mod and self._model:
            find = partial(mod_editor_of(workspace).companions, self._model)
            offered = in_thread("Looking for what goes with it…", find)
        self.companions = {QCheckBox(menu_text(each.title)): each for each in offered}

        if entry_edits.needs_identifier(data, kind):
            self.ask_for_identifier(self._suggestion(), is_quiet=False)
        if is_mod and cloning.takes_name(workspace, kind):
            self.form.addRow("&Name", self.name)
            self.name.setPlaceholderText(data.name(self._model) if self._model else "")
            self.own_text.toggled.connect(self.name.setEnabled)
        self._offer_positions(selected)
        if is_mod and self._model and cloning.has_texts(workspace, self._model):
            self.form.addRow("With", column(self.own_text, *self.companions))
        elif self.companions:
            self.form.addRow("With", column(*self.companions))
        for box in self.companions:
            box.setChecked(True)
        self.fill(self.form, self.objection)

    def addition(self) -> Callable[[], Address | None]:
        """The edit that was asked for. Raises DeclinedError if the user will not wait for it."""
        workspace, model, position = self._workspace, self._model, self.position.currentData()
        if not workspace.game.has_mods:
            return partial(
                entry_edits.add_entry, workspace, self._kind, self.entry_id, model, position
            )
        work = partial(
            draft_addition,
            added=Address(self._kind.name, self.entry_id),
            model=model.address if model else None,
            name=self.name.text() if self.own_text.isChecked() else None,
            companions=[each for box, each in self.companions.items() if box.isChecked()],
            position=position,
        )
        draft = in_process("Adding…", workspace, work)
        return partial(draft.confirmed(workspace).make, workspace)

    def _suggestion(self) -> str:
        if self._model:
            return f"{self._model.id}_COPY"
        first = next(iter(self._data.table(self._kind.name).positions), "")
        return first[: first.find("_") + 1]

    def _offer_positions(self, selected: Entry | None) -> None:
        self.position.addItem("Last", None)
        if selected:
            here = self._data.table(selected.kind).positions[selected.id]
            self.position.addItem(f"After {selected.id}", here + 1)
            self.position.addItem(f"Before {selected.id}", here)
        self.position.addItem("First", 0)
        self.form.addRow("&Position", self.position)


class RenameDialog(_IdentifierDialog):
    """Asks for a new identifier, and lists the uses that will change with it."""

    def __init__(self, parent: QWidget, workspace: Workspace, entry: Address) -> None:
        data, kind = workspace.data, workspace.data.kind(entry.kind)
        old = data.name_of(kind.name, entry.entry) if kind.name_field else entry.entry
        super().__init__(parent, f"Rename {old}", "Rename", data, kind)
        self._old_id, self.is_listed = old, False
        self.ask_for_identifier(old, is_quiet=True)
        self.headline, self.uses = plain_label("Looking for its uses…"), RowsView(USE_HEADINGS)
        self.fill(self.form, self.objection, self.headline, self.uses)
        self.resize(900, 480)
        watcher = TaskWatcher(self)
        watcher.succeeded.connect(self._show_uses)
        watcher.failed.connect(lambda error: self.headline.setText(str(error)))
        self.finished.connect(watcher.cancel)
        watcher.watch(ProcessTask(workspace, partial(renamed_uses, entry=entry)))

    def _check(self) -> None:
        """The uses are seen first."""
        super()._check()
        self.set_ready(self.accept_button.isEnabled() and self.is_listed)

    def _show_uses(self, listing: Listing) -> None:
        rows = listing.rows
        self.uses.show_rows(rows)
        count = f"Uses that change with it: {len(rows):,}"
        self.headline.setText(
            count
            if rows
            else "No other entry changes."
            if self._kind.name_field
            else "No entry uses it."
        )
        self.is_listed = True
        if self.identifier.text() != self._old_id:
            self._check()


class CommentDialog(FormDialog):
    """Edits the XML comment beside an entry or a field."""

    def __init__(self, parent: QWidget, workspace: Workspace, address: Address) -> None:
        super().__init__(parent, f"Comment on {address.field or address.entry}", "OK")
        self._workspace, self._address = workspace, address
        self.box = TextBox("Comment", lines=4)
        read = partial(comment_edits.comment_at, workspace, address)
        self.box.setPlainText(in_thread("Reading the comment…", read))
        self.box.selectAll()
        self.resize(560, 180)
        self.objection = plain_label(wrap=True)
        self.fill(self.box, self.objection)
        self.box.entered.connect(self.accept_button.click)
        self.box.escaped.connect(self.reject)
        self.box.textChanged.connect(self._check)
        self._check()

    def _check(self) -> None:
        check = partial(comment_edits.objection_to, self._workspace, self._address, self.box.typed)
        objection = in_thread("Reading the file…", check, can_cancel=False)
        hint = "Shift+Enter starts a new line. An empty comment is removed."
        self.objection.setText(f"Refused: {objection}." if objection else hint)
        self.set_ready(not objection)
