import pytest

import modkit
from parsers.position import Position
from parsers.splice import spliced
from tests.corpus import CIV2, needs_corpus


def patch(scenario, *splices):
    scenario.path.write_bytes(spliced(scenario.save.data, splices))


def finding(scenario, key):
    return next((f for f in scenario.open().check()["findings"] if f["key"] == key), None)


def test_the_money_bug_needs_money_and_gives_the_sum(scenario):
    patch(scenario, scenario.save.tribes[1].with_number("sum_of_city_sizes", 0))
    assert "Islanders 8" in finding(scenario, "first-turn-money-bug")["fix"]
    patch(scenario, scenario.save.tribes[1].with_number("treasury", 0))
    assert finding(scenario, "first-turn-money-bug") is None


@pytest.mark.parametrize(
    ("works", "meant"),
    [(0x40, {"fortress"}), (0x42, {"airbase"}), (0x80, {"pollution"}), (0x82, {"pollution"})],
)
def test_the_city_bit_changes_what_others_mean(scenario, works, meant):
    patch(scenario, scenario.save.grid.tile(Position(20, 14)).with_number("works", works))
    tile = scenario.open().get("tile:20,14")["value"]
    assert {name for name, value in tile.items() if value == "1"} == meant


@needs_corpus
def test_a_transporter_is_no_pollution_and_is_not_painted_over():
    project = modkit.open(CIV2 / "tot/lotr/Lotr.scn")
    tile = project.get("tile:47,39")["value"]
    assert (tile["transporter"], tile["pollution"]) == ("1", "0")
    with pytest.raises(modkit.ModkitError, match="transporter"):
        project.set("tile:47,39", "mine", 1 - int(tile["mine"]))


def test_land_that_sinks_loses_what_was_on_it(scenario):
    project = scenario.open()
    for field, value in (("river", 1), ("railroad", 1), ("terrain", "ocean")):
        project.set("tile:20,14", field, value)
    project.save()
    tile = scenario.save.grid.tile(Position(20, 14))
    assert (tile["ground"], tile["works"], tile["landmass"]) == (10, 0, 63)
