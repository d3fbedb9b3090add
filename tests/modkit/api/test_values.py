"""What a script or a data frame may pass."""

import datetime
from decimal import Decimal
from enum import Enum, IntEnum
from fractions import Fraction
from pathlib import PureWindowsPath

import numpy as np
import pytest

import modkit
from modkit import ModkitError
from tests.helpers import opened, write

EPIC = "GAMESPEED_EPIC"
PERCENT = f"{EPIC}/iAnarchyPercent"


class NotAvailable:
    """Like pandas' NA, which refuses to be true or false."""

    def __eq__(self, other):
        return self

    def __bool__(self):
        raise TypeError("boolean value of NA is ambiguous")


THIRTY = [
    30,
    30.0,
    "30",
    Decimal("30.00"),
    Decimal("3E1"),
    Fraction(60, 2),
    IntEnum("N", "A", start=30).A,
]
THIRTY += [np.int64(30), np.uint8(30), np.float32(30), np.float64(30), np.str_("30")]
NO_VALUES = [
    None,
    float("nan"),
    float("inf"),
    np.nan,
    Decimal("NaN"),
    Decimal("sNaN"),
    NotAvailable(),
]
NO_VALUES += [b"30", {"a": 30}, object(), 30j, np.timedelta64(30, "D"), datetime.date(2000, 1, 1)]
LISTS = [[30], (30,), np.array([30])]


@pytest.fixture
def mod(demo):
    return opened(demo.civ4)


def test_a_whole_number_may_be_of_any_type(mod):
    for value in THIRTY:
        mod.set("UNIT_WARRIOR", "iCost", value)
        assert mod.get("UNIT_WARRIOR", "iCost")["value"] == "30", repr(value)
        assert mod.undo()
        assert mod.preview("anarchy", {"cities": value})["inputs"]["cities"] == 30
        assert mod.calendar(turn=value)["turns"][0]["turn"] == 30
        tried = mod.preview("anarchy", {"speed": "epic"}, trying={PERCENT: value})
        reads = {
            r["value"] for step in tried["steps"] for r in step["inputs"] if r["entry"] == EPIC
        }
        assert reads == {"30"}


@pytest.mark.parametrize(
    ("field", "value", "stored"),
    [
        ("bFound", True, "1"),
        ("bFound", np.True_, "1"),
        ("bFound", np.False_, "0"),
        ("bFound", 1.0, "1"),
        ("iCost", -0.0, "0"),
        ("Description", 7.0, "7"),
        ("Description", PureWindowsPath(r"Art\a b.dds"), "Art/a b.dds"),
        ("Class", Enum("Class", {"A": "UNITCLASS_SETTLER"}, type=str).A, "UNITCLASS_SETTLER"),
        ("UnitCombatMods/UNITCOMBAT_MELEE", 25.0, "25"),
    ],
)
def test_a_value_is_stored_as_the_game_writes_it(mod, field, value, stored):
    mod.set("UNIT_WARRIOR", field, value)
    assert mod.get("UNIT_WARRIOR", field)["value"] == stored


@pytest.mark.parametrize(
    ("value", "stored"),
    [
        (2.0, "2.0"),
        (1.5, "1.50"),
        ("1.5", "1.5"),
        (np.float32(0.1), "0.1"),
        (1e-7, "0.0000001"),
        (Fraction(1, 4), "0.25"),
    ],
)
def test_a_decimal_keeps_its_digits(demo, value, stored):
    define = "<Define><DefineName>ZOOM</DefineName><fDefineFloatVal>1.50</fDefineFloatVal></Define>"
    write(
        demo.civ4.path / "Assets/XML/GlobalDefinesAlt.xml", f"<Civ4Defines>{define}</Civ4Defines>"
    )
    mod = opened(demo.civ4)
    assert {row["id"]: row["value"] for row in mod.rows("Define")}["ZOOM"] == 1.5
    mod.set("ZOOM", "value", value)
    assert mod.get("ZOOM", "value")["value"] == stored


