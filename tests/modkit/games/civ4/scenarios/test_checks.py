import pytest

import modkit
from tests.helpers import write
from tests.modkit.games.civ4.scenarios.samples import scenario, text

NORMAL, TIME = "Speed=GAMESPEED_NORMAL", "Victory=VICTORY_TIME"
MONTHS = "Calendar=CALENDAR_MONTHS"


def found(path):
    findings = modkit.open(path).check()["findings"]
    return [f"{f['severity']} {f['key']}" for f in findings if f["key"] != "game-missing"]


def test_a_sound_scenario_has_no_findings(tmp_path):
    assert found(scenario(tmp_path, NORMAL, TIME, "GameTurn=10", "MaxTurns=490")) == []


@pytest.mark.parametrize(
    ("lines", "finding"),
    [
        (["GameTurn=1.5"], "error wrong-type"),
        (["MaxTurns="], "error wrong-type"),
        (["StartYear=99999999999"], "error wrong-type"),
        (["Calendar=CALENDAR_DAYS"], "error unknown-calendar"),
        ([MONTHS, "StartYear=5", "GameTurn=-1"], "error negative-turn"),
        (["Speed= GAMESPEED_EPIC"], "warning dangling-reference"),
        (["Era=ERA_STEAM"], "warning dangling-reference"),
        (["gameturn=5"], "warning key-ignored"),
        (["GameTurn = 5"], "warning key-ignored"),
        (["MaxTurns=5", "MaxTurns=6"], "warning key-repeated"),
        ([f"{NORMAL}, GameTurn=5"], "warning key-shares-line"),
        (["GameTurn=5"], "warning date-depends-on-speed"),
        ([NORMAL, "Era=ERA_MEDIEVAL"], "warning era-skips-turns"),
        (["StartYear=-3000"], "warning unusual-start-year"),
        (["StartYear=-7000"], "warning calendar-bc-month"),
        ([MONTHS, "StartYear=-434"], "warning bc-years-shifted"),
        ([MONTHS, "StartYear=2000000000"], "warning calendar-overflow"),
        ([NORMAL, "GameTurn=150", "MaxTurns=430"], "warning limit-past-calendar"),
        ([NORMAL, TIME, "GameTurn=500"], "warning time-victory-never"),
        (["MaxTurns=9", "Victory=VICTORY_CONQUEST"], "warning limit-without-winner"),
        (["MaxTurns=-1"], "warning negative-limit"),
        ([MONTHS, "StartYear=5", TIME], "note length-from-speed"),
        (["Description=War, and peace"], "warning value-cut"),
        (["ModPath=Mods/Absent"], "warning mod-missing"),
    ],
)
def test_a_fault_in_the_game_block(tmp_path, lines, finding):
    besides = ["warning unusual-start-year"] * finding.endswith("bc-month")
    assert found(scenario(tmp_path, *lines)) == [*besides, finding]


@pytest.mark.parametrize(
    ("old", "new", "finding"),
    [
        ("Version=11", "Version=10", "error wrong-version"),
        ("Version=11\n", "", "error wrong-version"),
        ("Version=11", "\xef\xbb\xbfVersion=11", "error byte-order-mark"),
        ("EndGame\n", "EndGame\nStartYear=5\n", "warning key-misplaced"),
        ("x=1,y=0", "x=2,y=0", "error plot-outside-map"),
        ("x=1,y=0", "x=0,y=0", "warning plot-repeated"),
        ("PlotType=3", "PlotType=4", "error plot-type-unknown"),
        ("Team=0", "Team=0\nStartingX=0, StartingY=1", "warning position-outside-map"),
        ("Team=0", "Team=19", "error team-out-of-range"),
        ("CityOwner=0", "CityOwner=1", "error city-owner-missing"),
        ("UnitOwner=0", "UnitOwner=19", "error unit-owner-missing"),
        ("UnitOwner=0", "UnitOwner=BARBARIAN", "warning owner-in-words"),
        ("Sleep", "Sleep=0", "warning switch-is-on"),
        ("EndMap", "Randomize Resources=0\nEndMap", "warning switch-is-on"),
        ("written=2", "written=3", "error count-too-high"),
        ("written=2", "written=1", "warning count-too-low"),
        ("BeginPlayer\n\tCivType=NONE\nEndPlayer\n", "", "error too-few-blocks"),
        ("EndGame\n", "EndGame\nBeginTeam\nEndTeam\n", "error too-few-blocks"),
        ("BeginMap", "BeginPlayer\nCivType=X\nEndPlayer\nBeginMap", "warning surplus-players"),
        ("EndMap\n", "EndMap\nBeginPlayer\nEndPlayer\n", "error block-misordered"),
        ("BeginMap", "BeginPlayer\nBeginPlayer\nEndPlayer\nBeginMap", "error block-unclosed"),
    ],
)
def test_a_fault_elsewhere(tmp_path, old, new, finding):
    assert found(scenario(tmp_path, swap=(old, new))) == [finding]


def test_the_barbarians_are_an_owner(tmp_path):
    assert found(scenario(tmp_path, swap=("CityOwner=0", "CityOwner=18"))) == []


def test_an_older_editions_default_calendar_gets_a_note(tmp_path):
    assert found(scenario(tmp_path, name="a.CivWarlordsWBSave")) == ["note older-edition"]


def test_what_only_the_files_own_edition_defines_is_a_note(demo, tmp_path):
    eras = "Assets/XML/GameInfo/CIV4EraInfos.xml"
    newer = (demo.civ4.base / "Beyond the Sword" / eras).read_bytes()
    write(demo.civ4.base / "Warlords" / eras, newer.replace(b"ERA_ANCIENT", b"ERA_STONE"))
    for suffix, severity in ((".CivWarlordsWBSave", "note"), (".Civ4WorldBuilderSave", "error")):
        path = scenario(tmp_path, "Era=ERA_STONE", name=f"a{suffix}")
        findings = modkit.open(path, base=demo.civ4.base, mods=[demo.civ4.path]).check()["findings"]
        assert [f["severity"] for f in findings if "ERA_STONE" in f["message"]] == [severity]


def test_certain_fixes_mend_only_the_faulty_bytes(tmp_path):
    path = scenario(tmp_path, "maxturns =5", swap=("Version", "\xef\xbb\xbfVersion"))
    project = modkit.open(path)
    project.check(fix=True)
    project.save()
    assert path.read_bytes() == text("MaxTurns=5").encode()
