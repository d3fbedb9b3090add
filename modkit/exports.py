"""Writing pictures and tables to a file that the user names."""

from pathlib import Path

from modkit.errors import ModkitError, Place
from modkit.storage import disk


def export(path: Path, suffix: str, data: bytes) -> Path:
    """Exports have no backup, so a slip must not land on a save or on a mod's file."""
    if path.exists() and path.suffix.lower() != suffix:
        raise ModkitError(f"this exists and is no {suffix} file, so it is left alone", Place(path))
    disk.write_atomically(path, data)
    return path
