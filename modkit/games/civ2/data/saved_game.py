"""A save together with the text files that explain it."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from modkit.base.errors import Place
from modkit.base.memo import memoized
from modkit.base.words import counted
from modkit.games.civ2.data.dates import Dates, schedule_for
from modkit.games.civ2.data.events import ScenarioEvent, embedded_events, written_events
from modkit.games.civ2.data.names import Names
from modkit.games.civ2.data.text_files import TextFiles
from modkit.model.file_data import FileData
from parsers.civ2.event_reader import Dialect, read_events
from parsers.civ2.layout import PATCH_PROJECT, TREATY_BITS, TRIBE_SLOTS
from parsers.civ2.records import Record
from parsers.civ2.save import SaveFile
from parsers.civ2.text_file import folded
from parsers.position import Position
from schemas.civ2.events import ANY_CITY, NO_CITY
from schemas.civ2.names import TRANSPORTER_ROW
from schemas.civ2.rules_columns import LENGTHENED_TABLES, ROWS_READ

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

    @cached_property
    def city_owners(self) -> dict[Position, int]:
        return {position_of(city): city["owner"] for city in self.file.cities.values()}

    @cached_property
    def unit_owners(self) -> dict[Position, int]:
        return {position_of(unit): unit["owner"] for unit in self.file.units.values()}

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
        return self.written_events if self.file.scenario else []

    @cached_property
    def written_events(self) -> list[ScenarioEvent]:
        found = self.text_files.events
        if found is None:
            return []
        return self.text_files.remember(
            "events",
            (found, self.dialect),
            lambda: written_events(found, read_events(found.file, self.dialect)),
        )

    @cached_property
    def dialect(self) -> Dialect:
        """A unit that the stock rules lack proves little, as the scenario's may have been lost."""
        rules, units = self.text_files.rules, None
        if rules and not rules.is_games and rules.file.rows("UNITS"):
            count = self.rows_read("UNITS")
            names = [row.text(0) for row in rules.file.unbroken_rows("UNITS", count)]
            names += [f"Unit {number + 1}" for number in range(len(names), count)]
            units = set(map(folded, names))
        return Dialect(self.file.edition.is_test_of_time, set(map(folded, self.tribe_names)), units)

    @cached_property
    def is_patched(self) -> bool:
        """Whether it is played with the Patch Project, which lifts many of the game's limits."""
        rules = self.text_files.rules
        has_signs = self.text_files.has_script or bool(rules and "COSMIC2" in rules.file.tables)
        edition = self.file.edition
        return edition.version >= PATCH_PROJECT or (edition.is_test_of_time and has_signs)

    def rows_read(self, table: str) -> int:
        """How many lines of a table in RULES.TXT the game takes."""
        count, rules = ROWS_READ[table][self.file.edition.is_test_of_time], self.text_files.rules
        is_lengthened = self.is_patched and table in LENGTHENED_TABLES
        return max(count, len(rules.file.rows(table))) if rules and is_lengthened else count

    def names_of(self, kind: str) -> Mapping[int, str]:
        """The tribes, cities or unit types that events can name, by slot or by row."""
        if kind == "city":
            return self.city_names
        return dict(enumerate(self.tribe_names if kind == "tribe" else self.names.units))

    def number_named(self, kind: str, name: str) -> int | None:
        """The game takes the first of a name."""
        return self._numbers(kind).get(folded(name))

    @memoized
    def _numbers(self, kind: str) -> dict[str, int]:
        return {folded(name): number for number, name in reversed([*self.names_of(kind).items()])}

    def may_have_city(self, name: str) -> bool:
        """Whether an event can name it: it exists, CITY.TXT offers it, or it is no name."""
        is_wildcard = name.upper() == ANY_CITY and self.file.edition.is_test_of_time
        if is_wildcard or folded(name) == NO_CITY or self.number_named("city", name) is not None:
            return True
        return folded(name) in self._future_cities

    @cached_property
    def _future_cities(self) -> set[str]:
        offered = self.text_files.cities
        return (
            {folded(line.text.strip()) for line in offered.file.lines} - {""} if offered else set()
        )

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
