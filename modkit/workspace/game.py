"""What Modkit needs from a game. Each game's package provides one `GAME`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from modkit.base.errors import ModkitError

if TYPE_CHECKING:  # Every command imports this module, and few need all of these.
    from modkit.merge.rules import MergeRules
    from modkit.model.address import Address
    from modkit.model.comparison import Comparison
    from modkit.model.difference import Difference
    from modkit.model.editor import Editor
    from modkit.model.findings import Finding
    from modkit.model.icons import IconNaming
    from modkit.model.tables import GameData
    from modkit.rules.calendar_goals import CalendarGoal, Solution
    from modkit.rules.game_state import GameState
    from modkit.rules.phrases import EffectWording
    from modkit.rules.rule import Rule
    from modkit.rules.timeline import Calendar
    from modkit.rules.designers import Designer
    from modkit.storage.working_copy import WorkingCopy


@dataclass(frozen=True)
class Request:
    """What the user asked to open."""

    path: Path
    base: Path | None = None
    mods: tuple[Path, ...] = ()
    modules: bool = False
    save: Path | None = None
    """A saved game to try the mod on."""
    code_page: str | None = None
    """For text that does not name its own. None stands for the system's."""
    other_version: Path | None = None
    """Another version of the same mod, which is for the same edition unless its files say no."""


@dataclass(frozen=True)
class Setup:
    """How to read and write one mod, game folder or saved game."""

    load: Callable[[WorkingCopy], GameData]
    load_baseline: Callable[[WorkingCopy], GameData]
    watched: Mapping[Path, bool]
    """Folders in which other programs may change files, and whether in their subfolders too."""
    labels: tuple[str, str] = ("Game", "Mod")
    """What to call the baseline, and the edited data."""
    has_rules: bool = True
    """False for a file without a calendar, such as a bare map."""
    is_small: bool = False
    """Reading all of it takes no time, so it is checked after every edit, in this process."""


class Game(ABC):
    key: str
    title: str
    editor: type[Editor[Any]]
    first_view: Address
    """What the window shows on opening."""
    icon_naming: type[IconNaming] | None = None
    has_mods = False
    has_modules = False
    is_played_with_mod = False
    """Its files are no mods, but the user can name the mod that one is played with."""
    folder_hint = ""
    """How a user can tell the game's folder."""

    @property
    @abstractmethod
    def rules(self) -> Sequence[Rule]: ...

    @property
    @abstractmethod
    def calendar(self) -> Calendar: ...

    @abstractmethod
    def claim(self, path: Path) -> Path | None:
        """What to open for a path, if it is this game's: for a file in a mod, the mod."""

    def near_miss(self, path: Path) -> str:
        """Why a path that looks like this game's was not claimed; otherwise nothing."""
        return ""

    @abstractmethod
    def set_up(self, request: Request) -> Setup: ...

    def editor_for(self, files: WorkingCopy, current: Callable[[], Any]) -> Editor[Any]:
        """`current` gives the data with every write so far."""
        return self.editor(files, current)

    def check(self, data: GameData, baseline: GameData) -> Iterable[Finding]:
        """Every finding, the hidden ones too."""
        from modkit.model.placing import with_entries

        return with_entries(data.problems(), data)

    def compare(self, old: GameData, new: GameData) -> Sequence[Difference]:
        raise ModkitError("only two saved games can be compared", old.place)

    def compare_mods(self, old: GameData, new: GameData) -> Comparison:
        """For a game that `has_mods`. Either side may be the unmodded game."""
        raise ModkitError(f"{self.title} has no mods to compare", old.place)

    def wording(self) -> EffectWording:
        """For a game that `has_mods`: how to word the effects of a change."""
        raise ModkitError(f"{self.title} has no mods whose effects could be told")

    def merge_rules(self) -> MergeRules:
        raise ModkitError(f"{self.title} has no mods to merge")

    def designers(self) -> Sequence[Designer]:
        return ()

    def solve_calendar(self, data: GameData, goal: CalendarGoal) -> Solution:
        raise ModkitError("only a scenario's calendar can be solved for", data.place)

    def game_state(self, request: Request) -> GameState:
        """For a game that `is_played_with_mod`: what a save offers the last of the mods."""
        raise ModkitError(f"{self.title} has no mods to try on a saved game")

    def game_folder(self, folder: Path) -> Path | None:
        """The game's data, if this folder is or holds it."""
        return None

    def mods_folder(self) -> Path | None:
        """Where the game looks for a player's mods."""
        return None

    def new_mod(self, folder: Path, base: Path | None) -> Mapping[str, bytes | None]:
        """An empty mod's files by relative path. None stands for a folder."""
        raise ModkitError(f"{self.title} has no mods to start; edit a scenario instead")
