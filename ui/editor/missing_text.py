"""The list of what each language still lacks."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from modkit.edits import text_edits
from modkit.jobs.entry_listings import gap_rows
from modkit.jobs.listings import Row
from modkit.jobs.tasks import ProcessTask
from modkit.model.address import Address
from modkit.workspace.workspace import Workspace
from ui.session.results import RowsView
from ui.tasks.watcher import TaskWatcher
from ui.widgets.building import plain_label, row
from ui.widgets.default_button import offer
from ui.widgets.forms import FormDialog

_MOST_LISTED = 2000


class MissingTextDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Missing Text", "Go There")
        self._workspace = workspace
        self._watcher = TaskWatcher(self)
        texts = text_edits.mod_editor_of(workspace).texts
        self.language, self.everything = QComboBox(), QCheckBox("The &game's texts too")
        self.language.setAccessibleName("Language")
        self.language.addItem("Every language", [])
        for language in dict.fromkeys((*texts.languages(), *texts.optional_languages())):
            self.language.addItem(language, [language])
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
        self.list.rows.clear()
        self.count.setText("Reading…")
        offer(self.accept_button, False)
        work = partial(
            gap_rows,
            languages=self.language.currentData(),
            everything=self.everything.isChecked(),
            most=_MOST_LISTED,
        )
        self._watcher.watch(ProcessTask(self._workspace, work))

    def _show_gaps(self, found: tuple[list[Row], int]) -> None:
        rows, total = found
        self.list.rows.extend(rows)
        self.list.fit_columns()
        self.list.selectRow(0)
        shown = f"; the first {len(rows):,} are listed" if len(rows) < total else ""
        self.count.setText(f"{total:,} to do{shown}" if total else "Nothing is lacking.")
        offer(self.accept_button, bool(total))
