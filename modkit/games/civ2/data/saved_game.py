"""A save together with the text files that explain it."""

from functools import cached_property
from pathlib import Path

from modkit.base.errors import Place
from modkit.base.words import counted
from modkit.games.civ2.data.dates import Dates, schedule_for
from modkit.games.civ2.data.events import ScenarioEvent, embedded_events, written_events
from modkit.games.civ2.data.names import Names
from modkit.games.civ2.data.text_files import TextFiles
from modkit.model.file_data import FileData
from parsers.civ2.layout import TREATY_BITS, TRIBE_SLOTS
from parsers.civ2.records import Record
from parsers.civ2.save import SaveFile
from parsers.position import Position
from schemas.civ2.names import TRANSPORTER_ROW

NOT_BUILT, LOST = -1, -2
ALL_RATES = 10
PALACE = 1


def position_of(record: Record) -> Position:
    return Position(record["x"], record["y"], record.get("map", 0))


class SavedGame:
    """A save or scenario, with its text files and what is worked out from both."""

    def __init__(self, path: Path, file: SaveFile, text_files: TextFiles) -> None:
        self.path = path
        self.file = file
        self.text_files = text_files
        self.names = Names(text_files, file.edition.is_test_of_time)

    @cached_property
    def dates(self) -> Dates:
        game, scenario = self.file.game, self.file.scenario
        return Dates(
            schedule_for(game["difficulty"], game["large_map"], game["small_map"]),
            scenario["increment"] if scenario else 0,
            scenario["start"] if scenario else 0,
            game["launch_turn"],
        )

    @property
    def ending_turn(self) -> int | None:
        game, scenario = self.file.game, self.file.scenario
        if game["decided"]:
            return None
        return self.dates.ending_turn(game["turn"], scenario["max_turns"] if scenario else 0)

    @cached_property
    def tribe_names(self) -> list[str]:
        records = zip(self.file.tribe_names, self.file.tribes, strict=True)
        return [self.names.tribe(slot, *pair) for slot, pair in enumerate(records)]

    @cached_property
    def city_names(self) -> dict[int, str]:
        return {slot: city.text("name") for slot, city in self.file.cities.items()}

    @property
    def building_rows(self) -> range:
        """The improvements that a city's own record holds. Wonders point at their city instead."""
        return range(PALACE, TRANSPORTER_ROW + self.file.edition.is_test_of_time)

    @cached_property
    def living_slots(self) -> list[int]:
        """In the order of play. The barbarians never die out."""
        return [n for n in range(TRIBE_SLOTS) if n == 0 or self.file.game["living_tribes"] >> n & 1]

    @cached_property
    def advance_count(self) -> int:
        return len(self.file.game.numbers("known_by"))

    @cached_property
    def events(self) -> list[ScenarioEvent]:
        """A save's own copy if it has one, since the game then ignores EVENTS.TXT."""
        if self.file.events is not None:
            return embedded_events(self.file.events, self.path)
        written = self.text_files.events
        return written_events(written) if written and self.file.scenario else []

    def place(self, record: Record, field: str, index: int = 0) -> Place:
        return Place(self.path, offset=record.offset(field, index))

    def is_human(self, slot: int) -> bool:
        return bool(self.file.game["human_tribes"] >> slot & 1)

    def advances(self, slot: int) -> list[int]:
        """By the tribe's own bits: the game's list of who knows what is wrong in some scenarios."""
        return [n for n in self.file.tribes[slot].bits_on("advances") if n < self.advance_count]

    def treaties(self, slot: int, other: int) -> list[str]:
        bits = self.file.tribes[slot].numbers("treaties")[other]
        return [name for name, bit in TREATY_BITS.items() if bits & bit]

    def city_sizes(self, slot: int) -> int:
        return sum(city["size"] for city in self.file.cities.values() if city["owner"] == slot)

    def unit_count(self, slot: int) -> int:
        return sum(unit["owner"] == slot for unit in self.file.units.values())

    def luxury(self, slot: int) -> int:
        tribe = self.file.tribes[slot]
        return ALL_RATES - tribe["tax"] - tribe["science"]

    def occupants(self, position: Position) -> list[str]:
        """A tile's city by name, and its units by number."""
        cities = [
            city.text("name") for city in self.file.cities.values() if position_of(city) == position
        ]
        units = sum(position_of(unit) == position for unit in self.file.units.values())
        return [*cities, counted(units, "unit")] if units else cities

    def home_city(self, unit: Record) -> int:
        """Its slot, or -1. Editions write none as 255 or as -1, and large games have a slot 255."""
        slot = unit["home_city"]
        is_none = slot == 255 and not self.file.edition.is_test_of_time
        return slot if slot in self.file.cities and not is_none else -1


class Civ2Data(FileData):
    """A save or scenario as tables, as far as rules and edits need to know it."""

    def __init__(self, save: SavedGame) -> None:
        super().__init__(Place(save.path))
        self.save = save
