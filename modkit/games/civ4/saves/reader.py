"""Recognising a Civilization IV save."""

import struct
from pathlib import Path

from modkit.storage.disk import first_bytes
from modkit.workspace.game import Reader, Request, Setup

_HEAD = struct.Struct("<2I5s")
_VERSIONS = range(100, 400)
_SUFFIXES = (".civbeyondswordsave", ".civwarlordssave", ".civ4savedgame")


def claim(path: Path) -> Path | None:
    """A save starts with its version, and the mod that it needs: none, or one under Mods."""
    if not path.is_file():
        return None
    head = first_bytes(path, _HEAD.size)
    if len(head) < _HEAD.size:
        return None
    version, mod_length, mod = _HEAD.unpack(head)
    is_for_mod = mod.lower() in (b"mods\\", b"mods/")
    is_likely = mod_length == 0 or path.suffix.lower() in _SUFFIXES
    return path if is_for_mod or (version in _VERSIONS and is_likely) else None


def near_miss(path: Path) -> str:
    if path.suffix.lower() not in _SUFFIXES or not path.is_file():
        return ""
    return "header: the file is cut short or damaged, as it does not start with a save's version"


def set_up(request: Request) -> Setup:
    from modkit.games.civ4.saves import opening  # Every file that is opened is offered to `claim`.

    return opening.set_up(request)


READER = Reader("civ4", claim, set_up, near_miss)
