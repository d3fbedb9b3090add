"""Edits to a Civilization II file: one field's bytes, and those of the fields that follow it."""

from modkit.civ2.data import Civ2Data, RecordEntry, dates_of
from modkit.data.changes import Change, SetText
from modkit.data.editor import Editor
from modkit.data.tables import Entry
from modkit.errors import ModkitError
from parsers.splice import Splice, spliced
from schemas.fields import ValueType

_CALENDAR_FIELDS = (
    "increment",
    "start",
    "turn",
    "difficulty",
    "large_map",
    "small_map",
    "launch_turn",
)


class Civ2Editor(Editor[Civ2Data]):
    def change(self, entry: Entry, change: Change) -> None:
        assert isinstance(entry, RecordEntry)
        assert isinstance(change, SetText)
        if problems := self.data.general_problems():
            raise ModkitError(problems[0].message, problems[0].place)
        node = entry.root.at(change.at)
        is_text = self.data.spec(entry).children[change.at[0]].type is ValueType.TEXT
        try:
            if is_text:
                self._write(entry.record.with_text(node.tag, change.text))
            else:
                self._write(entry.record.with_number(node.tag, int(change.text)))
        except ValueError as error:
            raise ModkitError(str(error), node.place) from error
        if node.tag in _CALENDAR_FIELDS:
            # The game does not work the date out again on loading.
            save = self.data.save
            self._write(
                save.game.with_number("stored_date", dates_of(save).value(save.game["turn"]))
            )

    def _write(self, splice: Splice) -> None:
        self.files.write(self.data.place.file, spliced(self.data.save.data, [splice]))
