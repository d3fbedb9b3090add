"""Values lost between appends, nations without families, and slips in a mod for another version."""

from pathlib import Path

import pytest

from tests.helpers import opened
from tests.modkit.games.oldworld.writing import STRONG, in_game, in_mod, rates


def found(request, key, **options):
    return [f for f in opened(request, **options).check()["findings"] if f["key"] == key]


def marked(finding):
    return Path(finding["file"]).read_text().split("\n")[finding["line"] - 1]


def on_lines(fields):
    return fields.replace("><", ">\n<")


def test_a_key_that_two_appends_set_is_reported_at_the_later_value(demo):
    in_mod(demo, "effectCity-a-append.xml", {STRONG: rates(YIELD_IRON=-60, YIELD_FOOD=-50)})
    later = on_lines(rates(YIELD_WOOD=-70, YIELD_FOOD=-50, YIELD_IRON=-90))
    in_mod(demo, "effectCity-b-append.xml", {STRONG: later})
    [finding] = found(demo.old_world, "repeated-change")
    assert "aiYieldRatePopulation/YIELD_IRON" in finding["message"]
    assert marked(finding) == "<iValue>-90</iValue>"


def test_a_key_that_another_mod_appends_too_is_a_conflict(demo, spice):
    in_mod(demo, "effectCity-append.xml", {STRONG: rates(YIELD_SPICE=-60, YIELD_FOOD=-50)})
    [finding] = found(demo.old_world, "mod-conflict", mods=[spice])
    assert "it is -60; with Spice last, -5." in finding["message"]


def test_a_field_that_two_changes_set_is_reported_at_the_field_unless_only_its_comment_differs(
    demo,
):
    in_mod(demo, "culture-a-change.xml", {"CULTURE_WEAK": '<iVP>2</iVP><iXP comment="a">1</iXP>'})
    in_mod(demo, "culture-b-change.xml", {"CULTURE_WEAK": "\n<iVP>3</iVP>\n<iXP>1</iXP>"})
    assert [*map(marked, found(demo.old_world, "repeated-change"))] == ["<iVP>3</iVP>"]


def test_an_unknown_language_is_reported_at_its_tag(demo):
    in_mod(demo, "text-add.xml", {"TEXT_HI": "\n<English>Hi</English>\n"})
    assert [*map(marked, found(demo.old_world, "unknown-language"))] == ["<English>Hi</English>"]


def serving(nation, switch=1):
    return f"<abNation><Pair><zIndex>{nation}</zIndex><bValue>{switch}</bValue></Pair></abNation>"


FAMILIES = ("FAMILY_A", "FAMILY_B", "FAMILY_C")
LENT = dict.fromkeys(FAMILIES, serving("NATION_NEW"))
NEW = {"nation-add.xml": {"NATION_NEW": ""}}


@pytest.mark.parametrize(
    ("files", "blamed"),
    [
        (NEW, ["nation-add.xml"]),
        (NEW | {"family-append.xml": LENT}, []),
        (NEW | {"family-append.xml": LENT | {"FAMILY_C": serving("NATION_NEW", 0)}}, [*NEW]),
        (NEW | {"family-change.xml": LENT}, ["family-change.xml"]),
        ({"nation-add.xml": {"NATION_NEW": "<bDisabled>1</bDisabled>"}}, []),
        ({"nation-add.xml": {"NATION_NEW": "<bPlayable>0</bPlayable>"}}, []),
        ({"remove.xml": {"FAMILY_B": ""}}, ["remove.xml"]),
        ({"nation-change.xml": {"NATION_ALONE": "<bDisabled>0</bDisabled>"}}, []),
    ],
)
def test_a_nation_needs_as_many_families_as_a_player_takes(demo, files, blamed):
    in_game(demo, "globalsInt-families.xml", {"MAX_FAMILIES": "<iValue>3</iValue>"})
    in_game(demo, "nation.xml", {"NATION_OLD": "", "NATION_ALONE": ""})
    in_game(demo, "family.xml", dict.fromkeys(FAMILIES, serving("NATION_OLD")))
    for name, entries in files.items():
        in_mod(demo, name, entries)
    assert [Path(f["file"]).name for f in found(demo.old_world, "too-few-families")] == blamed


def named(key):
    return f"<Name>{key}</Name>"


def test_another_version_does_not_explain_the_mods_own_names(demo):
    newer = {f"CULTURE_N{n}": named(f"TEXT_LATER_{'ABCDEFGHIJKL'[n] * 4}") for n in range(12)}
    own = {
        "CULTURE_SALT_ROAD": named("TEXT_SALT_ROAD_TITLE"),
        "CULTURE_X": named("TEXT_GOLDEN_HORDE"),
        "CULTURE_Y": named("TEXT_GOLDEN_HORDE"),
        "CULTURE_FOOD": named("TEXT_LATER_FOOD_MARKET"),
    }
    in_mod(demo, "culture-add.xml", newer | own)
    in_mod(demo, "text-add.xml", {"TEXT_GOLDN_HORD": ""})
    in_mod(demo, "yield-add.xml", {"CULTURE_X": ""})
    assert found(demo.old_world, "other-game-version")
    shown = [f["message"].split()[3] for f in found(demo.old_world, "dangling-reference")]
    assert sorted(shown) == ["TEXT_GOLDEN_HORDE,", "TEXT_GOLDEN_HORDE,", "TEXT_SALT_ROAD_TITLE,"]
    assert found(demo.old_world, "type-in-two-tables")


def test_texts_that_are_not_written_yet_are_no_other_version(demo):
    names = [f"CULTURE_{letter * 4}" for letter in "ABCDEFGHIJKL"]
    in_mod(demo, "culture-add.xml", {name: named(f"TEXT_{name}_NAME") for name in names})
    assert not found(demo.old_world, "other-game-version")
    assert len(found(demo.old_world, "dangling-reference")) == len(names)
