"""The commands for the selected cells of a table."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import TypeVar

from PySide6.QtCore import QLocale, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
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
from modkit.spreadsheets.cells import Dialect
from modkit.workspace.workspace import Workspace
from ui.editor.change_dialogs import BulkEditDialog
from ui.editor.table_files import TableFiles
from ui.editor.table_model import TableModel
from ui.session.session import Session
from ui.tasks.waiting import in_process, in_thread
from ui.widgets.building import action
from ui.widgets.forms import disposing

T = TypeVar("T")
MOST_CELLS_HERE = 200
"""More are worth the start of another process."""
_CELLS = "Going through the cells…"
Key = QKeySequence.StandardKey


class TableActions(QObject):
    def __init__(self, session: Session, view: QTableView, model: TableModel) -> None:
        super().__init__(view)
        self._session, self._workspace = session, session.workspace
        self._view, self._model = view, model
        self._files = TableFiles(session, view)
        self.copy = action(self, "Cop&y Cells", self._copy, Key.Copy)
        self.paste = action(self, "&Paste Cells", self._paste, Key.Paste)
        self.bulk_edits = [
            action(self, text, partial(self._edit_all, operation), keys)
            for operation, text, keys in (
                (Operation.SET, "&Set Cells To…", "Ctrl+B Alt+1"),
                (Operation.ADD, "&Add to Cells…", "Ctrl+Shift+A Alt+2"),
                (Operation.SCALE, "S&cale Cells…", "Ctrl+Shift+X Alt+3"),
            )
        ]
        self.revert = action(
            self,
            "Re&vert Selection",
            lambda: self._revert(whole=False),
            "Ctrl+Backspace",
            tip="Go back to the game's values",
        )
        self.revert_entry = action(
            self, "Revert Whole &Entry", lambda: self._revert(whole=True), "Ctrl+Shift+Backspace"
        )
        self.export = action(
            self, "E&xport Table…", self._files.export, tip="Write the table for a spreadsheet"
        )
        self.import_ = action(
            self,
            "&Import Table…",
            self._files.import_,
            tip="Read an edited table back, listing its changes first",
        )
        self.only_changes = action(
            self,
            "Show Only C&hanges",
            self._toggle_changes,
            tip="Hide all that is the same as in the game",
        )
        self.only_changes.setCheckable(True)
        self.for_cells = (self.copy, self.paste, *self.bulk_edits)
        self.for_reverting = (self.revert, self.revert_entry)
        self.for_files = (self.export, self.import_)
        for command in (*self.for_cells, *self.for_reverting):
            # A text box has its own use for these keys.
            command.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        view.selectionModel().selectionChanged.connect(self.update)
        model.modelReset.connect(self.update)
        session.selection_changed.connect(self.update)
        session.changes_switched.connect(self.update)
        self.update()

    def update(self) -> None:
        """The table's commands need it in view. Revert also serves the other tabs."""
        is_open, is_shown = not self._workspace.data.read_only(), self._view.isVisible()
        has_cells = is_shown and self._view.selectionModel().hasSelection()
        for command in self.for_cells:
            command.setEnabled(has_cells and (is_open or command is self.copy))
        for command in self.for_reverting:
            command.setEnabled(
                is_open and (has_cells if is_shown else bool(self._session.selection.entry))
            )
        self.import_.setEnabled(is_open)
        self.only_changes.setChecked(self._session.shows_only_changes)

    def _toggle_changes(self) -> None:
        self._session.show_only_changes(self.only_changes.isChecked())

    def _selected(self) -> Callable[[], list[clipboard.Position]]:
        """Listing them may take long, so that is left to whoever waits."""
        parts = [
            (range(part.top(), part.bottom() + 1), range(part.left(), part.right() + 1))
            for part in self._view.selectionModel().selection().toList()
        ]
        return lambda: sorted({cell for part in parts for cell in stoppable(product(*part))})

    def _addresses(self) -> list[Address]:
        if not self._view.isVisible():
            return [self._session.selection]
        grid, selected = self._model.grid, self._selected()
        return in_thread(_CELLS, lambda: [grid.address(*cell) for cell in stoppable(selected())])

    def _copy(self) -> None:
        self._session.finish_editing()
        data, grid, selected = self._workspace.data, self._model.grid, self._selected()
        with self._session.refusing():
            cells = in_thread(_CELLS, selected)
            text = in_thread(_CELLS, partial(clipboard.copied, data, grid, cells, _dialect()))
            QGuiApplication.clipboard().setText(text)
            self._session.announced.emit(f"Copied {counted(len(cells), 'cell')}.")

    def _paste(self) -> None:
        if not self._session.finish_editing():
            return
        data, grid, selected = self._workspace.data, self._model.grid, self._selected()
        text, dialect = QGuiApplication.clipboard().text(), _dialect()
        with self._session.refusing():
            changes = in_thread(
                _CELLS, lambda: clipboard.pasted(data, grid, selected(), text, dialect)
            )
            self._change("Paste", changes)

    def _edit_all(self, operation: Operation) -> None:
        if not self._session.finish_editing():
            return
        data = self._workspace.data
        with self._session.refusing():
            dialog = BulkEditDialog(self._view, data, self._addresses())
            dialog.start_with(operation)
            with disposing(dialog):
                if dialog.exec():
                    if data is not self._workspace.data:  # Reloaded behind the dialog.
                        raise ModkitError("the files have changed since those changes were listed")
                    self._change("Change", dialog.model.changes)

    def _change(self, verb: str, changes: Sequence[CellChange]) -> None:
        label = f"{verb} {counted(len(changes), 'value')}"
        made = self._make(partial(change_cells, changes=changes, label=label), len(changes))
        if made is not None:
            news = f"Changed {counted(len(made), 'value')}." if made else "Nothing changes."
            self._session.announced.emit(news)

    def _revert(self, *, whole: bool) -> None:
        if not self._session.finish_editing():
            return
        with self._session.refusing():
            addresses = self._addresses()
            if whole:
                addresses = in_thread(_CELLS, partial(_entries_of, addresses))
            elif self._view.isVisible():  # There a cell without a field is the in-game name.
                addresses = [address for address in addresses if address.field]
            count = self._make(partial(revert, addresses=addresses), len(addresses))
            if count is not None:
                news = f"Reverted {counted(count, 'field')}." if count else "Nothing here differs."
                self._session.announced.emit(news)

    def _make(self, edit: Callable[[Workspace], T], size: int) -> T | None:
        """What the edit returns, or None if it was refused. A large one can be cancelled."""
        workspace, results = self._workspace, list[T]()
        self._session.checker.outdate(self._model.kind)
        if size > MOST_CELLS_HERE and workspace.game.has_mods:
            draft, result = in_process(_CELLS, workspace, partial(drafted, edit=edit))
            edit = partial(_made, draft.confirmed(workspace), result)
        is_made = self._session.edit(lambda: results.append(edit(workspace)))
        return results[0] if is_made else None


def _made(draft: Draft, result: T, workspace: Workspace) -> T:
    draft.make(workspace)
    return result


def _entries_of(cells: Sequence[Address]) -> list[Address]:
    return [*dict.fromkeys(Address(cell.kind, cell.entry) for cell in stoppable(cells))]


def _dialect() -> Dialect:
    """A spreadsheet on this computer follows its regional settings."""
    return Dialect("," if QLocale.system().decimalPoint() == "," else ".")
