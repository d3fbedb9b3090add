"""The text files that go with a save: those beside it, else those in the game's folder."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Generic, TypeVar

from modkit.base.errors import ModkitError, Place
from modkit.games.civ2.data.folders import SUFFIXES
from modkit.model.findings import Finding, Fix, unreadable_file
from modkit.storage import disk
from modkit.storage.contents import Contents
from modkit.storage.working_copy import WorkingCopy, parse_file
from parsers.civ2.events_txt import EventsFile
from parsers.civ2.labels_txt import LabelsFile
from parsers.civ2.rules_txt import RulesFile
from parsers.civ2.text_file import Span, TextFile
from parsers.splice import Splice

T = TypeVar("T")
File = TypeVar("File", bound=TextFile, covariant=True)


@dataclass(frozen=True)
class FoundFile(Generic[File]):
    """A parsed text file, with its path and whether it is the game's own."""

    path: Path
    file: File
    is_games: bool

    @property
    def layer(self) -> str:
        return "game" if self.is_games else "scenario"

    def place(self, line: int) -> Place:
        return Place(self.path, line)

    def fix(self, span: Span, text: str, *, is_certain: bool = False) -> Fix | None:
        return self.fix_by(lambda: self.file.replacing(span, text), is_certain=is_certain)

    def fix_line(self, line: Span, text: str, *, is_certain: bool = False) -> Fix | None:
        """Replaces a line. A comment on it moves to a line of its own above."""
        _, mark, comment = line.text.partition(";")
        return self.fix(line, f";{comment}\n{text}" if mark else text, is_certain=is_certain)

    def fix_by_adding(self, before: int, text: str, *, is_certain: bool = False) -> Fix | None:
        return self.fix_by(lambda: self.file.inserting(before, text), is_certain=is_certain)

    def fix_by(self, make: Callable[[], Splice], *, is_certain: bool) -> Fix | None:
        """None for the game's own file, or if the file's character set lacks a letter."""
        with suppress(ValueError):
            if not self.is_games:
                return Fix((), is_certain, (make(),), zlib.crc32(self.file.data))
        return None


class TextFiles:
    """A save's RULES.TXT, LABELS.TXT and EVENTS.TXT, each read on first use."""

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
    def rules(self) -> FoundFile[RulesFile] | None:
        return self._load("rules", RulesFile, self.folder, self._stock)

    @cached_property
    def labels(self) -> FoundFile[LabelsFile] | None:
        return self._load("labels", LabelsFile, self.folder, self._stock)

    @cached_property
    def events(self) -> FoundFile[EventsFile] | None:
        return self._load("events", EventsFile, self.folder)

    @cached_property
    def cities(self) -> FoundFile[TextFile] | None:
        """The names that new cities get."""
        return self._load("city", TextFile, self.folder, self._stock)

    @cached_property
    def other_events(self) -> list[Path]:
        """Scripts, and the files that some scenarios copy over EVENTS.TXT."""
        listed = (self._files.list(self.folder, end, recursive=False) for end in (".txt", ".lua"))
        own = self.events and self.events.path
        return [p for paths in listed for p in paths if "events" in p.stem.lower() and p != own]

    def remember(self, purpose: str, inputs: object, build: Callable[[], T]) -> T:
        """Most edits leave the text files alone, and the window checks all after each."""
        is_edited_side = self._read == self._files.read
        return self._files.remember((self.folder, purpose, is_edited_side), inputs, build)

    def lines_of(self, path: Path) -> list[Span]:
        """Empty if the file cannot be read."""
        with suppress(ModkitError):
            if file := self._parse(path, TextFile):
                return file.lines
        return []

    @property
    def has_script(self) -> bool:
        """The Patch Project runs events that are written in Lua."""
        return disk.find_child(self.folder, "events.lua") is not None

    def _load(self, stem: str, parser: type[File], *folders: Path | None) -> FoundFile[File] | None:
        for folder in filter(None, folders):
            listed = (self._files.list(folder, suffix, recursive=False) for suffix in SUFFIXES)
            for path in (path for paths in listed for path in paths if path.stem.lower() == stem):
                try:
                    if file := self._parse(path, parser):
                        return FoundFile(path, file, folder in (self.game_folder, self._stock))
                except ModkitError as error:
                    self.problems.append(unreadable_file(path, error))
        return None

    def _parse(self, path: Path, parser: type[File]) -> File | None:
        data = self._read(path)
        if data is None:
            return None
        key = (path, "text file", data is self._files.read(path))
        page = self._files.code_page
        return self._files.remember(key, data, lambda: parse_file(path, data, parser, page))
