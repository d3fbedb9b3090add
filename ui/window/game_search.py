"""Looking for the installed games while the window stays in use."""

from contextlib import ExitStack

from PySide6.QtCore import QObject, Signal

from modkit.base import garbage
from modkit.games.catalogue import installed_games
from modkit.jobs.tasks import ThreadTask
from ui.tasks.watcher import TaskWatcher


class GameSearch(QObject):
    """A search on a thread, since a sleeping or a network drive can take seconds to answer."""

    finished = Signal(object)
    """With the games that were found."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._while_running = ExitStack()
        self._watcher = TaskWatcher(self)
        self._watcher.ended.connect(self._while_running.close)
        self._watcher.succeeded.connect(self.finished)
        self._watcher.failed.connect(lambda _: self.finished.emit([]))

    @property
    def is_running(self) -> bool:
        return self._watcher.task is not None

    def start(self) -> None:
        self.stop()
        # A collection on another thread could destroy a widget, which only the main one may do.
        self._while_running.enter_context(garbage.paused())
        self._watcher.watch(ThreadTask(installed_games))

    def stop(self) -> None:
        self._watcher.cancel()
