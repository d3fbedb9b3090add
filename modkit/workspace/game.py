"""What a game provides: a reader for its files, and the capabilities that it has."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from modkit.storage import disk
from modkit.workspace.paths import full_path

if TYPE_CHECKING:  # Every command imports this module, and few need all of these.
    from modkit.merge.rules import MergeRules
    from modkit.model.address import Address
    from modkit.model.cards import Access, Tooltip
    from modkit.model.comparison import Comparison, Difference
    from modkit.model.editor import Editor
    from modkit.model.findings import Finding
    from modkit.model.icons import IconNaming
    from modkit.model.matches import Searched
    from modkit.model.new_fields import NewField
    from modkit.model.nodes import Node
    from modkit.model.tables import Entry, GameData
    from modkit.rules.calendar_goals import CalendarGoal, Solution
    from modkit.rules.designers import Designer
    from modkit.rules.game_state import GameState
    from modkit.rules.phrases import EffectWording
    from modkit.rules.rule import Rule
    from modkit.rules.timeline import Calendar
    from modkit.storage.working_copy import WorkingCopy
    from modkit.workspace.launching import Launch

OwnData = Any
"""The game's own subclass of `GameData`, as its reader loads it."""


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
    source: Path | None = None
    """The folder of the mod's C++, where that is not found by itself."""

    def resolved(self, subject: Path) -> Request:
        """With full paths, and with what a reader said to open for `path`."""
        given = map(full_path, self.mods)
        mods = tuple(mod for mod in given if disk.real_path(mod) != disk.real_path(subject))
        base, source = (folder and full_path(folder) for folder in (self.base, self.source))
        return replace(self, path=subject, base=base, mods=mods, source=source)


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


@dataclass(frozen=True)
class Reader:
    """Recognises one sort of file or folder, and loads it."""

    key: str
    claim: Callable[[Path], Path | None]
    """What to open for a path, if it is of this sort: for a file in a mod, the mod."""
    set_up: Callable[[Request], Setup]
    near_miss: Callable[[Path], str] | None = None
    """Why a path that looks like one of its own was not claimed; otherwise nothing."""


@dataclass(frozen=True)
class Mods:
    """The capability of a game whose data is made of mods over the game's own files."""

    check: Callable[[OwnData, OwnData], Iterable[Finding]]
    """Every finding for the data and its baseline, the hidden ones too."""
    compare: Callable[[OwnData, OwnData], Comparison]
    """Either side may be the unmodded game."""
    wording: EffectWording
    """How to word the effects of a change."""
    merge_rules: MergeRules
    icon_naming: type[IconNaming]
    folder: Callable[[], Path | None]
    """Where the game looks for a player's mods."""
    empty_mod: Callable[[Path, Path | None], Mapping[str, bytes | None]]
    """For a new mod's folder and the game's: its files by relative path, None for a folder."""
    has_modules: bool = False
    add_field: Callable[[Any, NewField], None] | None = None
    """Takes the game's editor. None if the game has no schemas."""
    launch: Callable[[Path, OwnData], Launch] | None = None
    """How to start the game with the mod in a folder, if the game has a documented way."""
    source_in: Callable[[Path], Path] | None = None
    """Where mods have C++: its folder, in or under one that the user names. May refuse."""


@dataclass(frozen=True)
class Saves:
    """The capability of a game whose files are saved games or scenarios."""

    compare: Callable[[OwnData, OwnData], Iterable[Difference]]
    game_state: Callable[[Request], GameState] | None = None
    """What the file offers the previews of the last of the request's mods."""
    solve_calendar: Callable[[OwnData, CalendarGoal], Solution] | None = None
    search: Callable[[OwnData, str], Iterable[Searched]] | None = None
    """For files with rules and events of their own, whose data also knows its entries' `uses`."""


@dataclass(frozen=True)
class Cards:
    """The capability of telling an entry in the game's words. Without it, a card has its values."""

    tooltip: Callable[[OwnData, Entry, Node], Tooltip]
    """The tree is the entry's own, or has a value that is being tried."""
    access: Callable[[OwnData, Address, Sequence[Node]], Access]
    """Takes the fields that hold such a value. It runs in the checker's process."""
    cosmetic_fields: Collection[str] = ()
    """Those in which any two entries differ, such as names and art."""


@dataclass(frozen=True, eq=False)
class Game:
    """One game's mods, saves or scenarios, with what can be done to them. None: it cannot."""

    reader: Reader
    title: str
    first_view: Address
    """What the window shows on opening."""
    game_folder: Callable[[Path], Path | None]
    """The game's data, if a folder is or holds it."""
    calendar: Calendar
    folder_hint: str = ""
    """How a user can tell the game's folder."""
    rules: Sequence[Rule] = ()
    topics_by_kind: Mapping[str, str] | None = None
    """Which rules to try for a kind that none takes as an input. None: all, as they are quick."""
    designers: Sequence[Designer] = ()
    editor: Callable[[WorkingCopy, Callable[[], OwnData]], Editor[Any]] | None = None
    """Takes the files, and a function that gives the data with every write so far."""
    mods: Mods | None = None
    saves: Saves | None = None
    cards: Cards | None = None

    @property
    def key(self) -> str:
        return self.reader.key

    @property
    def has_mods(self) -> bool:
        return self.mods is not None

    @property
    def is_searchable(self) -> bool:
        """For a text, and for the uses of an entry."""
        return self.has_mods or bool(self.saves and self.saves.search)

    @property
    def is_played_with_mod(self) -> bool:
        """Its files are no mods, but the user can name the mod that one is played with."""
        return bool(self.saves and self.saves.game_state)


@dataclass(frozen=True)
class Games:
    """All the games, for shared code that meets a second path and must tell whose it is."""

    all: Callable[[], Iterator[Game]]
    identify: Callable[[Path], tuple[Game, Path]]
