import os
import shutil

import pytest

from modkit import ModkitError
from modkit.games.catalogue import add_game, installed_games
from tests.helpers import write
from tests.installed_games import install_civ4, install_mod, my_games

BTS = "Civilization IV: Beyond the Sword"


def found():
    return {game.title: game for game in installed_games()}


def names(things):
    return [thing.path.name for thing in things]


def test_there_may_be_none():
    assert installed_games() == []


def test_each_edition_has_its_own_mods(demo, private_home):
    root = install_civ4(demo, private_home)
    for folder in ("Beyond the Sword/Mods/Zulu", "Warlords/Mods/Khan"):
        install_mod(demo, root / folder)
    mine = install_mod(demo, my_games(private_home) / "MODS/alpha")
    write(mine.parent / "readme.txt", "")
    (mine.parent / "No mod").mkdir()
    games = found()
    assert [*games] == [BTS, "Civilization IV: Warlords"]
    assert [(mod.path.name, mod.place) for mod in games[BTS].mods] == [
        ("alpha", "My Games"),
        ("Zulu", "Game folder"),
    ]
    assert [game.own_files for game in games.values()] == [root, None]


def test_a_game_that_is_found_in_two_ways_is_listed_once(demo, private_home):
    root = install_civ4(demo, private_home)
    install_mod(demo, root / "Beyond the Sword/Mods/One")
    add_game(root / "Beyond the Sword")
    assert names(found()[BTS].mods) == ["One"]


def test_only_the_latest_saves_are_listed(private_home):
    saves = my_games(private_home) / "Saves"
    for turn in range(12):
        save = write(saves / ("single", "single/auto")[turn % 2] / f"{turn}.CivBeyondSwordSave", "")
        os.utime(save, (10**9 + turn * 60,) * 2)
    write(saves / "single/notes.txt", "")
    assert [save.path.stem for save in found()[BTS].saves] == [*map(str, range(11, 3, -1))]


def test_old_world(demo, private_home):
    user = my_games(private_home, "OldWorld")
    shutil.copytree(demo.old_world.path, user / "Mods/Slow")
    os.utime(write(user / "Saves/Unpacked.xml", ""), (10**9,) * 2)
    write(user / "Saves/Auto/OW-Rome.zip", "")
    add_game(demo.old_world.base)
    game = found()["Old World"]
    assert (names(game.mods), names(game.saves)) == (["Slow"], ["OW-Rome.zip", "Unpacked.xml"])
    assert game.own_files == demo.old_world.base / "Infos"


def test_civilization_2_with_the_saves_that_windows_diverts(monkeypatch, tmp_path):
    folder = tmp_path / "MicroProse Software/Civilization II"
    for name in ("RULES.TXT", "Scenario/WW2/WW2.SCN"):
        write(folder / name, "")
    write(tmp_path.joinpath("L/VirtualStore", *folder.parts[1:], "ca_b4000.sav"), "")
    monkeypatch.setenv("ProgramFiles", str(tmp_path))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "L"))
    game = found()["Civilization II"]
    assert (names(game.mods), names(game.saves)) == (["WW2.SCN"], ["ca_b4000.sav"])


def test_a_folder_that_cannot_be_listed_is_named_and_hides_no_other(
    demo, private_home, monkeypatch
):
    def listing(folder):
        if folder == closed:
            raise OSError(5, "Input/output error")
        return real(folder)

    root, real = install_civ4(demo, private_home), os.listdir
    closed = install_mod(demo, root / "Beyond the Sword/Mods/Hidden").parent
    install_mod(demo, my_games(private_home) / "MODS/Mine")
    monkeypatch.setattr(os, "listdir", listing)
    game = found()[BTS]
    assert (names(game.mods), [error.place.file for error in game.unread]) == (["Mine"], [closed])


def test_a_mod_cannot_be_added_as_a_game(demo):
    with pytest.raises(ModkitError, match="not a game's folder"):
        add_game(demo.civ4.path)
    assert installed_games() == []
