"""Small data for all three games, partly invented, so that trying Modkit needs no game."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from modkit.demo.scenario import build_scenario
from modkit.storage import disk, settings
from modkit.workspace.game import Request

_FILES = Path(__file__).parent / "files"
_SCENARIO = "civ2/Island War.scn"


@dataclass(frozen=True)
class Demo:
    """One of the demo's mods or scenarios."""

    title: str
    path: str
    base: str | None
    rule: str
    """The preview that shows it off, with its inputs."""
    inputs: Mapping[str, object]

    def request(self, folder: Path) -> Request:
        return Request(folder / self.path, folder / self.base if self.base else None)


DEMOS = (
    Demo(
        "Civilization IV mod",
        "civ4/Long Revolutions",
        "civ4/game",
        "anarchy",
        {"speed": "GAMESPEED_EPIC", "civics": 2, "cities": 13},
    ),
    Demo("Old World mod", "oldworld/Slow Culture", "oldworld/game", "culture_turns", {"rate": 20}),
    Demo("Civilization II scenario", _SCENARIO, None, "game_length", {}),
    Demo(
        "Civilization IV mod with C++",
        "civ4/Crowded Cities",
        "civ4/game",
        "growth_threshold",
        {"population": 10},
    ),
    Demo("Civilization IV mod with civilizations", "civ4/Two Rivers", "civ4/game", "anarchy", {}),
)


def writable_copy(folder: Path | None = None) -> Path:
    """Put the demo where it can be edited. Files that are already there keep their edits."""
    folder = folder or settings.home() / "demo"
    contents = {
        path.relative_to(_FILES): path.read_bytes() for path in _FILES.rglob("*") if path.is_file()
    }
    for name, data in (contents | {Path(_SCENARIO): build_scenario()}).items():
        if not (folder / name).exists():
            disk.write_atomically(folder / name, data)
    return folder
