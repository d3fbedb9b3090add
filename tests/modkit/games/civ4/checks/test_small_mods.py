"""Faults in how a Civilization IV mod's files are named, layered and merged."""

import re

import pytest

from tests.corpus import snapshot
from tests.helpers import opened, replace_in, write
from tests.modkit.checks.checking import fixed, found

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
XSD = """<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
<xs:element name="Civ4HurryInfo"><xs:complexType><xs:sequence>
<xs:element name="iGold" type="xs:int"/><xs:element name="iAnger" type="xs:int"/>
</xs:sequence></xs:complexType></xs:element></xs:schema>"""


def test_the_demo_has_nothing_to_mend(demo):
    assert [f for f in found(demo.civ4).values() if f["severity"] != "note"] == []


@pytest.mark.parametrize(("key", "is_fixable"), [("", False), ("<tag>TXT_KEY_X</tag>", True)])
def test_a_text_without_its_key(demo, key, is_fixable):
    texts = f"<Civ4GameText>\n<TEXT>\n{key}<English>Words</English></TEXT></Civ4GameText>"
    write(demo.civ4.path / "Assets/XML/Text/Mine.xml", texts)
    finding = found(demo.civ4)["entry-without-type"]
    assert (finding["at"], finding["fixable"]) == (("Mine.xml", 3), is_fixable)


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


def test_a_misspelt_definition_is_mended_and_not_its_uses(demo):
    before = snapshot(demo.civ4.path)
    replace_in(demo.civ4.path / SPEEDS, "GAMESPEED_QUICK</Type>", "GAMESPEED_Quick</Type>")
    errors = [f["at"] for f in found(demo.civ4).values() if f["severity"] == "error"]
    assert errors == [("CIV4GameSpeedInfo.xml", 5)]
    fixed(demo.civ4)
    assert snapshot(demo.civ4.path) == before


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
