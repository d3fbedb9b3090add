"""Keeping up with the keys when a preview takes longer than a frame."""

from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import QObject

from ui.widgets.building import timer

_PAUSE_MS = 150
_MOST_FOR_ALL, _MOST_FOR_HEADLINE = 0.009, 0.1
"""In seconds. Painting takes the rest of a frame."""


class Pacer:
    """Shows all of a preview if that has been quick. Else the rest waits for a pause in typing."""

    def __init__(
        self, parent: QObject, show_all: Callable[[], None], show_headline: Callable[[], None]
    ) -> None:
        self._show_all, self._show_headline = show_all, show_headline
        self._seconds = {show_all: 0.0, show_headline: 0.0}
        self._pause = timer(parent, _PAUSE_MS, lambda: self._timed(show_all))

    def start_anew(self) -> None:
        self._pause.stop()
        self._seconds[self._show_headline] = 0
        self._timed(self._show_all)

    def keep_up(self) -> None:
        if self._seconds[self._show_all] <= _MOST_FOR_ALL:
            self._timed(self._show_all)
            return
        if self._seconds[self._show_headline] <= _MOST_FOR_HEADLINE:
            self._timed(self._show_headline)
        self._pause.start()

    def _timed(self, show: Callable[[], None]) -> None:
        start = perf_counter()
        show()
        self._seconds[show] = perf_counter() - start
