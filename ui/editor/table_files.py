"""A table's trip to a spreadsheet and back."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QInputDialog, QRadioButton, QWidget

from modkit.base.words import counted
from modkit.edits.cell_edits import CellChange
from modkit.spreadsheets.exporting import exported
from modkit.spreadsheets.import_log import ImportLog
from modkit.spreadsheets.importing import ImportDraft, Preference, draft_import
from modkit.workspace.workspace import DeclinedError
from ui.editor.change_dialogs import ChangesDialog, ImportDialog
from ui.session.commands import Commands, command
from ui.tasks.waiting import in_process
from ui.widgets import dialogs


class ConflictsDialog(ChangesDialog):
    """Asks whose values to take, for the cells that were edited in the sheet and in the mod."""

    def __init__(self, parent: QWidget, path: Path, conflicts: Sequence[CellChange]) -> None:
        super().__init__(parent, f"Import {path.name}: Edited on Both Sides", "Continue")
        cells = counted(len(conflicts), "cell")
        summary = (
            f"{cells} of the sheet may undo later edits of the mod. Its other edits come next."
        )
        self.show_changes(conflicts, summary)
        keep_mod = QRadioButton("&Keep the mod's values (Old)")
        keep_mod.setChecked(True)
        self.take_sheet = QRadioButton("&Take the sheet's values (New)")
        self.fill(self.summary, self.list, keep_mod, self.take_sheet)


class TableFiles(Commands):
    """The commands that export a table and import it again."""

    _last_file: Path | None = None

    @command("E&xport Table…", tip="Write the table for a spreadsheet")
    def export(self) -> None:
        if not (kind := self.session.selection.kind):
            return
        folder = self._last_file.parent if self._last_file else Path.home()
        path = dialogs.pick_file(
            self.widget, "Export as .csv or .tsv", folder / f"{kind}.csv", new=True
        )
        if not path:
            return
        self._last_file = path = path if path.suffix else path.with_suffix(".csv")
        with dialogs.reporting(self.widget, "The table was not exported."):
            work = partial(exported, kind_name=kind, path=path)
            unread = in_process("Writing the table…", self.workspace, work)
            count = len(self.workspace.data.table(kind).entries)
            self.session.announced.emit(f"Exported {counted(count, 'row')} to {path}")
            if unread:
                dialogs.tell(self.widget, "The export lacks some entries.", "\n".join(unread))

    @command("&Import Table…", tip="Read an edited table back, listing its changes first")
    def import_(self) -> None:
        start = self._last_file or Path.home()
        if path := dialogs.pick_file(self.widget, "Import a .csv or .tsv", start):
            self._last_file = path
            with dialogs.reporting(self.widget, "Nothing was imported."):
                self._confirm_and_make(path, self._read(path))

    def _read(
        self, path: Path, kind: str | None = None, prefer: Preference | None = None
    ) -> ImportDraft:
        work = partial(draft_import, path=path, kind_name=kind, prefer=prefer)
        found = in_process("Comparing the cells…", self.workspace, work)
        if isinstance(found, ImportDraft):
            return found
        if found.conflicts:
            dialog = ConflictsDialog(self.widget, path, found.conflicts)
            dialog.ask()
            prefer = Preference.SHEET if dialog.take_sheet.isChecked() else Preference.MOD
            return self._read(path, kind, prefer)
        question = "Which table is this?"
        kind, is_ok = QInputDialog.getItem(
            self.widget, "Import", question, found.kinds, editable=False
        )
        if not is_ok:
            raise DeclinedError("Cancelled.")
        return self._read(path, kind)

    def _confirm_and_make(self, path: Path, table: ImportDraft) -> None:
        title = f"Import {path.name}: {table.kind_title}"
        ImportDialog(self.widget, title, table.changes, table.warnings).ask()
        self.session.checker.mark_edited(table.changes[0].address.kind)
        if self.session.edit(lambda: table.draft.make(self.workspace)):
            ImportLog(path).add(table.keys)
            self.session.announced.emit(f"Changed {counted(len(table.changes), 'value')}.")
