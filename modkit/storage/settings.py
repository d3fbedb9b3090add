"""What Modkit remembers between runs, and where it keeps its own files."""

import json
import os
from pathlib import Path
from typing import Any

from modkit.base.errors import ModkitError
from modkit.storage import disk, stored

FORMAT = 1


def home() -> Path:
    """The folder for settings, backups and the demo. `MODKIT_HOME` moves it."""
    if chosen := os.environ.get("MODKIT_HOME"):
        return Path(chosen).absolute()
    import platformdirs

    return platformdirs.user_data_path("Modkit", appauthor=False)


def recall(name: str, default: Any) -> Any:
    """A setting, or the default if it is missing or has been edited into another type."""
    value = _read().get(name)
    return value if isinstance(value, type(default)) else default


def remember(name: str, value: object) -> None:
    """Store one setting. Those of other Modkit versions are kept."""
    settings = {"format": FORMAT, **_read(), name: value}
    disk.write_atomically(_file(), json.dumps(settings, indent=2).encode())


def remember_under(name: str, key: str, value: object) -> None:
    """Store one item of a setting that has a value for each game or mod."""
    remember(name, {**recall(name, {}), key: value})


def folder_under(name: str, key: str) -> Path | None:
    folder = recall(name, {}).get(key)
    return Path(folder) if isinstance(folder, str) and stored.is_possible_path(folder) else None


def game_folder(game_key: str) -> Path | None:
    return folder_under("game_folders", game_key)


def remember_game_folder(game_key: str, folder: Path) -> None:
    remember_under("game_folders", game_key, str(folder))


def _file() -> Path:
    return home() / "settings.json"


def _read() -> dict[str, Any]:
    try:
        settings = stored.read_json(disk.read_if_present(_file()) or b"")
    except (ModkitError, ValueError):
        return {}
    return settings if isinstance(settings, dict) else {}
