"""Waiting for a task. Each of these raises what the work does, or DeclinedError on Cancel."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, TypeVar

from PySide6.QtWidgets import QApplication

from modkit.base import garbage
from modkit.jobs.tasks import Call, ProcessTask, Task, ThreadTask
from modkit.jobs.worker import Finished
from modkit.workspace.workspace import Workspace
from ui.tasks.event_blocker import EventBlocker
from ui.tasks.progress_dialog import ProgressDialog
from ui.widgets.typed_ahead import typed_ahead

T = TypeVar("T")
_UNNOTICED_SECONDS = 0.07
_TURN_SECONDS = 0.025
_SECONDS_WITHOUT_DIALOG = 0.3
_SWITCH_SECONDS = 0.0002


def in_thread(
    stage: str, work: Callable[[], T], *, can_cancel: bool = True, can_paint: bool = False
) -> T:
    """The work must touch no widget. The window `can_paint` if the two share no workspace."""
    if ThreadTask.current():
        return work()
    # A collection on another thread could destroy a widget, which only the main one may do.
    with garbage.paused(), _quick_thread_switches():
        return _wait(ThreadTask(work), stage, can_cancel=can_cancel, can_paint=can_paint)


def in_process(stage: str, workspace: Workspace, work: Callable[[Workspace], T]) -> T:
    try:
        return _wait(ProcessTask(workspace, work), stage, can_cancel=True, can_paint=True)
    finally:
        typed_ahead().interrupt()  # What it found is to be seen before a key accepts it.


def in_window(ask: Callable[[], T]) -> T:
    """For work on a thread that has a question for the user."""
    task = ThreadTask.current()
    return task.call_in_owner(ask) if task else ask()


def _wait(task: Task[T], stage: str, *, can_cancel: bool, can_paint: bool) -> T:
    while task.is_running:
        message = _next_pause(task, _UNNOTICED_SECONDS)
        if message is None:
            with EventBlocker(can_paint=can_paint) as blocker:
                dialog_due = monotonic() + _SECONDS_WITHOUT_DIALOG
                while (message := _next_pause(task, _TURN_SECONDS)) is None:
                    if blocker.dialog is None and monotonic() >= dialog_due:
                        blocker.dialog = ProgressDialog(task, stage, can_cancel=can_cancel)
                    if blocker.dialog:
                        blocker.dialog.show_progress()
                    QApplication.processEvents()
        if isinstance(message, Call):
            message.make()
    return task.result()


def _next_pause(task: Task[Any], seconds: float) -> Call | Finished | None:
    """The task's end, or its wait for the window, if either comes within so long."""
    deadline = monotonic() + seconds
    while (left := deadline - monotonic()) > 0:
        if isinstance(message := task.receive(left), Call | Finished):
            return message
    return None


@contextmanager
def _quick_thread_switches() -> Iterator[None]:
    """Each event makes the window wait its turn in Python: as a rule 5 ms, a hundred times over."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)
