import queue
import threading

import pytest

from modkit.storage import watching
from tests.helpers import write


@pytest.fixture
def watch():
    made = []

    def start(folder, on_activity=lambda: None):
        made.append(watching.FolderWatcher({folder: True}, on_activity))
        return made[-1]

    yield start
    for watcher in made:
        watcher.stop()


def test_a_folder_that_is_renamed_and_comes_back_is_watched_again(tmp_path, watch):
    folder, touched = write(tmp_path / "mod/a", "").parent, threading.Event()
    watcher = watch(folder, touched.set)
    away = folder.rename(tmp_path / "away")
    watcher.renew()
    assert watcher.unwatched == [folder]
    away.rename(folder)
    watcher.renew()
    touched.clear()
    write(folder / "a", "1")
    assert touched.wait(60)
    assert watcher.unwatched == []


def test_watchdog_for_windows_is_not_left_to_wait_for_a_missing_folder(
    tmp_path, watch, monkeypatch
):
    asked = []

    def give_up(observer, handler, path, recursive):
        asked.append(path)
        raise queue.Empty

    monkeypatch.setattr(watching.Observer, "schedule", give_up)
    for folder in (tmp_path / "missing", tmp_path):
        assert watch(folder).unwatched == [folder]
    assert asked == [str(tmp_path)]
