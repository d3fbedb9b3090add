"""Numbers that are no amounts: in bulk edits, new entries, the solver and `get`."""

import json

import pytest

import modkit
from modkit.base.errors import ModkitError
from modkit.cli.main import main
from modkit.edits import field_edits
from modkit.edits.bulk_edits import Operation, plan_bulk_edit
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.workspace.game import Request
from schemas.civ4.meanings import describe_define, describe_field
from schemas.civ4.numbers import field_scale
from schemas.civ4.worldbuilder import KEYS
from schemas.fields import NEGATIVE, FieldSpec, ValueType
from tests.corpus import CIV4_GAME, needs_corpus
from tests.helpers import opened, replace_in, write

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"


def number(kind, tag):
    return describe_field(FieldSpec(tag, ValueType.INTEGER), kind, kind)


def planned(demo, field, values, operation, typed):
    """What becomes of the first units' values."""
    project = opened(demo.civ4)
    cells = [
        Address("UnitInfo", name, field) for name in project.entries("UnitInfo")[: len(values)]
    ]
    for cell, value in zip(cells, values, strict=True):
        project.set(cell.entry, field, value)
    project.save()
    plan = plan_bulk_edit(open_workspace(demo.civ4).data, cells, operation, typed)
    new = {change.address: int(change.new) for change in plan.changes}
    return [new.get(cell, value) for cell, value in zip(cells, values, strict=True)], plan


@pytest.mark.parametrize(
    ("operation", "typed", "results", "stopped"),
    [
        (Operation.ADD, "10", [-1, -2, 25, 70], 0),
        (Operation.ADD, "-16", [-1, -2, 1, 44], 1),
        (Operation.SCALE, "150", [-1, -2, 23, 90], 0),
        (Operation.SCALE, "2", [-1, -2, 1, 1], 1),
        (Operation.SCALE, "-100", [-1, -2, 1, 1], 2),
    ],
)
def test_arithmetic_leaves_a_cost_of_minus_one_and_makes_none(
    demo, operation, typed, results, stopped
):
    values, plan = planned(demo, "iCost", [-1, -2, 15, 60], operation, typed)
    assert values == results
    assert plan.special == {"-1 (cannot be trained)": 1, "-2 (no amount)": 1}
    assert plan.stopped == stopped


def test_a_settler_gets_no_strength_and_a_scout_keeps_some(demo):
    assert planned(demo, "iCombat", [0, 1, 5], Operation.ADD, "1")[0] == [0, 2, 6]
    assert planned(demo, "iCombat", [0, 1, 5], Operation.SCALE, "40")[0] == [0, 1, 2]


def test_a_modifier_may_be_minus_one_and_change_its_sign(demo):
    assert planned(demo, "iCityDefense", [-1, 4, 0], Operation.ADD, "-5")[0] == [-6, -1, -5]


def test_setting_reaches_special_values(demo):
    assert planned(demo, "iCost", [-1, 15], Operation.SET, "40")[0] == [40, 40]
    assert planned(demo, "iCost", [-1, 15], Operation.SET, "-1")[0] == [-1, -1]


@pytest.mark.parametrize(
    ("spec", "start", "goal", "end"),
    [
        (number("BuildingInfo", "iMaxLatitude"), 60, 120, 90),
        (number("BuildingInfo", "iMaxLatitude"), 100, 120, 100),
        (number("UnitClassInfo", "iMaxPlayerInstances"), 3, -1, 0),
        (number("TraitInfo", "iMaxAnarchy"), 1, -4, 0),
        (number("EventTriggerInfo", "iWeight"), 100, -1, 1),
        (number("GameSpeedInfo", "iTrainPercent"), 67, -33, 1),
        (number("LeaderHeadInfo", "iAtWarAttitudeDivisor"), -5, 0, -1),
        (number("LeaderHeadInfo", "iAtPeaceAttitudeDivisor"), 60, -3, 1),
        (number("UnitInfo", "iMaxFuel"), 2, -1, 0),
        (describe_define("MOVE_DENOMINATOR", "iDefineIntVal"), 60, 0, 1),
        (describe_define("MAX_NATIONAL_WONDERS_PER_CITY", "iDefineIntVal"), 2, -1, 0),
        (KEYS["Player"]["StartingX"], 3, -2, 0),
        (FieldSpec("home", ValueType.INTEGER, special={"255": "none"}), 250, 260, 254),
    ],
)
def test_an_amount_stops_before_it_becomes_something_else(spec, start, goal, end):
    assert spec.as_far_as(start, goal) == end


def test_a_meaning_goes_by_the_number_not_its_spelling():
    spec = FieldSpec("iWeight", ValueType.INTEGER, special={"-1": "always", NEGATIVE: "never"})
    assert [*map(spec.meaning, ("-01", "-7", "1", "", "x"))] == ["always", "never", "", "", ""]


def test_a_mods_own_limit_is_spared_but_not_its_own_modifier():
    assert not number("UnitInfo", "iMaxFuel").is_amount("-1")
    assert not number("SpellInfo", "iCost").is_amount("-1")
    assert not describe_define("MAX_SPELLS", "iDefineIntVal").is_amount("-1")
    assert number("UnitInfo", "iMaxFuelChange").is_amount("-1")
    assert describe_define("WW_DECAY_RATE", "iDefineIntVal").is_amount("-1")


def test_get_says_what_a_special_value_means(demo, capsys):
    project = opened(demo.civ4)
    assert project.get("UNIT_WARRIOR", "iCost")["meaning"] is None
    project.set("UNIT_WARRIOR", "iCost", -1)
    project.save()
    main(["get", str(demo.civ4.path), "UNIT_WARRIOR", "iCost", "--base", str(demo.civ4.base)])
    assert capsys.readouterr().out.startswith("-1 (cannot be trained)\n")


