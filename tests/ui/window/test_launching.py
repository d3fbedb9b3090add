"""No test starts a program: Windows' call for that is replaced."""

import os
import shutil

import pytest

from modkit.games.catalogue import add_game
from modkit.workspace.game import Request
from tests.helpers import make_link, write
from tests.installed_games import PROGRAM, install_civ4, install_mod, my_games
from ui.window.help import commands_in


@pytest.fixture(autouse=True)
def started(monkeypatch):
    def start(program, arguments, cwd):
        assert cwd == program.parent
        calls.append((program, arguments))

    calls = []
    monkeypatch.setattr(os, "startfile", start, raising=False)
    return calls


@pytest.fixture
def root(demo, private_home):
    return install_civ4(demo, private_home)


def launch(user, mod, *answers):
    user.open(Request(mod))
    user.answers = [*answers]
    user.press("F9")


def test_it_asks_once_and_saves_first(user, demo, root, private_home, started):
    mod = install_mod(demo, my_games(private_home) / "MODS/My Mod")
    launch(user, mod, None)
    assert "has not been tried" in user.messages[0]
    assert started == []
    user.type("777")
    user.answers = ["Launch"]
    user.press("F9", "F9")
    assert started == [(root / PROGRAM, r"mod=\My Mod")] * 2
    assert b">777<" in (mod / "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml").read_bytes()
    assert len(user.messages) == 2


def test_a_mod_for_warlords_starts_warlords(user, demo, root, started):
    program = write(root / "Warlords/Civ4Warlords.exe", "")
    launch(user, install_mod(demo, root / "Warlords/Mods/Khan"), "Launch")
    assert started == [(program, r"mod=\Khan")]


def test_a_checkout_goes_by_the_name_of_its_link(user, demo, root, started):
    (root / "Beyond the Sword/Mods").mkdir()
    make_link(root / "Beyond the Sword/Mods/Linked", demo.civ4.path)
    launch(user, demo.civ4.path, "Launch")
    assert started == [(root / PROGRAM, r"mod=\Linked")]


def test_a_mod_that_the_game_would_not_find_is_refused(user, demo, root, started):
    install_mod(demo, root / "Beyond the Sword/Mods" / demo.civ4.path.name)  # Only a namesake.
    launch(user, demo.civ4.path)
    assert "loads a mod only from" in user.messages[0]
    assert started == []


def test_a_game_that_came_with_a_download_is_not_started(user, demo, tmp_path, started):
    download = shutil.copytree(demo.civ4.base, tmp_path / "download")
    write(download / PROGRAM, "")
    launch(user, install_mod(demo, download / "Beyond the Sword/Mods/Gift"))
    assert "none of the usual places" in user.messages[0]
    assert started == []


def test_nor_one_in_the_mods_folder_that_was_pointed_out(user, demo, private_home, started):
    mod = install_mod(demo, my_games(private_home) / "MODS/Gift")
    add_game(shutil.copytree(demo.civ4.base, mod / "game"))
    write(mod / "game" / PROGRAM, "")
    launch(user, mod)
    assert "runs nothing from there" in user.messages[0]
    assert started == []


def test_other_systems_are_told_the_option(user, demo, root, monkeypatch):
    monkeypatch.delattr(os, "startfile")
    launch(user, install_mod(demo, root / "Beyond the Sword/Mods/Mine"))
    assert user.messages[0].endswith(r"mod=\Mine")


def test_old_world_has_no_such_command(user, demo):
    user.open(demo.old_world)
    assert not any("Launch" in each.text() for _, each in commands_in(user.window.menuBar()))
