"""A task reports in the same way from a thread and from a process."""

import multiprocessing
import os
import time
from functools import partial

import pytest

from modkit.base.errors import GameNotFoundError, ModkitError, Place
from modkit.base.progress import Monitor, Progress, checkpoint, report_progress
from modkit.checks.xml import queries
from modkit.edits.field_edits import set_value
from modkit.games.catalogue import open_workspace
from modkit.jobs.tasks import ProcessTask, ThreadTask
from modkit.jobs.worker import Finished, Part, Worker
from modkit.model.address import Address
from modkit.workspace.workspace import DeclinedError

EPIC = Address("GameSpeedInfo", "GAMESPEED_EPIC", "iGrowthPercent")


def growth(workspace):
    report_progress("Reading", 1, 2)
    return workspace.locate(EPIC).node.text


def counting(workspace):
    yield from range(3)


def failing(workspace):
    raise GameNotFoundError("it is not there", "civ4", Place(workspace.path, 7))


def endless(workspace):
    report_progress("Begun")
    while True:
        checkpoint()
        time.sleep(0.01)


def dying(workspace):
    os._exit(1)


def faulty(workspace):
    return 1 / 0


def messages(task):
    found = []
    while task.is_running:
        found.append(task.receive(60))
        assert found[-1] is not None
    return found


@pytest.fixture
def workspace(demo):
    before = multiprocessing.active_children()
    yield open_workspace(demo.civ4)
    assert {*multiprocessing.active_children()} <= {*before}


@pytest.fixture(params=["thread", "process"])
def start(request, workspace):
    if request.param == "thread":
        return lambda work: ThreadTask(partial(work, workspace))
    return partial(ProcessTask, workspace)


def test_work_sees_unsaved_edits_and_tells_its_progress(workspace, start):
    set_value(workspace, EPIC, "42")
    task = start(growth)
    assert messages(task) == [Progress("Reading", 1, 2), Finished("42")]
    assert (task.progress.stage, task.result()) == ("Reading", "42")


def test_an_error_comes_back_with_its_place(workspace, start):
    task = start(failing)
    messages(task)
    with pytest.raises(ModkitError) as raised:
        task.result()
    assert str(raised.value) == f"{workspace.path}:7: it is not there"


def test_cancelled_work_ends(start):
    task = start(endless)
    assert task.receive(60) == Progress("Begun")
    task.cancel()
    messages(task)
    with pytest.raises(DeclinedError):
        task.result()


def test_a_process_that_dies_before_it_has_begun_is_not_waited_for(workspace):
    others = multiprocessing.active_children()
    task = ProcessTask(workspace, growth)
    [process] = {*multiprocessing.active_children()} - {*others}
    process.kill()
    assert "stopped early" in str(messages(task)[-1].error)


def test_a_generator_sends_its_values_one_by_one(workspace):
    assert messages(ProcessTask(workspace, counting)) == [Part(0), Part(1), Part(2), Finished()]


def test_a_fault_in_a_process_reaches_the_log(workspace, caplog):
    task = ProcessTask(workspace, faulty)
    messages(task)
    with pytest.raises(ModkitError, match="stopped early"):
        task.result()
    assert "ZeroDivisionError" in caplog.text


def test_a_process_that_dies_is_reported(workspace):
    task = ProcessTask(workspace, dying)
    messages(task)
    with pytest.raises(ModkitError, match="stopped early"):
        task.result()


def test_a_kept_worker_follows_edits_that_are_saved_or_undone(workspace):
    def seen():
        task = ProcessTask(worker, growth)
        messages(task)
        assert not worker.is_behind
        return task.result()

    worker, original = Worker(workspace), growth(workspace)
    try:
        assert seen() == original
        set_value(workspace, EPIC, "42")
        assert seen() == "42"
        workspace.history.undo()
        assert seen() == original
        set_value(workspace, EPIC, "43")
        worker.note_edits()
        workspace.save()
        assert worker.is_behind
        assert seen() == "43"
    finally:
        worker.stop()


@pytest.mark.parametrize("is_long", [False, True])
def test_only_a_long_check_tells_its_bytes(workspace, monkeypatch, is_long):
    if is_long:
        monkeypatch.setattr(queries, "LONG_BYTES", 1)
    heard = []
    with Monitor(heard.append).active():
        workspace.findings()
    assert bool(heard) == is_long
    assert all(progress.done == progress.total for progress in heard[-1:])
