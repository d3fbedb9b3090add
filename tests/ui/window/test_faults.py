"""Crashes, and what other programs do to a folder while it is open."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import modkit
from modkit.merge.conflicts import Side
from tests.helpers import replace_in, write
from ui.window import disk_sync

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
EPIC_ANARCHY = "-->\n\t\t\t<iAnarchyPercent>"
CRASH = """
import os, sys
from pathlib import Path
from modkit.workspace.game import Request
from modkit.games.catalogue import open_workspace
from ui.app.launch import application
from ui.window.main_window import MainWindow

app, window = application(), MainWindow()
view = window.show_workspace(open_workspace(Request(*map(Path, sys.argv[1:]))), {})
view.session.queue_value(view.session.selection, "500")
view.session.finish_editing()
view.recovery.copy.wait()
os._exit(9)
"""


def crash_after_an_edit(request):
    command = [sys.executable, "-c", CRASH, request.path, request.base]
    assert subprocess.run(command, cwd=Path(__file__).parents[3], check=False).returncode == 9


def edit(user, request):
    user.open(request)
    user.type("500")
    user.press("Return")


def test_unsaved_edits_come_back_once_after_a_crash(user, demo):
    crash_after_an_edit(demo.civ4)
    user.open(demo.civ4)
    assert (user.result, user.window.isWindowModified()) == (5, True)
    assert "are back" in user.messages.pop()
    assert f"{EPIC_ANARCHY}200" in (demo.civ4.path / SPEEDS).read_text()
    user.answers = ["Discard"]
    user.open(demo.civ4)
    assert (user.result, user.window.isWindowModified()) == (2, False)


def test_recovered_edits_are_merged_with_a_file_that_changed_after_the_crash(user, demo):
    crash_after_an_edit(demo.civ4)
    replace_in(demo.civ4.path / SPEEDS, ">67<", ">68<")
    user.open(demo.civ4)
    assert (user.result, "are back" in user.messages.pop()) == (5, True)
    user.press("Ctrl+S")
    text = (demo.civ4.path / SPEEDS).read_text()
    assert (f"{EPIC_ANARCHY}500" in text, ">68<" in text) == (True, True)


def test_the_edits_of_a_window_that_is_alive_are_not_taken(user, demo):
    edit(user, demo.civ4)
    copy = user.view.recovery.copy
    copy.wait()
    assert len([*user.view.session.workspace.backups.folder.glob("*.zip")]) == 1
    assert [*copy.recover()] == []


def test_a_folder_that_is_away_for_a_while_keeps_its_edits(user, demo, tmp_path):
    mod = demo.civ4.path
    edit(user, demo.civ4)
    shutil.copytree(mod, tmp_path / "elsewhere")
    mod.rename(tmp_path / "removed")
    user.wait_until(user.view.disk.isVisible)
    assert ("is gone" in user.view.disk.question.text(), user.result) == (True, 5)
    (tmp_path / "elsewhere").rename(mod)
    user.wait_until(lambda: not user.view.disk.isVisible())
    user.press("Ctrl+S")
    assert f"{EPIC_ANARCHY}500" in (mod / SPEEDS).read_text()
    user.wait_until(lambda: not user.view.disk.isVisible())
    replace_in(mod / SPEEDS, f"{EPIC_ANARCHY}500", f"{EPIC_ANARCHY}800")
    user.wait_until(lambda: user.result == 8)


def test_a_change_of_branch_that_replaces_a_thousand_files(user, demo, tmp_path, monkeypatch):
    def write_texts(assets, word):
        for n in range(1000):
            text = f"<Civ4GameText><TEXT><Tag>T{n}</Tag><English>{word}</English></TEXT>"
            write(assets / f"XML/Text/{n}.xml", f"{text}</Civ4GameText>")

    def text(key):
        return user.view.session.workspace.data.name_of("TEXT", key)

    assets, other = demo.civ4.path / "Assets", tmp_path / "other"
    write_texts(assets, "before")
    shutil.copytree(assets, other)
    write_texts(other, "after")
    replace_in(other / SPEEDS.removeprefix("Assets/"), "GAMESPEED_QUICK<", "GAMESPEED_FAST<")
    edit(user, demo.civ4)
    user.go_to("TEXT", "T7", "English")
    user.type("mine")
    user.press("Return")
    gone = assets / "XML" if os.name == "nt" else assets  # Wine deletes no folder that is watched.
    # Again and again, as git does on Windows, where a file that is being read cannot be deleted.
    user.wait_until(lambda: shutil.rmtree(gone, ignore_errors=True) or not gone.exists())
    shutil.copytree(other, assets, dirs_exist_ok=True)
    monkeypatch.setattr(
        disk_sync, "ask_about", lambda _, asked, *__: dict.fromkeys(asked, Side.MINE)
    )
    user.wait_until(lambda: "T7 English" in user.view.disk.question.text())
    user.click(user.view.disk.choose)
    assert (user.view.disk.isVisible(), text("T7"), text("T8")) == (False, "mine", "after")
    assert len(modkit.backups(demo.civ4.path)) == 1
    replace_in(assets / "XML/Text/9.xml", "after", "later")
    user.wait_until(lambda: text("T9") == "later")
