"""Long work whose result has to be in this process, such as a table's trees.

It runs on a thread. The workspace is not safe on two, so the window stands by until it is done.
"""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor
from concurrent.futures import wait as wait_on
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import Any, Generic, TypeVar

from modkit.base import garbage
from modkit.base.progress import Watch, checkpoint
from modkit.workspace.workspace import DeclinedError
from ui.tasks.standby import Standby

T = TypeVar("T")
_UNNOTICED_SECONDS = 0.07
_TURN_SECONDS = 0.025
_SWITCH_SECONDS = 0.0002
_THREADS = ThreadPoolExecutor(thread_name_prefix="waited-for")


def wait(
    stage: str, work: Callable[[], T], *, can_cancel: bool = True, is_apart: bool = False
) -> T:
    """Raises what the work does, or DeclinedError if the user cancels. It must touch no widget.

    Work that `is_apart` shares nothing with the window, which can then paint as usual.
    """
    if _JOB.get():
        return work()
    # A collection on another thread could destroy a widget, which only the main one may do.
    with garbage.paused(), _quick_turns():
        job = _Job(work)
        while not job.outcome.done():
            if not job.rests_within(_UNNOTICED_SECONDS):
                with Standby(stage, job.watch, can_cancel=can_cancel, paints=is_apart) as standby:
                    while not job.rests_within(_TURN_SECONDS):
                        standby.turn()
            job.answer()
    if job.watch.is_stopped:
        raise DeclinedError("Cancelled.")
    return job.outcome.result()


def in_window(ask: Callable[[], T]) -> T:
    """For work that has a question for the user. It rests until that is answered."""
    job = _JOB.get()
    if job is None:
        return ask()
    checkpoint()  # After Cancel, no answer could make a difference.
    answer: Future[T] = Future()
    job.question.set_result((ask, answer))
    return answer.result()


class _Job(Generic[T]):
    def __init__(self, work: Callable[[], T]) -> None:
        self.watch = Watch()
        self.question: Future[tuple[Callable[[], Any], Future[Any]]] = Future()
        context = copy_context()
        context.run(_JOB.set, self)
        self.outcome: Future[T] = _THREADS.submit(lambda: context.run(self.watch.run, work))

    def rests_within(self, seconds: float) -> bool:
        either: list[Future[Any]] = [self.outcome, self.question]
        return bool(wait_on(either, seconds, FIRST_COMPLETED).done)

    def answer(self) -> None:
        if self.question.done():
            (ask, answer), self.question = self.question.result(), Future()
            try:
                answer.set_result(ask())
            except BaseException as error:  # It is the work's to handle, which would never end.
                answer.set_exception(error)


_JOB: ContextVar[_Job[Any] | None] = ContextVar("job", default=None)


@contextmanager
def _quick_turns() -> Iterator[None]:
    """Each event makes the window wait its turn in Python: as a rule 5 ms, a hundred times over."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)