def test_what_is_no_value_is_refused_everywhere(mod):
    for value in NO_VALUES + LISTS:
        for field in ("iCost", "Description", "bFound"):
            with pytest.raises(ModkitError, match=field):
                mod.set("UNIT_WARRIOR", field, value)
        for call in (
            lambda v: mod.preview("anarchy", trying={PERCENT: v}),
            lambda v: mod.solve_for(PERCENT, "anarchy", target=v),
            lambda v: mod.get(v),
            lambda v: mod.rows(v),
            lambda v: mod.search(v),
            lambda v: mod.rename(EPIC, v),
            lambda v: mod.add("EraInfo", v),
            lambda v: mod.set_text(EPIC, v),
            lambda v: mod.set_comment(EPIC, "", v),
            lambda v: mod.export_table("EraInfo", v),
            lambda v: modkit.open(v),
        ):
            with pytest.raises(ModkitError):
                call(value)
    for value in NO_VALUES[1:]:
        with pytest.raises(ModkitError, match="cities takes"):
            mod.preview("anarchy", {"cities": value})
        with pytest.raises(ModkitError, match="baseline takes a path"):
            mod.check(baseline=value)
    assert mod.changes() == {}


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("iCost", None, r"use remove\(\)"),
        ("iCost", 30.5, "whole number, not '30.5'"),
        ("iCost", 0.1 * 3 * 100, "not '30.000000000000004'"),
        ("iCost", True, "whole number, not 'True'"),
        pytest.param("iCost", 10**5000, "whole number", id="huge"),
        ("iCost", Decimal("1e999999999"), "whole number"),
        ("Description", True, "takes text, not True"),
        ("bFound", 2, "0 or 1"),
    ],
)
def test_a_value_is_never_bent_to_fit(mod, field, value, message):
    with pytest.raises(ModkitError, match=message):
        mod.set("UNIT_WARRIOR", field, value)
    assert mod.changes() == {}


def test_an_input_may_be_any_sort_of_list(mod):
    traits = ["TRAIT_CREATIVE", "TRAIT_SPIRITUAL"]
    for given in (traits, tuple(traits), set(traits), np.array(traits), iter(traits)):
        assert mod.preview("anarchy", {"traits": given})["inputs"]["traits"] == traits
    for cities in (range(1, 3), np.array([1.0, 2.0])):
        [axis] = mod.preview("anarchy", {"cities": cities}, grid="cities")["grid"]["axes"]
        assert axis["values"] == [1, 2]
    assert mod.preview("anarchy", {"cities": None, "golden_age": np.True_})["result"] == 0


def test_one_path_stands_for_a_list_of_one(demo):
    modkit.new(demo.folder / "Top", base=demo.old_world.base)
    top = modkit.open(demo.folder / "Top", base=demo.old_world.base, mods=str(demo.old_world.path))
    assert len(top.inspect()["layers"]) == 3


def test_rows_have_numbers_and_the_same_keys(mod):
    rows = mod.rows("UnitInfo", sort="iCost")
    assert [(r["id"], r["name"], r["iCost"], r["bFound"]) for r in rows[:2]] == [
        ("UNIT_SETTLER", "Settler", 0, True),
        ("UNIT_WARRIOR", "Warrior", 15, False),
    ]
    assert {tuple(row) for row in rows} == {tuple(rows[0])}
    assert rows[0]["UnitCombatMods/UNITCOMBAT_MELEE"] is None


@pytest.mark.parametrize(
    ("game", "kind"), [("civ4", "GameSpeedInfo"), ("civ4", "UnitInfo"), ("old_world", "effectCity")]
)
def test_rows_that_come_back_as_floats_change_nothing(demo, game, kind):
    """pandas makes floats of a column of whole numbers that has a gap in it."""
    project = opened(getattr(demo, game))
    for row in project.rows(kind):
        for field, value in [*row.items()][2:]:
            if value is not None:
                project.set(row["id"], field, np.float64(value) if type(value) is int else value)
    assert project.changes() == {}


def test_a_tilde_is_the_home_folder_in_every_path(demo, private_home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scenario = opened(demo.civ2)
    scenario.export_table("city", "~/cities.csv")
    scenario.draw_map("~/map.png")
    scenario.calendar(csv="~/turns.csv")
    assert {"cities.csv", "map.png", "turns.csv"} <= {file.name for file in private_home.iterdir()}
    assert scenario.import_table("~/cities.csv")["kind"] == "city"


def test_rows_can_be_sorted_by_their_names(demo):
    mod = opened(demo.civ4)
    names = [row["name"] for row in mod.rows("GameSpeedInfo", sort="name")]
    assert names == ["Epic", "Marathon", "Normal", "Quick"]


def test_get_takes_the_field_of_a_result_that_has_none(demo):
    mod = opened(demo.civ4)
    whole = mod.get("UNIT_WARRIOR")
    assert whole["field"] is None
    assert mod.get(whole["entry"], whole["field"]) == whole
