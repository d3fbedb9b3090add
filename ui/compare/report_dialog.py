"""Writing a mod's report, in another process while the editing goes on."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QProgressBar, QWidget

from modkit.base.errors import ModkitError
from modkit.html_report.writing import write_report_since
from modkit.jobs.tasks import ProcessTask
from ui.compare.earlier_version import EarlierVersion
from ui.session.results import TaskWindow
from ui.session.session import Session
from ui.widgets import dialogs
from ui.widgets.building import button, column, plain_label, row

_ABOUT = (
    "One web page to post with a release: the changed values, their effects in play,"
    " what breaks saves, and the findings. Unsaved edits are included."
)


class ReportDialog(TaskWindow):
    """Asks what the report compares with, and has it written."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, parent, "Write Report")
        self.earlier = EarlierVersion(session.workspace.path)
        self.progress = QProgressBar(maximum=0, textVisible=False)
        self.write_button = button("&Write…", self.write)
        self.write_button.setDefault(True)
        self.open_button = button("&Open in Browser", self._open)
        self.close_button = button("", self.close)
        buttons = row(None, self.write_button, self.open_button, self.close_button)
        parts = plain_label(_ABOUT, wrap=True), self.earlier, self.status, self.progress
        self.setLayout(column(*parts, None, buttons, spacing=10, margin=12))
        self.resize(560, 210)
        self._written: Path | None = None
        self.watcher.succeeded.connect(self._show_written)
        self.watcher.failed.connect(lambda e: self.show_state(f"No report was written. {e}"))
        self.show_state("")

    def write(self) -> None:
        workspace = self.session.workspace
        try:
            earlier = self.earlier.chosen()
        except ModkitError as error:
            self.status.setText(str(error))
            return
        suggested = self._written or workspace.path.parent / f"{workspace.path.name}.html"
        if self.session.finish_editing() and (
            target := dialogs.pick_new_file(self, "Write a report", suggested, ".html", ".htm")
        ):
            self._written = None
            work = partial(write_report_since, earlier=earlier, target=target)
            self.watcher.watch(ProcessTask(workspace, work))
            self.show_state(f"Writing {target.name}. You can go on editing.")

    def _show_written(self, path: Path) -> None:
        self._written = path
        self.show_state(f"Wrote {path}")
        self.open_button.setFocus()

    def show_state(self, status: str) -> None:
        super().show_state(status)
        self.progress.setVisible(self.is_running)
        self.earlier.setEnabled(not self.is_running)
        self.write_button.setEnabled(not self.is_running)
        self.open_button.setEnabled(self._written is not None)
        self.close_button.setText("S&top" if self.is_running else "&Close")

    def _open(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(self._written)))
