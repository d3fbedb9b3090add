"""Entries that nobody can get, and the other faults between tables."""

from pathlib import Path

import pytest

from modkit.games.civ4.checks.meaning.faults import MOST_ALIKE
from tests.helpers import opened, write
from tests.modkit.games.civ4.small_tables import on, pairs, response, rows, small_mod, unit

KEYS = ("reach", "switched", "cycle", "wrong-class", "initial-civic", "greeting", "nuclear")
GREETING = "AI_DIPLOCOMMENT_FIRST_CONTACT"
SLING = unit("AXES", kind="UnitInfo")


def found(project):
    return [f for f in project.check()["findings"] if any(key in f["key"] for key in KEYS)]


def summary(finding):
    line = Path(finding["file"]).read_text().split("\n")[finding["line"] - 1]
    value = line[finding["column"] - 1 :].partition("<")[0]
    return " ".join(
        (finding["severity"], finding["key"], finding["entry"], finding["field"], value)
    )


def test_a_sound_mod_has_none(demo):
    assert found(small_mod(demo)) == []


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        (
            {"ROME": {"Units": pairs(AXES="LEGION")}},
            "warning wrong-class ROME Units/Row/Key AXES",
        ),
        (
            {"MINTS": {"DefaultBuilding": "FORGE"}},
            "warning wrong-class MINTS DefaultBuilding FORGE",
        ),
        ({"SLING": SLING}, "note unreachable SLING Class AXES"),
        ({"MINT": {"iCost": -1}}, "note switched-off MINT iCost -1"),
        ({"MINTS": {"iMaxTeamInstances": 0}}, "warning unreachable MINT BuildingClass MINTS"),
        ({"FORGE": {"ObsoleteTech": "MINING"}}, "warning unreachable FORGE ObsoleteTech MINING"),
        ({"ROME": {"DisableTechs": on("IRON")}}, "warning unreachable LEGION PrereqTech IRON"),
        (
            {"AXE": {"PrereqTech": "IRON"}},
            "warning unreachable AXE UnitClassUpgrades/Row/Key SWORDS",
        ),
        (
            {"SWORD": {"UnitClassUpgrades": on("AXES")}},
            "warning upgrade-cycle SWORD UnitClassUpgrades/Row/Key AXES",
        ),
        (
            {"FORGE": {"BuildingClassNeededs": on("MINTS")}},
            "warning prerequisite-cycle FORGE BuildingClassNeededs/Row/Key MINTS",
        ),
        (
            {"DRILL": {"PromotionPrereqOr1": "SHOCK"}},
            "error prerequisite-cycle DRILL PromotionPrereqOr1 SHOCK",
        ),
        (
            {"DROUGHT": {"PrereqEvents": rows("FIRE")}},
            "warning prerequisite-cycle DROUGHT PrereqEvents/Row FIRE",
        ),
        ({"SHOCK": {"UnitCombats": on("NAVAL")}}, "note unreachable SHOCK UnitCombats "),
        (
            {"SHOCK": {"UnitCombats": on("SIEGE")}, "SWORD": {"Combat": "SIEGE"}},
            "warning unreachable SHOCK PromotionPrereqOr1 DRILL",
        ),
        ({"FLOOD": {"kind": "EventInfo"}}, "note unreachable FLOOD Type FLOOD"),
        ({"DIG": {"kind": "BuildInfo"}}, "note unreachable DIG Type DIG"),
        ({"DROUGHT": {"iWeight": 0}}, "note switched-off DROUGHT iWeight 0"),
        (
            {"DROUGHT": {"AndPreReqs": rows("IRON"), "ObsoleteTechs": rows("BRONZE")}},
            "warning unreachable DROUGHT ObsoleteTechs/Row BRONZE",
        ),
        (
            {"GAUL": {"InitialCivics": rows("CHIEF")}},
            "warning initial-civic-missing GAUL InitialCivics ",
        ),
        (
            {"GAUL": {"InitialCivics": rows("CHIEF", "NONE")}},
            "warning initial-civic-missing GAUL InitialCivics/Row[2] NONE",
        ),
        (
            {"GAUL": {"InitialCivics": rows("CHIEF", "CHIEF")}},
            "warning initial-civic-misplaced GAUL InitialCivics/Row[2] CHIEF",
        ),
        (
            {GREETING: {"Responses": response("CAESAR")}},
            "warning leader-without-greeting BRENNUS Type BRENNUS",
        ),
        (
            {"AXE": {"iNukeRange": 0, "Domain": "DOMAIN_LAND", "DefaultUnitAI": "UNITAI_ATTACK"}},
            "warning nuclear-by-mistake AXE iNukeRange 0",
        ),
    ],
)
def test_one_fault_gives_one_finding_at_its_value(demo, changes, expected):
    assert [summary(finding) for finding in found(small_mod(demo, **changes))] == [expected]


