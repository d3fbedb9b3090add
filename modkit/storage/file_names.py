"""Names that Windows changes or forbids. The games run there, so they are refused everywhere."""

import os
import re
from pathlib import Path

from modkit.base.errors import ModkitError, Place

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(?:COM|LPT)[1-9¹²³]) *(?:\.|$)", re.I)


def objection_to(name: str) -> str:
    """Why a file or folder cannot have this name on Windows, or nothing if it can."""
    if forbidden := _FORBIDDEN.search(name):
        return f"Windows allows no {forbidden[0]!r} in a name"
    if name.endswith((".", " ")):
        return "Windows drops a dot or a space at the end of a name"
    if device := _DEVICE.match(name):
        return f"Windows keeps the name {device[1].upper()} for a device"
    return ""


def require_possible_on_windows(folder: Path) -> None:
    """For a folder that is to be made, as the user spelled it: Windows tidies a full path."""
    missing = (above for above in folder.parents if not os.path.isdir(above))  # noqa: PTH112
    for step in (folder, *missing):
        if step.name != ".." and (objection := objection_to(step.name)):
            raise ModkitError(f"{objection}. Choose another name.", Place(step))
