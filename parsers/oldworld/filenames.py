"""What an Old World file's name says: which table it feeds, and how."""

from enum import Enum
from functools import cache
from typing import NamedTuple

_HYPHENATED_TABLE = "preload-text"


class Mode(Enum):
    """What a file does to its table."""

    MAIN = "main"
    ADD = "add"
    CHANGE = "change"
    APPEND = "append"
    REMOVE = "remove"


class FileRole(NamedTuple):
    """The table that a file feeds, and how."""

    table: str
    mode: Mode


@cache
def role_of(stem: str) -> FileRole:
    """`bonus-event-change` changes `bonus`. Any ending but `change` and `append` adds."""
    lower = stem.lower()
    if lower == "remove":
        return FileRole("", Mode.REMOVE)
    hyphenated = f"{lower}-".startswith(f"{_HYPHENATED_TABLE}-")
    table = stem[: len(_HYPHENATED_TABLE)] if hyphenated else stem.partition("-")[0]
    if table == stem:
        return FileRole(table, Mode.MAIN)
    endings = {"change": Mode.CHANGE, "append": Mode.APPEND}
    return FileRole(table, endings.get(lower.rpartition("-")[2], Mode.ADD))
