"""Entries and lists that the game does not find, or does not read as they are written."""

import re

import pytest

from modkit.games.catalogue import open_workspace
from tests.helpers import opened, replace_in, write

TECHS = "Assets/XML/Technologies/CIV4TechInfos.xml"
TYPES = "Assets/XML/GlobalTypes.xml"
FLAVORS = "<FlavorTypes><FlavorType>FLAVOR_GOLD</FlavorType></FlavorTypes>"
STYLES = "<ArtStyleTypes><ArtStyleType>ARTSTYLE_ASIAN</ArtStyleType></ArtStyleTypes>"
LANGUAGES = "".join(
    f"<{tag}>Legion</{tag}>" for tag in ("English", "French", "German", "Italian", "Spanish")
)
TEXT = f"<Civ4GameText><TEXT><Tag>TXT_KEY_LEGION</Tag>{LANGUAGES}</TEXT></Civ4GameText>"


def findings(demo, file=None, **options):
    found = opened(demo.civ4, **options).check()["findings"]
    return [f for f in found if f["file"] == str(file) or (not file and f["severity"] != "note")]


def keys(found):
    return [finding["key"] for finding in found]


def techs(inner):
    return f"<Civ4TechInfos><TechInfos>{inner}</TechInfos></Civ4TechInfos>"


@pytest.fixture
def own_techs(demo):
    return write(demo.civ4.path / TECHS, (demo.civ4.base / "Beyond the Sword" / TECHS).read_bytes())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("<(/?)TechInfos>", ""),
        ("<(/?)TechInfos>", r"<\1Techs>"),
        ("<(/?)TechInfos>", r"<\1TechInfos><\1TechInfos>"),
        ("<(/?)Civ4TechInfos", r"<\1Civ4TechInfo"),
    ],
)
def test_entries_are_sought_by_their_whole_path(demo, own_techs, old, new):
    write(own_techs, re.sub(old, new, own_techs.read_text()))
    found = findings(demo, own_techs)
    [lost] = [f for f in found if f["key"] == "entries-not-found"]
    assert lost["severity"] == "error"
    assert "Civ4TechInfos/TechInfos/TechInfo" in lost["message"]
    assert "extra-element" not in keys(found)


@pytest.mark.parametrize("flavors", ["", "<FlavorTypes/>"])
def test_a_lost_list_is_one_error(demo, flavors):
    write(demo.civ4.base / TYPES, f"<Civ4Types>{FLAVORS}{STYLES}</Civ4Types>")
    uses = "<Flavors><Flavor><FlavorType>FLAVOR_GOLD</FlavorType></Flavor></Flavors>"
    module = techs(f"<TechInfo><Type>TECH_NEW</Type>{uses}</TechInfo>")
    write(demo.civ4.path / "Assets/Modules/My_CIV4TechInfos.xml", module)
    own = write(demo.civ4.path / TYPES, f"<Civ4Types>{flavors}{STYLES}</Civ4Types>")
    errors = [f for f in findings(demo, modules=True) if f["severity"] == "error"]
    assert [(f["key"], f["file"]) for f in errors] == [("list-missing", str(own))]
    write(own, "<Civ4Types>")
    assert keys(findings(demo, own, modules=True)) == ["unreadable-file"]


def test_no_emptied_table_stops_the_check(demo):
    for stock in sorted(demo.civ4.base.rglob("CIV4*Info*.xml")):
        own = demo.civ4.path.joinpath(*stock.parts[stock.parts.index("Assets") :])
        write(own, "<Civ4Infos/>")
        findings(demo)
    assert "division-by-zero" in keys(findings(demo))


