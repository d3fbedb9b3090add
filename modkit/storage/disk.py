"""File operations that behave alike on every system."""

import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from modkit.errors import file_error

TEMPORARY_SUFFIX = ".modkit-tmp"


def find_child(folder: Path, *names: str) -> Path | None:
    """The file or folder under `folder` with these names in any letter case, as on Windows."""
    for name in names:
        try:
            present = sorted(child.name for child in folder.iterdir())
        except OSError:
            return None
        matches = [child for child in present if child.lower() == name.lower()]
        if not matches:
            return None
        folder /= name if name in matches else matches[0]
    return folder


def spelled_as_on_disk(folder: Path, *names: str) -> Path:
    """A path under `folder` that reuses the spelling of whatever part of it exists."""
    for name in names:
        folder = find_child(folder, name) or folder / name
    return folder


def list_files(folder: Path, suffix: str, *, recursive: bool) -> list[Path]:
    found, visited = [], set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        real = os.path.realpath(parent)
        if real not in visited:
            found += [Path(parent, name) for name in names if name.lower().endswith(suffix)]
        if real in visited or not recursive:
            folders.clear()
        visited.add(real)
    return found


def read_if_present(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise file_error("read", path, error) from error


def write_beside(path: Path, data: bytes) -> Path:
    """Write a finished temporary file that can be renamed to `path` in one step."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{uuid.uuid4().hex[:8]}{TEMPORARY_SUFFIX}")
    try:
        with temporary.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(OSError):
            shutil.copymode(path, temporary)
    except OSError:
        discard(temporary)
        raise
    return temporary


def write_atomically(path: Path, data: bytes) -> None:
    temporary = None
    try:
        temporary = write_beside(path, data)
        temporary.replace(path)
    except OSError as error:
        if temporary:
            discard(temporary)
        raise file_error("write", path, error) from error


def discard(temporary: Path) -> None:
    with suppress(OSError):
        temporary.unlink()
