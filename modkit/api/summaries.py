"""What `inspect` reports. It is apart from the other results, which are slow to import."""

from pathlib import Path
from typing import Any

from modkit.model.tables import GameData


def summary_report(game_key: str, path: Path, data: GameData) -> dict[str, Any]:
    return {"game": game_key, "path": str(path), **data.summary()}
