"""A table's trip to a spreadsheet and back."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QInputDialog, QWidget

from modkit.spreadsheets.imported import Imported
from modkit.spreadsheets.importing import Preference
from modkit.spreadsheets.jobs import Conflicts, ImportDraft, draft_import, exported
from modkit.words import counted
from modkit.workspace import DeclinedError
from ui.editing.change_dialogs import ImportDialog
from ui.parts import dialogs
from ui.parts.progress import wait_for
from ui.session import Session

_PREFERENCES = {"Keep the Mod's": Preference.MOD, "Take the Sheet's": Preference.SHEET}


class TableFiles:
    def __init__(self, session: Session, parent: QWidget) -> None:
        self._session, self._workspace, self._parent = session, session.workspace, parent
        self._last_file: Path | None = None

    def export(self) -> None:
        if not self._session.finish_editing() or not (kind := self._session.selection.kind):
            return
        folder = self._last_file.parent if self._last_file else Path.home()
        path = dialogs.pick_file(
            self._parent, "Export as .csv or .tsv", folder / f"{kind}.csv", new=True
        )
        if not path:
            return
        self._last_file = path = path if path.suffix else path.with_suffix(".csv")
        with dialogs.reporting(self._parent, "The table was not exported."):
            work = partial(exported, kind_name=kind, path=path)
            unread = wait_for(self._parent, self._workspace, work, "Export", "Writing the table…")
            count = len(self._workspace.data.table(kind).entries)
            self._session.announced.emit(f"Exported {counted(count, 'row')} to {path}")
            if unread:
                dialogs.tell(self._parent, "The export lacks some entries.", "\n".join(unread))

    def import_(self) -> None:
        if not self._session.finish_editing():
            return
        start = self._last_file or Path.home()
        if path := dialogs.pick_file(self._parent, "Import a .csv or .tsv", start):
            self._last_file = path
            with dialogs.reporting(self._parent, "Nothing was imported."):
                self._offer(path, self._read(path))

    def _read(
        self, path: Path, kind: str | None = None, prefer: Preference | None = None
    ) -> ImportDraft:
        work = partial(draft_import, path=path, kind_name=kind, prefer=prefer)
        found: ImportDraft | Conflicts | list[str] = wait_for(
            self._parent, self._workspace, work, "Import", "Comparing the cells…"
        )
        if isinstance(found, ImportDraft):
            return found
        if isinstance(found, Conflicts):
            headline = "These cells may undo later edits of the mod."
            if answer := dialogs.ask(self._parent, headline, found.listing, [*_PREFERENCES]):
                return self._read(path, kind, _PREFERENCES[answer])
            raise DeclinedError("Cancelled.")
        question = "Which table is this?"
        kind, is_ok = QInputDialog.getItem(self._parent, "Import", question, found, editable=False)
        if not is_ok:
            raise DeclinedError("Cancelled.")
        return self._read(path, kind)

    def _offer(self, path: Path, table: ImportDraft) -> None:
        title = f"Import {path.name}: {table.kind_title}"
        dialog = ImportDialog(self._parent, title, table.changes, table.warnings)
        if dialog.exec():
            self._session.surveyor.outdate(table.changes[0].address.kind)
            if self._session.edit(lambda: table.draft.make(self._workspace)):
                Imported(path).add(table.keys)
                self._session.announced.emit(f"Changed {counted(len(table.changes), 'value')}.")
        dialog.deleteLater()