@pytest.mark.parametrize(
    "changes",
    [
        {GREETING: {"Responses": response()}},
        {GREETING: {"Responses": response("CAESAR")}, "GAUL": {"bAIPlayable": 0}},
        {"AXE": {"PrereqTech": "IRON"}, "SWORD": {"BonusType": "ORE"}},
        {"AXE": {"PrereqTech": "IRON"}, "SWORDS": {"iMaxPlayerInstances": 3}},
        {"FORGE": {"ObsoleteTech": "MINING"}, "GAUL": {"FreeTechs": on("BRONZE")}},
        {"SHOCK": {"UnitCombats": ""}, "FORGE": {"FreePromotion": "SHOCK"}},
        {"SLING": SLING | {"Class": "MISSPELT"}},
    ],
)
def test_what_only_looks_like_a_fault(demo, changes):
    assert found(small_mod(demo, **changes)) == []


def test_a_cause_names_what_it_takes_away(demo):
    findings = found(small_mod(demo, IRON={"bDisable": 1}))
    assert [(f["key"], f["entry"]) for f in findings] == [
        ("switched-off", "IRON"),
        ("unreachable", "SWORD"),
        ("unreachable", "LEGION"),
    ]
    assert findings[0]["message"].endswith("That also takes away SWORD, LEGION.")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("Assets/Python/Gifts.py", "gift = gc.getInfoTypeForString('UNIT_SLING_1')\n"),
        ("Assets/Python/Gifts.py", "gift = 'UNIT_SLING_%d' % level\n"),
        ("PublicMaps/Start.CivBeyondSwordWBSave", "UnitType=UNIT_SLING_1, UnitOwner=0\n"),
    ],
)
def test_a_script_or_a_scenario_may_hand_it_out(demo, path, text):
    write(demo.civ4.path / "Assets/Python/Other.py", "prefix = 'UNIT_'  # 'UNIT_SLING_1'\n")
    assert len(found(small_mod(demo, UNIT_SLING_1=SLING))) == 1
    write(demo.civ4.path / path, text)
    assert found(opened(demo.civ4)) == []


def test_a_dll_may_hand_out_what_is_switched_off(demo):
    write(demo.civ4.path / "Assets/CvGameCoreDLL.dll", b"MZ")
    assert found(small_mod(demo, FORGE={"iCost": -1})) == []


def test_the_findings_follow_an_edit(demo):
    project = small_mod(demo)
    assert found(project) == []
    project.set("MINT", "iCost", -1)
    assert [finding["entry"] for finding in found(project)] == ["MINT"]


@pytest.mark.parametrize(
    "changes",
    [{"GAUL": {"InitialCivics": rows("BARTER", "CHIEF")}}, {"MINTS": {"DefaultBuilding": "FORGE"}}],
)
def test_where_one_thing_alone_can_be_meant_it_is_fixed(demo, changes):
    project = small_mod(demo, **changes)
    assert {finding["fixable"] for finding in found(project)} == {True}
    project.check(fix=True)
    assert found(project) == []


def test_a_flood_is_counted_and_not_listed(demo):
    findings = found(small_mod(demo, **{f"SLING{n}": SLING for n in range(MOST_ALIKE + 3)}))
    assert len(findings) == 3
    assert f"{MOST_ALIKE} more like it" in findings[0]["message"]
