"""The list of what each language still lacks."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from modkit.edits import text_edits
from modkit.jobs.entry_listings import gap_rows
from modkit.jobs.listings import Row
from modkit.jobs.tasks import ProcessTask
from modkit.model.address import Address
from modkit.workspace.workspace import Workspace
from ui.tasks.watcher import TaskWatcher
from ui.widgets.building import combo_box, plain_label, row
from ui.widgets.forms import FormDialog
from ui.widgets.rows import RowsView


class MissingTextDialog(FormDialog):
    """Lists the texts that are missing or untranslated, to choose one to edit."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Missing Text", "Go There")
        self._workspace = workspace
        self._watcher = TaskWatcher(self)
        texts = text_edits.mod_editor_of(workspace).texts
        languages = dict.fromkeys((*texts.languages(), *texts.optional_languages()))
        self.language = combo_box("Language")
        self.language.addItems(["Every language", *languages])
        self.everything = QCheckBox("The &game's texts too")
        self.count = plain_label()
        self.list = RowsView(("Language", "State", "Key", texts.languages()[0]))
        self.fill(row(self.language, self.everything, None, self.count), self.list)
        self.resize(900, 520)
        self.language.currentIndexChanged.connect(self._look)
        self.everything.toggled.connect(self._look)
        self.list.activated.connect(self.accept)
        self._watcher.succeeded.connect(self._show_gaps)
        self._watcher.failed.connect(lambda error: self.count.setText(str(error)))
        self.finished.connect(self._watcher.cancel)
        self._look()
        self.list.setFocus()

    @property
    def chosen(self) -> tuple[Address, str]:
        """A text and a language."""
        cells, text = self.list.rows.shown[self.list.currentIndex().row()]
        assert isinstance(text, Address)
        return text, cells[0]

    def _look(self) -> None:
        self.list.show_rows([])
        self.count.setText("Reading…")
        self.set_ready(False)
        languages = [self.language.currentText()] if self.language.currentIndex() else []
        work = partial(gap_rows, languages=languages, everything=self.everything.isChecked())
        self._watcher.watch(ProcessTask(self._workspace, work))

    def _show_gaps(self, found: tuple[list[Row], int]) -> None:
        rows, total = found
        self.list.show_rows(rows)
        self.list.selectRow(0)
        shown = f"; the first {len(rows):,} are listed" if len(rows) < total else ""
        self.count.setText(f"{total:,} to do{shown}" if total else "Nothing is lacking.")
        self.set_ready(total)
