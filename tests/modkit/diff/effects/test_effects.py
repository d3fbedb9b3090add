"""Expected numbers are worked by hand from the games' formulas and the stock values."""

import json
import re
import shutil
from dataclasses import replace

import pytest

import modkit
from modkit.cli.main import main
from modkit.diff.effects.search import find_effects
from modkit.diff.versions import ModDiff
from modkit.games.catalogue import open_workspace
from modkit.rules.inputs import Number, OneEntry
from modkit.rules.rule import Chart, Outcome, rule, turns
from modkit.workspace.game import Request
from tests import corpus
from tests.helpers import opened, write

EPIC, NORMAL = "GAMESPEED_EPIC", "GAMESPEED_NORMAL"


def edited(request, edits):
    workspace = open_workspace(request)
    for edit in edits:
        modkit.Project(workspace).set(*edit)
    return workspace


def effects(request, *edits, before=(), of=None):
    compared = ModDiff(edited(request, [*before, *edits]), edited(request, before))
    return [e for e in find_effects(compared).found if of in (None, e.rule.name)]


def told(*arguments, **options):
    return [effect.text for effect in effects(*arguments, **options)]


def causes(effect):
    return [f"{cause.entry}/{cause.field}" for cause in effect.causes]


@pytest.fixture
def stock(tmp_path):
    if not corpus.CORPUS.is_dir():
        pytest.skip("../shared/corpus is absent")
    modkit.new(tmp_path / "Empty", base=corpus.CIV4_GAME)
    return Request(tmp_path / "Empty", corpus.CIV4_GAME)


def test_the_first_city_at_which_anarchy_differs(demo):
    # Up to 12 cities 3 points make 4 at either percentage, halved to 2. Then 4 make 5, or 6.
    before, edit = [(EPIC, "iAnarchyPercent", 140)], (EPIC, "iAnarchyPercent", 150)
    (effect,) = effects(demo.civ4, edit, before=before, of="anarchy")
    assert effect.text == "Epic, Standard map: two civics take 3 turns from the 13th city (was 2)"
    assert causes(effect) == [f"{EPIC}/iAnarchyPercent"]
    assert effect.inputs == {"speed": EPIC, "civics": 2, "cities": 13}


def test_what_is_the_same_on_every_map_is_said_once(demo):
    # With one city no map adds a point: 3 points at 200% and at 400%, halved.
    before, edit = [(EPIC, "iAnarchyPercent", 200)], (EPIC, "iAnarchyPercent", 400)
    assert told(demo.civ4, edit, before=before, of="anarchy") == [
        "Epic, any map size: two civics take 6 turns from the 1st city (was 3)"
    ]


def test_changes_without_an_effect_are_not_mentioned(demo):
    # A golden age of 8 turns is still 8 at 101%.
    idle = [(NORMAL, "iGoldenAgePercent", 101), (EPIC, "Description", "Endless")]
    assert told(demo.civ4, *idle) == []
    (effect,) = effects(demo.civ4, *idle, ("GOLDEN_AGE_LENGTH", "value", 10))
    assert effect.text == "Normal: a golden age lasts 10 turns (was 8)"
    assert causes(effect) == ["GOLDEN_AGE_LENGTH/value"]


def test_only_the_row_that_was_read_is_a_cause(demo):
    level = "CULTURELEVEL_LEGENDARY"
    edits = [(level, f"SpeedThresholds/{speed}", n) for speed, n in ((NORMAL, 40_000), (EPIC, 1))]
    normal, epic = effects(demo.civ4, *edits, of="culture_turns")
    assert normal.text == "Normal: at 10 culture a turn, Legendary takes 4,000 turns (was 5,000)"
    assert [causes(normal), causes(epic)] == [[f"{level}/{edit[1]}"] for edit in edits]


def test_a_value_that_leaves_a_rule_without_a_result_says_why(demo):
    (text,) = told(demo.civ4, ("MAX_HIT_POINTS", "value", 0), of="combat_odds")
    assert re.search("has no result.*must be above 0", text)


