"""What the user has said about where each mod's C++ is."""

from contextlib import suppress
from pathlib import Path

from modkit.base.errors import ModkitError
from modkit.storage import settings

_SETTING = "sources"


def has_answered(mod: Path) -> bool:
    return str(mod) in settings.recall(_SETTING, {})


def source_of(mod: Path) -> Path | None:
    return settings.folder_under(_SETTING, str(mod))


def remember_source(mod: Path, folder: Path | None) -> None:
    """None says that the user does not have it."""
    with suppress(ModkitError):  # Not being able to remember is no reason not to open.
        settings.remember_under(_SETTING, str(mod), folder and str(folder))
