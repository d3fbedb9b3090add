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
        self.scenario: Record | None = None
        self.simultaneous_moves: bool | None = None
        """None unless this is a multiplayer game."""
        self.events: list[Record] | None = None
        """The copy of a scenario's events that a save keeps, if it has one that can be read."""
        self.event_strings: list[bytes] = []
        """The names and messages of the save's own events."""
        self._position = 0
        self.edition = edition = self._read_header()
        if edition.is_test_of_time:
            self._take("unit_transport", 640)
        [self.game] = self._take_records("game", edition.game)
        self.tribe_names = self._take_records("tribe_names", layout.TRIBE_NAMES, TRIBE_SLOTS)
        self.tribes = self._take_records("tribes", edition.tribe, TRIBE_SLOTS)
        if edition.is_test_of_time:
            self._take("tech_groups", 168)
            count = self._peek("transporters", layout.COUNT)["count"]
            self._take("transporters", layout.COUNT.size + 14 * count)
        [self.map_header] = self._take_records("map_header", edition.map_header)
        self.grid = self._read_maps()
        self._find_tables()
        self._read_ending()

    @cached_property
    def cities(self) -> dict[int, Record]:
        """By slot, without the dead slots."""
        return self._live("cities", self.edition.city)

    @cached_property
    def units(self) -> dict[int, Record]:
        return self._live("units", self.edition.unit)

    @property
    def unexplained(self) -> range | None:
        """Bytes after the last section. They suggest that a section's size was misjudged."""
        left = self.sections.get("trailing")
        return left if left and self.data[left.start :] != bytes(4) else None

    def _read_header(self) -> Edition:
        if not self.data.startswith(layout.SIGNATURE):
            raise ParseError("header: a Civilization II file starts with CIVILIZE", offset=0)
        [header] = self._take_records("header", layout.HEADER)
        if header["version"] not in layout.EDITION_NAMES:
            cause = f"header: version 0x{header['version']:02X} is not one that Modkit knows"
            raise ParseError(cause, offset=header.offset("version"))
        return layout.edition_of(header["version"])

    def _read_maps(self) -> Grid:
        header, is_test_of_time, starts = self.map_header, self.edition.is_test_of_time, []
        area, count = checked_area(header), 1 + header.get("extra_maps", 0)
        if count > layout.MOST_MAPS:
            cause = f"map_header: there cannot be {count} maps"
            raise ParseError(cause, offset=header.offset("extra_maps"))
        for number in range(count):
            self._take(f"known_tiles_{number}", (TRIBE_SLOTS - 1) * area)
            starts.append(self._take(f"tiles_{number}", layout.TILE.size * area).start)
            if is_test_of_time:
                [resources] = self._take_records(f"resource_seed_{number}", layout.RESOURCE_SEED)
                if resources["seed"] < 0:
                    self._take(f"custom_resources_{number}", area)
        coarse_cells = -(-header["doubled_width"] // 4) * -(-header["height"] // 4)
        self._take("coarse_grids", 2 * coarse_cells)
        self._take("landmasses", 10240 if is_test_of_time else 1024)
        return Grid(self.data, header, starts, has_transporters=is_test_of_time)

    def _find_tables(self) -> None:
        for section, count, record in (
            ("units", "unit_slots", self.edition.unit),
            ("cities", "city_slots", self.edition.city),
        ):
            if self.game[count] < 0:
                cause = f"game: there cannot be {self.game[count]} {section}"
                raise ParseError(cause, offset=self.game.offset(count))
            self._take(section, self.game[count] * record.size)

    def _read_ending(self) -> None:
        edition, game = self.edition, self.game
        is_multiplayer = edition.version >= layout.GOLD and game["mode"] != 0
        leaders = game["human_tribes"].bit_count() if is_multiplayer else 1
        self._take("city_name_counters", 63)
        self._take("cursor", 4)
        self._take("leaders", leaders * (60 if edition.is_test_of_time else 48))
        self._take("power_history", 1200)
        self._take("views", 186)
        if game["scenario_flags"]:
            [self.scenario] = self._take_records("scenario", layout.SCENARIO)
        self._take("destroyed_tribes", 340 if edition.is_test_of_time else 338)
        if edition.version >= layout.PATCH_PROJECT:
            self._take("patch_blocks", self._patch_blocks_size())
        if is_multiplayer:
            [settings] = self._take_records("multiplayer", layout.MULTIPLAYER)
            self.simultaneous_moves = settings["simultaneous"] > 0
        if left := len(self.data) - self._position:
            is_events = self.data.startswith(_EVENTS_MARK, self._position)
            if is_events and edition.version >= layout.GOLD:
                self._read_events()
            else:
                self._take("events" if is_events else "trailing", left)

    def _read_events(self) -> None:
        """Nothing gives the strings' length, but each has an address in a record, and a NUL."""
        count = self._peek("events", layout.COUNT, len(_EVENTS_MARK))["count"]
        head, record = len(_EVENTS_MARK) + layout.COUNT.size, self.edition.event
        self._require("events", size := head + count * record.size)
        start = self._position + size
        self.events = self._records(range(self._position + head, start), record)
        self._take("events", len(self.data) - self._position)
        *self.event_strings, unended = self.data[start:].split(b"\0")
        offsets = layout.event_string_offsets(self.edition.version)
        places = (event.start + offset for event in self.events for offset in offsets)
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

    def _take(self, section: str, size: int) -> range:
        self._require(section, size)
        self.sections[section] = range(self._position, self._position + size)
        self._position += size
        return self.sections[section]

    def _take_records(self, section: str, record: Layout, count: int = 1) -> list[Record]:
        return self._records(self._take(section, count * record.size), record)

    def _records(self, span: range, record: Layout) -> list[Record]:
        return [Record(record, self.data, start, self.code_page) for start in span[:: record.size]]

    def _live(self, section: str, record: Layout) -> dict[int, Record]:
        slots = enumerate(self._records(self.sections[section], record))
        return {slot: found for slot, found in slots if found.get("id", 1) != 0}
