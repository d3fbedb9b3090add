"""Running a command again whenever the files change."""

import threading
import time
from argparse import Namespace
from collections.abc import Iterator

from modkit.cli import flags
from modkit.cli.opening import open_and_warn
from modkit.storage.watching import FolderWatcher

_QUIET_SECONDS = 0.25


def changes_to(arguments: Namespace) -> Iterator[None]:
    """Yields at once, and again each time that the folder has changed and gone quiet."""
    touched = threading.Event()
    watcher = FolderWatcher(open_and_warn(flags.requested(arguments)).setup.watched, touched.set)
    try:
        while True:
            yield
            while not touched.wait(_QUIET_SECONDS):  # Windows cannot interrupt an endless wait.
                pass
            while touched.is_set():
                touched.clear()
                time.sleep(_QUIET_SECONDS)
            watcher.renew()
    finally:
        watcher.stop()
