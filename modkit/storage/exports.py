"""Writing pictures, tables and pages to a file that the user names."""

from collections.abc import Callable
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.storage import disk
from modkit.storage.backups import Backups
from modkit.storage.saving import save_files
from modkit.storage.stored import sha256_of


def export(path: Path, data: bytes, what: str, is_ours: Callable[[bytes], bool]) -> Path:
    """`is_ours` recognises `what` Modkit writes, in a file of which it has no record."""
    require_replaceable(path, what, lambda present: not present or is_ours(present))
    return write_output(path, data)


def require_replaceable(path: Path, what: str, is_ours: Callable[[bytes], bool]) -> None:
    present = disk.read_if_present(path)
    if present is None or (is_unchanged := is_as_written(path, present)):
        return
    if not is_ours(present):
        raise left_alone(path, f"this exists and is no {what} of Modkit's")
    if is_unchanged is not None:
        raise left_alone(path, f"this {what} has been changed since Modkit wrote it")


def is_as_written(path: Path, present: bytes) -> bool | None:
    """None if Modkit has no record of writing it. Line ends, which git changes, do not count."""
    real = disk.real_path(path)
    if (written := Backups(real).last_saved(real)) is None:
        return None
    plain = present.replace(b"\r\n", b"\n")
    return written in map(sha256_of, (present, plain, plain.replace(b"\n", b"\r\n")))


def left_alone(path: Path, why: str) -> ModkitError:
    cause = f"{why}, so it is left alone. Choose another name, or delete it first."
    return ModkitError(cause, Place(path))


def write_output(path: Path, data: bytes) -> Path:
    """What it replaces gets a backup, which `restore` brings back."""
    disk.require_no_broken_link(path)
    real = disk.real_path(path)
    save_files({real: data}, Backups(real))
    return path
