"""Inputs that once ended in a traceback, a hang or a lost edit, each made small."""

import json
import shutil

import pytest

import modkit
from fuzz.seeds import MODULAR_MOD
from modkit import ModkitError
from modkit.base.errors import GameNotFoundError
from modkit.cli.main import main
from modkit.storage import settings
from modkit.storage.backups import Backups
from parsers.splice import spliced
from parsers.xml.repairs import repair_for
from tests.capped import on, run_capped
from tests.helpers import opened, replace_in, write
from tests.modkit.played.test_played import OLD_WORLD_SAVE

UNITS = "Assets/XML/Units/CIV4UnitInfos.xml"
NESTED = "[" * 100_000


@pytest.mark.parametrize("path", ["a\0b", "a" * 5000], ids=["NUL", "long"])
def test_an_impossible_path_to_the_game(demo, private_home, path):
    listing = private_home / ".steam/steam/steamapps/libraryfolders.vdf"
    write(listing, f'"libraryfolders"\n{{\n"1" "{path}"\n}}\n')
    settings.remember("game_folders", {"civ4": path})
    with pytest.raises(GameNotFoundError):
        modkit.open(demo.civ4.path)


def test_an_open_quote_in_steams_list(demo, private_home):
    listing = private_home / ".steam/steam/steamapps/libraryfolders.vdf"
    write(listing, '"libraryfolders"\n{\n"1" "a' + "\nb" * 200_000)
    [(_, said)] = run_capped(["inspect", demo.civ4.path])
    assert "cannot find Civilization IV" in said


def test_an_impossible_path_as_a_rules_input(demo):
    project = opened(demo.civ2)
    rule = next(rule["name"] for rule in project.rules() if "ini" in rule["inputs"])
    with pytest.raises(ModkitError, match="no such file"):
        project.preview(rule, {"ini": "9" * 400})


@pytest.mark.parametrize("field", ["&e;", '<p:a xmlns:p="x"/>'])
def test_what_an_xsd_schema_cannot_point_to(demo, field):
    for name, data in MODULAR_MOD.items():
        write(demo.civ4.path / name, data)
    replace_in(demo.civ4.path / UNITS, "<Civ4UnitInfos", '<!DOCTYPE a SYSTEM "a"><Civ4UnitInfos')
    replace_in(demo.civ4.path / UNITS, "<iCost>", f"{field}<iCost>")
    findings = opened(demo.civ4).check()["findings"]
    assert str(demo.civ4.path / UNITS) in [f["file"] for f in findings if f["severity"] == "error"]


@pytest.mark.parametrize("codec", ["idna", "utf-7", "unicode_escape", "iso2022_jp"])
def test_a_declared_encoding_that_is_no_character_set(demo, codec):
    file = demo.old_world.path / "Infos" / "culture-change.xml"
    replace_in(file, "?>", f' encoding="{codec}"?><!-- \\x41 +AEE- -->')
    before, project = file.read_bytes(), opened(demo.old_world)
    project.set("CULTURE_STRONG", "iThreshold", 7)
    project.save()
    assert file.read_bytes() == before.replace(b"3000", b"7")


@pytest.mark.parametrize(
    "content",
    [
        NESTED,
        json.dumps({"format": 1, "backup": [], "files": [], "accepted": [[]]}),
        json.dumps({"format": 1, "backup": 1, "files": [{"path": "\0", "staged": "", "copy": 1}]}),
    ],
    ids=["nested", "other types", "NUL"],
)
def test_damaged_stored_files(demo, tmp_path, content):
    folder = Backups(demo.civ4.path).folder
    write(settings.home() / "settings.json", content)
    write(folder / "1" / "backup.json", content)
    assert (settings.game_folder("civ4"), modkit.backups(demo.civ4.path)) == (None, [])
    with pytest.raises(ModkitError, match="not a baseline"):
        opened(demo.civ4).check(baseline=write(tmp_path / "baseline.json", content))
    write(folder / "saving.json", content)
    with pytest.raises(ModkitError, match="cannot be read"):
        opened(demo.civ4)


