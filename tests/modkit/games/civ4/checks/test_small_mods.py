"""Faults in how a mod's files are named, layered and merged."""

import re
from pathlib import Path

import pytest

from tests.corpus import snapshot
from tests.helpers import opened, replace_in, write

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
XSD = """<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
<xs:element name="Civ4HurryInfo"><xs:complexType><xs:sequence>
<xs:element name="iGold" type="xs:int"/><xs:element name="iAnger" type="xs:int"/>
</xs:sequence></xs:complexType></xs:element></xs:schema>"""


def entry(name, fields=""):
    return f"<Root>\n<Entry>\n<zType>{name}</zType>\n{fields}\n</Entry>\n</Root>"


def rates(**values):
    pairs = (f"<Pair><zIndex>{k}</zIndex><iValue>{v}</iValue></Pair>" for k, v in values.items())
    field = f"<aiYieldRatePopulation>{''.join(pairs)}</aiYieldRatePopulation>"
    return entry("EFFECTCITY_CULTURE_WEAK", field)


def found(request, **options):
    findings = opened(request, **options).check()["findings"]
    return {f["key"]: f | {"at": (Path(f["file"]).name, f["line"])} for f in findings}


def test_the_demos_have_nothing_to_mend(demo):
    for request in (demo.civ4, demo.old_world):
        assert [f for f in found(request).values() if f["severity"] != "note"] == []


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


@pytest.mark.parametrize(("key", "is_fixable"), [("", False), ("<tag>TXT_KEY_X</tag>", True)])
def test_a_text_without_its_key(demo, key, is_fixable):
    texts = f"<Civ4GameText>\n<TEXT>\n{key}<English>Words</English></TEXT></Civ4GameText>"
    write(demo.civ4.path / "Assets/XML/Text/Mine.xml", texts)
    finding = found(demo.civ4)["entry-without-type"]
    assert (finding["at"], finding["fixable"]) == (("Mine.xml", 3), is_fixable)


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


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ("x-schema:GameInfoSchema", "x-schema:GameInfoShema", "schema-missing"),
        ("<iGrowthPercent>67<", "<iGrowthPercent><", "empty-value"),
        ("<iMonthIncrement>720<", "<iMonthIncrement>721<", "calendar-bc-month"),
        ("<iMonthIncrement>720<", "<iMonthIncrement>2000000000<", "calendar-overflow"),
        ("<iMonthIncrement>480<", "<iMonthIncrement>960<", "calendar-step-grows"),
        ("<iTurnsPerIncrement>50<", "<iTurnsPerIncrement>0<", "calendar-nonpositive-turns"),
        ("<iAnarchyPercent>67<", "<iAnarchyPercent>2000000000<", "formula-overflow"),
        ("<GameTurnInfos>", "<GameTurnInfos>12", "value-in-list"),
        ("<iTurnsPerIncrement>70<", "<iTurnsPerIncrement>71<", "calendar-end-year-differs"),
        ("GAMESPEED_QUICK</Type>", "GAMESPEED_HASTY</Type>", "culture-speed-missing"),
        ("GAMESPEED_QUICK</Type>", "GAMESPEED_HASTY</Type>", "removed-but-named"),
    ],
)
def test_civ4_game_speeds(demo, old, new, key):
    assert key not in found(demo.civ4)
    replace_in(demo.civ4.path / SPEEDS, old, new)
    assert key in found(demo.civ4)


def test_a_replaced_table_is_one_finding(demo):
    file = demo.civ4.path / SPEEDS
    head, quick, _ = re.split(
        r"(?s)(<GameSpeedInfo>.*?</GameSpeedInfo>)", file.read_text(), maxsplit=1
    )
    write(file, f"{head}{quick}</GameSpeedInfos></Civ4GameSpeedInfos>")
    errors = [key for key, finding in found(demo.civ4).items() if finding["severity"] == "error"]
    assert errors == ["table-replaced"]


def test_a_speed_without_steps_is_an_error(demo):
    file = demo.civ4.path / SPEEDS
    write(
        file,
        re.sub(
            r"(?s)<GameTurnInfos>.*?</GameTurnInfos>", "<GameTurnInfos/>", file.read_text(), count=1
        ),
    )
    assert found(demo.civ4)["calendar-empty-table"]["at"] == (file.name, 17)


def fixed(request):
    project = opened(request)
    project.check(fix=True)
    project.save()


def test_a_misspelt_definition_is_mended_and_not_its_uses(demo):
    before = snapshot(demo.civ4.path)
    replace_in(demo.civ4.path / SPEEDS, "GAMESPEED_QUICK</Type>", "GAMESPEED_Quick</Type>")
    errors = [f["at"] for f in found(demo.civ4).values() if f["severity"] == "error"]
    assert errors == [("CIV4GameSpeedInfo.xml", 5)]
    fixed(demo.civ4)
    assert snapshot(demo.civ4.path) == before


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


def test_a_slip_in_a_schema_is_one_finding(demo):
    schema = next(demo.civ4.base.rglob("GameInfoSchema.xml")).read_text()
    lacking = re.sub(r'<ElementType name="iTrainPercent"[^>]*/>', "", schema)
    write((demo.civ4.path / SPEEDS).with_name("GameInfoSchema.xml"), lacking)
    report = opened(demo.civ4).check(fix=True)
    errors = [
        f
        for f in report["findings"]
        if f["file"].endswith("CIV4GameSpeedInfo.xml") and f["severity"] == "error"
    ]
    assert [error["fix"] for error in errors] == [
        "This file has it 4 times, so look at GameInfoSchema.xml."
    ]
    assert report["fixed"] == []


def test_a_misspelt_type_tag_hides_the_references_to_its_entry(demo):
    replace_in(
        demo.civ4.path / SPEEDS, "<Type>GAMESPEED_QUICK</Type>", "<Typ>GAMESPEED_QUICK</Typ>"
    )
    errors = [key for key, finding in found(demo.civ4).items() if finding["severity"] == "error"]
    assert errors == ["unknown-element"]


def test_data_outside_assets_is_reported(demo):
    write(demo.civ4.path / "XML/GlobalDefinesAlt.xml", "<Civ4Defines/>")
    assert found(demo.civ4)["file-misplaced"]["at"] == ("XML", None)


def test_a_misnamed_module_is_not_loaded(demo):
    write(demo.civ4.path / "Assets/Modules/My/My_CIV4CivicInfo.xml", "<Civ4CivicInfos/>")
    assert "My_CIV4CivicInfos.xml" in found(demo.civ4, modules=True)["module-misnamed"]["fix"]


def test_an_xsd_is_enforced_where_a_file_names_one(demo):
    folder = demo.civ4.path / "Assets/XML/GameInfo"
    write(folder / "Hurry.xsd", XSD)
    write(
        folder / "CIV4HurryInfo.xml",
        '<Civ4HurryInfo xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"\n'
        ' xsi:noNamespaceSchemaLocation="Hurry.xsd">\n<iAnger>1</iAnger></Civ4HurryInfo>',
    )
    violation = found(demo.civ4)["xsd-violation"]
    assert violation["at"] == ("CIV4HurryInfo.xml", 3)
    assert "iGold" in violation["message"]
