import csv
import json
import os
import struct
import subprocess
import sys

import pytest
from PIL import Image

import modkit
from modkit.cli.main import main
from modkit.workspace.workspace import Workspace
from tests.corpus import snapshot
from tests.helpers import changed_offsets, replace_in, write
from tests.modkit.games.civ2.samples import events


@pytest.fixture
def run(capsys):
    def call(command, request, *words, status=0):
        base = ["--base", str(request.base)] if request.base else []
        assert main([command, str(request.path), *base, *map(str, words)]) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out) if "--json" in words else out

    return call


def test_set_then_get(run, demo):
    [file] = run("set", demo.civ4, "START_YEAR", "value", "-3000", "--json")["files"]
    found = run("get", demo.civ4, "START_YEAR", "value", "--json")
    assert (found["value"], found["file"], found["line"]) == ("-3000", file, 5)
    assert run("get", demo.civ4, "START_YEAR", "value").splitlines()[:3:2] == [
        "-3000",
        "  the game has -4000",
    ]


def test_a_dry_run_shows_only_the_edit_and_writes_nothing(run, demo):
    before = snapshot(demo.folder)
    lines = run("set", demo.civ4, "ERA_MODERN", "iStartPercent", 60, "--dry-run").splitlines()
    changed = [line.split()[-1] for line in lines[2:] if line[0] in "+-"]
    assert changed == ["<iStartPercent>65</iStartPercent>", "<iStartPercent>60</iStartPercent>"]
    assert snapshot(demo.folder) == before


def test_add_remove_and_restore(run, demo):
    before = snapshot(demo.folder)
    run("add", demo.old_world, "culture", "CULTURE_MYTHIC", "--from", "CULTURE_LEGENDARY")
    assert run("inspect", demo.old_world, "--json")["entries"]["culture"] == 5
    run("remove", demo.old_world, "CULTURE_WEAK", "--uses", "keep")
    assert len(run("restore", demo.old_world, "--list").splitlines()) == 2
    assert run("restore", demo.old_world, "--first").count("Removed") == 3
    assert snapshot(demo.folder) == before


def test_a_save_can_be_written_elsewhere_with_its_stored_date(run, demo):
    before, copy = demo.civ2.path.read_bytes(), demo.folder / "copy.scn"
    assert run("set", demo.civ2, "scenario", "increment", -3, "-o", copy, "--json")["files"] == [
        str(copy)
    ]
    found = run("get", demo.civ2, "scenario", "increment", "--json")
    assert (found["value"], found["line"], demo.civ2.path.read_bytes()) == ("-1", None, before)
    assert changed_offsets(before, copy.read_bytes()) == {30, found["offset"]}
    assert struct.unpack_from("<h", copy.read_bytes(), 30) == (1941 * 12 + 7,)


def test_preview_takes_flags_between_its_inputs(run, demo):
    words = ("anarchy", "speed=epic", "--set", "GAMESPEED_EPIC/iAnarchyPercent=400", "civics=2")
    assert "6 turns  (game: 2 turns)" in run("preview", demo.civ4, *words)


@pytest.mark.parametrize("game", ["civ4", "old_world", "civ2"])
def test_every_rule_prints(run, demo, game):
    request = getattr(demo, game)
    assert run("inspect", request).count("\n") > 10
    for rule in run("preview", request, "--json")["rules"]:
        assert rule["name"] in run("preview", request)
        assert run("preview", request, rule["name"], "--json")["headline"] in run(
            "preview", request, rule["name"]
        )


@pytest.mark.parametrize(
    ("game", "words", "turns"),
    [
        ("civ4", ["--turn", "115"], {115: "1 AD"}),
        ("civ4", ["--speed", "quick", "--date", "A.D. 2050"], {330: "2050 AD"}),
        ("civ4", ["--date", "3990 bc"], {0: "4000 BC", 1: "3960 BC"}),
        ("civ4", ["calendar=months", "start_year=1936", "--date", "March 1937"], {14: "Mar 1937"}),
        ("civ2", ["--date", "May 1945"], {48: "May 1945"}),
        (
            "old_world",
            ["--speed", "semester", "--date", "Year 2"],
            {3: "Early Year 2", 4: "Late Year 2"},
        ),
    ],
)
def test_calendar(run, demo, game, words, turns):
    found = run("calendar", getattr(demo, game), *words, "--json")["turns"]
    assert {turn["turn"]: turn["date_label"] for turn in found} == turns


