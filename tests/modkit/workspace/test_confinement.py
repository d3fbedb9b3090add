"""Nothing in a mod, a save or a stored file makes Modkit fetch anything or write elsewhere."""

import json
import select
import shutil
import socket
import sys
import zipfile

import pytest

import modkit
from fuzz.seeds import MODULAR_MOD
from modkit import ModkitError
from modkit.cli.main import main
from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.pictures.choosing_icons import choose_icon
from modkit.storage import disk, stored
from modkit.storage.backups import Backups
from modkit.workspace.unsaved import UnsavedCopy
from tests.capped import on, run_capped
from tests.corpus import snapshot
from tests.helpers import make_link, opened, replace_in, write
from tests.modkit.games.civ4.data.test_world_of_civilization import MLF, module_list, units
from tests.modkit.games.civ4.scenarios import samples
from tests.pictures import RED, add_units, paint

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
CULTURE = "Infos/culture-change.xml"
XSD = "Assets/XML/Units/Units.xsd"
LAUGHS = '<!ENTITY e0 "SEC&#82;ET">' + "".join(
    f'<!ENTITY e{level or ""} "{f"&e{below};" * 10}">'
    for below, level in enumerate([*range(1, 10), 0])
)
DOCTYPES = {
    "internal": '[<!ENTITY e "SEC&#82;ET">]',
    "multiplying": f"[{LAUGHS}]",
    "external": '[<!ENTITY e SYSTEM "ADDRESS">]',
    "parameter": '[<!ENTITY % p SYSTEM "ADDRESS"> %p;]',
    "subset": 'SYSTEM "ADDRESS"',
}


@pytest.fixture
def outside(tmp_path):
    """A folder that must be the same after the test."""
    folder = write(tmp_path / "outside" / "kept.txt", '<!ENTITY e "SECRET">').parent
    write(folder / "A_CIV4UnitInfos.xml", units("UNIT_OUTSIDE"))
    before = snapshot(folder)
    yield folder
    assert snapshot(folder) == before


