"""Recognising an Old World save, or a scenario's map."""

import re
from pathlib import Path

from modkit.storage.disk import first_bytes
from modkit.workspace.game import Reader, Request, Setup

_HEAD_SIZE = 8192
_ZIP = b"PK\x03\x04"
# A table's file has the same root, but without these attributes and with entries inside.
_ROOT = (
    rb"<Root\s(?:[^<]*?\s)?(?:MapWidth|GameId|SaveDate|TurnScale)\s*="
    rb"|<Root\b[^<]*<(?:Team|Game|Player|City|Tile)\b"
)


def claim(path: Path) -> Path | None:
    """No other game has zips, so any is taken, and reading it says if it is no save."""
    if not path.is_file():
        return None
    head = first_bytes(path, _HEAD_SIZE)
    is_save = head.startswith(_ZIP) or re.search(_ROOT, head.replace(b"\0", b""))
    return path if is_save else None


def near_miss(path: Path) -> str:
    if not (path.is_file() and (path.suffix.lower() == ".zip" or path.name.startswith("OW-"))):
        return ""
    return "the file is cut short or damaged: it starts like neither a zip nor a save's XML"


def set_up(request: Request) -> Setup:
    from modkit.games.oldworld.saves import opening  # `claim` sees every file, and must be quick.

    return opening.set_up(request)


READER = Reader("oldworld", claim, set_up, near_miss)
