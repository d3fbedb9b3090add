"""Places in long work where it says how far it is, and where another thread can cancel it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Cancelled(BaseException):
    """Ends cancelled work. It is no ModkitError, which a reader would keep as its file's fault."""


class Progress(NamedTuple):
    """How far work has come: the stage that it is in, or an amount, if it knows its total."""

    stage: str = ""
    done: int = 0
    total: int = 0


@dataclass
class Monitor:
    """Hears the progress of the work that is done while it is `active`, and can cancel it."""

    listener: Callable[[Progress], object] = lambda progress: None
    detail: str = ""
    """What the work has in hand, such as a file's name. It changes too often to be announced."""
    is_cancelled: bool = False

    @contextmanager
    def active(self) -> Iterator[None]:
        before = _MONITOR.set(self)
        try:
            yield
        finally:
            _MONITOR.reset(before)


_MONITOR: ContextVar[Monitor | None] = ContextVar("monitor", default=None)


def report_progress(stage: str = "", done: int = 0, total: int = 0) -> None:
    if monitor := _MONITOR.get():
        monitor.listener(Progress(stage, done, total))


def checkpoint(detail: str = "") -> None:
    """Work may end here, so whatever keeps a result must keep it only once it is complete."""
    if monitor := _MONITOR.get():
        monitor.detail = detail or monitor.detail
        if monitor.is_cancelled:
            raise Cancelled


def stoppable(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        checkpoint()
        yield item
