"""Reading Modkit's own JSON files, which anything may have damaged. Faults are ValueErrors."""

import hashlib
import json
import os
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

T = TypeVar("T")


class LaterFormatError(ValueError):
    """A file of ours is in a format that this version does not know yet."""

    def __init__(self) -> None:
        super().__init__("a later Modkit wrote it")


def read_json(data: bytes) -> Any:
    try:
        return json.loads(data)
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error


def read_versioned(data: bytes, known_format: int) -> Any:
    content = read_json(data)
    if part(content, "format", int) > known_format:
        raise LaterFormatError
    return content


def part(record: Any, key: str, kind: type[T]) -> T:
    value = record.get(key) if isinstance(record, dict) else None
    if not isinstance(value, kind):
        raise ValueError(f"its '{key}' is missing or damaged")
    return value


def optional_text(record: Any, key: str) -> str | None:
    return (
        None if isinstance(record, dict) and record.get(key, "") is None else part(record, key, str)
    )


def sha256_of(data: bytes | None) -> str | None:
    """How a stored file vouches for another's contents. Unlike the cache's keys, it is fixed."""
    return None if data is None else hashlib.sha256(data).hexdigest()


def path_under(folder: Path, name: str) -> Path:
    """The path for a stored name, which must not lead out of its folder."""
    path = folder / name
    is_inside = folder in path.parents and ".." not in path.parts[len(folder.parts) :]
    if not is_inside or PurePosixPath(name).is_absolute() or not is_possible_path(name):
        raise ValueError(f"it names {name!a}, which is no file in {folder}")
    return path


def is_possible_path(name: str) -> bool:
    """Whether the system can be asked about it. Otherwise even `exists` may raise."""
    try:
        os.fsencode(name)
    except UnicodeError:
        return False
    return "\0" not in name and all(len(step) < 256 for step in Path(name).parts)