def test_text_in_a_subfolder_is_read(demo, own_techs):
    text = write(demo.civ4.path / "Assets/XML/Text/Rome/Army/Words.xml", TEXT)
    replace_in(own_techs, "TXT_KEY_TECH_STARGAZING", "TXT_KEY_LEGION")
    assert findings(demo, text) == []
    assert open_workspace(demo.civ4).data.name_of("TechInfo", "TECH_STARGAZING") == "Legion"


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (TEXT, "Name it like My_CIV4GameText.xml."),
        (techs(""), "Name it like My_CIV4TechInfos.xml."),
        (
            "<Civ4ArtDefines><BonusArtInfos><BonusArtInfo/></BonusArtInfos></Civ4ArtDefines>",
            "Name it like My_CIV4ArtDefines_Bonus.xml.",
        ),
        ("<Civ4Defines><Define/></Civ4Defines>", "Name it like My_GlobalDefines.xml."),
        ("<Notes/>", None),
    ],
)
def test_a_misnamed_module_is_told_the_name_of_its_own_table(demo, content, advice):
    module = write(demo.civ4.path / "Assets/Modules/Rome/Words.xml", content)
    assert [f["fix"] for f in findings(demo, module, modules=True)] == [advice]


@pytest.mark.parametrize(
    ("stock", "given", "severities"),
    [
        ("iDefineIntVal", "fDefineFloatVal", ["error"]),
        ("iDefineIntVal", "DefineTextVal", ["error"]),
        ("fDefineFloatVal", "iDefineIntVal", ["warning"]),
        ("fDefineFloatVal", "DefineTextVal", []),
        ("iDefineIntVal", "iDefineIntVal", []),
    ],
)
def test_a_define_keeps_the_kind_that_the_game_reads(demo, stock, given, severities):
    text = "<Civ4Defines><Define><DefineName>ZOOM</DefineName><{0}>3</{0}></Define></Civ4Defines>"
    write(demo.civ4.base / "Assets/XML/GlobalDefinesAlt.xml", text.format(stock))
    own = write(demo.civ4.path / "Assets/XML/GlobalDefinesAlt.xml", text.format(given))
    found = [(f["severity"], f["entry"], f["field"]) for f in findings(demo, own)]
    assert found == [(severity, "ZOOM", "value") for severity in severities]
    project = opened(demo.civ4)
    project.check(fix=True)
    project.save()
    assert own.read_text() == text.format(stock if severities else given)


def test_a_circle_is_judged_by_whom_the_game_gives_a_modules_prerequisites(demo):
    def circles(*entries):
        needs = "<TechInfo><Type>{}</Type><OrPreReqs><PrereqTech>{}</PrereqTech></OrPreReqs>"
        inner = "".join(needs.format(*entry) + "</TechInfo>" for entry in entries)
        write(demo.civ4.path / "Assets/Modules/My_CIV4TechInfos.xml", techs(inner))
        return [f for f in findings(demo, modules=True) if f["key"] == "prerequisite-cycle"]

    [circle] = circles(("TECH_NEW", "TECH_CODE_OF_LAWS"))
    assert "TECH_CODE_OF_LAWS needs TECH_CODE_OF_LAWS" in circle["message"]
    assert circle["entry"] == "TECH_NEW"
    assert circles(("TECH_HEN", "TECH_EGG"), ("TECH_EGG", "TECH_HEN")) == []


@pytest.mark.parametrize(("tag", "is_too_long"), [("YieldModifiers", True), ("YieldByEra", False)])
def test_only_the_games_own_lists_have_a_row_for_each_yield(demo, tag, is_too_long):
    yields = "<YieldInfos><YieldInfo><Type>YIELD_FOOD</Type></YieldInfo></YieldInfos>"
    write(demo.civ4.base / "Assets/XML/Terrain/CIV4YieldInfos.xml", f"<Root>{yields}</Root>")
    rows = f"<{tag}><iYield>1</iYield><iYield>2</iYield></{tag}>"
    write(demo.civ4.path / TECHS, techs(f"<TechInfo><Type>TECH_NEW</Type>{rows}</TechInfo>"))
    assert ("list-too-long" in keys(findings(demo))) == is_too_long
