"""Edits to a Civilization II file: one field's bytes, and those of the fields that follow it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from modkit.civ2.contents import Contents
from modkit.civ2.data import SaveData, SheetData
from modkit.civ2.dates import Dates, month_value
from modkit.civ2.sheets.events import EventSheet
from modkit.civ2.sheets.sheet import Edit, Sheet, SheetEntry
from modkit.data.changes import Change, SetText
from modkit.data.editor import Editor, Offer
from modkit.data.tables import Entry, Kind
from modkit.errors import ModkitError, Place
from modkit.rules.arithmetic import divide
from modkit.rules.rule import counted
from modkit.storage.working_copy import WorkingCopy
from parsers.civ2.events_txt import Event, EventsFile, text_event
from parsers.splice import Splice, spliced
from schemas.civ2.events import TURN

_CALENDAR_FIELDS = {
    "game": ("turn", "difficulty", "large_map", "small_map", "launch_turn"),
    "scenario": ("increment", "start"),
}


class Civ2Editor(Editor[SheetData]):
    def __init__(self, files: WorkingCopy, current_data: Callable[[], SheetData]) -> None:
        super().__init__(files, current_data)
        self._dates_before = self.data.contents.dates if isinstance(self.data, SaveData) else None

    def change(self, entry: Entry, change: Change) -> None:
        assert isinstance(entry, SheetEntry)
        if not isinstance(change, SetText):
            raise ModkitError(f"{entry.id} has a fixed set of fields", entry.root.place)
        tags = tuple(entry.root.at(change.at[: depth + 1]).tag for depth in range(len(change.at)))
        edit = Edit(tags, change.text, self.warnings.append)
        try:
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
        file = self.files.parsed(path, EventsFile)
        text = text_event(contents.save.game["turn"] + 1, "A new event.")
        if model:
            source = self._source(model)
            text = "".join(
                f"{line.text}\n" for line in file.lines[source.line - 1 : source.last_line]
            )
        if position is not None and position < len(file.events):
            self._write(
                path,
                [
                    file.replacing(
                        file.lines[file.events[position].line - 1].part(0, 0), text + "\n"
                    )
                ],
            )
        else:
            self._write(path, [file.appending(text)])

    def move(self, entry: Entry, position: int) -> None:
        old = self.data.table(entry.kind).positions[entry.id]
        self.add(self.data.kind(entry.kind), "", entry, position + (position > old))
        self.delete(self.data.table(entry.kind).entries[old + (position < old)])

    def delete(self, entry: Entry) -> None:
        source, path = self._source(entry), self._events_path()
        file = self.files.parsed(path, EventsFile)
        is_gap_after = not any(
            line.text.strip() for line in file.lines[source.last_line : source.last_line + 1]
        )
        self._write(
            path,
            [file.replacing(file.whole_lines(source.line, source.last_line + is_gap_after), "")],
        )

    def offer(self) -> Offer | None:
        before = self._dates_before
        if before is None or before == self._contents.dates:
            return None
        dates = self._contents.dates
        timed = {
            event.id: t.number
            for event in self._contents.events
            if (t := event.timing(TURN)) and t.number >= 0
        }
        shifted = {
            name: turn for name, turn in timed.items() if before.label(turn) != dates.label(turn)
        }
        moves = {
            name: new
            for name, turn in shifted.items()
            if (new := self._turn_keeping(before, turn)) != turn
        }
        if not moves:
            return None
        turn = timed[next(iter(moves))]
        change = (
            f"This changes the date of {counted(len(moves), 'event')}: that of turn {turn} goes "
            f"from {before.label(turn)} to {dates.label(turn)}."
        )
        return Offer(
            f"{change} Move the events to other turns, so that they keep their dates?",
            f"{change} With --keep-event-dates they move to keep their dates.",
            lambda: self._move_events(before, timed, moves),
        )

    def _turn_keeping(self, before: Dates, turn: int) -> int:
        """The first turn that is not earlier than the date which `turn` used to have."""
        dates, value = self._contents.dates, before.true_value(turn)
        if dates.is_monthly != before.is_monthly:
            value = month_value(value, 0) if dates.is_monthly else divide(value, 12)
        kept = dates.first_turn_reaching(value, min(turn, self._contents.save.game["turn"]))
        return turn if kept is None else kept

    def _move_events(self, before: Dates, turns: dict[str, int], moves: dict[str, int]) -> None:
        contents, sheet = self._contents, self.data.sheets["event"]
        assert isinstance(sheet, EventSheet)
        dates, end, events = contents.dates, contents.ending_turn, sheet.keys()
        self._write(
            self._file_of(sheet),
            [sheet.retimed(events[name], TURN, turn) for name, turn in moves.items()],
        )
        if inexact := sum(
            dates.label(turn) != before.label(turns[name]) for name, turn in moves.items()
        ):
            self.warnings.append(
                f"For {counted(inexact, 'event')} no turn has just that date, so the next is used."
            )
        if late := sum(end is not None and turn >= end for turn in moves.values()):
            self.warnings.append(
                f"That puts {counted(late, 'event')} at or after the end, on turn {end}."
            )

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
