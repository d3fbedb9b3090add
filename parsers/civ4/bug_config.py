"""The files in `Assets/Config` by which mods built on BUG load modules and export functions."""

import re
from typing import NamedTuple

from parsers.xml.document import Element

_WORD = re.compile(r"[A-Za-z_]\w*")


class BugConfig(NamedTuple):
    """What such files say of the mod's Python."""

    words: frozenset[str] = frozenset()
    """All in their attributes, which is where they name modules and functions."""
    exports: frozenset[tuple[str, str]] = frozenset()
    """Each module, with a function that it is given."""


def read_config(root: Element) -> BugConfig:
    values = (value for element in root.iter("*") for value in element.values())
    exports = (
        (given["to"], given.get("as") or given.get("function", ""))
        for element in root.iter("{*}export", "{*}extend")
        if "to" in (given := dict(element.items()))
    )
    return BugConfig(frozenset(_WORD.findall(" ".join(values))), frozenset(exports))
