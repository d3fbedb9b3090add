"""Learn that another program touched a folder. What changed is found by comparing contents."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from queue import Empty

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

_READING_EVENTS = ("opened", "closed_no_write")


class FolderWatcher(FileSystemEventHandler):
    """Calls back whenever anything in some folders is written, moved or deleted."""

    def __init__(self, folders: Mapping[Path, bool], on_activity: Callable[[], None]) -> None:
        """`folders` says which to watch with their subfolders. The call comes on another thread."""
        self._folders, self._on_activity = folders, on_activity
        self._watches: dict[Path, ObservedWatch] = {}
        self._identities: dict[Path, int | None] = {}
        self._observer = Observer()
        self._observer.start()
        self.renew()

    @property
    def unwatched(self) -> list[Path]:
        """Those that are missing or were replaced, or are beyond the system's limit on watches."""
        return [f for f in self._folders if self._identities.get(f, -1) != _identity(f)]

    def renew(self) -> None:
        """A watch ends with its folder, which a change of branch may remove and make again."""
        for folder in self.unwatched:
            self._identities.pop(folder, None)
            with suppress(KeyError):
                self._observer.unschedule(self._watches.pop(folder))
            # On Windows, watchdog waits two seconds for a folder that it cannot open, and then
            # raises Empty. Trying first spares the wait, unless the folder goes just then.
            with suppress(OSError, Empty):
                os.scandir(folder).close()
                recursive, identity = self._folders[folder], _identity(folder)
                watch = self._observer.schedule(self, str(folder), recursive=recursive)
                self._watches[folder], self._identities[folder] = watch, identity

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.event_type == "deleted":  # A new folder may get the number of the old one.
            self._identities.pop(Path(os.fsdecode(event.src_path)), None)
        if event.event_type not in _READING_EVENTS:
            self._on_activity()

    def stop(self) -> None:
        self._observer.stop()
        self._observer.join()


def _identity(folder: Path) -> int | None:
    with suppress(OSError):
        return folder.stat().st_ino
    return None
