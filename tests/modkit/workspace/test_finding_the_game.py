import json
import shutil

import pytest

import modkit
from modkit.base.errors import GameNotFoundError
from modkit.storage import settings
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
