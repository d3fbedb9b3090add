"""File operations that behave alike on every system."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Literal

from modkit.base.errors import ModkitError, Place, file_error
from modkit.storage.retrying import retried
from parsers import limits

Suffix = str | tuple[str, ...]
"""How a file's name ends, in lower case."""

TEMPORARY_SUFFIX = ".modkit-tmp"
VERSION_CONTROL = frozenset({".git", ".svn", ".hg"})
_ABSENT = (FileNotFoundError, NotADirectoryError)
_EMACS_LOCK = ".#"  # A link to nowhere, beside each file that is being edited.


def names_in(folder: Path) -> list[str]:
    """Empty if there is no such folder. One that is there but cannot be listed is an error."""
    try:
        return retried(folder, partial(os.listdir, folder))
    except OSError as error:
        if not _is_no_folder(error):
            raise file_error("list", folder, error) from error
        require_no_broken_link(folder)
        return []


def _is_no_folder(error: OSError) -> bool:
    # Asked to list a file, Wine says that its name is invalid.
    return isinstance(error, _ABSENT) or os.path.isfile(error.filename or "")  # noqa: PTH113


def find_child(folder: Path, *names: str) -> Path | None:
    """The file or folder under `folder` with these names in any letter case, as on Windows."""
    for name in names:
        matches = [child for child in names_in(folder) if child.lower() == name.lower()]
        if not matches:
            return None
        folder /= name if name in matches else min(matches)
    return folder


def look_for(folder: Path, *names: str) -> Path | None:
    """As `find_child`, in a place that is only a guess and may be closed to this user."""
    try:
        return find_child(folder, *names)
    except ModkitError:
        exact = folder.joinpath(*names)
        return exact if os.path.exists(exact) else None  # noqa: PTH110 - pathlib's would raise


def spelled_as_on_disk(folder: Path, *names: str) -> Path:
    """A path under `folder` that reuses the spelling of whatever part of it exists."""
    for name in names:
        folder = find_child(folder, name) or folder / name
    return folder


def list_files(folder: Path, suffix: Suffix, *, recursive: bool) -> list[Path]:
    """Empty if there is no such folder. One that is there but cannot be listed is an error."""
    try:
        return retried(folder, lambda: [*_walk(folder, suffix, recursive)])
    except OSError as error:
        raise file_error("list", Path(error.filename or folder), error) from error


def _walk(folder: Path, suffix: Suffix, recursive: bool) -> Iterator[Path]:
    """Links are followed, except to a folder above this one, which may hold the whole disk."""
    reals = {folder: real_path(folder)}
    visited = set(reals[folder].parents)
    for name, folders, files in os.walk(folder, onerror=_raise_unless_absent, followlinks=True):
        parent = Path(name)
        if len(parent.parts) - len(folder.parts) > limits.FOLDER_DEPTH:
            cause = f"its folders are nested deeper than the limit of {limits.FOLDER_DEPTH} levels"
            raise ModkitError(cause, Place(folder))
        may_be_link = parent == folder or os.name == "nt" or parent.is_symlink()  # Or a junction.
        reals[parent] = real_path(parent) if may_be_link else reals[parent.parent] / parent.name
        if reals[parent] in visited:
            folders.clear()
            continue
        visited.add(reals[parent])
        folders[:] = sorted(folders) if recursive else []
        for file in (file for file in files if not file.startswith(_EMACS_LOCK)):
            is_wanted = file.lower().endswith(suffix)
            if recursive and not (is_wanted and suffix):
                _require_no_lost_folder(parent / file)
            if is_wanted:
                yield parent / file


def _raise_unless_absent(error: OSError) -> None:
    if not _is_no_folder(error):
        raise error
    require_no_broken_link(Path(error.filename))


def _require_no_lost_folder(path: Path) -> None:
    """A link that leads nowhere is listed as a file. Only its name tells that it was one."""
    if not os.path.exists(path):  # noqa: PTH110 - pathlib's would raise
        import mimetypes

        if mimetypes.guess_type(path.name)[0] is None:
            require_no_broken_link(path)


def require_no_broken_link(path: Path) -> None:
    """A path that is not found may be there after all, behind a link whose drive is missing."""
    nearest = next(filter(os.path.lexists, (path, *path.parents)), None)
    if nearest and not os.path.exists(nearest) and real_path(nearest) != nearest:  # noqa: PTH110
        cause = f"it is a link to {real_path(nearest)}, which cannot be reached"
        raise ModkitError(cause, Place(nearest))


def real_path(path: Path) -> Path:
    """As `resolve`, which raises on a loop of links before Python 3.13."""
    return Path(os.path.realpath(path))


def read_if_present(path: Path) -> bytes | None:
    try:
        _require_readable(path, path.stat())
        return retried(path, path.read_bytes)
    except _ABSENT:
        require_no_broken_link(path)
        return None
    except OSError as error:
        raise file_error("read", path, error) from error


def first_bytes(path: Path, count: int) -> bytes:
    return bytes_at(path, 0, count)


def bytes_at(path: Path, offset: int, count: int) -> bytes:
    try:
        with retried(path, lambda: path.open("rb")) as stream:
            stream.seek(offset)
            return stream.read(count)
    except OSError as error:
        raise file_error("read", path, error) from error


def _require_readable(path: Path, status: os.stat_result) -> None:
    """Opening a pipe waits for ever, and a device may never end."""
    if not stat.S_ISREG(status.st_mode):
        what = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe or a device"
        raise ModkitError(f"cannot read it: this is {what}, not a file", Place(path))
    if status.st_size > limits.FILE_BYTES:
        cause = f"the file is larger than the limit of {limits.megabytes(limits.FILE_BYTES)}"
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


def write_temporary(temporary: Path, data: bytes | Path, path: Path) -> None:
    """Write all of a file, with the permissions of the one that it will replace."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        _write(temporary, "xb", data)
        with suppress(OSError):
            shutil.copymode(path, temporary)
    except OSError:
        discard(temporary)
        raise


def write_in_place(path: Path, data: bytes | Path) -> None:
    """For a file with hard links. A crash leaves only the start of `data` in it."""
    _write(path, "wb", data)


def _write(path: Path, mode: Literal["xb", "wb"], data: bytes | Path) -> None:
    """A path is copied piece by piece, as a mod's art can run to gigabytes."""
    source = BytesIO(data) if isinstance(data, bytes) else retried(data, lambda: data.open("rb"))
    with source, retried(path, lambda: path.open(mode)) as stream:
        shutil.copyfileobj(source, stream)
        stream.flush()
        os.fsync(stream.fileno())


def write_atomically(path: Path, data: bytes | Path) -> None:
    """A link to a file stays a link."""
    target = real_path(path) if os.path.isfile(path) else path  # noqa: PTH113 - pathlib's may raise
    temporary = temporary_for(target)
    try:
        write_temporary(temporary, data, target)
        retried(target, partial(temporary.replace, target))
    except OSError as error:
        discard(temporary)
        raise file_error("write", path, error) from error


def discard(temporary: Path) -> None:
    with suppress(OSError):
        retried(temporary, temporary.unlink)
