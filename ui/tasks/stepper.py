"""Work that is started anew by every keystroke, and so is too short-lived for a task."""

from collections.abc import Iterator
from time import perf_counter

from PySide6.QtCore import QObject, Signal

from ui.widgets.building import timer


class Stepper(QObject):
    """Runs a generator a few milliseconds at a time between frames, so typing never waits."""

    finished = Signal()

    def __init__(self, parent: QObject, seconds_at_a_time: float) -> None:
        super().__init__(parent)
        self._seconds = seconds_at_a_time
        self._steps: Iterator[object] | None = None
        self._timer = timer(self, 0, self._advance)

    @property
    def is_running(self) -> bool:
        return self._steps is not None

    def start(self, steps: Iterator[object], delay_ms: int = 0) -> None:
        self._steps = steps
        self._timer.start(delay_ms)

    def stop(self) -> None:
        self._steps = None
        self._timer.stop()

    def _advance(self) -> None:
        deadline = perf_counter() + self._seconds
        for _ in self._steps or ():
            if perf_counter() > deadline:
                self._timer.start(1)
                return
        self._steps = None
        self.finished.emit()
