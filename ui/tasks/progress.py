"""Waiting for one answer from another process, while the window goes on drawing."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from modkit.base.errors import ModkitError
from modkit.jobs.background import BackgroundJob
from modkit.workspace.workspace import DeclinedError, Workspace
from ui.widgets.building import plain_label, timer
from ui.widgets.forms import FormDialog

T = TypeVar("T")
_POLL_MS = 20


class Errand(QObject):
    """The work yields the name of each stage that it begins, if it likes, and then its answer."""

    advanced = Signal(str)
    finished = Signal()

    def __init__(
        self, parent: QObject, workspace: Workspace, work: Callable[[Workspace], Iterable[Any]]
    ) -> None:
        super().__init__(parent)
        self._answer: Any = None
        self._job = BackgroundJob(workspace, work)
        self._timer = timer(self, _POLL_MS, self._poll, repeats=True)
        self._timer.start()

    def answer(self) -> Any:
        """Raises what the work did."""
        if self._answer is None:
            raise ModkitError(self._job.failure)
        return self._answer

    def stop(self) -> None:
        self._timer.stop()
        self._job.stop()

    def _poll(self) -> None:
        part = self._job.poll()
        if isinstance(part, str):
            self.advanced.emit(part)
        elif part is not None or not self._job.is_running:
            self._answer = part
            self.stop()
            self.finished.emit()


class ProgressDialog(FormDialog):
    def __init__(self, parent: QWidget | None, title: str, stage: str) -> None:
        super().__init__(parent, title, "")
        self.accept_button.hide()
        self.accept_button.setEnabled(False)
        self.stage, self.detail = plain_label(stage), plain_label()
        self.detail.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.detail.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.fill(self.stage, QProgressBar(minimum=0, maximum=0), self.detail)


def wait_for(
    parent: QWidget,
    workspace: Workspace,
    work: Callable[[Workspace], Iterable[str | T]],
    title: str,
    stage: str = "Starting…",
) -> T:
    """Raises DeclinedError if the user cancels."""
    dialog = ProgressDialog(parent, title, stage)
    errand = Errand(dialog, workspace, work)
    errand.advanced.connect(dialog.stage.setText)
    errand.finished.connect(dialog.accept)
    try:
        if not dialog.exec():
            raise DeclinedError("Cancelled.")
        return cast(T, errand.answer())
    finally:
        errand.stop()
        dialog.deleteLater()
