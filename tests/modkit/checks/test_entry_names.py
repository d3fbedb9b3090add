"""A finding about an entry names it, in every game and format."""

import pytest

import modkit
from modkit.cli.main import main
from tests.helpers import opened, replace_in, write

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"


def named(project, key):
    return [(f["entry"], f["field"]) for f in project.check()["findings"] if f["key"] == key]


@pytest.mark.parametrize("style", ["full", "line", "github"])
def test_each_format_names_the_entry(demo, capsys, style):
    replace_in(demo.civ4.path / SPEEDS, "<iTrainPercent>67<", "<iTrainPercent>6.7<")
    main(["check", str(demo.civ4.path), "--base", str(demo.civ4.base), "--format", style])
    assert "GAMESPEED_QUICK: <iTrainPercent> takes" in capsys.readouterr().out


def test_the_field_is_a_path_that_get_takes(demo):
    file = demo.civ4.path / SPEEDS
    first, second, rest = file.read_text().split("<iMonthIncrement>", 2)
    write(file, "<iMonthIncrement>".join([first, second, f"x{rest}"]))
    [(entry, field)] = named(opened(demo.civ4), "wrong-type")
    assert (entry, field) == ("GAMESPEED_QUICK", "GameTurnInfos/GameTurnInfo[2]/iMonthIncrement")
    assert opened(demo.civ4).get(entry, field)["value"].startswith("x")


def test_an_entry_without_a_type_goes_by_its_number(demo):
    hints = (
        f"<HintInfo><iRank>1</iRank>\n<Description>{text}</Description>\n</HintInfo>"
        for text in ("Hi", "TXT_KEY_NO")
    )
    write(
        demo.civ4.path / "Assets/XML/GameInfo/CIV4Hints.xml",
        "<Civ4Hints><HintInfos>\n" + "\n".join(hints) + "\n</HintInfos></Civ4Hints>",
    )
    assert ("HintInfo:2", "Description") in named(opened(demo.civ4), "missing-text")


def test_a_finding_about_a_file_has_no_entry(demo):
    write(demo.civ4.path / "Assets/XML/Notes.xml", "<Notes/>")
    assert named(opened(demo.civ4), "file-not-read") == [(None, None)]


def test_old_world(demo):
    entry = "<Entry><zType>CULTURE_WEAK</zType><iThreshold>x</iThreshold></Entry>"
    write(demo.old_world.path / "Infos/culture-change.xml", f"<Root>{entry}</Root>")
    assert named(opened(demo.old_world), "wrong-type") == [("CULTURE_WEAK", "iThreshold")]


def test_civilization_ii(demo):
    project = opened(demo.civ2)
    project.set("game", "stored_date", "7")
    assert named(project, "stale-stored-date") == [("game", "stored_date")]


def test_a_worldbuilder_scenario(demo, tmp_path):
    units = "".join(
        f"BeginUnit\nUnitType={name}, UnitOwner=0\nEndUnit\n" for name in ("UNIT_ARCHER", "UNIT_NO")
    )
    text = (
        "Version=11\nBeginGame\nEndGame\nBeginMap\ngrid width=1\ngrid height=1\nEndMap\n"
        f"BeginPlot\nx=0,y=0\n{units}PlotType=flat\nEndPlot\n"
    )
    project = modkit.open(write(tmp_path / "a.CivBeyondSwordWBSave", text), base=demo.civ4.base)
    [(unit, _)] = named(project, "dangling-reference")
    assert project.get(unit, "UnitType")["value"] == "UNIT_NO"
    assert named(project, "wrong-type") == [("plot:0,0", "PlotType")]