def test_a_file_that_cannot_be_read_is_not_blamed_on_a_change(demo):
    later = edited(demo.civ4, [("GOLDEN_AGE_LENGTH", "value", 10)])
    later.files.write(demo.civ4.path / "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml", b"<a><b>")
    assert find_effects(ModDiff(later, open_workspace(demo.civ4))).found == []


def test_a_new_rule_has_effects_without_a_phrase(demo, monkeypatch):
    @rule("Pace", "Waiting", OneEntry("pace", "Pace", "GameSpeedInfo"), Number("size", "Size", 1))
    def waiting(context, pace, size):
        percent = context.integer("GameSpeedInfo", pace, "iAnarchyPercent")
        points = [(x, x * percent // 100) for x in (0, 100)]
        length = size * percent // 100
        return Outcome(length, turns(length), Chart.line("", "", points, size))

    monkeypatch.setattr(type(open_workspace(demo.civ4)), "rules", [waiting])
    before, edit = [(EPIC, "iAnarchyPercent", 100)], (EPIC, "iAnarchyPercent", 105)
    assert told(demo.civ4, edit, before=before) == [
        "Pace Epic: waiting: 21 turns from size 20 (was 20)"
    ]


def test_a_rule_without_a_chart_has_a_preview_and_effects(demo, monkeypatch):
    @rule("Pace", "Resting", Number("days", "Days", 3))
    def resting(context, days):
        length = days * context.integer("GameSpeedInfo", EPIC, "iAnarchyPercent") // 100
        return Outcome(length, turns(length))

    monkeypatch.setattr(type(open_workspace(demo.civ4)), "rules", [resting])
    before, edit = [(EPIC, "iAnarchyPercent", 100)], (EPIC, "iAnarchyPercent", 200)
    assert told(demo.civ4, edit, before=before) == ["Resting: 6 turns (was 3)"]
    preview = opened(demo.civ4).preview("resting", trying={f"{EPIC}/iAnarchyPercent": 400})
    assert (preview["result"], preview["chart"]) == (12, None)


def test_old_world_levels(demo):
    # Legendary takes 100 + 500 + 2,000 in the game, and the demo makes the last 3,000.
    found = find_effects(ModDiff(open_workspace(demo.old_world))).found
    assert "At 10 culture a turn, Legendary takes 360 turns (was 260)" in [e.text for e in found]


@pytest.mark.parametrize("name", ["civ4", "old_world"])
def test_every_phrase_is_for_a_rule_and_its_inputs(demo, name):
    game = open_workspace(getattr(demo, name)).game
    rules = {rule.name: {item.name for item in rule.inputs} for rule in game.rules}
    for rule_name, phrase in game.mods.wording.phrases.items():
        known = dict.fromkeys([*rules[rule_name], "new", "x", "nth"], "")
        for text in (phrase.says, phrase.since, phrase.onset):
            text.format_map(known)
        assert {n for given in (phrase.usual, *phrase.unusual) for n in given} <= rules[rule_name]


@pytest.mark.parametrize(
    ("edit", "sentence"),
    [
        # 350 × 130% × 175%, and × 150%.
        (
            (EPIC, "iResearchPercent", 175),
            "Code of Laws, Epic, Standard map: research takes 796 beakers (was 682)",
        ),
        (("UNIT_AXEMAN", "iCost", 40), "Axeman, Normal: the cost is 40 hammers (was 35)"),
        # 22 food × 160%, and × 125%.
        (
            ("HANDICAP_SETTLER", "iAIGrowthPercent", 125),
            "Normal, Settler, computer player: a city of size 1 needs 27 food to grow (was 35)",
        ),
        # Steps of 40, 25, 20 and 10 years reach 1500 AD on turn 210.
        (
            (NORMAL, "GameTurnInfos/GameTurnInfo[5]/iMonthIncrement", 72),
            "Normal: the dates change from turn 211, which is 1506 AD (was 1505 AD)",
        ),
    ],
)
def test_the_stock_game(stock, edit, sentence):
    assert sentence in told(stock, edit)


def test_entries_that_count_only_through_others_are_found(stock):
    edits = [
        ("UPKEEP_HIGH", "iCityPercent", 200),
        ("UNIT_SPEARMAN", "UnitCombatMods/UNITCOMBAT_MOUNTED", 50),
        ("UNIT_ARCHER", "iCityDefense", 25),
        ("TRAIT_SPIRITUAL", "iMaxAnarchy", 1),
        ("BUILDING_COURTHOUSE", "iMaintenanceModifier", -40),
        ("ADVANCED_START_CITY_COST", "value", 100),
        ("TECH_COST_KNOWN_PREREQ_MODIFIER", "value", 50),
        ("WEEKS_PER_MONTHS", "value", 5),
        ("TECH_PHILOSOPHY", "OrPreReqs/PrereqTech", "TECH_FUSION"),
    ]
    idle = [("TECH_WRITING", "iGridY", 3), ("UNIT_ARCHER", "iAsset", 9)]
    found = {cause for effect in effects(stock, *edits, *idle) for cause in causes(effect)}
    assert found == {f"{entry}/{field}" for entry, field, _ in edits}


def test_units_that_change_alike_share_a_sentence(stock):
    (effect,) = effects(stock, ("UNIT_AXEMAN", "iCost", 40), ("UNIT_SPEARMAN", "iCost", 40))
    assert effect.text == "Axeman or Spearman, Normal: the cost is 40 hammers (was 35)"
    assert causes(effect) == ["UNIT_AXEMAN/iCost", "UNIT_SPEARMAN/iCost"]


@corpus.needs_corpus
def test_each_effect_of_a_total_conversion_is_what_its_preview_shows():
    workspace = open_workspace(Request(corpus.CIV4 / "mods/Final Frontier", corpus.CIV4_GAME))
    found = find_effects(ModDiff(workspace)).found
    assert len({effect.text for effect in found}) == len(found) > 50
    for effect in found:
        preview = workspace.preview(effect.rule, effect.inputs, {})
        assert (preview.baseline.headline, preview.edited.headline) == (effect.old, effect.new)


def test_the_command_line(demo, tmp_path, capsys):
    def diff(*words, status=0):
        assert main(["diff", *map(str, words), "--effects", "--base", str(base)]) == status
        out, err = capsys.readouterr()
        return err if status else out

    base = demo.civ4.base or demo.folder / "civ4"
    later = shutil.copytree(demo.civ4.path, tmp_path / "Later")
    edited(replace(demo.civ4, path=later, base=base), [("GOLDEN_AGE_LENGTH", "value", 10)]).save()
    out = diff(demo.civ4.path, later)
    assert "lasts 10 turns (was 8)\n      because GOLDEN_AGE_LENGTH value: 8 -> 10" in out
    assert out.startswith("GOLDEN_AGE_LENGTH value: 8 -> 10\n")
    assert "DLL" not in out
    write(later / "Assets/CvGameCoreDLL.dll", b"MZ")
    report = json.loads(diff(later, "--json"))
    assert "stock rules" in report["caveats"][0]
    assert {*report["effects"][0]} == {"text", "topic", "rule", "inputs", "old", "new", "causes"}
    assert main(["diff", str(demo.civ2.path), "--effects"]) == 2
    assert "for mods" in capsys.readouterr().err


def test_what_an_old_world_level_brings_is_told_in_clauses(demo):
    edits = ("CULTURE_STRONG", "iVP", 5), ("CULTURE_STRONG", "iXP", 9)
    assert told(demo.old_world, *edits, of="culture_effects") == [
        "Strong culture: a city scores 5 VP (was 3); its governor gains 9 XP a turn (was 8)"
    ]


def test_an_effect_on_a_detail_says_what_it_is_a_detail_of(stock):
    (text,) = told(stock, ("CULTURELEVEL_DEVELOPING", "iCityDefenseModifier", 45))
    assert text.endswith("is Developing, as before; its defence is 45% (was 40%)")


def test_a_path_names_the_costs_on_it_among_its_causes(stock):
    edits = [("TECH_MINING", "iCost", 60), ("TECH_FISHING", "iCost", 60)]
    edits += [("TECH_IRON_WORKING", "OrPreReqs/PrereqTech", "TECH_MINING")]
    effect, *_ = effects(stock, *edits, of="cheapest_research")
    assert causes(effect) == ["TECH_IRON_WORKING/OrPreReqs/PrereqTech", "TECH_MINING/iCost"]
