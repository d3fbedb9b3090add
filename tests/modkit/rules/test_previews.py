import json
from types import ModuleType

import pytest

from modkit import ModkitError
from modkit.games.catalogue import open_workspace
from modkit.games.civ4.rules import calendar, inflation
from modkit.model.address import Address
from modkit.rules.field_readers import rule_reading
from modkit.rules.rule import rules_in
from schemas.fields import ValueType
from tests.helpers import opened, replace_in

EPIC = {"speed": "epic", "civics": 2, "cities": 13}


def test_each_step_names_the_line_that_its_input_came_from(demo):
    preview = opened(demo.civ4).preview("anarchy", EPIC)
    assert (preview["result"], preview["baseline"]["result"]) == (4, 3)
    assert [step["value"] for step in preview["steps"]] == [3, 4, 8, 4, 4]
    for step in preview["steps"]:
        [read] = step["inputs"]
        with open(read["file"]) as stream:  # noqa: PTH123
            assert f">{read['value']}<" in stream.readlines()[read["line"] - 1]


def test_a_tried_value_changes_the_result_and_no_file(demo):
    project = opened(demo.civ4)
    trying = {"GAMESPEED_EPIC/iAnarchyPercent": 300, "BASE_CIVIC_ANARCHY_LENGTH": 3}
    assert project.preview("anarchy", EPIC, trying=trying)["result"] == 9
    assert project.changes() == {}


@pytest.mark.parametrize("game", ["civ4", "old_world", "civ2"])
def test_no_number_that_a_rule_reads_can_crash_it(demo, game):
    workspace = open_workspace(getattr(demo, game))
    tried = 0
    for rule in workspace.game.rules:
        for read in set(workspace.preview(rule, {}, {}).edited.reads):
            try:
                spec = workspace.locate(read.address).spec
            except ModkitError:
                continue  # The demo's schemas have only some of the game's fields.
            if spec.type is not ValueType.INTEGER or spec.locked:
                continue
            extremes = {spec.minimum, max(spec.minimum, -1), max(spec.minimum, 0), spec.maximum}
            for value in spec.choices or extremes:
                found = workspace.preview(
                    rule, {}, workspace.trying({read.address: str(value)})
                ).edited
                assert bool(found.outcome) != bool(found.failure)
                assert json.dumps(found.outcome and found.outcome.result)
                tried += 1
    assert tried > 50


def test_an_overflow_shows_what_the_game_would_do(demo):
    trying = {"GAMESPEED_EPIC/iAnarchyPercent": 2**30 - 1}
    preview = opened(demo.civ4).preview("anarchy", EPIC, trying=trying)
    assert preview["result"] == 1
    assert "4,294,967,292, which the game's 32 bits turn into -4" in preview["notes"][0]


def test_a_zero_divisor_says_why_there_is_no_result(demo):
    preview = opened(demo.civ4).preview(
        "date", {"calendar": "weeks"}, trying={"WEEKS_PER_MONTHS": 0}
    )
    assert preview["result"] is None
    assert "divides by zero" in preview["no_result"]


def test_a_bad_number_in_a_file_is_named_with_its_line(demo):
    replace_in(demo.old_world.path / "Infos/culture-change.xml", "3000", "lots")
    preview = opened(demo.old_world).preview("culture_turns")
    assert preview["no_result"].startswith(
        "culture-change.xml:6: CULTURE_STRONG/iThreshold is 'lots'"
    )


def test_no_culture_means_never(demo):
    waits = opened(demo.old_world).preview("culture_turns", {"rate": 0})["result"]
    assert list(waits.values()) == [0, None, None, None]


@pytest.mark.parametrize(
    ("inputs", "reason"),
    [
        ({"speed": "epik"}, "Did you mean EPIC"),
        ({"cities": -1}, "whole number from 0"),
        ({"cities": "nan"}, "whole number from 0"),
        ({"golden_age": "maybe"}, "true or false"),
        ({"sped": "epic"}, "no input called sped"),
    ],
)
def test_bad_inputs(demo, inputs, reason):
    with pytest.raises(ModkitError, match=reason):
        opened(demo.civ4).preview("anarchy", inputs)


