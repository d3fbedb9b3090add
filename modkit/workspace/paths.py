"""The path by which a mod or a save is known, however the user spelled it."""

import os
from pathlib import Path

from modkit.storage import disk

_MOD_FOLDERS = ("mods", "scenario")


def full_path(path: str | Path) -> Path:
    """With links resolved, except from a Mods folder down: the game knows a mod by that place."""
    # Not by pathlib, which raises on a name such as `~old.sav`.
    given = Path(os.path.expanduser(path))  # noqa: PTH111
    given = given if given.is_absolute() else (_current_folder() / given).absolute()
    real = disk.real_path(given)
    for above in given.parents:
        inner = given.relative_to(above.parent)
        if above.name.lower() in _MOD_FOLDERS and ".." not in inner.parts:
            kept = full_path(above.parent) / inner
            return real if kept == real else kept  # Windows finds them equal in any letter case.
    return real


def _current_folder() -> Path:
    """As the shell shows it, which may be through a link."""
    actual, shown = Path.cwd(), Path(os.environ.get("PWD", ""))
    return shown if shown.is_absolute() and disk.real_path(shown) == actual else actual