def test_deleting_one_of_the_games_texts_keeps_the_edits_to_others(demo):
    project = opened(demo.civ4)
    project.set("TXT_KEY_GAMESPEED_EPIC", "English", "Long")
    project.remove("TXT_KEY_GAMESPEED_QUICK", uses="keep")
    assert project.get("TXT_KEY_GAMESPEED_EPIC", "English")["value"] == "Long"
    assert project.get("TXT_KEY_GAMESPEED_NORMAL", "English")["value"] == "Normal"


def test_many_bare_ampersands_are_fixed_in_one_pass(demo):
    file = write(demo.old_world.path / "Infos" / "text-add.xml", "<Root>" + "é & y\n" * 100_000)
    assert run_capped(on(demo.old_world, "check"))[0][0] == 1
    splices = repair_for(file.read_bytes(), 1, "a bare & is not allowed")[1]
    assert spliced(file.read_bytes(), splices) == file.read_bytes().replace(b"&", b"&amp;")


def test_a_name_that_starts_with_a_tilde(demo, monkeypatch):
    monkeypatch.chdir(demo.civ2.path.rename(demo.civ2.path.with_name("~old.scn")).parent)
    assert modkit.open("./~old.scn").inspect()["game"] == "civ2"


def test_what_took_quadratic_time_or_worse(demo):
    xml, infos = demo.civ4.path / "Assets" / "XML", demo.old_world.path / "Infos"
    write(xml / "Plurals.xml", f"<a>{'<as/>' * 60_000}</a>")
    write(xml / "Comments.xml", "<Type><!--" * 100_000)
    text = f"<Tag>TXT_KEY_GAMESPEED_EPIC</Tag><English>{'[A' * 200_000}</English>"
    write(xml / "Text" / "Markup.xml", f"<a><TEXT>{text}</TEXT></a>")
    words = {"WEAK": "{TEXT_CULTURE_WEAK}" * 500, "STRONG": "icon(link(" * 50_000}
    entries = (
        f"<Entry><zType>TEXT_CULTURE_{k}</zType><en-US>{v}</en-US></Entry>"
        for k, v in words.items()
    )
    write(infos / "text-change.xml", f"<Root>{''.join(entries)}</Root>")
    results = run_capped(
        on(demo.civ4, "inspect"),
        on(demo.civ4, "preview", "anarchy", "speed=epic"),
        on(demo.old_world, "preview", "culture_turns"),
    )
    assert [status for status, _ in results] == [0, 0, 0]


def test_a_merge_in_which_both_sides_dropped_the_element_around_the_entries(demo, tmp_path):
    mine = demo.old_world.path
    old, new = (shutil.copytree(mine, tmp_path / name) for name in ("old", "new"))
    name = "Infos/culture-change.xml"
    entry = "<Entry><zType>CULTURE_STRONG</zType><iThreshold>{}</iThreshold></Entry>".format
    write(old / name, f"<Entry><Root>{entry(1)}</Root></Entry>")
    write(new / name, f"<Root>{entry(2)}<!-- theirs --></Root>")
    write(mine / name, f"<Root>{entry(2)}</Root>")
    assert main(["merge", *map(str, (mine, old, new)), "--base", str(demo.old_world.base)]) == 0
    assert opened(demo.old_world).get("CULTURE_STRONG", "iThreshold")["value"] == "2"


@pytest.mark.parametrize("method", ["references", "texts", "missing_texts", "comment"])
def test_a_read_only_save_says_that_a_question_is_for_mods(tmp_path, method):
    save = modkit.open(write(tmp_path / "Save.xml", OLD_WORLD_SAVE))
    with pytest.raises(ModkitError, match="this is for mods"):
        getattr(save, method)("game")
