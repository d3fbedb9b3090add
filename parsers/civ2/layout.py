"""The records of a Civilization II file, as each edition lays them out. Little-endian throughout.

A name that starts with `_` is something that Modkit does not use. It is never written.
"""

from functools import cache

from construct import Bytes, Int8sl, Int8ul, Int16sl, Int16ul, Int32sl, Int32ul, Struct

from parsers.civ2.records import Bits, Layout

SIGNATURE = b"CIVILIZE\0\x1a"
TRIBE_SLOTS = 8
WONDER_COUNT = 28
MOST_MAPS = 4

CLASSIC, FANTASTIC_WORLDS, GOLD, TEST_OF_TIME, PATCH_PROJECT = 0x27, 0x28, 0x2C, 0x31, 0x33
EDITION_NAMES = {
    0x26: "the original game",
    CLASSIC: "the original game or Conflicts in Civilization",
    FANTASTIC_WORLDS: "Fantastic Worlds",
    GOLD: "Multiplayer Gold",
    TEST_OF_TIME: "Test of Time 1.0",
    0x32: "Test of Time 1.1",
    PATCH_PROJECT: "Test of Time with the Patch Project",
}

HEADER = Layout(Struct("signature" / Bytes(len(SIGNATURE)), "version" / Int16ul))

TRIBE_NAMES = Layout(
    Struct(
        "_city_style" / Int16sl,
        "leader" / Bytes(24),
        "name" / Bytes(24),
        "adjective" / Bytes(24),
        "_titles" / Bytes(7 * 24),
    )
)

SCENARIO = Layout(
    Struct(
        "_flags" / Int16ul,
        "name" / Bytes(80),
        "research_factor" / Int16sl,
        "increment" / Int16sl,
        "start" / Int16sl,
        "max_turns" / Int16sl,
        "protagonist" / Int16sl,
        "decisive_victory" / Int16sl,
        "marginal_victory" / Int16sl,
        "marginal_defeat" / Int16sl,
        "decisive_defeat" / Int16sl,
    )
)

TILE = Layout(
    Struct(
        "ground" / Int8ul,
        "works" / Int8ul,
        "radius" / Int8ul,
        "landmass" / Int8ul,
        "explored_by" / Int8ul,
        "_occupier" / Int8ul,
    ),
    terrain=Bits("ground", 0x0F),
    river=Bits("ground", 0x80),
    has_city=Bits("works", 0x02),
    irrigation=Bits("works", 0x04),
    mine=Bits("works", 0x08),
    road=Bits("works", 0x10),
    railroad=Bits("works", 0x20),
    fortress=Bits("works", 0x40),
    pollution=Bits("works", 0x80),
    worked_by=Bits("radius", 0xE0),
)
TREATY_BITS = {
    "contact": 0x01,
    "cease_fire": 0x02,
    "peace": 0x04,
    "alliance": 0x08,
    "war": 0x2000,
    "vendetta": 0x10,
    "embassy": 0x80,
}
START_POSITIONS = Layout(Struct("xs" / Int16sl[21], "ys" / Int16sl[21]))
# The bytes before this one field hold passwords and e-mail addresses, which are never read.
MULTIPLAYER = Layout(
    Struct("_private" / Bytes(316), "simultaneous" / Int16sl, "_rest" / Bytes(854))
)

PATCH_BLOCK = Layout(Struct("size" / Int32ul, "tag" / Bytes(4)))
COUNT = Layout(Struct("count" / Int32ul))
RESOURCE_SEED = Layout(Struct("seed" / Int16sl))


class Edition:
    """The layouts that differ between versions of the file."""

    def __init__(self, version: int) -> None:
        self.version, self.name = version, EDITION_NAMES[version]
        self.is_test_of_time = version >= TEST_OF_TIME
        self.game = _game(version)
        self.tribe = _tribe(version)
        self.map_header = map_header(version)
        self.unit = _unit(version)
        self.city = _city(version)
        self.event = _event(version)


edition_of = cache(Edition)


def _from(first_version: int, version: int, *fields: object) -> tuple[object, ...]:
    return fields if version >= first_version else ()


def _game(version: int) -> Layout:
    advances = 93 if version <= CLASSIC else 100
    fields = Struct(
        "_rules_and_options" / Bytes(8),
        "flags" / Int16ul,
        "_reports" / Bytes(6),
        "turn" / Int16sl,
        "stored_date" / Int16sl,
        "launch_turn" / Int16sl,
        "_selected_units" / Bytes(4),
        "mode" / Int8ul,
        "player" / Int8sl,
        "_tribes_in_view" / Bytes(4),
        "difficulty" / Int8ul,
        "barbarians" / Int8ul,
        "living_tribes" / Int8ul,
        "human_tribes" / Int8ul,
        "_rivals_pollution_and_peace" / Bytes(10),
        "unit_slots" / Int16sl,
        "city_slots" / Int16sl,
        "_advance_count" / Bytes(4),
        "first_discoverers" / Int8ul[advances],
        "known_by" / Int8ul[advances],
        "wonders" / Int16sl[WONDER_COUNT],
        "_rankings" / Bytes(20),
        *_from(TEST_OF_TIME, version, "_game_type" / Bytes(26)),
    )
    return Layout(
        fields,
        decided=Bits("flags", 0x02),
        large_map=Bits("flags", 0x04),
        small_map=Bits("flags", 0x08),
        saved_as_scenario=Bits("flags", 0x40),
        scenario_flags=Bits("flags", 0xC0),
    )