@pytest.mark.parametrize("game", ["civ4", "old_world"])
def test_a_new_mod_opens_and_takes_edits(demo, game):
    base, folder = getattr(demo, game).base, demo.folder / "R & D"
    assert main(["new", str(folder), "--base", str(base)]) == 0
    assert list(snapshot(folder)) == ["R & D.ini" if game == "civ4" else "ModInfo.xml"]
    project = modkit.open(folder, base=base)
    project.set("VICTORY_TIME", "bEndScore" if game == "civ4" else "iMinTurns", 0)
    assert project.save()[0].is_relative_to(folder)
    assert project.inspect()["problems"] == []
    assert main(["new", str(folder), "--base", str(base)]) == 2


@pytest.mark.parametrize(
    ("game", "words", "message"),
    [
        ("civ4", ["get", "GAMESPEED_EPICC"], "Did you mean GAMESPEED_EPIC?"),
        ("civ4", ["get", "GAMESPEED_EPIC", "iAnarchy"], "Did you mean iAnarchyPercent?"),
        (
            "civ4",
            ["set", "GAMESPEED_EPIC", "iAnarchyPercent", "1.5"],
            "SpeedInfo.xml:107: iAnarchyPercent takes",
        ),
        ("civ4", ["set", "GAMESPEED_EPIC", "iAnarchyPercent", "1", "-o", "x"], "saved in place"),
        ("civ4", ["add", "GameSpeed", "X"], "Did you mean GameSpeedInfo?"),
        ("civ4", ["add", "EraInfo", "X", "--from", "GAMESPEED_EPIC"], "is a GameSpeedInfo"),
        ("civ4", ["preview", "anarchi"], "Did you mean anarchy?"),
        ("civ4", ["preview", "anarchy", "epic"], "NAME=VALUE"),
        ("civ4", ["calendar", "--date", "9999 AD"], "runs from 4000 BC to Jan 2050"),
        ("old_world", ["set", "CULTURE_WEAK", "zType", "CULTURE_STRONG"], "already"),
        ("civ2", ["set", "scenario", "start", "40000"], "to 32,767"),
        ("civ2", ["set", "city:0", "name", "A name far too long"], "at most 15 characters"),
        ("civ2", ["set", "city:0", "name", "東京"], "has no '東'"),
        ("civ2", ["remove", "city:0"], "cannot be added, moved or deleted"),
        ("civ2", ["inspect", "--mod", "x"], "no mods to load"),
        (
            "civ2",
            ["inspect", "--map", "x.png", "--overlay", "fog"],
            "There are: ownership, improvements",
        ),
        ("civ2", ["solve", "first Juni 1941, 1 month"], "'juni 1941' is not a date"),
        ("civ2", ["solve", "first 1941, 1 week", "--apply"], "--nearest"),
        ("civ4", ["solve", "first 1941, 1 year"], "only a scenario's calendar"),
        ("civ2", ["restore"], "no backup"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(run, demo, game, words, message):
    before = snapshot(demo.folder)
    assert message in run(words[0], getattr(demo, game), *words[1:], status=2)
    assert snapshot(demo.folder) == before


@pytest.mark.parametrize(
    "words", [["set", "game", "turn", "2", "-o"], ["calendar", "--csv"], ["inspect", "--map"]]
)
def test_an_output_never_lands_on_another_kind_of_file(run, demo, words):
    before, target = snapshot(demo.folder), next(demo.civ4.base.rglob("*.xml"))
    assert "left alone" in run(words[0], demo.civ2, *words[1:], target, status=2)
    assert snapshot(demo.folder) == before


def test_check_exits_with_1_only_for_an_error(run, demo, capsys):
    assert run("check", demo.civ2) == "Nothing found.\n"
    run("set", demo.civ2, "scenario", "max_turns", 1)
    assert main(["check", str(demo.civ2.path)]) == 1
    assert "error: scenario: The game ends on turn 1" in capsys.readouterr().out


def test_a_table_sorts_and_a_map_is_written(run, demo):
    words = ("--table", "city", "--sort", "size", "--descending", "--json")
    rows = run("inspect", demo.civ2, *words)["rows"]
    assert [(row["size"], row["owner"]) for row in rows] == [
        ("8", "Islanders"),
        ("6", "Traders"),
        ("5", "Highlanders"),
    ]
    picture = demo.folder / "map.png"
    run(
        "inspect", demo.civ2, "--map", picture, "--overlay", "ownership", "--explored-by", "traders"
    )
    assert Image.open(picture).size == (41 * 16, 31 * 8)


def test_the_calendar_as_csv_keeps_text_as_text(run, demo):
    run("calendar", demo.civ2, "--add-event", "September 1941", "=HYPERLINK(1), é")
    file = demo.folder / "calendar.csv"
    run("calendar", demo.civ2, "--csv", file)
    rows = list(csv.reader(file.read_text("utf-8-sig").splitlines()))
    assert rows[0] == ["turn", "date_label", "shown_as", "oedo_year", "events"]
    assert (len(rows), rows[4]) == (50, ["4", "Sep 1941", "Sep 1941", "yes", "'=HYPERLINK(1), é"])


@pytest.mark.parametrize(("value", "state"), [("1", "on"), ("0", "off")])
def test_the_simultaneous_moves_switch_is_reported(run, demo, value, state):
    ini = write(
        demo.folder / "civ.ini",
        f"[Other]\nSimultaneous=1\n[CIVILIZATION GOLD]\r\nsimultaneous = {value}",
    )
    assert modkit.open(ini).inspect()["simultaneous_moves"] == (state == "on")
    details = run("preview", demo.civ2, "order_of_play", f"ini={ini}", "--json")["details"]
    assert details["Simultaneous moves in CIV.INI"] == state


def test_text_from_a_file_cannot_steer_the_terminal(run, demo):
    demo.civ2.path.write_bytes(demo.civ2.path.read_bytes().replace(b"Westhaven", b"\x1b[2Jhaven"))
    assert "\\x1b[2Jhaven" in run("inspect", demo.civ2, "--table", "city")


def test_a_real_process_needs_no_qt_and_no_utf8_console(demo):
    script = (
        "import sys; from modkit.cli.main import main; main(); sys.exit('PySide6' in sys.modules)"
    )
    words = ["preview", demo.civ4.path, "anarchy", "--base", demo.civ4.base]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [sys.executable, "-c", script, *words], env=environment, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"1 turn" in done.stdout


def test_an_import_says_that_it_redates_events(run, demo, tmp_path):
    write(demo.civ2.path.parent / "EVENTS.TXT", events("TURN\nturn=13"))
    table = write(tmp_path / "calendar.csv", "entry,increment\nscenario,-3\n")
    [warning] = run("import", demo.civ2, table, "--kind", "scenario", "--json")["warnings"]
    assert "that of turn 13 goes from Jun 1942" in warning


@pytest.mark.parametrize(
    ("command", "flag"), [("check", "--write-baseline"), ("calendar", "--csv")]
)
def test_a_dry_run_does_not_go_with_a_flag_that_writes(run, demo, tmp_path, command, flag):
    assert flag in run(command, demo.civ4, flag, tmp_path / "out", "--dry-run", status=2)
    assert not (tmp_path / "out").exists()


def test_a_baseline_has_what_fixing_leaves_and_needs_no_further_check(
    run, demo, tmp_path, monkeypatch
):
    speeds = demo.civ4.path / "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
    replace_in(speeds, "<iTrainPercent>67</iTrainPercent>", "<itrainPercent>67</itrainPercent>")
    checks, findings = [], Workspace.findings
    monkeypatch.setattr(Workspace, "findings", lambda self: checks.append(1) or findings(self))
    baseline = tmp_path / "accepted.json"
    [fixed] = run("check", demo.civ4, "--fix", "--write-baseline", baseline, "--json")["fixed"]
    assert fixed["key"] not in baseline.read_text()
    assert len(checks) == 2  # Before the fix and after it.
