import codecs

import pytest

import modkit
from modkit.base.errors import Place
from modkit.games.catalogue import open_workspace
from modkit.workspace.excerpts import excerpt_at
from modkit.workspace.game import Request
from tests.helpers import write
from tests.modkit.games.civ4.scenarios.samples import NAME, scenario, text


@pytest.mark.parametrize(
    ("lines", "field", "value"),
    [
        (["speed=GAMESPEED_EPIC"], "Speed", None),
        (["GameTurn = 5"], "GameTurn", None),
        (["Speed= GAMESPEED_EPIC"], "Speed", " GAMESPEED_EPIC"),
        (["GameTurn= 5  "], "GameTurn", "5"),
        (["Description=Washington, D.C."], "Description", "Washington"),
        (["Description=a=b"], "Description", "a"),
        (["Description"], "Description", "Description"),
        (["Description=a\x85b\xa0"], "Description", "a\x85b\xa0"),
        (["GameTurn=1", "GameTurn=2"], "GameTurn", "2"),
        (["# old, GameTurn=9"], "GameTurn", "9"),
        (["GameTurn=1, MaxTurns=2"], "MaxTurns", None),
    ],
)
def test_a_line_is_read_as_the_game_reads_it(tmp_path, lines, field, value):
    assert modkit.open(scenario(tmp_path, *lines)).get("game", field)["value"] == value


def test_a_flag_is_on_whatever_its_value(tmp_path):
    project = modkit.open(scenario(tmp_path, swap=("PlotType=2", "isNOfRiver=0")))
    assert project.get("plot:0,0", "isNOfRiver")["value"] == "1"


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("latin-1"),
        lambda text: text.encode(),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", " \r\n\r\n").replace("\t", "  ").encode(),
        lambda text: ("Platy Builder\n" + text.rstrip()).encode(),
    ],
)
def test_a_file_as_people_save_it_reads_the_same_under_any_name(tmp_path, saved):
    path = write(tmp_path / "renamed.txt", saved(text("GameTurn=160").replace("Roma", "León")))
    report = modkit.open(path).inspect()
    assert (report["date_label"], report["cities"][0]["name"]) == ("1000 AD", "León")


def test_mixed_encodings_read_as_latin_1_and_are_reported(tmp_path):
    path = scenario(tmp_path, "Description=España", swap=("Roma", "LeÃ³n"))
    project = modkit.open(path)
    assert project.get("game", "Description")["value"] == "España"
    (finding,) = (f for f in project.check()["findings"] if f["key"] == "wrong-encoding")
    assert "CityName" in finding["source"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Version=11\n", "no BeginGame"),
        (b"application/json\n{}", "JSON"),
        (text().encode("utf-16"), "UTF-16"),
        (text().replace("\n", "\r").encode(), "CR alone"),
        (text().replace("Roma", "\0\0\0").encode(), "zero byte"),
        (text().partition("CityPop")[0].encode(), "BeginCity has no EndCity"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_refused_with_the_cause(tmp_path, data, cause):
    with pytest.raises(modkit.ModkitError, match=cause):
        modkit.open(write(tmp_path / NAME, data))


def test_a_file_cut_anywhere_is_refused_or_reported(tmp_path):
    whole = text().encode().rstrip()
    for length in range(0, len(whole), 3):
        try:
            problems = modkit.open(write(tmp_path / NAME, whole[:length])).inspect()["problems"]
        except modkit.ModkitError:
            continue
        assert "cut short" in problems[0]["message"]


def test_a_mods_passwords_and_addresses_are_never_shown(tmp_path):
    secrets = ["AdminPassword=hunter2", "GameTurn=x, Email=me@example.org", "OnlineID=765611"]
    workspace = open_workspace(Request(scenario(tmp_path, *secrets)))
    project = modkit.Project(workspace)
    project.set("game", "StartYear", 5)
    source = excerpt_at(workspace, Place(workspace.path, 1)).text
    shown = str(
        [source, project.changes(), project.check(), project.inspect(), project.get("game")]
    )
    assert "AdminPassword=(private)" in source
    assert [secret for secret in ("hunter2", "example.org", "765611") if secret in shown] == []


@pytest.mark.parametrize("folder", ["", "Long Revolutions/PrivateMaps", "Maps"])
def test_the_mod_that_is_named_is_found_and_gives_the_dates(demo, folder):
    speeds = modkit.open(demo.civ4.path, base=demo.civ4.base)
    speeds.set("GAMESPEED_NORMAL", "GameTurnInfos/GameTurnInfo/iMonthIncrement", 12)
    speeds.save()
    lines = "GameTurn=1", "ModPath=Mods\\long revolutions\\"
    report = modkit.open(scenario(demo.civ4.path.parent / folder, *lines)).inspect()
    assert (report["mod_folder"], report["date_label"]) == (str(demo.civ4.path), "3999 BC")


def test_a_mod_is_found_in_the_players_and_the_games_folder(demo, tmp_path, private_home):
    path = scenario(tmp_path / "elsewhere", "ModPath=Mods/Mine")
    assert "Mine was not found" in modkit.open(path, base=demo.civ4.base).inspect()["notes"][0]
    for home in (demo.civ4.base, private_home / "Documents/My Games"):
        (home / "Beyond the Sword/MODS/Mine/Assets").mkdir(parents=True)
        report = modkit.open(path, base=demo.civ4.base).inspect()
        assert report["mod_folder"].lower() == str(home / "Beyond the Sword/MODS/Mine").lower()
        assert report["notes"] == []


@pytest.mark.parametrize(
    "start", ["Platy Builder\n" + "# Notes\n" * 40 + "Version=11\n", "Version=11\n### Game ###\n"]
)
def test_a_renamed_scenario_is_known_despite_the_text_that_the_game_skips(tmp_path, start):
    path = scenario(tmp_path, swap=("Version=11\n", start), name="backup.txt")
    assert modkit.open(path).inspect()["city_count"] == 1