def _tribe(version: int) -> Layout:
    is_classic, is_latest = version <= CLASSIC, version >= TEST_OF_TIME
    fields = Struct(
        "flags" / Int16ul,
        *_from(TEST_OF_TIME, version, "_unknown" / Bytes(8)),
        "treasury" / Int32sl,
        "leader_row" / Int16sl,
        "research_progress" / Int16sl,
        "researching" / Int16sl,
        "_advances_gained" / Bytes(7),
        "science" / Int8ul,
        "tax" / Int8ul,
        "government" / Int8ul,
        "_reputation" / Bytes(10),
        "treaties" / Int32ul[TRIBE_SLOTS],
        "_attitudes" / Bytes(24),
        "advances" / Int8ul[12 if is_classic else 13],
        "_caches" / Bytes(6 if is_classic else 7),
        "sum_of_city_sizes" / Int16sl,
        "_computer_state" / Bytes(884 if is_classic else 2696 if is_latest else 914),
        "spaceship_flags" / Int8ul,
        "_spaceship_state" / Int8ul,
        "arrival_date" / Int16sl,
        "launch_date" / Int16sl,
        "_rest" / Bytes(528 if is_latest else 398),
    )
    return Layout(
        fields,
        sits_out=Bits("flags", 0x01),
        female=Bits("flags", 0x0200),
        launched=Bits("spaceship_flags", 0x02),
    )


def map_header(version: int) -> Layout:
    return Layout(
        Struct(
            "doubled_width" / Int16ul,
            "height" / Int16ul,
            "area" / Int16ul,
            "flat" / Int16ul,
            "_resource_seed" / Int16ul,
            "quarter_width" / Int16ul,
            "quarter_height" / Int16ul,
            *_from(TEST_OF_TIME, version, "extra_maps" / Int16ul),
        )
    )


def _unit(version: int) -> Layout:
    is_latest = version >= TEST_OF_TIME
    fields = Struct(
        "x" / Int16sl,
        "y" / Int16sl,
        *_from(TEST_OF_TIME, version, "map" / Int16sl),
        "flags" / Int16ul,
        "type" / Int8ul,
        "owner" / Int8ul,
        "moves_used" / Int8ul,
        "_seen_by" / Int8ul,
        "damage" / Int8ul,
        "_counters" / Bytes(4),
        "orders" / Int8ul,
        "home_city" / (Int16sl if is_latest else Int8ul),
        "_destination_and_stack" / Bytes(10 if is_latest else 9),
        *_from(GOLD, version, "id" / Int32sl, "_spare" / Bytes(6 if is_latest else 2)),
    )
    return Layout(fields, veteran=Bits("flags", 0x2000))


def _city(version: int) -> Layout:
    fields = Struct(
        "x" / Int16sl,
        "y" / Int16sl,
        *_from(TEST_OF_TIME, version, "map" / Int16sl),
        "_flags" / Int32ul,
        "owner" / Int8ul,
        "size" / Int8sl,
        "founder" / Int8ul,
        "_seen_by" / Bytes(11),
        "specialist_jobs" / Int32ul,
        "food" / Int16sl,
        "shields" / Int16sl,
        "_base_trade" / Int16sl,
        "name" / Bytes(16),
        "citizens" / Int32ul,
        "improvements" / Int8ul[5],
        "building" / Int8ul,
        "_trade_routes" / Bytes(16),
        "science_yield" / Int16sl,
        "tax_yield" / Int16sl,
        "trade_yield" / Int16sl,
        "food_yield" / Int8ul,
        "shield_yield" / Int8ul,
        "_moods" / Bytes(2),
        *_from(GOLD, version, "id" / Int32sl),
        *_from(TEST_OF_TIME, version, "_spare" / Bytes(2)),
    )
    return Layout(
        fields,
        worked_tiles=Bits("citizens", 0xF_FFFF),
        specialists=Bits("citizens", 0xFC00_0000),
    )


def event_string_offsets(version: int) -> tuple[int, ...]:
    """Where an event is known to keep the address of a string. There may be more such places."""
    if version >= TEST_OF_TIME:
        return (*range(12, 28, 4), *range(52, 76, 4), *range(112, 136, 4))
    return (8, 20, 32, *range(56, 84, 4))


def _event(version: int) -> Layout:
    number, before, after = (Int16sl, 38, 230) if version >= TEST_OF_TIME else (Int32sl, 40, 392)
    return Layout(
        Struct(
            "triggers" / Int32ul,
            "_actions_and_names" / Bytes(before),
            "turn" / number,
            "denominator" / number,
            "_rest" / Bytes(after),
        )
    )
