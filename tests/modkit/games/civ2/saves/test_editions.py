"""A small save of each edition, which the tests build, from its file to its tables and map."""

import pytest

import modkit
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.model.maps import MapOptions
from modkit.workspace.game import Request
from tests.helpers import changed_offsets, write
from tests.parsers.civ2.samples import EDITIONS, GOLD, TEST_OF_TIME, build


@pytest.fixture(params=EDITIONS, ids=hex)
def path(request, tmp_path):
    return write(tmp_path / "game.sav", build(request.param))


def test_the_summary(path):
    report = modkit.open(path).inspect()
    assert (report["date_label"], report["turns_left"], report["map_width"]) == ("1506 AD", 83, 3)
    [city], [unit] = report["cities"], report["units"]
    assert (city["name"], city["tribe"], city["building"]) == ("Café", "Islanders", "Barracks")
    assert (unit["veteran"], unit["home_city"]) == (True, "Café")
    assert [(w["city"], w["lost"]) for w in report["wonders"]] == [("Café", False), (None, True)]


def test_an_edit_changes_only_its_own_bytes(path):
    before, project = path.read_bytes(), modkit.open(path)
    offset = project.get("tribe:2", "treasury")["offset"]
    project.set("tribe:2", "treasury", 1)
    project.save()
    assert changed_offsets(before, path.read_bytes()) == {offset, offset + 1}
    assert modkit.open(path).get("tribe:2", "treasury")["value"] == "1"


def test_the_map_finds_what_it_draws(path):
    game_map = open_workspace(Request(path)).data.map
    centre = (4 + 1) * 16, (2 + 1) * 8
    assert game_map.describe(0, centre) == "4, 2 · Grassland · Café"
    city, tile = game_map.things_at(0, centre)
    assert (city.kind, tile.entry) == ("city", "tile:4,2")
    assert game_map.outline_of(city) == (0, [(80, 16), (96, 24), (80, 32), (64, 24)])
    assert [label.text for label in game_map.labels(MapOptions())] == ["Café"]
    assert game_map.labels(MapOptions(explored_by="tribe:2")) == []
    assert game_map.picture(MapOptions()).size == ((6 + 1) * 16, (5 + 1) * 8)


def test_a_tile_of_a_further_map_is_outlined_there(tmp_path):
    path = write(tmp_path / "game.sav", build(TEST_OF_TIME, seeds=(1, 1)))
    game_map = open_workspace(Request(path)).data.map
    assert game_map.outline_of(Address("tile", "tile:4,2,1")).level == 1
    assert game_map.things_at(1, (80, 24)) == [Address("tile", "tile:4,2,1")]
    assert game_map.labels(MapOptions(level=1)) == []


def test_a_save_with_bytes_left_over_is_read_only(tmp_path):
    project = modkit.open(write(tmp_path / "game.sav", build(GOLD) + b"more"))
    with pytest.raises(modkit.ModkitError, match="4 bytes follow the last section"):
        project.set("tribe:2", "treasury", 1)
