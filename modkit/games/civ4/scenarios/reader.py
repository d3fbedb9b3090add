"""Recognising a WorldBuilder scenario."""

import re
from pathlib import Path

from modkit.storage.disk import first_bytes
from modkit.workspace.game import Reader, Request, Setup
from schemas.civ4.editions import SCENARIO_SUFFIXES

_OPENING = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*Version=[0-9].*?\n[ \t]*BeginGame", re.M | re.S)
_BINARY_SAVE = re.compile(rb"[^\0][\0\1]\0\0")
_HEAD_SIZE = 4096


def claim(path: Path) -> Path | None:
    """A file that is only named like one is claimed too, to say what is wrong with it."""
    if not path.is_file():
        return None
    head = first_bytes(path, _HEAD_SIZE)
    is_named_so = path.suffix.lower() in SCENARIO_SUFFIXES and not _BINARY_SAVE.match(head)
    return path if is_named_so or _OPENING.search(head) else None


def set_up(request: Request) -> Setup:
    from modkit.games.civ4.scenarios import opening  # `claim` sees every file, and must be quick.

    return opening.set_up(request)


READER = Reader("civ4", claim, set_up)
