"""The further files that a mod's own game code reads."""

import pytest

from modkit.games.catalogue import open_workspace
from tests.helpers import opened, write

CLASSES = "Assets/XML/Units/CIV4UnitClassInfos.xml"
LOADER = "GameCore/Sources/CvXMLLoadUtilitySet.cpp"
STOCK_SEARCH = r'gDLL->enumerateFiles(files, CvString::format("modules\\*_%s.xml", root));'
SPLIT_SEARCH = r'gDLL->enumerateFiles(files, CvString::format("xml\\%s\\*_%s.xml", folder, root));'


def defines(year):
    define = f"<DefineName>START_YEAR</DefineName><iDefineIntVal>{year}</iDefineIntVal>"
    return f"<Civ4Defines><Define>{define}</Define></Civ4Defines>"


@pytest.fixture
def part(demo):
    entry = "<UnitClassInfo><Type>UNITCLASS_LEGION</Type><iCap>1</iCap></UnitClassInfo>"
    return write(
        demo.civ4.path / "Assets/XML/Units/Rome_CIV4UnitClassInfos.xml",
        f"<Civ4UnitClassInfos><UnitClassInfos>{entry}</UnitClassInfos></Civ4UnitClassInfos>",
    )


@pytest.mark.parametrize(
    ("file", "code", "is_read"),
    [
        ("Readme.txt", "", False),
        ("Assets/CvGameCoreDLL.dll", "MZ", True),
        ("Assets/CvGameCoreDLL.dll", "MZ\0modules\\*_%s.xml\0", False),
        ("Assets/CvGameCoreDLL.dll", "MZ\0modules\\*_%s.xml\0xml\\%s\\*_%s.xml\0", True),
        (LOADER, STOCK_SEARCH + SPLIT_SEARCH, True),
        (LOADER, f"{STOCK_SEARCH}\n/* {SPLIT_SEARCH} */", False),
    ],
)
def test_a_part_of_a_table_is_read_unless_the_code_shows_otherwise(demo, part, file, code, is_read):
    write(demo.civ4.path / file, code)
    names = [*open_workspace(demo.civ4).data.table("UnitClassInfo").positions]
    assert names[0] == "UNITCLASS_WARRIOR"
    assert (names[-1] == "UNITCLASS_LEGION") == is_read


def test_a_part_is_edited_in_place_and_a_backup_is_left_alone(demo, part):
    write(demo.civ4.path / "Assets/CvGameCoreDLL.dll", "MZ")
    stock = (demo.civ4.base / CLASSES).read_bytes()
    backup = write(part.with_name("Old_CIV4UnitClassInfos.xml"), stock)
    project = opened(demo.civ4)
    project.set("UNITCLASS_LEGION", "iCap", "4")
    project.set("UNITCLASS_WARRIOR", "iMaxGlobalInstances", "7")
    project.save()
    assert "<iCap>4<" in part.read_text()
    assert "<iMaxGlobalInstances>7<" in (demo.civ4.path / CLASSES).read_text()
    assert backup.read_bytes() == stock


def test_the_source_decides_which_defines_files_are_read_and_in_what_order(demo):
    for name, year in (("Zeal", 1), ("Balance", 2), ("Old_GlobalDefines", 3)):
        write(demo.civ4.path / f"Assets/XML/{name}.xml", defines(year))
    assert opened(demo.civ4).get("START_YEAR", "value")["value"] == "-4000"
    names = ("GlobalDefines", "Zeal", "balance", "Old_GlobalDefines")
    *calls, dropped = (f'ReadGlobalDefines( "xml\\\\{name}.xml", cache);\n' for name in names)
    write(demo.civ4.path / LOADER, "".join([STOCK_SEARCH, *calls, f"// {dropped}"]))
    assert opened(demo.civ4).get("START_YEAR", "value")["value"] == "2"


@pytest.mark.parametrize(("file", "later"), [("Readme.txt", "0"), (LOADER, "3")])
def test_a_template_gives_later_leaders_what_they_omit(demo, file, later):
    leaders = (
        f"<LeaderHeadInfo><Type>LEADER_{name}</Type>{fields}</LeaderHeadInfo>"
        for name, fields in (("FIRST", ""), ("DEFAULTS", "<iRand>3</iRand>"), ("LATER", ""))
    )
    write(
        demo.civ4.path / "Assets/XML/Civilizations/CIV4LeaderHeadInfos.xml",
        f"<Root><LeaderHeadInfos>{''.join(leaders)}</LeaderHeadInfos></Root>",
    )
    write(demo.civ4.path / file, "")
    project = opened(demo.civ4)
    assert project.get("LEADER_FIRST", "iRand")["default"] == "0"
    assert project.get("LEADER_LATER", "iRand")["default"] == later
