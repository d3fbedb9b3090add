"""File operations that behave alike on every system."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from modkit.errors import ModkitError, Place, file_error
from parsers import limits

Suffix = str | tuple[str, ...]
"""How a file's name ends, in lower case."""

TEMPORARY_SUFFIX = ".modkit-tmp"
_PACKED_ART = (".fpk", ".bik", ".wav", ".mp3", ".bundle", "")  # Unity's bundles often have none.


def find_child(folder: Path, *names: str) -> Path | None:
    """The file or folder under `folder` with these names in any letter case, as on Windows."""
    for name in names:
        try:
            present = sorted(os.listdir(folder))  # noqa: PTH208 - paths are slow to make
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


def list_files(folder: Path, suffix: Suffix, *, recursive: bool) -> list[Path]:
    """Links are followed, except to a folder above this one, which may hold the whole disk."""
    found, top = [], real_path(folder)
    visited, waiting = {str(above) for above in top.parents}, [(folder, str(top), 0)]
    while waiting:
        parent, real, depth = waiting.pop()
        if depth > limits.FOLDER_DEPTH:
            cause = f"its folders are nested deeper than the limit of {limits.FOLDER_DEPTH} levels"
            raise ModkitError(cause, Place(folder))
        for name, is_folder, is_link in () if real in visited else _children(parent):
            if not is_folder and name.lower().endswith(suffix):
                found.append(parent / name)
            elif is_folder and recursive:
                inner = f"{real}{os.sep}{name}"
                inner = os.path.realpath(inner) if is_link else inner
                waiting.append((parent / name, inner, depth + 1))
        visited.add(real)
    return found


def _children(folder: Path) -> Iterator[tuple[str, bool, bool]]:
    """Each name, whether it is a folder, and whether it may be a link. The last name first."""
    with suppress(OSError), os.scandir(folder) as listing:
        for child in sorted(listing, key=lambda child: child.name, reverse=True):
            is_link = child.is_symlink() or os.name == "nt"  # A junction passes for no link.
            yield child.name, _is_folder(child), is_link


def _is_folder(child: os.DirEntry[str]) -> bool:
    with suppress(OSError):  # A loop of links, or one into a forbidden place.
        return child.is_dir()
    return False


def real_path(path: Path) -> Path:
    """As `resolve`, which raises on a loop of links before Python 3.13."""
    return Path(os.path.realpath(path))


def read_if_present(path: Path) -> bytes | None:
    try:
        _require_readable(path, path.stat())
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise file_error("read", path, error) from error


def first_bytes(path: Path, count: int) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(count)
    except OSError as error:
        raise file_error("read", path, error) from error


def _require_readable(path: Path, status: os.stat_result) -> None:
    """Opening a pipe waits for ever, and a device may never end."""
    if not stat.S_ISREG(status.st_mode):
        what = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe or a device"
        raise ModkitError(f"cannot read it: this is {what}, not a file", Place(path))
    if status.st_size > limits.FILE_BYTES:
        limit = limits.PACKED_ART_BYTES if path.suffix.lower() in _PACKED_ART else limits.FILE_BYTES
        if status.st_size > limit:
            cause = f"the file is larger than the limit of {limits.megabytes(limit)}"
            raise ModkitError(cause, Place(path))


def require_inside(path: Path, root: Path) -> None:
    """A file is replaced from within its folder, so that must not lead elsewhere either."""
    for step in (path, path.parent):
        if not real_path(step).is_relative_to(real_path(root)):
            cause = f"it is a link to {real_path(step)}, and Modkit writes only inside {root}"
            raise ModkitError(cause, Place(step))


def temporary_for(path: Path) -> Path:
    """A name beside `path`, so that it can be renamed to it in one step."""
    return path.with_name(f".{os.urandom(4).hex()}{TEMPORARY_SUFFIX}")


def write_temporary(temporary: Path, data: bytes, path: Path) -> None:
    """Write all of a file, with the permissions of the one that it will replace."""
    path.parent.mkdir(parents=True, exist_ok=True)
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


def write_atomically(path: Path, data: bytes) -> None:
    temporary = temporary_for(path)
    try:
        write_temporary(temporary, data, path)
        temporary.replace(path)
    except OSError as error:
        discard(temporary)
        raise file_error("write", path, error) from error


def discard(temporary: Path) -> None:
    with suppress(OSError):
        temporary.unlink()
