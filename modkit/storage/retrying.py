"""Waiting for a file that a virus scanner, an indexer or an editor holds for a moment."""

import errno
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
PAUSES = (0.01, 0.04, 0.1, 0.2, 0.4, 0.5, 0.75)
"""In seconds, before each further try."""

_forbidden: set[Path] = set()
"""Folders where waiting did not help last time. Their other files would each wait in vain."""


def retried(path: Path, action: Callable[[], T]) -> T:
    """Windows reports a sharing violation as it does a lack of permission, so both are retried."""
    pauses = iter(() if _forbidden and path.parent in _forbidden else PAUSES)
    while True:
        try:
            result = action()
        except OSError as error:
            if not (isinstance(error, PermissionError) or error.errno == errno.EBUSY):
                raise
            if (pause := next(pauses, None)) is None:
                _forbidden.add(path.parent)
                raise
            time.sleep(pause)
        else:
            if _forbidden:
                _forbidden.discard(path.parent)
            return result
