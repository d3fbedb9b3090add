import struct

import pytest

from parsers.civ2.grid import AROUND, EDGES, MapFile, starts_like_a_map
from parsers.civ2.save import SaveFile
from parsers.errors import ParseError
from parsers.position import Position
from tests.parsers.civ2.samples import AREA, GOLD, TEST_OF_TIME, build

STARTS = struct.pack("<42h", 2, *[-1] * 20, 0, *[-1] * 20)
MAP = struct.pack("<7H", 4, 2, 4, 0, 0, 1, 1) + STARTS + bytes(18) + bytes([0x83, 0, 0, 0, 0, 0])


def indexes(grid, position, steps):
    """The sample has each tile's index as its landmass."""
    return {tile["landmass"] for tile in grid.neighbours(position, steps).values()}


def test_rows_are_staggered():
    grid = SaveFile(build(GOLD)).grid
    positions = list(grid.positions(0))
    assert [p[:2] for p in positions[:6]] == [(0, 0), (2, 0), (4, 0), (1, 1), (3, 1), (5, 1)]
    assert [grid.tile(position)["landmass"] for position in positions] == list(range(AREA))
    outside = (1, 0), (6, 0), (-1, 1), (1, 5), (0, 0, 1)
    assert [place for place in outside if Position(*place) in grid] == []


def test_a_round_world_wraps_from_east_to_west_only():
    globe, flat = (SaveFile(build(GOLD, flat=flat)).grid for flat in (0, 1))
    assert indexes(globe, Position(2, 2), EDGES) == {3, 4, 9, 10}
    assert indexes(globe, Position(2, 2), AROUND) == {1, 3, 4, 6, 8, 9, 10, 13}
    assert indexes(globe, Position(0, 0), AROUND) == {1, 2, 3, 5, 6}
    assert indexes(flat, Position(0, 0), AROUND) == {1, 3, 6}


@pytest.mark.parametrize(
    ("version", "works", "sites"),
    [
        (GOLD, 0x02, {"city"}),
        (GOLD, 0xC0, {"fortress", "pollution"}),
        (GOLD, 0x42, {"airbase"}),
        (GOLD, 0x82, {"city", "pollution"}),
        (TEST_OF_TIME, 0x82, {"transporter"}),
    ],
)
def test_the_city_bit_changes_the_meaning_of_others(version, works, sites):
    grid = SaveFile(build(version, tiles=bytes([2, works, 0, 0, 0, 0]) * AREA)).grid
    found = grid.sites(grid.tile(Position(0, 0)))
    assert {site for site, is_there in found.items() if is_there} == sites


def test_a_map_file_has_start_positions_and_tiles():
    file = MapFile(MAP)
    tile = file.grid.tile(Position(3, 1))
    assert (tile["terrain"], tile["river"]) == (3, 1)
    assert [file.start_positions.numbers(axis)[:2] for axis in ("xs", "ys")] == [[2, -1], [0, -1]]


def test_a_map_file_is_known_by_the_arithmetic_of_its_header():
    assert starts_like_a_map(MAP[:14])
    assert not any(map(starts_like_a_map, (MAP[:13], bytes(16), build(GOLD), b"Some plain text.")))


@pytest.mark.parametrize(
    ("data", "cause", "offset"),
    [
        (MAP[:97], "needs more than 98 bytes", 0),
        (MAP[:-1], "needs 24 bytes, but the file has 23 more", 98),
        (MAP + b"\0", "needs 24 bytes, but the file has 25 more", 98),
        (b"\6" + MAP[1:], "3 wide and 2 high cannot have 4 tiles", 0),
    ],
    ids=["no tiles", "short", "long", "wrong width"],
)
def test_a_map_file_must_be_just_as_long_as_its_header_says(data, cause, offset):
    with pytest.raises(ParseError, match=cause) as refusal:
        MapFile(data)
    assert refusal.value.offset == offset
