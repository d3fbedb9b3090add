"""What Modkit 0.1.0 stored still opens whole.

That release wrote the files in `last_release`, on the demo, and they must never be made again.
Each `mod` is the demo's mod as it was left, and `kept` is its folder among the backups. The edits
set two values of iAnarchyPercent: ERA_ANCIENT's from 50 to 11, which copies a file into the mod,
and GAMESPEED_EPIC's from 200 to 111.
"""

import csv
import json
import os
import shutil
from pathlib import Path

import pytest

import modkit
from modkit.cli.main import main
from modkit.games.catalogue import open_workspace
from modkit.storage import settings
from modkit.storage.backups import Backups
from modkit.workspace.game import Request
from modkit.workspace.unsaved import UnsavedCopy
from tests.corpus import snapshot
from tests.helpers import opened, write
from ui.window.recent import recent_requests

STORED = Path(__file__).with_name("last_release")
TABLES = "Assets/XML/GameInfo"


@pytest.fixture
def mod_with(demo):
    def lay_out(case):
        shutil.copytree(STORED / case / "mod", demo.civ4.path, dirs_exist_ok=True)
        if (STORED / case / "kept").exists():
            shutil.copytree(STORED / case / "kept", Backups(demo.civ4.path).folder)
        return demo.civ4

    return lay_out


def anarchy(request):
    project = opened(request)
    return [project.get(e, "iAnarchyPercent")["value"] for e in ("ERA_ANCIENT", "GAMESPEED_EPIC")]


def rows_of(path):
    return [*csv.DictReader(path.read_text("utf-8-sig").splitlines())]


def test_settings():
    before = (STORED / "settings.json").read_bytes()
    file, game = write(settings.home() / "settings.json", before), Path("C:/Spiele/Civilization IV")
    assert (settings.game_folder("civ4"), settings.recall("theme", "")) == (game, "dark")
    assert recent_requests() == [
        Request(Path("C:/Mods/Größer"), game, (Path("C:/Mods/Under"),), modules=True),
        Request(Path("C:/Spiele/Island War.scn")),
    ]
    settings.remember("theme", "light")
    assert json.loads(file.read_bytes()) == json.loads(before) | {"theme": "light"}


def test_backups_are_looked_for_where_it_put_them():
    """Its digest was of the path, on Windows in lower case."""
    drive, digest = ("C:", "6c53e775117d") if os.name == "nt" else ("", "ac30b45ab04e")
    folder = Backups(Path(f"{drive}/no/such/My Mod")).folder
    assert folder == settings.home() / f"backups/My Mod-{digest}"


def test_backups(mod_with):
    mod = mod_with("backups")  # Of a save with the two edits, and of one that made the 11 a 22.
    assert ([each["number"] for each in modkit.backups(mod.path)], anarchy(mod)) == (
        [1, 2],
        ["22", "111"],
    )
    # These backups do not say what the save wrote, so what is replaced is kept for good.
    with pytest.warns(UserWarning, match="may have been changed"):
        modkit.restore(mod.path)
    assert anarchy(mod) == ["11", "111"]
    with pytest.warns(UserWarning, match="may have been changed"):
        modkit.restore(mod.path, first=True)
    assert snapshot(mod.path / TABLES) == snapshot(STORED / "unsaved/mod" / TABLES)


def test_a_save_that_was_cut_short_is_completed(mod_with):
    mod = mod_with("journal")  # It died between the two files.
    assert "now been completed" in open_workspace(mod).notices[0]
    assert (anarchy(mod), len(snapshot(mod.path / TABLES))) == (["11", "111"], 2)


def test_a_save_that_cannot_be_completed_is_taken_back(mod_with):
    mod = mod_with("journal")
    next((mod.path / TABLES).glob(".*")).unlink()
    assert "none of its changes" in open_workspace(mod).notices[0]
    assert snapshot(mod.path / TABLES) == snapshot(STORED / "unsaved/mod" / TABLES)


def test_unsaved_edits(mod_with):
    workspace = open_workspace(mod := mod_with("unsaved"))
    [found] = UnsavedCopy(workspace.files, workspace.backups).recover()
    found.load(workspace.files, workspace.history)
    assert (len(workspace.save()), anarchy(mod)) == (2, ["11", "111"])


def test_a_baseline_still_accepts_its_findings(mod_with):
    project, baseline = opened(mod_with("baseline")), STORED / "baseline/accepted.json"
    accepted = {each["key"] for each in json.loads(baseline.read_bytes())["accepted"]}
    found, left = (
        {each["key"] for each in project.check(baseline=given)["findings"]}
        for given in (None, baseline)
    )
    assert (len(accepted), found & accepted, left & accepted) == (4, accepted, set())


@pytest.mark.parametrize("name", ["speeds.csv", "speeds.tsv"])
def test_an_exported_table(mod_with, tmp_path, capsys, name):
    mod, sheet = mod_with("unsaved"), shutil.copy(STORED / name, tmp_path)
    assert main(["import", str(mod.path), sheet, "--base", str(mod.base), "--json"]) == 0
    cells = json.loads(capsys.readouterr().out)["cells"]
    assert [(cell["entry"], cell["field"], cell["old"], cell["new"]) for cell in cells] == [
        ("GAMESPEED_QUICK", "GameTurnInfos/GameTurnInfo[2]/iTurnsPerIncrement", "30", "31"),
        ("GAMESPEED_EPIC", "iAnarchyPercent", "200", "111"),
    ]
    assert anarchy(mod) == ["50", "111"]


def test_a_calendar_is_known_as_ours_and_keeps_its_columns(demo, tmp_path):
    old = rows_of(STORED / "calendar.csv")
    file = write(tmp_path / "calendar.csv", (STORED / "calendar.csv").read_bytes())
    assert main(["calendar", str(demo.civ2.path), "--csv", str(file)]) == 0
    assert [{heading: row[heading] for heading in old[0]} for row in rows_of(file)] == old
