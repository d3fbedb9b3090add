"""Write a set of files: all of them or none, and a backup first."""

import os
from collections.abc import Mapping
from pathlib import Path

from modkit.errors import ModkitError, Place
from modkit.storage import disk
from modkit.storage.backups import BEFORE_SAVE, Backups
from modkit.storage.working_copy import Contents


def save_files(new: Mapping[Path, Contents], backups: Backups) -> list[Path]:
    """Make the disk hold `new`, and return the files that this changed."""
    old = {path: disk.read_if_present(path) for path in new}
    old = {path: data for path, data in old.items() if data != new[path]}
    if not old:
        return []
    for path in old:
        _require_writable(path, backups.root)
    backup = backups.store(old, BEFORE_SAVE)
    staged: dict[Path, Path] = {}
    replaced: list[Path] = []
    try:
        # Whatever needs space on the disk is done before the first real file is touched.
        for path in old:
            if (data := new[path]) is not None:
                staged[path] = disk.write_beside(path, data)
        for path in old:
            _put_in_place(path, staged.get(path))
            replaced.append(path)
    except OSError as error:
        if _roll_back({done: old[done] for done in replaced}):
            backups.discard(backup)
            outcome = "Nothing was changed."
        else:
            outcome = f"Some files were already replaced; backup {backup.number} has them."
        hint = " Is it open in another program?" if isinstance(error, PermissionError) else ""
        cause = f"cannot save it: {error.strerror or error}.{hint} {outcome}"
        raise ModkitError(cause, Place(path)) from error
    finally:
        for temporary in staged.values():
            disk.discard(temporary)
    backups.prune()
    return list(old)


def _require_writable(path: Path, root: Path) -> None:
    if not path.resolve().is_relative_to(root.resolve()):
        cause = f"it is a link to {path.resolve()}, and Modkit writes only inside {root}"
        raise ModkitError(cause, Place(path))
    if path.exists() and not os.access(path, os.W_OK):
        raise ModkitError(
            "cannot save it: the file is read-only. Nothing was changed.", Place(path)
        )


def _put_in_place(path: Path, temporary: Path | None) -> None:
    if temporary is None:
        path.unlink(missing_ok=True)
    else:
        temporary.replace(path)


def _roll_back(old: Mapping[Path, Contents]) -> bool:
    try:
        for path, data in old.items():
            _put_in_place(path, None if data is None else disk.write_beside(path, data))
    except OSError:
        return False
    return True
