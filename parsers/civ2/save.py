"""A save or scenario. It has no table of offsets, so each section is found from the last."""

from functools import cached_property

from parsers.civ2 import layout
from parsers.civ2.grid import Grid, checked_area
from parsers.civ2.layout import TRIBE_SLOTS, Edition
from parsers.civ2.records import Layout, Record
from parsers.code_pages import WESTERN
from parsers.errors import ParseError

_EVENTS_MARK = b"EVNT"
_ADDRESS_SIZE = 4


class SaveFile:
    """The sections of a save or scenario of any edition, and the records in them."""

    def __init__(self, data: bytes, code_page: str = WESTERN) -> None:
        self.data, self.code_page = data, code_page
        self.sections: dict[str, range] = {}
        self.event_strings: list[bytes] = []
        """The names and messages of the save's own events."""
        self._position = 0
        self.edition = self._read_header()
        self._find_tribes()
        self._find_maps()
        self._find_tables()
        self._find_ending()

    @cached_property
    def game(self) -> Record:
        return self._record("game", self.edition.game)

    @cached_property
    def map_header(self) -> Record:
        return self._record("map_header", self.edition.map_header)

    @cached_property
    def scenario(self) -> Record | None:
        return self._record("scenario", layout.SCENARIO) if "scenario" in self.sections else None

    @cached_property
    def tribes(self) -> list[Record]:
        return self._records("tribes", self.edition.tribe)

    @cached_property
    def tribe_names(self) -> list[Record]:
        return self._records("tribe_names", layout.TRIBE_NAMES)

    @cached_property
    def cities(self) -> dict[int, Record]:
        """By slot, without the dead slots."""
        return self._live("cities", self.edition.city)

    @cached_property
    def units(self) -> dict[int, Record]:
        return self._live("units", self.edition.unit)

    @cached_property
    def grid(self) -> Grid:
        starts = [self.sections[f"tiles_{number}"].start for number in range(self.map_count)]
        return Grid(
            self.data, self.map_header, starts, has_transporters=self.edition.is_test_of_time
        )

    @cached_property
    def events(self) -> list[Record] | None:
        """The copy of a scenario's events that a save keeps, if it has one that can be read."""
        section, shape = self.sections.get("events"), self.edition.event
        if section is None or self.edition.version < layout.GOLD:
            return None
        first = section.start + len(_EVENTS_MARK) + layout.COUNT.size
        count = Record(layout.COUNT, self.data, first - layout.COUNT.size)["count"]
        return [Record(shape, self.data, first + number * shape.size) for number in range(count)]

    @property
    def simultaneous_moves(self) -> bool | None:
        """None unless this is a multiplayer game."""
        if "multiplayer" not in self.sections:
            return None
        return self._record("multiplayer", layout.MULTIPLAYER)["simultaneous"] > 0

    @property
    def map_count(self) -> int:
        return 1 + self.map_header.get("extra_maps", 0)

    @property
    def unexplained(self) -> range | None:
        """Bytes after the last section. They suggest that a section's size was misjudged."""
        left = self.sections.get("trailing")
        return left if left and self.data[left.start :] != bytes(4) else None

    def _read_header(self) -> Edition:
        if not self.data.startswith(layout.SIGNATURE):
            raise ParseError("header: a Civilization II file starts with CIVILIZE", offset=0)
        self._take("header", layout.HEADER.size)
        header = self._record("header", layout.HEADER)
        if header["version"] not in layout.EDITION_NAMES:
            cause = f"header: version 0x{header['version']:02X} is not one that Modkit knows"
            raise ParseError(cause, offset=header.offset("version"))
        return layout.edition_of(header["version"])

    def _find_tribes(self) -> None:
        edition = self.edition
        if edition.is_test_of_time:
            self._take("unit_transport", 640)
        self._take("game", edition.game.size)
        self._take("tribe_names", TRIBE_SLOTS * layout.TRIBE_NAMES.size)
        self._take("tribes", TRIBE_SLOTS * edition.tribe.size)
        if edition.is_test_of_time:
            self._take("tech_groups", 168)
            count = self._peek("transporters", layout.COUNT)["count"]
            self._take("transporters", layout.COUNT.size + 14 * count)

    def _find_maps(self) -> None:
        self._take("map_header", self.edition.map_header.size)
        header = self.map_header
        area = checked_area(header)
        if self.map_count > layout.MOST_MAPS:
            cause = f"map_header: there cannot be {self.map_count} maps"
            raise ParseError(cause, offset=header.offset("extra_maps"))
        for number in range(self.map_count):
            self._take(f"known_tiles_{number}", (TRIBE_SLOTS - 1) * area)
            self._take(f"tiles_{number}", layout.TILE.size * area)
            if self.edition.is_test_of_time:
                seed = self._peek(f"resource_seed_{number}", layout.RESOURCE_SEED)["seed"]
                self._take(f"resource_seed_{number}", layout.RESOURCE_SEED.size)
                if seed < 0:
                    self._take(f"custom_resources_{number}", area)
        coarse_cells = -(-header["doubled_width"] // 4) * -(-header["height"] // 4)
        self._take("coarse_grids", 2 * coarse_cells)
        self._take("landmasses", 10240 if self.edition.is_test_of_time else 1024)

    def _find_tables(self) -> None:
        for section, count, record in (
            ("units", "unit_slots", self.edition.unit),
            ("cities", "city_slots", self.edition.city),
        ):
            if self.game[count] < 0:
                cause = f"game: there cannot be {self.game[count]} {section}"
                raise ParseError(cause, offset=self.game.offset(count))
            self._take(section, self.game[count] * record.size)

    def _find_ending(self) -> None:
        edition, game = self.edition, self.game
        is_multiplayer = edition.version >= layout.GOLD and game["mode"] != 0
        leaders = game["human_tribes"].bit_count() if is_multiplayer else 1
        self._take("city_name_counters", 63)
        self._take("cursor", 4)
        self._take("leaders", leaders * (60 if edition.is_test_of_time else 48))
        self._take("power_history", 1200)
        self._take("views", 186)
        if game["scenario_flags"]:
            self._take("scenario", layout.SCENARIO.size)
        self._take("destroyed_tribes", 340 if edition.is_test_of_time else 338)
        if edition.version >= layout.PATCH_PROJECT:
            self._take("patch_blocks", self._patch_blocks_size())
        if is_multiplayer:
            self._take("multiplayer", layout.MULTIPLAYER.size)
        if left := len(self.data) - self._position:
            is_events = self.data.startswith(_EVENTS_MARK, self._position)
            if is_events and edition.version >= layout.GOLD:
                self._find_events()
            else:
                self._take("events" if is_events else "trailing", left)

    def _find_events(self) -> None:
        """Nothing gives the strings' length, but each has an address in a record, and a NUL."""
        count = self._peek("events", layout.COUNT, len(_EVENTS_MARK))["count"]
        size = len(_EVENTS_MARK) + layout.COUNT.size + count * self.edition.event.size
        self._require("events", size)
        start = self._position + size
        self._take("events", len(self.data) - self._position)
        *self.event_strings, unended = self.data[start:].split(b"\0")
        offsets = layout.event_string_offsets(self.edition.version)
        places = (event.start + offset for event in self.events or () for offset in offsets)
        needed = sum(any(self.data[place : place + _ADDRESS_SIZE]) for place in places)
        if len(self.event_strings) < needed:
            cause = f"the events need {needed:,} strings, but have {len(self.event_strings):,}"
        elif unended:
            cause = "the last string has no end"
        else:
            return
        raise ParseError(f"events: {cause}. The file is cut short or damaged.", offset=start)

    def _patch_blocks_size(self) -> int:
        size = layout.COUNT.size
        for _ in range(self._peek("patch_blocks", layout.COUNT)["count"]):
            block = self._peek("patch_blocks", layout.PATCH_BLOCK, size)
            size += layout.PATCH_BLOCK.size + block["size"]
        return size

    def _require(self, section: str, size: int) -> None:
        left = len(self.data) - self._position
        if size > left:
            cause = (
                f"{section}: the section needs {size:,} bytes, but the file has only {left:,} more"
            )
            raise ParseError(f"{cause}. It is cut short or damaged.", offset=self._position)

    def _peek(self, section: str, record: Layout, skipped: int = 0) -> Record:
        self._require(section, skipped + record.size)
        return Record(record, self.data, self._position + skipped)

    def _take(self, section: str, size: int) -> None:
        self._require(section, size)
        self.sections[section] = range(self._position, self._position + size)
        self._position += size

    def _record(self, section: str, record: Layout) -> Record:
        return Record(record, self.data, self.sections[section].start, self.code_page)

    def _records(self, section: str, record: Layout) -> list[Record]:
        return [
            Record(record, self.data, start, self.code_page)
            for start in self.sections[section][:: record.size]
        ]

    def _live(self, section: str, record: Layout) -> dict[int, Record]:
        slots = enumerate(self._records(section, record))
        return {slot: found for slot, found in slots if found.get("id", 1) != 0}
