"""Faults in how an Old World mod's files are named, layered and merged."""

import pytest

from tests.helpers import write
from tests.modkit.checks.checking import fixed, found


def entry(name, fields=""):
    return f"<Root>\n<Entry>\n<zType>{name}</zType>\n{fields}\n</Entry>\n</Root>"


def rates(**values):
    pairs = (f"<Pair><zIndex>{k}</zIndex><iValue>{v}</iValue></Pair>" for k, v in values.items())
    field = f"<aiYieldRatePopulation>{''.join(pairs)}</aiYieldRatePopulation>"
    return entry("EFFECTCITY_CULTURE_WEAK", field)


def test_the_demo_has_nothing_to_mend(demo):
    assert [f for f in found(demo.old_world).values() if f["severity"] != "note"] == []


@pytest.mark.parametrize(
    ("name", "content", "key", "line"),
    [
        ("Infos/cultur-change.xml", entry("CULTURE_WEAK"), "unknown-table", 1),
        ("Infos/culture-chnage.xml", entry("CULTURE_WEAK"), "misspelt-ending", 1),
        ("Infos/culture.xml", entry("CULTURE_STRONG"), "replaces-game-file", 1),
        ("culture-add.xml", entry("CULTURE_NEW"), "file-misplaced", 1),
        ("Infos/yield-add.xml", "<Root>\n<entry/>\n</Root>", "wrong-root", 2),
        ("Infos/culture-add.xml", entry("CULTURE_WEAK"), "duplicate-type", 3),
        ("Infos/culture-append.xml", entry("CULTURE_HUGE"), "missing-target", 3),
        ("Infos/text-add.xml", entry("TEXT_X", "<English>x</English>"), "unknown-language", 4),
        ("Infos/text-add.xml", entry("TEXT_X", "<en-US>x</en-US>"), "text-without-bom", 1),
        ("Infos/effectCity-change.xml", rates(YIELD_FOOD=-1), "tenths-forgotten", 4),
        (
            "Infos/culture-change.xml",
            entry("CULTURE_WEAK", "<iAssimilationRate>0</iAssimilationRate>"),
            "assimilation-never-ends",
            4,
        ),
        (
            "Infos/culture-change.xml",
            entry("CULTURE_STRONG", "<iThreshold>5</iThreshold>"),
            "culture-not-rising",
            4,
        ),
        (
            "ModInfo.xml",
            "<ModInfo><modDependencies>\n<string>X</string></modDependencies></ModInfo>",
            "dependency-not-loaded",
            2,
        ),
        ("Infos/culture_change.xml", entry("CULTURE_WEAK"), "unknown-table", 1),
        ("Infos/culture-change.xml", entry("X").replace("zType", "ztype"), "entry-without-type", 3),
        (
            "Infos/effectCity-change.xml",
            rates(YIELD_FOOD=-20).replace("zIndex", "Index"),
            "malformed-row",
            4,
        ),
        ("Infos/unit-add.xml", entry("CULTURE_WEAK"), "type-in-two-tables", 3),
        ("Infos/remove.xml", entry("CULTURE_WAEK"), "missing-target", 3),
        (
            "Infos/unit-add.xml",
            '<?xml version="1.0" encoding="UTF-16"?><Root/>',
            "wrong-encoding",
            1,
        ),
        ("ModInfo.xml", "<Mod/>", "mod-info-root", 1),
        ("ModInfo.xml", "<ModInfo>\n<scenario>1</scenario></ModInfo>", "mod-info-switch", 2),
        ("ModInfo.xml", "<ModInfo>\n<autor/></ModInfo>", "mod-info-field", 2),
        ("ModInfo.xml", "<ModInfo>\n<author></ModInfo>", "unreadable-file", 2),
    ],
)
def test_old_world_files(demo, name, content, key, line):
    file = write(demo.old_world.path / name, content)
    assert found(demo.old_world)[key]["at"] == (file.name, line)


def test_a_mod_without_its_mod_info_is_not_listed(demo):
    (demo.old_world.path / "ModInfo.xml").unlink()
    assert found(demo.old_world)["mod-info-missing"]["severity"] == "error"


def test_two_mods_that_set_one_field_get_both_results(demo):
    other = demo.folder / "Other"
    write(other / "ModInfo.xml", "<ModInfo/>")
    change = entry("CULTURE_STRONG", "<iThreshold>2500</iThreshold>")
    write(other / "Infos/culture-change.xml", change)
    conflict = found(demo.old_world, mods=[other])["mod-conflict"]
    assert "With Slow Culture loaded last it is 3000; with Other last, 2500" in conflict["message"]


def test_a_change_wipes_out_an_append(demo):
    write(demo.old_world.path / "Infos/effectCity-append.xml", rates(YIELD_CULTURE=20))
    write(demo.old_world.path / "Infos/effectCity-change.xml", rates(YIELD_FOOD=-20))
    assert found(demo.old_world)["append-wiped-out"]["at"] == ("effectCity-append.xml", 4)


def test_a_broken_file_hides_the_references_to_its_entries(demo):
    infos = demo.old_world.path / "Infos"
    write(infos / "effectCity-add.xml", entry("EFFECTCITY_NEW", "<Name>"))
    use = entry("CULTURE_WEAK", "<EffectCity>EFFECTCITY_NEW</EffectCity>")
    write(infos / "culture-change.xml", use)
    assert list(found(demo.old_world)) == ["unreadable-file"]


def test_ampersands_are_mended_only_where_they_are_wrong(demo):
    text = "<ModInfo><!-- a & b --><author><![CDATA[a & b]]>{}</author></ModInfo>"
    file = write(demo.old_world.path / "ModInfo.xml", text.format(" & c" * 30))
    fixed(demo.old_world)
    assert file.read_text() == text.format(" &amp; c" * 30)


def test_a_fix_never_makes_a_field_twice(demo):
    text = entry("CULTURE_STRONG", "<ithreshold>3100</ithreshold><iThreshold>3000</iThreshold>")
    file = write(demo.old_world.path / "Infos/culture-change.xml", text)
    fixed(demo.old_world)
    assert file.read_text() == text


def test_a_name_that_only_resembles_an_ending_is_sound(demo):
    write(demo.old_world.path / "Infos/unit-charge.xml", entry("UNIT_LANCER"))
    assert found(demo.old_world) == {}
