import errno
import os
from pathlib import Path

import pytest

import modkit
from modkit import ModkitError
from modkit.storage import backups
from tests.corpus import snapshot
from tests.helpers import opened, write

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"


def anarchy(project):
    return project.get("GAMESPEED_EPIC", "iAnarchyPercent")["value"]


def save_anarchy(request, value):
    project = opened(request)
    project.set("GAMESPEED_EPIC", "iAnarchyPercent", value)
    project.save()


@pytest.fixture
def two_files_edited(demo):
    project = opened(demo.civ4)
    project.set("ERA_ANCIENT", "iAnarchyPercent", 1)
    project.set("GAMESPEED_EPIC", "iAnarchyPercent", 1)
    return project


def test_a_locked_file_leaves_all_as_it_was_and_keeps_the_edits(
    demo, two_files_edited, monkeypatch
):
    before, replace = snapshot(demo.folder), Path.replace

    def locked(source, target):
        if target == demo.civ4.path / SPEEDS:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", locked)
        with pytest.raises(
            ModkitError, match=r"GameSpeedInfo\.xml.*another program.*Nothing was changed"
        ):
            two_files_edited.save()
    assert snapshot(demo.folder) == before
    assert modkit.backups(demo.civ4.path) == []
    assert len(two_files_edited.save()) == 2


@pytest.mark.parametrize("failing_write", range(1, 6))
def test_a_full_disk_at_any_write_changes_nothing(
    demo, two_files_edited, monkeypatch, failing_write
):
    before, calls = snapshot(demo.folder), []

    def sync(descriptor):
        calls.append(descriptor)
        if len(calls) == failing_write:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", sync)
    with pytest.raises(ModkitError, match="No space left"):
        two_files_edited.save()
    assert snapshot(demo.folder) == before


@pytest.mark.skipif(os.name == "nt", reason="making links needs a privilege on Windows")
def test_a_link_into_the_game_is_not_written_through(demo):
    game_folder = demo.civ4.base / "Warlords/Assets/XML/Civilizations"
    (demo.civ4.path / "Assets/XML/Civilizations").symlink_to(game_folder)
    before, project = snapshot(demo.civ4.base), opened(demo.civ4)
    project.set("TRAIT_CREATIVE", "iMaxAnarchy", 1)
    with pytest.raises(ModkitError, match="writes only inside"):
        project.save()
    assert snapshot(demo.civ4.base) == before


def test_the_first_and_the_recent_backups_are_kept_outside_the_mod(demo, monkeypatch):
    monkeypatch.setattr(backups, "RECENT_KEPT", 3)
    before = snapshot(demo.folder)
    for value in range(1, 8):
        save_anarchy(demo.civ4, value)
    assert snapshot(demo.folder).keys() == before.keys()
    assert [backup["number"] for backup in modkit.backups(demo.civ4.path)] == [1, 5, 6, 7]
    modkit.restore(demo.civ4.path)
    assert anarchy(opened(demo.civ4)) == "6"
    modkit.restore(demo.civ4.path, backup=8)
    assert anarchy(opened(demo.civ4)) == "7"
    with pytest.warns(UserWarning, match="may have been changed"):  # Pruned saves cannot tell.
        modkit.restore(demo.civ4.path, first=True)
    assert snapshot(demo.folder) == before


def test_restoring_takes_away_a_file_that_the_save_created(demo, two_files_edited):
    before = snapshot(demo.folder)
    two_files_edited.save()
    assert len(modkit.restore(demo.civ4.path)) == 2
    assert snapshot(demo.folder) == before


@pytest.mark.filterwarnings("ignore:.*outside Modkit")
@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"junk")])
def test_a_lost_or_ruined_save_can_be_restored(demo, harm):
    before, project = demo.civ2.path.read_bytes(), opened(demo.civ2)
    project.set("scenario", "max_turns", 9)
    project.save()
    harm(demo.civ2.path)
    modkit.restore(demo.civ2.path)
    assert demo.civ2.path.read_bytes() == before


def test_a_backup_in_format_1_is_read(demo):
    folder = backups.Backups(demo.civ4.path).folder / "4"
    write(folder / "1-old.xml", "<old/>")
    write(
        folder / "backup.json",
        '{"format": 1, "time": "2026-12-25T10:00:00+00:00", "reason": "before a save",'
        ' "files": [{"path": "Assets/old.xml", "copy": "1-old.xml"}]}',
    )
    [restored] = modkit.restore(demo.civ4.path)
    assert (restored, restored.read_text()) == (demo.civ4.path / "Assets/old.xml", "<old/>")
