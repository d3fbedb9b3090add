"""Edits to a Civilization II file: one field's bytes, and those of the fields that follow it."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from modkit.base.errors import ModkitError, Place
from modkit.games.civ2.checks.events import stopping_fault
from modkit.games.civ2.data.saved_game import Contents
from modkit.games.civ2.data.tables.base import Edit, Sheet, SheetEntry
from modkit.games.civ2.data.tables.events import EventSheet
from modkit.games.civ2.edits.event_dates import EventDates
from modkit.games.civ2.edits.event_names import renamed_in_events
from modkit.games.civ2.saves.data import SaveData, SheetData
from modkit.model.changes import Change, SetText
from modkit.model.editor import Editor, FollowUp
from modkit.model.tables import Entry, Kind
from modkit.storage.working_copy import WorkingCopy
from parsers.civ2.events_txt import Event, EventsFile, text_event
from parsers.splice import Splice, spliced
from schemas.civ2.events import NAMING_PARAMETERS

_CALENDAR_FIELDS = {
    "game": ("turn", "difficulty", "large_map", "small_map", "launch_turn"),
    "scenario": ("increment", "start"),
}


class Civ2Editor(Editor[SheetData]):
    def __init__(self, files: WorkingCopy, current_data: Callable[[], SheetData]) -> None:
        super().__init__(files, current_data)
        self._event_dates = (
            EventDates(files, lambda: self._contents, self._retime, self.warnings)
            if isinstance(self.data, SaveData)
            else None
        )

    def change(self, entry: Entry, change: Change) -> None:
        assert isinstance(entry, SheetEntry)
        if not isinstance(change, SetText):
            raise ModkitError(f"{entry.id} has a fixed set of fields", entry.root.place)
        tags = tuple(entry.root.at(change.at[: depth + 1]).tag for depth in range(len(change.at)))
        edit = Edit(tags, change.text, self.warnings.append)
        try:
            if edit.field == "name" and entry.kind in NAMING_PARAMETERS:
                self._rename_in_events(entry, edit.text)
            self._write(self._file_of(entry.sheet), entry.sheet.write(entry.key, edit))
        except ValueError as error:
            raise ModkitError(str(error), entry.root.at(change.at).place) from error
        if edit.field in _CALENDAR_FIELDS.get(entry.kind, ()):
            # The game does not work the date out again on loading.
            game, dates = self._contents.save.game, self._contents.dates
            self._write(
                self._contents.path, [game.with_number("stored_date", dates.value(game["turn"]))]
            )

    def add(self, kind: Kind, entry_id: str, model: Entry | None, position: int | None) -> None:
        if kind.is_fixed:
            raise self.fixed(kind.name)
        contents = self._contents
        path = self._events_path()
        file = self.files.parsed(path, EventsFile, self.files.code_page)
        if model:
            text = file.text_of(self._source(model))
        else:
            text = text_event(contents.save.game["turn"] + 1, "A new event.")
        self._write(path, [file.adding(text, position)])
        read, fault = stopping_fault(contents)
        if fault and (position is None or position >= read):
            self.warnings.append(
                f"The game cannot read line {fault.place.line} of {path.name}, so this event "
                "never fires until that line is mended."
            )

    def move(self, entry: Entry, position: int) -> None:
        old = self.data.table(entry.kind).positions[entry.id]
        self.add(self.data.kind(entry.kind), "", entry, position + (position > old))
        self.delete(self.data.table(entry.kind).entries[old + (position < old)])

    def delete(self, entry: Entry) -> None:
        source, path = self._source(entry), self._events_path()
        self._write(
            path, [self.files.parsed(path, EventsFile, self.files.code_page).removing(source)]
        )

    def follow_up(self) -> FollowUp | None:
        return self._event_dates.follow_up() if self._event_dates else None

    def _rename_in_events(self, entry: SheetEntry, name: str) -> None:
        contents, sheet = self._contents, entry.sheet
        names = {entry_id: sheet.name(key) for entry_id, key in sheet.keys().items()}
        # They share RULES.TXT as well, and so get a unit type's new name too.
        sharers = [] if sheet.companion else self._other_scenarios()
        splices = renamed_in_events(contents, entry.kind, names, entry.id, name, sharers)
        if splices and contents.companions.events:
            self._write(contents.companions.events.path, splices)

    def _retime(self, numbers: Mapping[tuple[str, str], int]) -> None:
        sheet = self.data.sheets["event"]
        assert isinstance(sheet, EventSheet)
        events = sheet.keys()
        if sheet.companion and (others := self._other_scenarios()):
            self.warnings.append(
                f"{sheet.companion.path.name} also serves {', '.join(others)}, whose calendar "
                "does not change. Set the same calendar there, without moving the events again."
            )
        splices = [sheet.retimed(events[event], name, n) for (event, name), n in numbers.items()]
        self._write(self._file_of(sheet), splices)

    def _other_scenarios(self) -> list[str]:
        own = self._contents.path
        listed = (self.files.list(own.parent, end, recursive=False) for end in (".scn", ".alt"))
        return [path.name for paths in listed for path in paths if path != own]

    @property
    def _contents(self) -> Contents:
        assert isinstance(self.data, SaveData)
        return self.data.contents

    def _source(self, entry: Entry) -> Event:
        assert isinstance(entry, SheetEntry)
        if self.data.kind(entry.kind).is_fixed:
            raise self.fixed(entry.kind)
        source: Event = entry.key.source
        return source

    def _file_of(self, sheet: Sheet[Any]) -> Path:
        """The file to write. One of the game's own is first copied beside the scenario."""
        companion = sheet.companion
        if companion is None:
            return self.data.place.file
        if not companion.is_games:
            return companion.path
        copy = self._beside(companion.path.name)
        self.files.write(copy, companion.file.data)
        self.warnings.append(f"This copies the game's {copy.name} into the scenario's folder.")
        return copy

    def _events_path(self) -> Path:
        companions = self._contents.companions
        if companions.events and not companions.events.is_games:
            return companions.events.path
        if companions.problems:
            raise ModkitError(
                f"mend this first: {companions.problems[0].message}", companions.problems[0].place
            )
        path = self._beside("EVENTS.TXT")
        self.files.write(path, EventsFile.EMPTY)
        return path

    def _beside(self, name: str) -> Path:
        contents = self._contents
        if (
            contents.save.scenario is None
            or contents.companions.folder == contents.companions.game_folder
        ):
            cause = (
                f"the game's own {name} is never changed, and only a scenario in a folder of its "
                "own can have one"
            )
            raise ModkitError(cause, Place(contents.path))
        return contents.companions.folder / name

    def _write(self, path: Path, splices: Iterable[Splice]) -> None:
        self.files.write(path, spliced(self.files.require(path), splices))
