"""Windows beside the main one, which show what a task finds."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from modkit.jobs.listings import Listing, Row
from modkit.jobs.tasks import ProcessTask
from modkit.workspace.workspace import Workspace
from ui.session.session import Session
from ui.tasks.watcher import TaskWatcher
from ui.widgets.building import Part, button, column, fit_screen, plain_label, row, search_box
from ui.widgets.rows import RowsView

HOW_TO_FOLLOW = "Double-click a row, or press Enter on it, to go there."


class TaskWindow(QDialog):
    """A window that runs one task at a time while editing goes on. Closing it stops the task."""

    def __init__(self, session: Session, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.session = session
        self.setWindowTitle(title)
        self.status = plain_label(wrap=True)
        self.watcher = TaskWatcher(self)

    @property
    def is_running(self) -> bool:
        return self.watcher.task is not None

    def bring_up(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()

    def stop(self) -> None:
        if self.is_running:
            self.watcher.cancel()
            self.show_state("Stopped before the end.")

    def show_state(self, status: str) -> None:
        """The task has begun or ended."""
        self.status.setText(status)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.stop()
        super().hideEvent(event)


class ResultsWindow(TaskWindow):
    """Lists that a task fills, a tab for each. It stays open while their rows are followed."""

    chosen = Signal(object)
    """With the row's address or place."""

    def __init__(self, session: Session, parent: QWidget, title: str) -> None:
        super().__init__(session, parent, title)
        self.lists: dict[str, RowsView] = {}
        self.tabs = QTabWidget(documentMode=True)
        self.filter = search_box("Filter the rows")
        self.filter.setMaximumWidth(220)
        self.stop_button = button("S&top", self.stop)
        self.stop_button.setEnabled(False)
        self._revision = session.workspace.files.revision
        self.watcher.yielded.connect(self._add)
        self.watcher.succeeded.connect(lambda: self.show_state(self.summary()))
        self.watcher.failed.connect(lambda error: self.show_state(str(error)))
        self.filter.textChanged.connect(self._narrow)
        session.data_changed.connect(self._note_edits)
        self.resize(1100, 400)
        fit_screen(self)

    def fill(self, *question: Part) -> None:
        footer = row(self.status, self.filter, grow=self.status)
        self.setLayout(column(row(*question, self.stop_button), self.tabs, footer, margin=8))

    def start(self, work: Callable[[Workspace], Iterable[Listing]]) -> None:
        self.stop()
        self.session.finish_editing()
        self.tabs.clear()
        while self.lists:
            self.lists.popitem()[1].deleteLater()
        self.filter.clear()
        self._revision = self.session.workspace.files.revision
        self.watcher.watch(ProcessTask(self.session.workspace, work))
        self.show_state("Reading…")

    def summary(self) -> str:
        """What to say once the lists are complete."""
        raise NotImplementedError

    def count(self, title: str) -> int:
        return len(self.lists[title].rows.rows) if title in self.lists else 0

    def show_state(self, status: str) -> None:
        super().show_state(status)
        for view in self.lists.values():
            view.fit_columns()
        self.stop_button.setEnabled(self.is_running)
        self._note_edits()

    def _add(self, listing: Listing) -> None:
        if listing.title not in self.lists:
            made = self.lists[listing.title] = RowsView(listing.headings)
            made.activated.connect(lambda index: self._follow(made.rows.shown[index.row()]))
            made.rows.narrow(self.filter.text())
            self.tabs.addTab(made, listing.title)
        view = self.lists[listing.title]
        is_first = not view.rows.rows
        view.rows.extend(listing.rows)
        if is_first:
            view.fit_columns()
            view.selectRow(0)
        self.tabs.setTabText(self.tabs.indexOf(view), f"{listing.title} ({len(view.rows.rows):,})")

    def _narrow(self, wanted: str) -> None:
        for view in self.lists.values():
            view.rows.narrow(wanted)

    def _follow(self, item: Row) -> None:
        if item.target:
            self.chosen.emit(item.target)

    def _note_edits(self) -> None:
        is_outdated = self._revision != self.session.workspace.files.revision
        if is_outdated and self.lists and not self.is_running:
            self.status.setText("The mod has changed since this list was made.")
