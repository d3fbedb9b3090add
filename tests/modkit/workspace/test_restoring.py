"""A restore keeps what others have done to a file since, in a backup that it names."""

import json

import pytest

import modkit
from modkit.cli.main import main
from modkit.storage import backups
from modkit.storage.contents import DiskFile
from modkit.storage.mod_folders import contents_of
from modkit.storage.saving import save_files
from parsers import limits
from tests.helpers import make_link, opened, replace_in, write

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"


def save(request, value):
    project = opened(request)
    project.set("GAMESPEED_EPIC", "iAnarchyPercent", value)
    project.save()


def restore(capsys, request, *words):
    assert main(["restore", str(request.path), "--json", *map(str, words)]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("words", "saves_after"), [([], 0), (["--first"], 0), (["--first"], 1), (["--backup", 1], 2)]
)
def test_hand_edits_outlast_the_pruning(demo, capsys, monkeypatch, words, saves_after):
    monkeypatch.setattr(backups, "RECENT_KEPT", 3)
    file = demo.civ4.path / SPEEDS
    original = file.read_bytes()
    save(demo.civ4, 1)
    replace_in(file, "<GameSpeedInfos>", "<GameSpeedInfos><!-- by hand -->")
    for value in range(saves_after):
        save(demo.civ4, 10 + value)
    edited, report = file.read_bytes(), restore(capsys, demo.civ4, *words)
    assert file.read_bytes() == original
    assert f"backup {report['set_aside']}" in report["warnings"][0]
    for value in range(5):
        save(demo.civ4, 20 + value)
    restore(capsys, demo.civ4, "--backup", report["set_aside"])
    assert file.read_bytes() == edited


def test_modkits_own_saves_raise_no_alarm(demo, capsys):
    replace_in(demo.civ4.path / SPEEDS, "<GameSpeedInfos>", "<GameSpeedInfos><!-- earlier -->")
    for value in (1, 2, 3):
        save(demo.civ4, value)
    for words in ([], [], ["--backup", 2], ["--first"]):
        report = restore(capsys, demo.civ4, *words)
        assert (len(report["files"]), report["set_aside"]) == (1, None)


def test_the_api_warns(demo):
    save(demo.civ4, 1)
    write(demo.civ4.path / SPEEDS, "<mine/>")
    with pytest.warns(UserWarning, match="GameSpeedInfo.xml .* backup 2"):
        modkit.restore(demo.civ4.path)


def test_a_backup_in_format_1_cannot_tell_so_it_keeps_the_file(demo, capsys):
    store = backups.Backups(demo.civ4.path)
    files = [{"path": SPEEDS, "copy": None}]
    manifest = {"format": 1, "time": "2026-12-25", "reason": "before a save", "files": files}
    write(store.folder / "1/backup.json", json.dumps(manifest))
    present = (demo.civ4.path / SPEEDS).read_bytes()
    kept = store.get(restore(capsys, demo.civ4)["set_aside"])
    assert contents_of(kept, is_mod=False) == {demo.civ4.path / SPEEDS: present}


def test_files_too_large_to_read_are_replaced_and_restored(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 2000)
    art, theirs = write(tmp_path / "mod/a.fpk", b"a" * 3000), write(tmp_path / "b", b"b" * 3000)
    save_files({art: DiskFile.at(theirs)}, backups.Backups(art.parent))
    assert art.read_bytes() == b"b" * 3000
    modkit.restore(art.parent)
    assert art.read_bytes() == b"a" * 3000


def test_a_source_that_changed_meanwhile_is_not_saved(tmp_path):
    art, theirs = write(tmp_path / "mod/a.fpk", "old"), write(tmp_path / "b", "new")
    new = DiskFile.at(theirs)
    write(theirs, "newer")
    with pytest.raises(modkit.ModkitError, match="another program changed"):
        save_files({art: new}, backups.Backups(art.parent))
    assert [path.read_text() for path in art.parent.iterdir()] == ["old"]


def test_what_was_never_saved_has_nothing_to_restore(demo):
    with pytest.raises(modkit.ModkitError, match="never saved"):
        modkit.restore(demo.civ4.path)


def test_a_backup_is_restored_by_its_number_though_there_was_no_save(demo):
    file = demo.civ4.path / "new.txt"
    backups.Backups(demo.civ4.path).store({file: b"recovered"}, "unsaved edits, recovered")
    assert modkit.restore(demo.civ4.path, backup=1, first=True) == [file]


def test_a_file_of_a_mod_stands_for_the_mod(demo):
    save(demo.civ4, 1)
    assert len(modkit.backups(demo.civ4.path / SPEEDS)) == 1


def test_a_link_to_a_saved_game_stands_for_it(demo, tmp_path):
    before, project = demo.civ2.path.read_bytes(), opened(demo.civ2)
    project.set("scenario", "max_turns", 9)
    project.save()
    (link := tmp_path / "Mods/Mine/link.scn").parent.mkdir(parents=True)
    make_link(link, demo.civ2.path)
    assert (modkit.restore(link), demo.civ2.path.read_bytes()) == ([demo.civ2.path], before)
