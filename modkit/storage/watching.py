"""Learn that another program touched a folder. What changed is found by comparing contents."""

from collections.abc import Callable, Mapping
from pathlib import Path

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

_READING_EVENTS = ("opened", "closed_no_write")


class FolderWatcher(FileSystemEventHandler):
    def __init__(self, folders: Mapping[Path, bool], on_activity: Callable[[], None]) -> None:
        """`folders` says which to watch with their subfolders. The call comes on another thread."""
        self.unwatched: list[Path] = []
        self._on_activity = on_activity
        self._observer = Observer()
        self._observer.start()
        for folder, recursive in folders.items():
            try:
                self._observer.schedule(self, str(folder), recursive=recursive)
            except OSError:
                self.unwatched.append(folder)

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.event_type not in _READING_EVENTS:
            self._on_activity()

    def stop(self) -> None:
        self._observer.stop()
        self._observer.join()