def test_a_blank_entry_has_no_effect_even_where_the_tag_is_optional(demo):
    project = opened(demo.civ4)
    for kind, name, field, value in (
        ("UnitClassInfo", "UNITCLASS_NEW", "iMaxGlobalInstances", "-1"),
        ("UnitInfo", "UNIT_NEW", "iCombatLimit", "100"),
        ("TraitInfo", "TRAIT_NEW", "iMaxAnarchy", "-1"),
        ("GameSpeedInfo", "GAMESPEED_NEW", "iTrainPercent", "100"),
        ("EraInfo", "ERA_NEW", "iAnarchyPercent", "100"),
    ):
        project.add(kind, name)
        assert project.get(name, field)["value"] == value


def test_a_mods_own_tag_starts_as_most_of_its_entries_have_it(demo):
    path = demo.civ4.path / SPEEDS
    own = "<iSpellPercent>100</iSpellPercent><iMana>-1</iMana><iLuck>7</iLuck><GameTurnInfos>"
    write(path, path.read_bytes().replace(b"<GameTurnInfos>", own.encode()))
    project = opened(demo.civ4)
    project.add("GameSpeedInfo", "GAMESPEED_NEW")
    values = [project.get("GAMESPEED_NEW", t)["value"] for t in ("iSpellPercent", "iMana", "iLuck")]
    assert values == ["100", "-1", None]


def test_the_solver_offers_no_special_or_senseless_value(demo, capsys):
    def solved(*arguments):
        main(["solve", str(demo.civ4.path), *arguments, "--base", str(demo.civ4.base), "--json"])
        return json.loads(capsys.readouterr().out)

    cheap = solved(
        "unit_production", "unit=UNIT_ARCHER", "--for", "UNIT_ARCHER/iCost", "--at-most", "9"
    )
    assert [(r["low"], r["low_end"]) for r in cheap["result"]["ranges"]] == [(1, "limit")]
    assert "-1 (cannot be trained)" in " ".join(cheap["notes"])
    # Only a turn that lasts -1 months would get back there.
    step = "GAMESPEED_NORMAL/GameTurnInfos/GameTurnInfo/iMonthIncrement"
    backwards = solved("date", "turn=12", "--for", step, "--target", "4001 BC")
    assert backwards["result"] is None
    assert [choice["value"] for choice in backwards["nearest"]] == [1]


def test_no_edit_shifts_the_numbers_of_a_list_that_goes_by_position(demo):
    rows = "".join(f"<iYield>{amount}</iYield>" for amount in (1, 2, 3))
    replace_in(
        demo.civ4.path / SPEEDS, "<GameTurnInfos>", f"<Yields>{rows}</Yields><GameTurnInfos>"
    )
    workspace = open_workspace(demo.civ4)
    food = Address("GameSpeedInfo", "GAMESPEED_QUICK", "Yields/iYield")
    field_edits.remove_field(workspace, food)
    assert field_edits.add_row(workspace, food).field == "Yields/iYield[4]"
    with pytest.raises(ModkitError, match="goes by position"):
        field_edits.move_row(workspace, food, 1)
    yields = workspace.locate(food._replace(field="Yields")).node
    assert [row.text for row in yields.children] == ["0", "2", "3", "0"]


def test_a_scenarios_list_of_teams_does_not_go_by_position():
    assert not field_edits.is_positional(KEYS["Team"]["AtWar"])


def numbers_in(spec):
    for child in spec.children:
        yield from numbers_in(child) if child.is_group else [(spec.name, child)]


@needs_corpus
def test_no_stock_field_is_taken_for_a_mods_own():
    data = open_workspace(Request(CIV4_GAME)).data
    guessed = field_scale("", "", "iMaxFuel").special
    for kind in data.kinds():
        spec = data.kind_spec(kind.name)
        assert [field.name for _, field in numbers_in(spec) if field.special == guessed] == []
        # Where most of the game's entries have -1 or 100, the schemas say what that means.
        roots = [entry.root for entry in data.table(kind.name).entries[:200]]
        for field in (child for child in spec.children if child.type is ValueType.INTEGER):
            usual = sum(root.text_of(field.name) in ("-1", "100") for root in roots) * 2 > len(
                roots
            )
            assert not usual or field.neutral_value is not None, (kind.name, field.name)


@needs_corpus
def test_a_blank_entry_of_every_stock_table_satisfies_its_schema(tmp_path):
    project = modkit.open(write(tmp_path / "M" / "M.ini", "[CONFIG]").parent, base=CIV4_GAME)
    for kind in open_workspace(Request(CIV4_GAME)).data.typed_kinds():
        if project.entries(kind) and ":" not in project.entries(kind)[0]:
            project.add(kind, f"NEW_{kind.upper()}")
    assert [f for f in project.check()["findings"] if f["severity"] == "error"] == []
    wanted = {
        "UNITINFO": {"iNukeRange": "-1", "iMinAreaSize": "-1", "iMoves": "1"},
        "BUILDINGINFO": {"iMaxLatitude": "90", "iNumFreeBonuses": "0"},
        "BUILDINGCLASSINFO": {"iMaxPlayerInstances": "-1"},
        "PROJECTINFO": {"iMaxTeamInstances": "-1", "iVictoryDelayPercent": "0"},
        "EVENTINFO": {"iMaxNumReligions": "-1"},
        "EVENTTRIGGERINFO": {"iPlotType": "-1", "iMaxOurLandmass": "-1"},
        "HANDICAPINFO": {"iAITrainPercent": "100"},
    }
    for kind, values in wanted.items():
        assert {tag: project.get(f"NEW_{kind}", tag)["value"] for tag in values} == values
