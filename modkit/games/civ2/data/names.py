"""What the numbers in a save are called: by the scenario's or the game's files, else by default."""

from collections.abc import Sequence
from functools import cached_property

from modkit.games.civ2.data.dates import spell
from modkit.games.civ2.data.text_files import TextFiles
from modkit.rules.months import SHORT_MONTHS
from parsers.civ2 import labels_txt
from parsers.civ2.layout import WONDER_COUNT
from parsers.civ2.records import Record
from parsers.civ2.rules_txt import Row
from schemas.civ2 import names as stock
from schemas.civ2.events import Holds
from schemas.fields import read_integer

_FIRST_IMPROVEMENT_CODE = 189
_HIT_POINTS_COLUMN, _PLURAL_COLUMN = 7, 5


def named(names: Sequence[str], number: int, noun: str) -> str:
    """A save does not record its rules, so a number may have no name."""
    return (names[number] if 0 <= number < len(names) else "") or f"{noun} {number}"


class Names:
    """The names of advances, units, tribes and the rest, by their numbers."""

    def __init__(self, text_files: TextFiles, is_test_of_time: bool) -> None:
        self._text_files = text_files
        self._is_test_of_time = is_test_of_time

    @cached_property
    def advances(self) -> Sequence[str]:
        return self._first_cells("CIVILIZE") or stock.ADVANCES

    @cached_property
    def improvements(self) -> Sequence[str]:
        usual = list(stock.IMPROVEMENTS)
        if self._is_test_of_time:
            usual.insert(stock.TRANSPORTER_ROW, stock.TRANSPORTER)
        return self._first_cells("IMPROVE") or usual

    @property
    def wonders(self) -> Sequence[str]:
        is_whole = len(self.improvements) >= len(stock.IMPROVEMENTS)
        return (self.improvements if is_whole else stock.IMPROVEMENTS)[-WONDER_COUNT:]

    @cached_property
    def units(self) -> Sequence[str]:
        return self._first_cells("UNITS") or stock.UNITS

    @cached_property
    def governments(self) -> Sequence[str]:
        return self._filled("GOVERNMENTS", stock.GOVERNMENTS)

    @cached_property
    def difficulties(self) -> Sequence[str]:
        return self._filled("DIFFICULTY", stock.DIFFICULTIES)

    @cached_property
    def orders(self) -> dict[int, str]:
        usual = list(stock.ORDERS)
        if self._is_test_of_time:
            usual.insert(-1, "Build Transporter")
        return {255: "None", **dict(enumerate(self._first_cells("ORDERS") or usual, 1))}

    def terrains(self, map_number: int) -> Sequence[str]:
        """A table has each terrain, then the first resource of each, then the second."""
        rows = self._first_cells(f"TERRAIN{map_number or ''}") or self._first_cells("TERRAIN")
        return rows[: max(len(stock.TERRAINS), len(rows) // 3)] or stock.TERRAINS

    def rows_for(self, holds: Holds) -> Sequence[str]:
        """The names of the rows that an event gives by number. None for any other value."""
        match holds:
            case Holds.ADVANCE:
                return self.advances
            case Holds.IMPROVEMENT:
                return self.improvements
            case Holds.UNIT_NUMBER:
                return self.units
        return self.terrains(0) if holds is Holds.TERRAIN else ()

    def production(self, code: int) -> str:
        if code < _FIRST_IMPROVEMENT_CODE - self._is_test_of_time:
            return named(self.units, code, "Unit")
        return named(self.improvements, 256 - code, "Improvement")

    def hit_points(self, unit_type: int) -> int | None:
        if rows := self._rows("UNITS"):
            cells = rows[unit_type].cells[_HIT_POINTS_COLUMN:] if unit_type < len(rows) else []
            tens = read_integer(cells[0].digits().text) if cells else None
        else:
            tens = stock.UNIT_HIT_POINTS[unit_type] if unit_type < len(stock.UNITS) else None
        return 10 * tens if tens else None

    def tribe(self, slot: int, stored: Record, tribe: Record) -> str:
        if slot == 0:
            labels = self._text_files.labels
            return (labels and labels.file.word(labels_txt.BARBARIANS)) or "Barbarians"
        usual = [row.text(_PLURAL_COLUMN) for row in self._rows("LEADERS")] or stock.TRIBES
        return stored.text("name") or named(usual, tribe["leader_row"], "Tribe")

    def leader(self, slot: int, stored: Record, tribe: Record) -> str:
        if stored.text("leader") or slot == 0:
            return stored.text("leader")
        usual = stock.FEMALE_LEADERS if tribe["female"] else stock.LEADERS
        listed = [row.text(tribe["female"]) for row in self._rows("LEADERS")]
        return named(listed or usual, tribe["leader_row"], "Leader")

    def date(self, value: int, is_monthly: bool) -> str:
        """A date as the game words it, by LABELS.TXT. Months never have an era."""
        labels = self._text_files.labels
        if is_monthly:
            month, year, *_ = spell(value, monthly=True).split()
            position = labels_txt.MONTHS[SHORT_MONTHS.index(month)]
            return f"{(labels and labels.file.word(position)) or month} {year}"
        position, usual = (labels_txt.BC, "B.C.") if value < 0 else (labels_txt.AD, "A.D.")
        era = (labels and labels.file.word(position)) or usual
        is_english = labels is None or labels.path.suffix.lower() == ".txt"
        return f"{era} {value}" if value >= 0 and is_english else f"{abs(value)} {era}"

    def _rows(self, table: str) -> list[Row]:
        rules = self._text_files.rules
        return rules.file.rows(table) if rules else []

    def _first_cells(self, table: str) -> list[str]:
        return [row.text(0) for row in self._rows(table)]

    def _filled(self, table: str, usual: Sequence[str]) -> Sequence[str]:
        listed = self._first_cells(table)[: len(usual)]
        return [*listed, *usual[len(listed) :]]
