"""How other processes are started."""

import multiprocessing
import os
from multiprocessing.context import SpawnContext


def spawn_context() -> SpawnContext:
    """Windows has only `spawn`, and forking a process with Qt's threads is unsafe elsewhere."""
    # Or the new Python imports its first modules from the current folder, which may be a mod.
    os.environ["PYTHONSAFEPATH"] = "1"
    return multiprocessing.get_context("spawn")
