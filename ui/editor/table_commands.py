"""The commands for the selected cells of a table."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import TypeVar

from PySide6.QtCore import QLocale
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QTableView

from modkit.base.errors import ModkitError
from modkit.base.progress import stoppable
from modkit.base.words import counted
from modkit.edits.bulk_edits import Operation
from modkit.edits.cell_edits import CellChange, change_cells
from modkit.edits.drafts import Draft, drafted
from modkit.edits.reverting import revert
from modkit.model.address import Address
from modkit.spreadsheets import clipboard
from modkit.spreadsheets.encodings import Dialect
from modkit.workspace.workspace import Workspace
from ui.editor.change_dialogs import BulkEditDialog
from ui.editor.table_files import TableFiles
from ui.editor.table_model import TableModel
from ui.session.commands import Commands, command
from ui.session.session import Session
from ui.tasks.waiting import in_process, in_thread
from ui.widgets.actions import Key, action, keep_keys_local

T = TypeVar("T")
MOST_CELLS_HERE = 200
"""More are worth the start of another process."""
_CELLS = "Going through the cells…"
_BULK_EDITS = {
    Operation.SET: ("&Set Cells To…", "Ctrl+B Alt+1"),
    Operation.ADD: ("&Add to Cells…", "Ctrl+Shift+A Alt+2"),
    Operation.SCALE: ("S&cale Cells…", "Ctrl+Shift+X Alt+3"),
}


class TableCommands(Commands):
    """Copying, pasting, changing and reverting the selected cells."""

    def __init__(self, session: Session, view: QTableView, model: TableModel) -> None:
        super().__init__(session, view)
        self._view, self._model = view, model
        self.files = TableFiles(session, view)
        self.bulk_edits = [
            action(self, text, partial(session.run, self._edit_all, operation), keys)
            for operation, (text, keys) in _BULK_EDITS.items()
        ]
        tip = "Hide all that is the same as in the game"
        self.only_changes = action(self, "Show Only C&hanges", self._toggle, "", tip, checked=False)
        self.for_cells = (self.copy, self.paste, *self.bulk_edits)
        self.for_reverting = (self.revert, self.revert_entry)
        self.for_files = (self.files.export, self.files.import_)
        keep_keys_local(*self.for_cells, *self.for_reverting)
        view.selectionModel().selectionChanged.connect(self.update)
        model.modelReset.connect(self.update)
        session.selection_changed.connect(self.update)
        session.changes_switched.connect(self.update)
        self.update()

    def update(self) -> None:
        """The table's commands need it in view. Revert also serves the other tabs."""
        is_open, is_shown = not self.workspace.data.read_only(), self._view.isVisible()
        has_cells = is_shown and self._view.selectionModel().hasSelection()
        for each in self.for_cells:
            each.setEnabled(has_cells and (is_open or each is self.copy))
        has_selection = has_cells if is_shown else bool(self.session.selection.entry)
        for each in self.for_reverting:
            each.setEnabled(is_open and has_selection)
        self.files.import_.setEnabled(is_open)
        self.only_changes.setChecked(self.session.shows_only_changes)

    def _toggle(self) -> None:
        self.session.show_only_changes(self.only_changes.isChecked())

    def _selected(self) -> Callable[[], list[clipboard.Position]]:
        """Listing them may take long, so that is left to whoever waits."""
        parts = [
            (range(part.top(), part.bottom() + 1), range(part.left(), part.right() + 1))
            for part in self._view.selectionModel().selection().toList()
        ]
        return lambda: sorted({cell for part in parts for cell in stoppable(product(*part))})

    def _addresses(self) -> list[Address]:
        if not self._view.isVisible():
            return [self.session.selection]
        grid, selected = self._model.grid, self._selected()
        return in_thread(_CELLS, lambda: [grid.address(*cell) for cell in stoppable(selected())])

    @command("Cop&y Cells", Key.Copy)
    def copy(self) -> None:
        data, grid = self.workspace.data, self._model.grid
        cells = in_thread(_CELLS, self._selected())
        text = in_thread(_CELLS, partial(clipboard.copied, data, grid, cells, _dialect()))
        QGuiApplication.clipboard().setText(text)
        self.session.announced.emit(f"Copied {counted(len(cells), 'cell')}.")

    @command("&Paste Cells", Key.Paste)
    def paste(self) -> None:
        data, grid, selected = self.workspace.data, self._model.grid, self._selected()
        text, dialect = QGuiApplication.clipboard().text(), _dialect()
        changes = in_thread(_CELLS, lambda: clipboard.pasted(data, grid, selected(), text, dialect))
        self._change("Paste", changes)

    def _edit_all(self, operation: Operation) -> None:
        data = self.workspace.data
        dialog = BulkEditDialog(self._view, data, self._addresses(), operation)
        dialog.ask()
        if data is not self.workspace.data:  # Reloaded behind the dialog.
            raise ModkitError("the files have changed since those changes were listed")
        self._change("Change", dialog.model.shown)

    def _change(self, verb: str, changes: Sequence[CellChange]) -> None:
        label = f"{verb} {counted(len(changes), 'value')}"
        made = self._make(partial(change_cells, changes=changes, label=label), len(changes))
        if made is not None:
            news = f"Changed {counted(len(made), 'value')}." if made else "Nothing changes."
            self.session.announced.emit(news)

    @command("Re&vert Selection", "Ctrl+Backspace", "Go back to the game's values")
    def revert(self) -> None:
        # In the table, a cell without a field is the in-game name.
        no_fields = {"", *self._model.layout.derived} if self._view.isVisible() else ()
        self._revert([address for address in self._addresses() if address.field not in no_fields])

    @command("Revert Whole &Entry", "Ctrl+Shift+Backspace")
    def revert_entry(self) -> None:
        self._revert(in_thread(_CELLS, partial(_entries_of, self._addresses())))

    def _revert(self, addresses: Sequence[Address]) -> None:
        count = self._make(partial(revert, addresses=addresses), len(addresses))
        if count is not None:
            news = f"Reverted {counted(count, 'field')}." if count else "Nothing here differs."
            self.session.announced.emit(news)

    def _make(self, edit: Callable[[Workspace], T], size: int) -> T | None:
        """What the edit returns, or None if it was refused. A large one can be cancelled."""
        workspace, results = self.workspace, list[T]()
        self.session.checker.mark_edited(self._model.kind)
        if size > MOST_CELLS_HERE and workspace.game.has_mods:
            draft, result = in_process(_CELLS, workspace, partial(drafted, edit=edit))
            edit = partial(_made, draft.confirmed(workspace), result)
        is_made = self.session.edit(lambda: results.append(edit(workspace)))
        return results[0] if is_made else None


def _made(draft: Draft, result: T, workspace: Workspace) -> T:
    draft.make(workspace)
    return result


def _entries_of(cells: Sequence[Address]) -> list[Address]:
    return [*dict.fromkeys(Address(cell.kind, cell.entry) for cell in stoppable(cells))]


def _dialect() -> Dialect:
    """A spreadsheet on this computer follows its regional settings."""
    return Dialect("," if QLocale.system().decimalPoint() == "," else ".")
