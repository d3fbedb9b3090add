"""Places in long work where it says what it is doing, and where another thread can stop it."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


class Stopped(BaseException):
    """No ModkitError, which whoever reads a file would keep as that file's fault."""


@dataclass
class Watch:
    doing: str = ""
    is_stopped: bool = False

    def run(self, work: Callable[[], T]) -> T:
        before = _WATCH.set(self)
        try:
            return work()
        finally:
            _WATCH.reset(before)


_WATCH: ContextVar[Watch | None] = ContextVar("watch", default=None)


def checkpoint(doing: str = "") -> None:
    """Work may end here, so whatever keeps a result must keep it only once it is complete."""
    if watch := _WATCH.get():
        watch.doing = doing or watch.doing
        if watch.is_stopped:
            raise Stopped


def stoppable(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        checkpoint()
        yield item
