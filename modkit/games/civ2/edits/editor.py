"""Edits to a Civilization II file: one field's bytes, and those of the fields that follow it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.games.civ2.data.event_faults import stopping_fault
from modkit.games.civ2.data.event_fields import written_event
from modkit.games.civ2.data.saved_game import Civ2Data, SavedGame
from modkit.games.civ2.data.tables.base import Civ2Table, Edit
from modkit.games.civ2.data.tables.events import TIMING_FIELDS, EventTable
from modkit.games.civ2.data.tables.labels import LabelTable
from modkit.games.civ2.data.text_files import FoundFile
from modkit.games.civ2.edits.event_dates import EventDates
from modkit.games.civ2.edits.event_edits import EventEdit
from modkit.games.civ2.edits.event_names import renamed_in_events
from modkit.model.changes import Change, Insert, SetText
from modkit.model.editor import Editor, FollowUp
from modkit.model.file_data import FileData, FileEntry
from modkit.model.tables import Entry, Kind
from modkit.storage.working_copy import WorkingCopy
from parsers.civ2.events_txt import Event, EventsFile, text_event
from parsers.civ2.labels_txt import BARBARIANS
from parsers.civ2.text_file import TextFile
from parsers.splice import Splice, spliced
from schemas.civ2.events import NAMING_PARAMETERS

_CALENDAR_FIELDS = {
    "game": ("turn", "difficulty", "large_map", "small_map", "launch_turn"),
    "scenario": ("increment", "start"),
}


class Civ2Editor(Editor[FileData]):
    """The editor of a save or map, and of the text files beside it."""

    def __init__(self, files: WorkingCopy, current_data: Callable[[], FileData]) -> None:
        super().__init__(files, current_data)
        self._event_dates = (
            EventDates(files, lambda: self._save, self._retime, self.warnings)
            if isinstance(self.data, Civ2Data)
            else None
        )
        self._had_readable_events = (
            isinstance(self.data, Civ2Data) and stopping_fault(self._save)[1] is None
        )

    def change(self, entry: Entry, change: Change) -> None:
        assert isinstance(entry, FileEntry)
        try:
            self._change(entry, change)
        except ValueError as error:
            changed = entry.root.at(change.at[: -1 if isinstance(change, Insert) else None])
            raise ModkitError(str(error), changed.place) from error

    def add(self, kind: Kind, entry_id: str, model: Entry | None, position: int | None) -> None:
        if kind.is_fixed:
            raise self.fixed(kind.name)
        save, (path, file) = self._save, self._events_file()
        if model:
            text = file.text_of(self._source(model))
        else:
            text = text_event(save.file.game["turn"] + 1, "A new event.")
        self._write(path, [file.adding(text, position)])
        read, fault = stopping_fault(save)
        if fault and (position is None or position >= read):
            self.warnings.append(
                f"The game cannot read line {fault.place.line} of {path.name}, so this event "
                "never fires until that line is mended."
            )

    def move(self, entry: Entry, position: int) -> None:
        """The comments right above the event go with it."""
        source, (path, file) = self._source(entry), self._events_file()
        old, text = file.events.index(source), file.text_of(source, with_heading=True)
        added = file.adding(text, position + (position > old))
        self._write(path, [file.removing(source, with_heading=True), added])

    def delete(self, entry: Entry) -> None:
        source, (path, file) = self._source(entry), self._events_file()
        self._write(path, [file.removing(source)])

    def why_not_editable(self, path: Path) -> str:
        try:
            if self.is_inherited(path) and self.files.has(self._beside(path.name)):
                return "The game never opens this file, as the scenario has one of its own."
        except ModkitError as error:
            return f"This is read-only: {error.cause}."
        return ""

    def is_inherited(self, path: Path) -> bool:
        if not isinstance(self.data, Civ2Data):
            return False
        texts = self._save.text_files
        return path.parent != texts.folder or texts.folder == texts.game_folder

    def splice_file(self, path: Path, splices: Sequence[Splice]) -> Path:
        if self.is_inherited(path):
            file = TextFile(self.files.require(path), self.files.code_page)
            path = self._file_of(FoundFile(path, file, is_games=True))
        return super().splice_file(path, splices)

    def follow_up(self) -> FollowUp | None:
        if self._had_readable_events and (fault := stopping_fault(self._save)[1]):
            raise ModkitError(f"this would break the events. {fault.message}", fault.place)
        return self._event_dates.follow_up() if self._event_dates else None

    def _change(self, entry: FileEntry, change: Change) -> None:
        table = entry.table
        assert isinstance(table, Civ2Table)
        if isinstance(table, EventTable) and (written := written_event(self._save, entry.key)):
            is_timing = isinstance(change, SetText) and change.top_tag(entry.root) in TIMING_FIELDS
            if not is_timing:
                splices = EventEdit(written, table.specs, self.warnings.append).splices(
                    entry.root, change
                )
                self._write(self._file_of(table.text_file), splices)
                return
        if not isinstance(change, SetText):
            raise ModkitError(f"{entry.id} has a fixed set of fields", entry.root.place)
        tags = tuple(entry.root.at(change.at[: depth + 1]).tag for depth in range(len(change.at)))
        edit = Edit(tags, change.text, self.warnings.append)
        if edit.field == "name" and entry.kind in NAMING_PARAMETERS:
            self._rename_in_events(entry, edit.text)
        if (entry.id, edit.field) == ("tribe:0", "name"):
            self._rename_barbarians(edit)
        else:
            self._write(self._file_of(table.text_file), table.write(entry.key, edit))
        if edit.field in _CALENDAR_FIELDS.get(entry.kind, ()):
            # The game does not work the date out again on loading.
            game, dates = self._save.file.game, self._save.dates
            self._write(
                self._save.path, [game.with_number("stored_date", dates.value(game["turn"]))]
            )

    def _rename_in_events(self, entry: FileEntry, name: str) -> None:
        save, number = self._save, int(entry.id.partition(":")[2])
        # They share RULES.TXT and LABELS.TXT as well, and so get a new name in those too.
        is_shared = entry.kind == "unit_type" or entry.id == "tribe:0"
        sharers = [] if is_shared else self._other_scenarios()
        splices = renamed_in_events(save, entry.kind, number, name, sharers)
        if splices and save.text_files.events:
            self._write(save.text_files.events.path, splices)

    def _rename_barbarians(self, edit: Edit) -> None:
        labels = self._save.text_files.labels
        if labels is None or not labels.file.word(BARBARIANS) or not edit.text:
            raise ValueError("the barbarians' name is a line of LABELS.TXT, which has to have one")
        self._write(self._file_of(labels), LabelTable(labels).write(BARBARIANS, edit))

    def _retime(self, numbers: Mapping[tuple[str, str], int]) -> None:
        table = self.data.file_tables["event"]
        assert isinstance(table, EventTable)
        events = table.keys()
        if table.text_file and (others := self._other_scenarios()):
            self.warnings.append(
                f"{table.text_file.path.name} also serves {', '.join(others)}, whose calendar "
                "does not change. Set the same calendar there, without moving the events again."
            )
        splices = [table.retimed(events[event], name, n) for (event, name), n in numbers.items()]
        self._write(self._file_of(table.text_file), splices)

    def _other_scenarios(self) -> list[str]:
        own = self._save.path
        listed = (self.files.list(own.parent, end, recursive=False) for end in (".scn", ".alt"))
        return [path.name for paths in listed for path in paths if path != own]

    @property
    def _save(self) -> SavedGame:
        assert isinstance(self.data, Civ2Data)
        return self.data.save

    def _source(self, entry: Entry) -> Event:
        assert isinstance(entry, FileEntry)
        if self.data.kind(entry.kind).is_fixed:
            raise self.fixed(entry.kind)
        source: Event = entry.key.source.event
        return source

    def _file_of(self, text_file: FoundFile[TextFile] | None) -> Path:
        """The file to write. One of the game's own is first copied beside the scenario."""
        if text_file is None:
            return self.data.place.file
        if not text_file.is_games:
            return text_file.path
        copy = self._beside(text_file.path.name)
        self.files.write(copy, text_file.file.data)
        self.warnings.append(f"This copies the game's {copy.name} into the scenario's folder.")
        return copy

    def _events_file(self) -> tuple[Path, EventsFile]:
        """The scenario's own, which is created if it has none."""
        found, problems = self._save.text_files.events, self._save.text_files.problems
        if found and not found.is_games:
            return found.path, found.file
        if problems:
            raise ModkitError(f"mend this first: {problems[0].message}", problems[0].place)
        path = self._beside("EVENTS.TXT")
        self.files.write(path, EventsFile.EMPTY)
        return path, EventsFile(EventsFile.EMPTY, self.files.code_page)

    def _beside(self, name: str) -> Path:
        save = self._save
        if save.file.scenario is None or save.text_files.folder == save.text_files.game_folder:
            cause = (
                f"the game's own {name} is never changed, and only a scenario in a folder of its "
                "own can have one"
            )
            raise ModkitError(cause, Place(save.path))
        return save.text_files.folder / name

    def _write(self, path: Path, splices: Iterable[Splice]) -> None:
        self.files.write(path, spliced(self.files.require(path), splices))
