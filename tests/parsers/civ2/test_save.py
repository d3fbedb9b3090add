import struct
from itertools import accumulate

import pytest

from parsers.civ2.save import SaveFile
from parsers.errors import ParseError
from parsers.position import Position
from tests.corpus import CIV2, needs_corpus
from tests.parsers.civ2.samples import (
    CLASSIC,
    EDITIONS,
    FANTASTIC_WORLDS,
    GOLD,
    PATCH_PROJECT,
    TEST_OF_TIME,
    build,
    sections,
    turn_event,
)

each_edition = pytest.mark.parametrize("version", EDITIONS, ids=hex)
with_own_events = pytest.mark.parametrize("version", [GOLD, TEST_OF_TIME, PATCH_PROJECT], ids=hex)


def spans(parts):
    starts = accumulate(map(len, parts.values()), initial=0)
    return {name: range(at, at + len(parts[name])) for name, at in zip(parts, starts, strict=False)}


def fullest(version):
    """With every section that the edition can have."""
    if version < GOLD:
        return sections(version)
    seeds = (-1, 1, -5) if version > GOLD else (1,)
    return sections(version, mode=3, seeds=seeds, events=turn_event(version, 12))


def refusal(data):
    with pytest.raises(ParseError) as caught:
        SaveFile(bytes(data))
    return caught.value


@each_edition
def test_every_section_is_found_where_it_was_put(version):
    for parts in (sections(version, flags=0), fullest(version)):
        save = SaveFile(b"".join(parts.values()))
        assert (save.sections, save.unexplained) == (spans(parts), None)


@pytest.mark.parametrize(
    ("version", "starts"),
    [
        (CLASSIC, [12, 328, 2264, 13432]),
        (FANTASTIC_WORLDS, [12, 342, 2278, 13702]),
        (GOLD, [12, 342, 2278, 13702]),
        (TEST_OF_TIME, [652, 1008, 2944, 29900 + 2 * 14]),
    ],
)
def test_the_first_sections_start_at_their_known_offsets(version, starts):
    found = SaveFile(build(version)).sections
    assert [found[name].start for name in ("game", "tribe_names", "tribes", "map_header")] == starts


@each_edition
def test_the_game_and_the_scenario(version):
    save = SaveFile(build(version))
    wanted = {"turn": 7, "stored_date": 1506, "launch_turn": -1, "player": 2, "difficulty": 3}
    assert {name: save.game[name] for name in wanted} == wanted
    assert save.game.numbers("known_by")[8:11] == [0, 0b100, 0]
    assert save.game.numbers("wonders")[:3] == [*save.cities, -2, -1]
    assert [save.scenario[name] for name in ("increment", "start", "max_turns")] == [1, 1500, 90]
    assert save.scenario.text("name") == "Two Isles"


@each_edition
def test_a_tribe(version):
    save = SaveFile(build(version))
    tribe, names = save.tribes[2], save.tribe_names[2]
    wanted = {"treasury": 29_000, "science": 6, "tax": 3, "government": 2, "sum_of_city_sizes": 5}
    wanted |= {"launched": 1, "arrival_date": 1900, "launch_date": 1881}
    assert {name: tribe[name] for name in wanted} == wanted
    assert (tribe.bits_on("advances"), tribe.numbers("treaties")[:3]) == ([9], [0, 0x2001, 0])
    assert (names.text("leader"), names.text("name")) == ("Maren", "Islanders")


@each_edition
def test_cities_and_units_keep_their_slots_past_a_dead_one(version):
    save, slot = SaveFile(build(version)), int(version >= GOLD)
    assert [*save.cities] == [*save.units] == [slot]
    city, unit = save.cities[slot], save.units[slot]
    wanted = {"x": 4, "y": 2, "owner": 2, "size": 5, "food": 11, "shields": 12, "building": 254}
    wanted |= {"worked_tiles": 0b1111, "specialists": 1, "science_yield": 21, "shield_yield": 25}
    assert {name: city[name] for name in wanted} == wanted
    assert (city.text("name"), city.bits_on("improvements")) == ("Café", [1, 34])
    wanted = {"x": 3, "y": 1, "veteran": 1, "type": 17, "owner": 2, "damage": 4, "orders": 2}
    assert {name: unit[name] for name in wanted} == wanted
    assert unit["home_city"] == slot


def test_names_are_read_in_the_code_page():
    assert SaveFile(build(CLASSIC), "cp1251").cities[0].text("name") == "Cafй"


@pytest.mark.parametrize(("flags", "has_block"), [(0x3F, False), (0x40, True), (0x80, True)])
def test_either_scenario_flag_brings_the_block(flags, has_block):
    assert (SaveFile(build(GOLD, flags=flags)).scenario is not None) == has_block


