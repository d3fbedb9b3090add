"""Effects in the game's words. Expected lines are put together as CvGameTextMgr does it."""

import re
from pathlib import Path

import pytest

import modkit
from modkit.games.civ4.cards.game_text import filled, tidied
from schemas.civ4.tooltips import TOOLTIPS
from tests.helpers import write
from tests.modkit.games.civ4.small_tables import on, pairs, rows, small_mod

INSTALL = Path(__file__).parents[6] / "shared/corpus/civ4/install"
TEXTS = {
    "UNIT_CITY_STRENGTH_MOD": "[ICON_BULLET]%D1_Change%% in cities",
    "UNIT_CITY_ATTACK_MOD": "[ICON_BULLET]%D1_Change%% storming",
    "UNIT_CITY_DEFENSE_MOD": "[ICON_BULLET]%D1_Change%% holding",
    "UNIT_FIRST_STRIKE_CHANCES": "%d1_A-%d2_B blows",
    "UNIT_CAN_NUKE": "Nukes",
    "UNIT_STARTS_WITH": "Born with[SPACE]",
    "UNIT_WITHDRAWL_PROBABILITY": "Flees %d1%% to %s2_Place",
    "BUILDING_HEALTH_CHANGE_ALL_CITIES": "%D1%F2_Icon everywhere",
    "BUILDING_ALL_CITIES": "[SPACE]everywhere",
}


def explained(demo, entry, **changes):
    texts = "".join(
        f"<TEXT><Tag>TXT_KEY_{key}</Tag><English>{words}</English></TEXT>"
        for key, words in TEXTS.items()
    )
    write(demo.civ4.path / "Assets/XML/Text/Own.xml", f"<Civ4GameText>{texts}</Civ4GameText>")
    return small_mod(demo, **changes).explain(entry)


def test_a_unit_is_worded_by_the_texts_that_its_values_choose(demo):
    values = {"iCityAttack": 25, "iCityDefense": 25, "iFirstStrikes": 1, "iChanceFirstStrikes": 2}
    axe = values | {"iNukeRange": 0, "FreePromotions": pairs(DRILL=1, SHOCK=0)}
    card = explained(demo, "AXE", AXE=axe)
    assert card["lines"][2:] == ["Nukes", "1-3 blows", "+25% in cities", "Born with DRILL"]
    assert (card["needs"], card["upgrades"]) == (["BRONZE"], ["SWORD"])


def test_what_has_no_fitting_text_and_the_mods_own_tags_are_shown_as_written(demo):
    axe = {"iCityDefense": -10, "iWithdrawalProb": 30, "iZeal": 4, "bUnused": 0}
    card = explained(demo, "AXE", AXE=axe)
    sections = {section["title"]: section["lines"] for section in card["sections"]}
    assert "-10% holding" in card["lines"]
    assert "Zeal: 4" in sections["The mod's own tags"]
    assert "Zeal: 4" in card["lines"]
    assert "Flees" not in str(card)
    assert any(line.endswith(": 30") for lines in sections.values() for line in lines)
    assert "Unused" not in str(card)


def test_lists_by_position_signs_and_alternatives(demo):
    forge = {
        "iGlobalHealth": -2,
        "GlobalCommerceModifiers": rows(0, 25, -5),
        "PrereqBonuses": rows("COPPER", "NONE", "TIN"),
        "BuildingClassNeededs": on("MINTS"),
    }
    card = explained(demo, "FORGE", FORGE=forge)
    assert "+2 Unhealthiness everywhere" in card["lines"]
    assert "+25% Research, -5% Culture everywhere" in card["lines"]
    assert {"title": "Needs", "lines": ["BRONZE", "COPPER or TIN", "MINT"]} in card["sections"]


@pytest.mark.parametrize(
    ("text", "arguments", "line"),
    [
        ("[COLOR_X]%d1 [NUM1:turn:turns][COLOR_REVERT]", [1], "1 turn"),
        ("%s2_b gets %D1[ICON_HAPPY]/City", [3, ("Rome",)], "Rome gets +3 Happiness/City"),
        ("With Power ([ICON_POWER])", [], "With Power"),
        ("Fire near %s2_city.", None, "Fire near (city)."),
    ],
)
def test_a_text_is_filled_in(text, arguments, line):
    assert tidied(filled(text, arguments)) == (line,)


@pytest.mark.skipif(not INSTALL.is_dir(), reason="needs the corpus")
def test_every_wording_names_a_stock_field_and_a_stock_text():
    data = modkit.open(INSTALL)._workspace.data
    ground = {*data.kind_spec("TerrainInfo").ranks, *data.kind_spec("FeatureInfo").ranks}
    lacking = set()
    for kind, tooltip in TOOLTIPS.items():
        tags = ground if kind in ("TerrainInfo", "FeatureInfo") else data.kind_spec(kind).ranks
        lacking |= {field for field in tooltip if field.partition(">")[0] not in tags}
        keys = re.findall(r"(?<![$\w])[A-Z]{3,}(?:_[A-Z]+)+", str([*tooltip.values()]))
        lacking |= {key for key in keys if not data.written_text(f"TXT_KEY_{key}")}
    assert lacking == {"IMPROVEMENT_LESS_GROWTH"}  # The game asks for it, and has none.