@pytest.mark.parametrize(
    ("game", "address", "key", "wanted"),
    [
        (
            "civ4",
            ("EraInfo", "ERA_MODERN", "iStartPercent"),
            "",
            ("game_length", {"era": "ERA_MODERN"}),
        ),
        (
            "civ4",
            ("TraitInfo", "TRAIT_CREATIVE", "iMaxAnarchy"),
            "",
            ("anarchy", {"traits": ("TRAIT_CREATIVE",)}),
        ),
        (
            "civ4",
            ("CultureLevelInfo", "CULTURELEVEL_POOR", "SpeedThresholds/SpeedThreshold/iThreshold"),
            "GAMESPEED_QUICK",
            ("culture_thresholds", {"speed": "GAMESPEED_QUICK"}),
        ),
        (
            "old_world",
            ("effectcity", "EFFECTCITY_CULTURE_STRONG", "aiYieldRatePopulation"),
            "",
            ("culture_effects", {"level": "CULTURE_STRONG"}),
        ),
        (
            "civ4",
            ("HandicapInfo", "HANDICAP_DEITY", "iAIGrowthPercent"),
            "",
            ("growth_threshold", {"handicap": "HANDICAP_DEITY", "ai": True}),
        ),
        (
            "civ4",
            ("UnitInfo", "UNIT_AXEMAN", "iCombat"),
            "",
            ("combat_odds", {"attacker": "UNIT_AXEMAN"}),
        ),
        (
            "old_world",
            ("culture", "CULTURE_STRONG", "iExtraAssimilateTurns"),
            "",
            ("assimilation", {"founder_level": "CULTURE_STRONG"}),
        ),
        ("civ4", ("BuildingInfo", "BUILDING_GRANARY", "Description"), "", None),
    ],
)
def test_a_field_leads_to_the_preview_that_it_feeds(demo, game, address, key, wanted):
    workspace = open_workspace(getattr(demo, game))
    fed = rule_reading(Address(*address), key, workspace.game.rules, {}, workspace.data)
    assert (fed and (fed[0].name, fed[1])) == wanted


def test_old_world_dates(demo):
    turns = opened(demo.old_world).calendar({"speed": "semester"})["turns"]
    assert [turn["date_label"] for turn in turns[:3]] == [
        "Early Year 1",
        "Late Year 1",
        "Early Year 2",
    ]
    assert turns[-1] == {"turn": 200, "date_label": "Late Year 100"}


@pytest.mark.parametrize(
    ("inputs", "end"),
    [
        ({"turn": 7}, 8),
        ({"turn": 8}, 12),
        ({"turn": 7, "sits_out": True}, 12),
        ({"turn": 7, "statue_of_liberty": True}, 7),
    ],
)
def test_a_revolution_ends_on_an_oedo_year(demo, inputs, end):
    assert opened(demo.civ2).preview("revolution", inputs)["result"]["end_turn"] == end


def test_retirement_needs_exactly_2020_unless_a_launch_slows_time(demo):
    project = opened(demo.civ2)
    for field, value in (("max_turns", 0), ("increment", 7), ("start", 1994)):
        project.set("scenario", field, value)
    assert project.preview("game_length")["result"]["end_turn"] is None
    assert project.preview("spaceship", {"launch_turn": 2})["result"]["end_turn"] == 15
    assert (
        project.preview("game_length", trying={"scenario/start": 2000})["result"]["end_turn"] == 3
    )


def test_barbarians_move_first(demo):
    order = opened(demo.civ2).preview("order_of_play")["result"]
    assert [(tribe["colour"], tribe["human"]) for tribe in order] == [
        ("red", False),
        ("white", True),
        ("green", False),
        ("blue", False),
    ]


def test_a_modules_rules_come_as_written_and_without_those_that_it_imports():
    importer = ModuleType(inflation.__name__)
    vars(importer).update(date=calendar.date, inflation=inflation.inflation)
    names = [rule.name for rule in rules_in(importer, calendar)]
    assert names == ["inflation", "game_length", "date"]