@pytest.fixture
def listener():
    """An address of the test's own, to which nothing may connect."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}/a"
        assert select.select([server], [], [], 0)[0] == []


def link(path, target):
    shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
    make_link(path, target)


def test_entities_are_never_expanded_or_fetched(demo, tmp_path, outside, listener):
    commands = []
    for number, (doctype, address) in enumerate(
        (d, a) for d in DOCTYPES.values() for a in (listener, (outside / "kept.txt").as_uri())
    ):
        head = f"<!DOCTYPE Root {doctype.replace('ADDRESS', address)}>"
        mod = tmp_path / f"mod {number}"
        for name, data in MODULAR_MOD.items():
            write(mod / name, data)
        write(mod / XSD, head + (mod / XSD).read_text().replace('"Type"', '"&e;"'))
        write(
            mod / SPEEDS, f"{head}<R><GameSpeedInfo><Type a='&e;'>A&e;</Type></GameSpeedInfo></R>"
        )
        save = write(tmp_path / f"{number}.xml", f"{head}<Root Scenario='&e;'><Game/></Root>")
        for words in (["check", mod, "--all"], ["get", mod, "GameSpeedInfo:1"]):
            commands.append([*words, "--base", demo.civ4.base])
        commands.append(["inspect", save])
    results = run_capped(*commands)
    assert [said for _, said in results if "SECRET" in said] == []
    assert all("never expands" in said for _, said in results[:24:3])


@pytest.mark.parametrize("how", ["include", "import", "redefine"])
def test_a_schema_fetches_no_other(demo, tmp_path, listener, how):
    for name, data in MODULAR_MOD.items():
        write(demo.civ4.path / name, data)
    schema = '<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:SECRET/></xs:schema>'
    addresses = (write(tmp_path / "other.xsd", schema).as_uri(), listener)
    for address in addresses:
        write(demo.civ4.path / XSD, MODULAR_MOD[XSD])
        replace_in(demo.civ4.path / XSD, '">\n', f'"><xs:{how} schemaLocation="{address}"/>')
        [(_, said)] = run_capped(on(demo.civ4, "check", "--all"))
        assert "cannot be used" in said
        assert "SECRET" not in said


@pytest.mark.parametrize("linked", [SPEEDS, "Assets/XML/GameInfo", "Assets/XML", "Assets"])
def test_a_save_does_not_follow_a_link_to_just_any_place(demo, tmp_path, linked):
    elsewhere = shutil.copytree(demo.civ4.path / "Assets", tmp_path / "Documents")
    link(demo.civ4.path / linked, elsewhere.joinpath(*linked.split("/")[1:]))
    before, project = snapshot(elsewhere), opened(demo.civ4)
    project.set("GAMESPEED_EPIC", "iAnarchyPercent", 7)
    with pytest.raises(ModkitError, match="writes only inside"):
        project.save()
    assert snapshot(elsewhere) == before


def test_nor_one_that_leads_out_and_back_in(demo, tmp_path):
    own = shutil.move(demo.old_world.path / CULTURE, demo.old_world.path / "own.txt")
    (tmp_path / "elsewhere").mkdir()
    link(demo.old_world.path / "Infos", tmp_path / "elsewhere")
    link(demo.old_world.path / CULTURE, own)
    project = opened(demo.old_world)
    project.set("CULTURE_STRONG", "iThreshold", 7)
    with pytest.raises(ModkitError, match="writes only inside"):
        project.save()


def test_a_new_file_is_not_made_through_a_link(demo, outside):
    for name in ("effectCity-change.xml", "effectCity-append.xml"):
        link(demo.old_world.path / "Infos" / name, outside / "new.xml")
    project = opened(demo.old_world)
    with pytest.raises(ModkitError, match="cannot be reached"):
        project.set("EFFECTCITY_CULTURE_WEAK", "aiYieldRatePopulation/YIELD_FOOD", 7)


def test_a_scenarios_rules_are_not_saved_through_a_link(demo, tmp_path):
    rules = write(tmp_path / "rules.txt", "@COSMIC\n3\n")
    link(demo.civ2.path.with_name("RULES.TXT"), rules)
    workspace = open_workspace(demo.civ2)
    workspace.files.write(demo.civ2.path.with_name("RULES.TXT"), b"@COSMIC\n4\n")
    with pytest.raises(ModkitError, match="writes only inside"):
        workspace.save()


@pytest.mark.parametrize("form", ["../../../../../../outside", "..\\..\\..\\..\\outside", "{}"])
def test_paths_in_a_mods_files(demo, tmp_path, outside, form):
    mod, name = demo.civ4.path, form.format(outside)
    replace_in(mod / SPEEDS, "x-schema:", f"x-schema:{name}/")
    write(mod / "Assets/Modules" / MLF, module_list(name))
    add_units(mod / "Assets", f"{name}/icon.dds")
    picture = paint(tmp_path / "a.png", RED)
    workspace = open_workspace(demo.civ4)
    project = modkit.Project(workspace)
    assert "UNIT_OUTSIDE" not in project.entries("UnitInfo")
    project.check(fix=True)
    project.set("GAMESPEED_EPIC", "iAnarchyPercent", 7)
    choose_icon(workspace, Address("UnitInfo", "UNIT_A"), picture)
    assert {path.is_relative_to(mod) and ".." not in path.parts for path in project.save()} == {
        True
    }

    scenario = samples.scenario(tmp_path / "maps", f"ModPath={name}")
    project = modkit.open(scenario, base=demo.civ4.base)
    project.set("game", "GameTurn", 3)
    assert project.save() == [scenario.resolve()]


def test_a_merge_brings_no_link_and_follows_none(demo, tmp_path, outside):
    old, new = (shutil.copytree(demo.civ4.path, tmp_path / name) for name in ("old", "new"))
    link(new / "linked.txt", outside / "kept.txt")
    words = [*map(str, on(demo.civ4, "merge", old, new))]
    assert main(words) == 0
    assert not (demo.civ4.path / "linked.txt").is_symlink()
    write(new / "Art" / "new.txt", "theirs")
    link(demo.civ4.path / "Art", outside)
    assert main(words) == 2


def test_the_name_of_an_archives_member_is_no_path(tmp_path, outside):
    with zipfile.ZipFile(tmp_path / "save.zip", "w") as archive:
        archive.writestr("outside/../outside/a.xml", "<Root><Game><Turn>4</Turn></Game></Root>")
    assert modkit.open(tmp_path / "save.zip").inspect()["turn"] == 4


@pytest.mark.parametrize("form", ["../../../outside/kept.txt", "{}/kept.txt", "link/kept.txt"])
def test_paths_in_stored_files(demo, outside, form):
    name, backups = form.format(outside.as_posix()), Backups(demo.civ4.path)
    link(demo.civ4.path / "link", outside)
    workspace, listed = open_workspace(demo.civ4), {"path": name, "copy": None, "over": None}
    manifest = {"format": 1, "time": "2020-01-01", "reason": "before a save", "files": [listed]}
    write(backups.folder / "1" / "backup.json", json.dumps(manifest))
    with pytest.raises(ModkitError, match=r"no backup|only inside"):
        modkit.restore(demo.civ4.path, backup=1)

    with zipfile.ZipFile(backups.folder / "unsaved-a.zip", "w") as archive:
        archive.writestr("edits.json", json.dumps(manifest))
    for recovered in UnsavedCopy(workspace.files, backups).recover():
        workspace.bring_back(recovered.backup)
        with pytest.raises(ModkitError, match="only inside"):
            workspace.save()

    old = stored.sha256_of((outside / "kept.txt").read_bytes())
    step = {"path": name, "staged": f".a{disk.TEMPORARY_SUFFIX}", "old": old, "new": None}
    write(backups.folder / "saving.json", json.dumps({"format": 1, "backup": 1, "files": [step]}))
    with pytest.raises(ModkitError, match=r"no file in|only inside"):
        opened(demo.civ4)


def test_a_mods_own_git_is_never_run(demo, monkeypatch, tmp_path, capsys):
    shutil.copy(sys.executable, demo.civ4.path / "git.exe")
    write(demo.civ4.path / "git", f"#!/bin/sh\n: > '{tmp_path}/ran'\n").chmod(0o755)
    monkeypatch.chdir(demo.civ4.path)
    monkeypatch.setenv("PATH", ".")
    assert main(["diff", ".", "--revision", "HEAD", "--base", str(demo.civ4.base)]) == 2
    assert "git, which cannot be run: No such file" in capsys.readouterr().err
    assert not (tmp_path / "ran").exists()
