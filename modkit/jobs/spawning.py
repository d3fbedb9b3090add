"""How other processes are started."""

import multiprocessing
import os
import sys
from multiprocessing.context import SpawnContext, get_spawning_popen
from typing import Any, NamedTuple


def spawn_context() -> SpawnContext:
    """Windows has only `spawn`, and forking a process with Qt's threads is unsafe elsewhere."""
    # Or the new Python imports its first modules from the current folder, which may be a mod.
    os.environ["PYTHONSAFEPATH"] = "1"
    return multiprocessing.get_context("spawn")


def handed_over(connection: Any) -> Any:
    """A pipe's end as an argument of a new process, such that the pipe breaks when that dies."""
    return _WindowsPipeEnd(connection) if sys.platform == "win32" else connection


class _WindowsPipeEnd(NamedTuple):
    """Gives the new process its handle at once.

    Python would keep a copy here for it to fetch. If it were stopped before that, the pipe would
    stay open, and whoever was writing to it or waiting for an answer would wait for ever.
    """

    connection: Any

    def __reduce__(self) -> tuple[type, tuple[int]]:
        starting: Any = get_spawning_popen()
        return type(self.connection), (starting.duplicate_for_child(self.connection.fileno()),)
