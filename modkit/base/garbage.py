"""All that we tell Python's collector of reference cycles.

Reading a mod makes millions of objects and almost no cycles, so the collector's default is to
spend seconds on finding nothing. Its settings hold for the whole process: only our own programs
call these functions, and the API never does.
"""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MANY_OBJECTS = 100_000
_NEVER = 2**30


def tune_for_command() -> None:
    """A short process has little garbage to collect."""
    gc.set_threshold(2 * _MANY_OBJECTS)
    atexit.register(freeze)  # Or Python searches every object as it exits.


def tune_for_window() -> None:
    """Old objects are searched only by `collect`, since that can take a second."""
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, _NEVER)
    atexit.register(freeze)


def switch_off() -> None:
    """For a worker process, which keeps what it reads until it ends."""
    gc.disable()


@contextmanager
def paused() -> Iterator[None]:
    was_paused = is_paused()
    switch_off()
    try:
        yield
    finally:
        if gc.get_count()[0] > _MANY_OBJECTS:
            freeze()  # Thawed, they count as old, and the next collections pass them by.
            gc.unfreeze()
        if not was_paused:
            gc.enable()


def is_paused() -> bool:
    return not gc.isenabled()


def collect() -> None:
    gc.collect()


def freeze() -> None:
    """No later collection searches the objects that exist now."""
    gc.freeze()
