"""The text files that go with a save: those beside it, else those in the game's folder."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Generic, TypeVar

from modkit.base.errors import GameNotFoundError, ModkitError, Place
from modkit.model.findings import Finding, unreadable_file
from modkit.storage import disk, settings
from modkit.storage.contents import Contents
from modkit.storage.working_copy import WorkingCopy, parse_file
from modkit.workspace import installs
from parsers.civ2.events_txt import EventsFile
from parsers.civ2.labels_txt import LabelsFile
from parsers.civ2.rules_txt import RulesFile
from parsers.civ2.text_file import TextFile

File = TypeVar("File", bound=TextFile, covariant=True)
# The French and German editions have their own extensions.
SUFFIXES = (".txt", ".fre", ".ger")
# Test of Time keeps each of its own games in a folder beside the program.
_SHIPPED_GAMES = ("original", "extendedoriginal", "fantasy", "scifi")


def game_folder(folder: Path) -> Path | None:
    """The folder with the stock rules. Test of Time keeps them in `Original`."""
    for candidate in (folder, disk.find_child(folder, "Original")):
        if candidate and any(disk.find_child(candidate, f"rules{suffix}") for suffix in SUFFIXES):
            return candidate
    return None


def find_game_folder(file: Path, chosen: Path | None) -> Path | None:
    if chosen:
        if found := game_folder(chosen):
            return found
        raise GameNotFoundError(
            "this is not the game's folder: it has no RULES.TXT", "civ2", Place(chosen)
        )
    # A scenario's folder has a RULES.TXT too, so above a file only the program tells.
    above = (folder for folder in file.parents if _has_program(folder))
    return next(filter(None, map(game_folder, chain(above, _known_folders()))), None)


def is_games_own(folder: Path, game: Path | None) -> bool:
    """Whether the folder is part of any installed game, not only of the one that is in use."""
    known = {found.resolve() for found in (game, *map(game_folder, _known_folders())) if found}
    if folder.resolve() in known or _has_program(folder):
        return True
    if "".join(filter(str.isalpha, folder.name.lower())) not in _SHIPPED_GAMES:
        return False
    original = disk.look_for(folder.parent, "Original")
    return original is not None and (original.resolve() in known or _has_program(folder.parent))


def _has_program(folder: Path) -> bool:
    return disk.look_for(folder, "civ2.exe") is not None


def _known_folders() -> Iterator[Path]:
    if chosen := settings.game_folder("civ2"):
        yield chosen
    for programs in installs.program_folders():
        yield from sorted(programs.glob("MicroProse*/Civ*"))


@dataclass(frozen=True)
class Companion(Generic[File]):
    path: Path
    file: File
    is_games: bool

    def place(self, line: int) -> Place:
        return Place(self.path, line)


class Companions:
    def __init__(
        self,
        files: WorkingCopy,
        read: Callable[[Path], Contents],
        folder: Path,
        game: Path | None,
        *,
        is_in_game: bool,
    ) -> None:
        self.folder = folder
        self.game_folder = folder if is_in_game else game
        """Equal to `folder` where the files beside the save are a game's own."""
        self._stock = game
        self.problems: list[Finding] = []
        self._files, self._read = files, read

    @cached_property
    def rules(self) -> Companion[RulesFile] | None:
        return self._load("rules", RulesFile, self.folder, self._stock)

    @cached_property
    def labels(self) -> Companion[LabelsFile] | None:
        return self._load("labels", LabelsFile, self.folder, self._stock)

    @cached_property
    def events(self) -> Companion[EventsFile] | None:
        return self._load("events", EventsFile, self.folder)

    @property
    def has_script(self) -> bool:
        """The Patch Project runs events that are written in Lua."""
        return disk.find_child(self.folder, "events.lua") is not None

    def _load(self, stem: str, parser: type[File], *folders: Path | None) -> Companion[File] | None:
        for folder in filter(None, folders):
            listed = (self._files.list(folder, suffix, recursive=False) for suffix in SUFFIXES)
            for path in (path for paths in listed for path in paths if path.stem.lower() == stem):
                try:
                    if file := self._parse(path, parser):
                        return Companion(path, file, folder in (self.game_folder, self._stock))
                except ModkitError as error:
                    self.problems.append(unreadable_file(path, error))
        return None

    def _parse(self, path: Path, parser: type[File]) -> File | None:
        data = self._read(path)
        if data is None:
            return None
        key = (path, "companion", data is self._files.read(path))
        page = self._files.code_page
        return self._files.remember(key, data, lambda: parse_file(path, data, parser, page))
