"""Writing a mod's report, in another process while the editing goes on."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QHideEvent
from PySide6.QtWidgets import QDialog, QProgressBar, QPushButton, QWidget

from modkit.base.errors import ModkitError
from modkit.html_report.writing import write_report_since
from modkit.jobs.tasks import ProcessTask
from ui.compare.earlier_version import EarlierVersion
from ui.session.session import Session
from ui.tasks.watcher import TaskWatcher
from ui.widgets import dialogs
from ui.widgets.building import column, plain_label, row

_ABOUT = (
    "One web page to post with a release: the changed values, their effects in play,"
    " what breaks saves, and the findings. Unsaved edits are included."
)


class ReportDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self.setWindowTitle("Write Report")
        self.earlier = EarlierVersion(session.workspace.path)
        self.status = plain_label(wrap=True)
        self.progress = QProgressBar(maximum=0, textVisible=False)
        self.write_button = QPushButton("&Write…")
        self.write_button.setDefault(True)
        self.open_button = QPushButton("&Open in Browser", autoDefault=False)
        self.close_button = QPushButton(autoDefault=False)
        about = plain_label(_ABOUT, wrap=True)
        buttons = row(None, self.write_button, self.open_button, self.close_button)
        layout = column(about, self.earlier, self.status, self.progress, None, buttons, margin=12)
        layout.setSpacing(10)
        self.setLayout(layout)
        self.resize(560, 210)
        self.write_button.clicked.connect(self.write)
        self.open_button.clicked.connect(self._open)
        self.close_button.clicked.connect(self.close)
        self._written: Path | None = None
        self._watcher = TaskWatcher(self)
        self._watcher.succeeded.connect(self._show_written)
        self._watcher.failed.connect(lambda e: self._show_state(f"No report was written. {e}"))
        self._show_state("")

    @property
    def is_running(self) -> bool:
        return self._watcher.task is not None

    def bring_up(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()

    def write(self) -> None:
        workspace = self._session.workspace
        try:
            earlier = self.earlier.chosen()
        except ModkitError as error:
            self.status.setText(str(error))
            return
        suggested = self._written or workspace.path.parent / f"{workspace.path.name}.html"
        if self._session.finish_editing() and (
            target := dialogs.pick_file(self, "Write a report", suggested, new=True)
        ):
            is_named = target.suffix.lower().startswith(".htm")
            target = target if is_named else target.with_name(f"{target.name}.html")
            self._written = None
            work = partial(write_report_since, earlier=earlier, target=target)
            self._watcher.watch(ProcessTask(workspace, work))
            self._show_state(f"Writing {target.name}. You can go on editing.")

    def hideEvent(self, event: QHideEvent) -> None:
        if self.is_running and not event.spontaneous():
            self._watcher.cancel()
            self._show_state("Stopped before the end.")
        super().hideEvent(event)

    def _show_written(self, path: Path) -> None:
        self._written = path
        self._show_state(f"Wrote {path}")
        self.open_button.setFocus()

    def _show_state(self, status: str) -> None:
        self.status.setText(status)
        self.progress.setVisible(self.is_running)
        self.earlier.setEnabled(not self.is_running)
        self.write_button.setEnabled(not self.is_running)
        self.open_button.setEnabled(self._written is not None)
        self.close_button.setText("S&top" if self.is_running else "&Close")

    def _open(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(self._written)))
