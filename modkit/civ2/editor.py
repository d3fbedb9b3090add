"""Edits to a Civilization II file: one field's bytes, and those of the fields that follow it."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from modkit.civ2.checks.events import stopping_fault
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


class _Timed(NamedTuple):
    """An event that has a turn."""

    id: str
    title: str
    turn: int


_TimedFor = dict[_Timed, Dates]
"""The calendar under which each event was given its turn."""


class Civ2Editor(Editor[SheetData]):
    def __init__(self, files: WorkingCopy, current_data: Callable[[], SheetData]) -> None:
        super().__init__(files, current_data)
        self._dates_before = self.data.contents.dates if isinstance(self.data, SaveData) else None
        # An editor lasts one step. This outlasts it, and goes by state so that undo is followed.
        self._earlier: dict[object, _TimedFor] = files.derived("events timed for", (), dict)
        self._timed_before = self._recall() if self._dates_before else {}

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
        read, fault = stopping_fault(contents)
        if fault and (position is None or position > read):
            self.warnings.append(
                f"The game stops reading {path.name} at line {fault.place.line}, so this event "
                "never fires until that line is mended."
            )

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
        if self._dates_before is None:
            return None
        dates = self._contents.dates
        timed = {event: self._timed_for(event) for event in self._timed_events()}
        self._earlier[dates, *timed] = timed
        if dates == self._dates_before:
            return None
        shifted = {e: old for e, old in timed.items() if old.label(e.turn) != dates.label(e.turn)}
        moves = {
            event: new
            for event, old in shifted.items()
            if (new := self._turn_keeping(old, event.turn)) != event.turn
        }
        if not moves:
            return None
        event = next(iter(moves))
        change = (
            f"This changes the date of {counted(len(moves), 'event')}: that of turn {event.turn} "
            f"goes from {timed[event].label(event.turn)} to {dates.label(event.turn)}."
        )
        return Offer(
            f"{change} Move the events to other turns, so that they keep their dates?",
            f"{change} With --keep-event-dates they move to keep their dates.",
            lambda: self._move_events(shifted, moves),
        )

    def _timed_events(self) -> list[_Timed]:
        return [
            _Timed(event.id, event.title, timing.number)
            for event in self._contents.events
            if (timing := event.timing(TURN)) and timing.number >= 0
        ]

    def _recall(self) -> _TimedFor:
        """Saved events are taken to suit the saved calendar."""
        dates, events = self._contents.dates, self._timed_events()
        known = self._earlier.get((dates, *events)) if self.files.edits else None
        self._earlier[dates, *events] = timed = known or dict.fromkeys(events, dates)
        return timed

    def _timed_for(self, event: _Timed) -> Dates:
        """A step may renumber or reword an event. Only a new turn times it afresh."""
        same = (
            dates
            for old, dates in self._timed_before.items()
            if old.turn == event.turn and (old.id == event.id or old.title == event.title)
        )
        return self._timed_before.get(event) or next(same, self._contents.dates)

    def _value_kept(self, before: Dates, turn: int) -> int:
        """The date which `turn` used to have, in the present calendar's unit."""
        is_monthly, value = self._contents.dates.is_monthly, before.true_value(turn)
        if is_monthly == before.is_monthly:
            return value
        return month_value(value, 0) if is_monthly else divide(value, 12)

    def _turn_keeping(self, before: Dates, turn: int) -> int:
        """The first turn that is not earlier than the date which `turn` used to have."""
        first = min(turn, self._contents.save.game["turn"])
        kept = self._contents.dates.first_turn_reaching(self._value_kept(before, turn), first)
        return turn if kept is None else kept

    def _move_events(self, shifted: _TimedFor, moves: dict[_Timed, int]) -> None:
        sheet = self.data.sheets["event"]
        assert isinstance(sheet, EventSheet)
        events = sheet.keys()
        self.warnings += self._doubts_on_moving(shifted, moves)
        if sheet.companion and (others := self._other_scenarios()):
            self.warnings.append(
                f"{sheet.companion.path.name} also serves {', '.join(others)}, whose calendar "
                "does not change. Set the same calendar there, without moving the events again."
            )
        self._write(
            self._file_of(sheet),
            [sheet.retimed(events[event.id], TURN, turn) for event, turn in moves.items()],
        )
        dates, retimed = self._contents.dates, self._timed_events()
        self._earlier[dates, *retimed] = dict.fromkeys(retimed, dates)

    def _doubts_on_moving(self, shifted: _TimedFor, moves: dict[_Timed, int]) -> Iterator[str]:
        contents = self._contents
        dates, first, end = contents.dates, contents.save.game["turn"], contents.ending_turn
        early = {
            event
            for event, old in shifted.items()
            if event.turn >= first and self._value_kept(old, event.turn) < dates.true_value(first)
        }
        if early:
            yield (
                f"The date of {counted(len(early), 'event')} is before the first turn, "
                f"{dates.label(first)}, so turn {first} is used."
            )
        placed = {event: moves.get(event, event.turn) for event in shifted if event not in early}
        if inexact := sum(
            turn >= first and dates.label(turn) != shifted[event].label(event.turn)
            for event, turn in placed.items()
        ):
            yield (
                f"For {counted(inexact, 'event')} no turn has just that date, so the next is used."
            )
        if late := sum(end is not None and turn >= end for turn in moves.values()):
            yield f"That puts {counted(late, 'event')} at or after the end, on turn {end}."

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
