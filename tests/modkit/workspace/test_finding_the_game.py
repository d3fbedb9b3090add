import json
import os
import shutil

import pytest

import modkit
from modkit.base.errors import GameNotFoundError
from modkit.games.civ4.data import folders
from modkit.storage import settings
from modkit.workspace import installs
from modkit.workspace.installs import registry_folders
from tests.helpers import write


def base_folder(mod):
    return modkit.open(mod).inspect()["layers"][0]["path"]


def test_above_the_mod(demo):
    mod = shutil.move(demo.civ4.path, demo.civ4.base / "Beyond the Sword" / "Mods" / "Mine")
    assert base_folder(mod) == str(demo.civ4.base / "Assets")


def test_in_the_settings_of_format_1(demo):
    with pytest.raises(GameNotFoundError, match="--base"):
        modkit.open(demo.old_world.path)
    stored = {"format": 1, "game_folders": {"oldworld": str(demo.old_world.base)}, "later": 1}
    file = write(settings.home() / "settings.json", json.dumps(stored))
    assert base_folder(demo.old_world.path) == str(demo.old_world.base / "Infos")
    settings.remember("theme", "dark")
    assert json.loads(file.read_bytes()) == stored | {"theme": "dark"}


@pytest.mark.parametrize("library", ['{{ "path" "{}" }}', '"{}"'])
def test_in_a_steam_library(demo, private_home, library):
    folder = demo.folder / "Library"
    infos = folder / "steamapps/common/Old World/Reference/XML/Infos"
    shutil.copytree(demo.old_world.base / "Infos", infos)
    entry = library.format(folder.as_posix()).replace("{ ", "\n{\n").replace(" }", "\n}")
    listing = private_home / ".local/share/Steam/steamapps/libraryfolders.vdf"
    write(listing, f'"libraryfolders"\n{{\n"1" {entry}\n}}\n')
    assert base_folder(demo.old_world.path) == str(infos)


@pytest.mark.parametrize(
    ("variable", "place"),
    [
        ("ProgramFiles(x86)", "GOG Galaxy/Games/Civilization IV Complete/Civ4"),
        ("SYSTEMDRIVE", "GOG Games/Civilization IV Complete/Civ4"),
        ("ProgramFiles", "2K Games/Firaxis Games/Sid Meier's Civilization 4 Gold"),
    ],
)
def test_in_a_usual_place(demo, monkeypatch, tmp_path, variable, place):
    game = shutil.copytree(demo.civ4.base, tmp_path.resolve() / "C" / place)
    monkeypatch.setenv(variable, str(tmp_path.resolve() / "C"))
    assert base_folder(demo.civ4.path) == str(game / "Assets")


@pytest.mark.parametrize(
    "key", ["GOG.com\\Games\\*", "Firaxis Games\\Sid Meier's Civilization 4 Complete"]
)
def test_gogs_folder_around_the_game_stands_for_it(demo, monkeypatch, key):
    game = shutil.copytree(demo.civ4.base, demo.folder / "Mine/Civ4")
    (game.parent / "Civ4Colonization").mkdir()
    named = modkit.open(demo.civ4.path, base=game.parent)
    assert named.inspect()["layers"][0]["path"] == str(game / "Assets")
    listed = {key: [demo.old_world.path, game.parent]}
    monkeypatch.setattr(installs, "registry_folders", lambda key, name: listed.get(key, []))
    assert base_folder(demo.civ4.path) == str(game / "Assets")


def test_but_not_any_folder_around_it(demo):
    shutil.copytree(demo.civ4.base, demo.folder / "Games/Civ4")
    assert folders.game_root(demo.folder / "Games") is None


def test_the_japanese_release(demo, monkeypatch, private_home):
    place = demo.folder / "CYBERFRONT/Sid Meier's Civilization 4(J)"
    game = shutil.copytree(demo.civ4.base, place)
    expansion = (game / "Beyond the Sword").rename(game / "Beyond the Sword(J)")
    custom = private_home / "Documents/My Games/Beyond the Sword(J)/CustomAssets"
    custom.mkdir(parents=True)
    monkeypatch.setenv("ProgramFiles(x86)", str(demo.folder))
    next(demo.civ4.path.glob("*.ini")).unlink()  # It turns CustomAssets off.
    layers = [layer["path"] for layer in modkit.open(demo.civ4.path).inspect()["layers"]]
    assert layers[2:4] == [str(expansion / "Assets"), str(custom)]


def test_in_epics_list(demo, monkeypatch, tmp_path):
    manifests = tmp_path / "Epic/EpicGamesLauncher/Data/Manifests"
    for name, folder in enumerate([None, "", str(demo.civ4.base), str(demo.old_world.base)]):
        write(manifests / f"{name}.item", json.dumps({"InstallLocation": folder}))
    monkeypatch.setenv("PROGRAMDATA", str(tmp_path))
    assert [*installs.epic_folders()] == [demo.civ4.base, demo.old_world.base]
    assert base_folder(demo.old_world.path) == str(demo.old_world.base / "Infos")


@pytest.mark.skipif(os.name != "nt", reason="only Windows has a registry")
def test_the_registry_is_read(tmp_path):
    import winreg

    user, key = winreg.HKEY_CURRENT_USER, f"Modkit test {os.getpid()}"
    values = {"1": str(tmp_path), "2": "", "3": str(tmp_path / "ü")}
    for name, value in values.items():
        with winreg.CreateKey(user, f"SOFTWARE\\{key}\\{name}") as made:
            winreg.SetValueEx(made, "path", 0, winreg.REG_SZ, value)
    try:
        assert registry_folders(f"{key}\\*", "path") == [tmp_path, tmp_path / "ü"]
        assert registry_folders(f"{key}\\1", "path") == [tmp_path]
        assert registry_folders(key, "path") == registry_folders(f"{key}\\4", "path") == []
    finally:
        for name in (*(f"{key}\\{name}" for name in values), key):
            winreg.DeleteKey(user, f"SOFTWARE\\{name}")


def test_the_wrong_folder_is_named(demo):
    with pytest.raises(GameNotFoundError, match="not Civilization IV's folder"):
        modkit.open(demo.civ4.path, base=demo.old_world.base)


def test_a_file_in_a_mod_opens_the_mod(demo):
    for request in (demo.civ4, demo.old_world):
        for file in request.path.rglob("*.xml"):
            assert modkit.open(file, base=request.base).inspect()["path"] == str(request.path)


@pytest.mark.parametrize("content", ["", "[1]", "{broken", '{"game_folders": 3}'])
def test_ruined_settings_are_as_good_as_none(content):
    write(settings.home() / "settings.json", content)
    assert settings.game_folder("civ4") is None