def test_a_map_with_its_own_resources_does_not_shift_the_next():
    grid = SaveFile(build(PATCH_PROJECT, seeds=(-1, 1, -5))).grid
    assert [grid.tile(Position(0, 0, n))["terrain"] for n in range(grid.map_count)] == [2, 3, 4]


def test_only_a_multiplayer_game_says_how_its_players_move():
    assert [SaveFile(build(GOLD, mode=mode)).simultaneous_moves for mode in (0, 3)] == [None, True]


@with_own_events
def test_a_saves_own_events(version):
    assert SaveFile(build(version)).events is None
    assert SaveFile(build(version, events=b"EVNT" + bytes(4))).events == []
    save = SaveFile(build(version, events=turn_event(version, -1)))
    assert [(e["triggers"], e["turn"], e["denominator"]) for e in save.events] == [(4, -1, 30)]
    assert save.event_strings == [b"Hello"]


def test_events_in_an_older_save_are_kept_unread():
    save = SaveFile(build(FANTASTIC_WORLDS, events=b"EVNT of no known layout"))
    assert (save.events, save.unexplained) == (None, None)


@with_own_events
@pytest.mark.parametrize(
    ("strings", "cause"),
    [(b"", "need 1 strings, but have 0"), (b"Hel", "have 0"), (b"Hello\0Go", "has no end")],
)
def test_a_cut_in_the_event_strings_is_refused_at_their_start(version, strings, cause):
    data = build(version, events=turn_event(version, 12, strings))
    error = refusal(data)
    assert cause in error.cause
    assert error.offset == len(data) - len(strings)


@pytest.mark.parametrize(("left", "is_usual"), [(bytes(4), True), (bytes(5), False), (b"?", False)])
def test_only_four_zeroes_may_follow_the_last_section(left, is_usual):
    data = build(TEST_OF_TIME)
    unexplained = SaveFile(data + left).unexplained
    assert unexplained == (None if is_usual else range(len(data), len(data) + len(left)))


@each_edition
def test_a_cut_in_any_section_is_named_with_its_offset(version):
    parts = fullest(version)
    data = b"".join(parts.values())
    for name, span in spans(parts).items():
        error = refusal(data[: span.start + 10 if name == "events" else span.stop - 1])
        assert (error.cause.partition(":")[0], error.offset) == (name, span.start)
        assert "cut short" in error.cause


@pytest.mark.parametrize(
    ("section", "offset", "value", "cause", "blamed"),
    [
        ("header", 0, 0x227B, "starts with CIVILIZE", ("header", 0)),
        ("header", 10, 0x2A, "version 0x2A", ("header", 10)),
        ("game", 46, 0x7FFF, "units: the section needs 1,310,680 bytes", ("units", 0)),
        ("game", 48, -1, "cannot be -1 cities", ("game", 48)),
        ("transporters", 2, -1, "transporters: the section needs", ("transporters", 0)),
        ("map_header", 0, 7, "3.5 wide and 5 high cannot have 15 tiles", ("map_header", 0)),
        ("map_header", 4, 0, "cannot have 0 tiles", ("map_header", 0)),
        ("map_header", 14, 4, "cannot be 5 maps", ("map_header", 14)),
        ("patch_blocks", 2, -1, "patch_blocks: the section needs", ("patch_blocks", 0)),
    ],
)
def test_an_impossible_number_is_refused_with_its_place(section, offset, value, cause, blamed):
    data, found = bytearray(build(PATCH_PROJECT)), spans(sections(PATCH_PROJECT))
    struct.pack_into("<h", data, found[section].start + offset, value)
    error = refusal(data)
    assert cause in error.cause
    assert error.offset == found[blamed[0]].start + blamed[1]


@needs_corpus
@pytest.mark.parametrize(
    ("name", "strings_size"),
    [
        ("tot/africa1889/Cr_Auto.SAV", 4039),
        ("tot/macrotest/ca_b3000.sav", 633),
        ("mge/nova/ALL_UNITS_2025-07-09.sav", 6334),
        ("totpp/boudicca/_b4000.sav", 716),
    ],
)
def test_a_cut_in_real_event_strings_is_refused(name, strings_size):
    data = (CIV2 / name).read_bytes()
    start, before_last = len(data) - strings_size, data.rindex(b"\0", 0, -1) + 1
    for size in (start, start + 100, before_last, len(data) - 1):
        with pytest.raises(ParseError, match=r"^events: .* cut short") as caught:
            SaveFile(data[:size])
        assert caught.value.offset == start
