import errno
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

import modkit
from modkit import ModkitError
from modkit.storage import backups
from modkit.storage.saving import save_files
from tests.corpus import snapshot
from tests.helpers import make_link, opened, write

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


def test_a_folder_that_needs_an_administrator_is_not_called_locked(
    demo, two_files_edited, monkeypatch
):
    before, real = snapshot(demo.folder), Path.open

    def guarded(path, mode="r", *options):
        if "x" in mode and demo.civ4.path in path.parents:
            raise PermissionError(errno.EACCES, "Access is denied", str(path))
        return real(path, mode, *options)

    monkeypatch.setattr("modkit.storage.retrying.PAUSES", ())
    monkeypatch.setattr(Path, "open", guarded)
    with pytest.raises(ModkitError, match=r"administrator.*Nothing was changed") as refusal:
        two_files_edited.save()
    assert "another program" not in refusal.value.cause
    assert snapshot(demo.folder) == before


def test_a_backup_that_a_scanner_holds_is_still_discarded(demo, monkeypatch):
    save_anarchy(demo.civ4, 7)
    kept = backups.Backups(demo.civ4.path)
    monkeypatch.setattr(backups.shutil, "rmtree", lambda *_, **__: None)
    kept.discard(kept.get(1))
    assert kept.all() == []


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


def test_a_link_into_the_game_is_not_written_through(demo):
    game_folder = demo.civ4.base / "Warlords/Assets/XML/Civilizations"
    make_link(demo.civ4.path / "Assets/XML/Civilizations", game_folder)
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


class TestLinks:
    @pytest.fixture
    def twins(self, tmp_path):
        first, second = write(tmp_path / "mod/a", "old"), tmp_path / "mod/b"
        os.link(first, second)
        return first, second, backups.Backups(first.parent)

    def test_two_names_of_one_file_cannot_get_different_contents(self, twins):
        first, second, store = twins
        with pytest.raises(ModkitError, match="links to one file"):
            save_files({first: b"1", second: b"2"}, store)
        assert first.read_bytes() == b"old"
        save_files({first: b"1", second: b"1"}, store)
        assert (first.samefile(second), first.read_bytes()) == (True, b"1")

    def test_one_name_can_be_deleted_while_the_other_is_edited(self, twins):
        first, second, store = twins
        save_files({first: b"1", second: None}, store)
        assert snapshot(store.root) == {"a": b"1"}

    @pytest.mark.parametrize(("may_share", "twin"), [(True, b"1"), (False, b"old")])
    def test_a_twin_changes_only_if_it_may(self, twins, may_share, twin):
        first, second, store = twins
        save_files({first: b"1"}, store, links=SimpleNamespace(may_share=lambda *_: may_share))
        assert (first.read_bytes(), second.read_bytes()) == (b"1", twin)

    def test_a_link_is_written_through_but_deleted_by_itself(self, tmp_path):
        real, link = write(tmp_path / "mod/real", "old"), tmp_path / "mod/link"
        make_link(link, real)
        for contents in (b"new", None):
            save_files({link: contents}, backups.Backups(real.parent))
        assert snapshot(real.parent) == {"real": b"new"}

    def test_without_rules_no_link_leads_out(self, tmp_path):
        link = write(tmp_path / "mod/a", "").with_name("link")
        make_link(link, outside := write(tmp_path / "outside", "old"))
        with pytest.raises(ModkitError, match="writes only inside"):
            save_files({link: b"new"}, backups.Backups(link.parent))
        assert outside.read_bytes() == b"old"


def test_saving_nothing_needs_no_folder_for_backups(tmp_path):
    store = backups.Backups(tmp_path)
    assert (save_files({}, store), store.folder.exists()) == ({}, False)


def test_a_file_that_this_user_may_not_write_is_refused(tmp_path, monkeypatch):
    file = write(tmp_path / "a", "old")
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(ModkitError, match="read-only"):
        save_files({file: b"new"}, backups.Backups(tmp_path))


def test_the_last_check_can_stop_a_save(tmp_path):
    def refuse():
        raise ModkitError("changed")

    with pytest.raises(ModkitError, match="changed"):
        save_files({tmp_path / "a": b"new"}, backups.Backups(tmp_path), refuse)
    assert snapshot(tmp_path) == {}
