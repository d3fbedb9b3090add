from functools import partial

import pytest

import modkit
from modkit.edits import field_edits
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.model.changes import setting
from modkit.model.editor import FieldEdit
from modkit.workspace.game import Request
from tests.helpers import changed_lines, write
from tests.modkit.games.civ4.scenarios.samples import NAME, scenario, text


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("edit", "lines"),
    [
        (("game", "StartYear", "1936"), ["+\tStartYear=1936"]),
        (("game", "Victories/Victory", "VICTORY_TIME"), ["+\tVictory=VICTORY_TIME"]),
        (("city:0", "CityName", "León"), ["-\t\tCityName=Roma", "+\t\tCityName=León"]),
        (("city:0", "CityOwner", "barbarians"), ["-\t\tCityOwner=0", "+\t\tCityOwner=18"]),
        (("city:0", "Player0Culture", "50"), ["+\t\tPlayer0Culture=50"]),
        (("city:0", "Religions/ReligionType[3]", "X"), ["+\t\tReligionType=X"]),
        (("unit:0", "Sleep", "0"), ["-\t\tSleep"]),
        (("unit:0", "Patrol", "1"), ["+\t\tPatrol"]),
        (("unit:0", "Patrol", "0"), []),
        (("unit:0", "Experience", "5"), ["+\t\tLevel=-1, Experience=5"]),
        (("player:0", "StartingX", "1"), ["+\tStartingX=1, StartingY=-1"]),
        (("player:0", "Attitudes/3", "-2"), ["+\tAttitudePlayer=3, AttitudeExtra=-2"]),
        (("player:0", "Civics/OPTION_B", "C"), ["+\tCivicOption=OPTION_B, Civic=C"]),
        (("plot:0,0", "FeatureType", "F"), ["+\tFeatureType=F, FeatureVariety=0"]),
        (("plot:0,0", "TeamReveal", "0,3,"), ["+\tTeamReveal=0,3,"]),
    ],
)
def test_an_edit_writes_only_its_line(tmp_path, edit, lines, ending):
    original = text().replace("\n", ending).encode()
    project = modkit.open(path := write(tmp_path / NAME, original))
    project.set(*edit)
    project.save()
    assert changed_lines(original, path.read_bytes()) == [line + ending for line in lines]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (("city:0", "CityName", "Washington, D.C."), "comma"),
        (("city:0", "CityName", "a\nEndCity"), "line break"),
        (("city:0", "CityName", "Łódź"), "no 'Ł'"),
        (("city:0", "CityOwner", "7"), "cannot be '7'"),
        (("city:0", "x", "1"), "cannot be edited"),
        (("game", "Calendar", "CALENDAR_DAYS"), "cannot be"),
        (("plot:0,0", "FeatureVariety", "1"), "set that first"),
        (("plot:0,0", "TeamReveal", "all"), "team numbers"),
    ],
)
def test_what_the_game_would_misread_is_refused(tmp_path, edit, cause):
    project = modkit.open(scenario(tmp_path))
    with pytest.raises(modkit.ModkitError, match=cause):
        project.set(*edit)
    assert project.changes() == {}


def test_a_repeated_key_is_set_where_it_counts_and_removed_everywhere(tmp_path):
    project = modkit.open(path := scenario(tmp_path, "GameTurn=1", "GameTurn=2"))
    project.set("game", "GameTurn", 3)
    project.save()
    assert path.read_bytes() == text("GameTurn=1", "GameTurn=3").encode()
    project.remove("game", "GameTurn")
    project.save()
    assert path.read_bytes() == text().encode()


def test_a_plots_own_lines_are_not_removed_through_its_city(tmp_path):
    with pytest.raises(modkit.ModkitError, match="the plot's"):
        modkit.open(scenario(tmp_path)).remove("city:0", "x")


def test_rows_move_and_go(tmp_path):
    workspace = open_workspace(Request(scenario(tmp_path)))
    project, row = modkit.Project(workspace), Address("city", "city:0", "Religions/ReligionType")
    field_edits.move_row(workspace, row, 1)
    assert project.get("city:0", "Religions")["value"] == ["RELIGION_TAOISM", "RELIGION_JUDAISM"]
    project.remove("city:0", row.field)
    assert project.get("city:0", "Religions")["value"] == ["RELIGION_JUDAISM"]


def test_diff_tells_what_the_game_would_see(tmp_path):
    old = modkit.open(scenario(tmp_path / "a", "StartYear=-4000"))
    new = modkit.open(scenario(tmp_path / "b", "Tutorial=0", swap=("UNIT_WARRIOR", "UNIT_AXEMAN")))
    new.set("city:0", "CityPopulation", 4)
    new.remove("city:0", "Religions/ReligionType")
    assert [change["text"] for change in old.diff(new)["changes"]] == [
        "Roma at 0, 0: CityPopulation went from 3 to 4",
        "Roma at 0, 0: Religions lost RELIGION_JUDAISM",
        "Warrior at 0, 0 is gone",
        "Axeman at 0, 0 was added",
    ]


def test_saving_writes_a_deleted_scenario_again(tmp_path):
    project = modkit.open(path := scenario(tmp_path))
    project.set("game", "GameTurn", 3)
    path.unlink()
    project.save()
    assert path.read_bytes() == text("GameTurn=3").encode()


def test_many_fields_at_once_give_what_they_give_one_by_one(tmp_path):
    values = [
        (Address("plot", "plot:0,0", "FeatureType"), "FEATURE_FOREST"),
        (Address("plot", "plot:0,0", "FeatureVariety"), "2"),
        (Address("city", "city:0", "CityName"), "Londinium"),
        (Address("plot", "plot:1,0", "PlotType"), "1"),
    ]
    together, singly = (open_workspace(Request(scenario(tmp_path))) for _ in range(2))
    edits = [FieldEdit(address, partial(setting, typed=value)) for address, value in values]
    with together.editing("Paste", values[0][0]) as editor:
        editor.change_fields(edits)
    for address, value in values:
        field_edits.set_value(singly, address, value)
    assert together.files.edits == singly.files.edits
    assert b"FeatureType=FEATURE_FOREST, FeatureVariety=2" in together.files.read(together.path)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("block", ["Unit", "City"])
def test_a_deleted_city_or_unit_takes_only_its_lines(tmp_path, block, ending):
    front, back = text().partition(f"\tBegin{block}")[0], text().partition(f"End{block}\n")[2]
    project = modkit.open(path := write(tmp_path / NAME, text().replace("\n", ending)))
    project.remove(f"{block.lower()}:0")
    project.save()
    assert path.read_bytes() == (front + back).replace("\n", ending).encode()
    project.undo()
    project.save()
    assert path.read_bytes() == text().replace("\n", ending).encode()


@pytest.mark.parametrize(
    ("entry", "swap", "cause"),
    [
        ("player:0", ("", ""), "no other entry"),
        ("plot:1,0", ("", ""), "no other entry"),
        ("city:0", ("EndCity\n", "EndCity, "), "lines of their own"),
        ("unit:0", ("\tEndUnit\n", "\tBeginUnit\n\tEndUnit\n"), "lines of their own"),
    ],
)
def test_a_deletion_that_would_disturb_other_blocks_is_refused(tmp_path, entry, swap, cause):
    with pytest.raises(modkit.ModkitError, match=cause):
        modkit.open(scenario(tmp_path, swap=swap)).remove(entry)
