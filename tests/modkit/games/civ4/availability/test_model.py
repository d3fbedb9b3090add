"""What the model tells of an entry, read from the trees as a single entry's page would."""

import pytest

from modkit.games.catalogue import open_workspace
from modkit.games.civ4.availability.fields import tables_in
from modkit.games.civ4.availability.model import Availability
from modkit.games.civ4.availability.ways import Cause
from tests.helpers import write
from tests.modkit.games.civ4.data.test_world_of_civilization import MLF, module_list
from tests.modkit.games.civ4.small_tables import building, on, pairs, rows, small_mod
from tests.xml_files import infos


def model_of(demo, **changes):
    small_mod(demo, **changes)
    return Availability(tables_in(open_workspace(demo.civ4).data))


def test_a_unique_replaces_the_default_for_its_civilization(demo):
    model = model_of(demo)
    assert model.unreachable() == []
    assert [model.who_gets(unit) for unit in ("AXE", "SWORD", "LEGION")] == [
        ["ROME", "GAUL"],
        ["GAUL"],
        ["ROME"],
    ]


def test_what_an_entry_needs_and_unlocks(demo):
    model = model_of(demo)
    assert [(n.field, n.written, n.one_of) for n in model.needs("MINT")] == [
        ("BuildingClassNeededs", "FORGES", ("FORGE",))
    ]
    assert model.unlocks("BRONZE") == ["IRON", "FORGE", "AXE"]
    assert model.unlocks("AXE") == ["SWORD", "LEGION"]
    assert [(way.giver, way.field) for way in model.ways("ASH")] == [("FIRE", "AdditionalEvents")]


def test_a_barred_technology_takes_what_follows_from_that_civilization_alone(demo):
    model = model_of(demo, GAUL={"DisableTechs": on("BRONZE")})
    assert (model.who_gets("MINT"), model.unreachable()) == (["ROME"], ["SWORD"])
    (reason,) = model.why_not("SWORD")
    assert reason.cause is Cause.OTHER_CIVILIZATIONS
    assert reason.text == "it needs IRON, which GAUL cannot get"


def test_a_city_is_not_asked_for_a_class_that_its_civilization_lacks(demo):
    model = model_of(demo, GAUL={"Buildings": pairs(FORGES="NONE")})
    assert (model.who_gets("FORGE"), model.who_gets("MINT")) == (["ROME"], ["ROME", "GAUL"])


def test_one_of_several_prerequisites_is_enough(demo):
    off = {"kind": "TechInfo", "bDisable": 1}
    model = model_of(demo, MAGIC=off, BRONZE={"OrPreReqs": rows("MAGIC", "MINING")})
    assert model.unreachable() == ["MAGIC"]


@pytest.mark.parametrize(
    ("changes", "name", "who"),
    [
        ({"MINING": {"bDisable": 1}, "GAUL": {"FreeTechs": on("MINING")}}, "IRON", ["GAUL"]),
        ({"LEGION": {"iCost": -1}}, "LEGION", ["ROME"]),  # By upgrading.
        ({"AXE": {"iCost": -1}, "MINING": {"FirstFreeUnitClass": "AXES"}}, "AXE", ["ROME", "GAUL"]),
        ({"MINT": {"iCost": -1}, "LEGION": {"Buildings": on("MINT")}}, "MINT", ["ROME"]),
        ({"MINT": {"iCost": -1}, "ASH": {"BuildingClass": "MINTS"}}, "MINT", []),
        (
            {"MINT": {"iCost": -1}, "ASH": {"BuildingClass": "MINTS", "iBuildingChange": 1}},
            "MINT",
            ["ROME", "GAUL"],
        ),
        (
            {
                "TOWER": building("MINTS", kind="BuildingInfo"),
                "SWORD": {"ForceBuildings": on("TOWER")},
            },
            "TOWER",
            ["GAUL"],
        ),
        ({"SHOCK": {"bLeader": 1}, "LEGION": {"LeaderPromotion": "SHOCK"}}, "SHOCK", ["ROME"]),
    ],
)
def test_what_cannot_be_made_may_be_handed_out(demo, changes, name, who):
    assert model_of(demo, **changes).who_gets(name) == who


@pytest.mark.parametrize(("fields", "entries"), [("", ["MINT"]), ("<iCost>5</iCost>", [])])
def test_where_modules_merge_a_later_one_keeps_what_it_leaves_out(demo, fields, entries):
    small_mod(demo, MINT={"iCost": -1})
    modules = demo.civ4.path / "Assets/Modules"
    write(modules / MLF, module_list("More"))
    write(
        modules / "More/My_CIV4BuildingInfos.xml",
        infos("BuildingInfo", f"<Type>MINT</Type>{fields}"),
    )
    assert Availability(tables_in(open_workspace(demo.civ4).data)).unreachable() == entries
