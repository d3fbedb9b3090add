"""How the window was left: its size, its panes, and the last entries of each mod.

None of it is worth a message, so what cannot be read or written is passed over.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QByteArray

from modkit.base.errors import ModkitError
from modkit.model.address import Address
from modkit.storage import settings

_SETTING, _FORMAT = "window", 1
_MOST_KEPT = 20


class LeftOff(NamedTuple):
    """Where the user was in a mod or a save."""

    entries: tuple[Address, ...] = ()
    """The latest first."""
    tab: str = ""


def geometry() -> QByteArray:
    return _bytes(_recall("geometry", "main"))


def remember_geometry(state: QByteArray) -> None:
    _remember("geometry", "main", _text(state))


def layout(panes: str) -> QByteArray:
    """A save has other panes than a mod, so each set of them has a layout of its own."""
    return _bytes(_recall("layouts", panes))


def remember_layout(panes: str, state: QByteArray) -> None:
    _remember("layouts", panes, _text(state))


def left_off(path: Path) -> LeftOff:
    match _recall("places", str(path)):
        case {"entries": list(entries), "tab": str(tab)}:
            return LeftOff(tuple(filter(None, map(_address, entries))), tab)
    return LeftOff()


def remember_left_off(path: Path, place: LeftOff) -> None:
    _remember("places", str(path), place._asdict())


def _address(stored: object) -> Address | None:
    match stored:
        case [str(kind), str(entry), str(field)]:
            return Address(kind, entry, field)
    return None


def _bytes(stored: object) -> QByteArray:
    is_sound = isinstance(stored, str) and stored.isascii()
    return QByteArray.fromBase64(str(stored).encode()) if is_sound else QByteArray()


def _text(state: QByteArray) -> str:
    return state.toBase64().toStdString()


def _parts() -> dict[str, dict[str, Any]]:
    stored = settings.recall(_SETTING, {})
    if stored.get("format") != _FORMAT:
        return {}
    return {name: part for name, part in stored.items() if isinstance(part, dict)}


def _recall(part: str, key: str) -> object:
    return _parts().get(part, {}).get(key)


def _remember(part: str, key: str, value: object) -> None:
    parts = _parts()
    others = [item for item in parts.get(part, {}).items() if item[0] != key]
    parts[part] = dict([(key, value), *others][:_MOST_KEPT])
    with suppress(ModkitError):
        settings.remember(_SETTING, {"format": _FORMAT, **parts})
