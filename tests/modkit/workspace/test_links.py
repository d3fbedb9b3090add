"""Saving keeps links as links, and goes through one only to the mod's own data."""

import errno
import shutil
from pathlib import Path

import pytest

import modkit
from modkit import ModkitError
from modkit.games.catalogue import open_workspace
from modkit.storage import disk
from modkit.storage.backups import Backups
from modkit.storage.saving import save_files
from modkit.workspace.game import Request
from tests.corpus import snapshot
from tests.helpers import make_link, opened, write

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"


def move_and_link(path, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(path, target)
    make_link(path, target)
    return target


def save_anarchy(project):
    project.set("GAMESPEED_EPIC", "iAnarchyPercent", 777)
    return project.save()


def test_a_linked_file_stays_a_link_through_a_save_and_a_restore(demo):
    file = demo.civ4.path / SPEEDS
    target = move_and_link(file, demo.civ4.path / "Shared/speeds.xml")
    old = target.read_bytes()
    assert save_anarchy(opened(demo.civ4)) == [file]
    assert (file.is_symlink(), b">777<" in target.read_bytes()) == (True, True)
    modkit.restore(demo.civ4.path)
    assert (file.is_symlink(), target.read_bytes()) == (True, old)


def test_deleting_a_link_spares_its_file(tmp_path):
    file, target = write(tmp_path / "a.txt", "kept"), tmp_path / "b.txt"
    move_and_link(file, target)
    save_files({file: None}, Backups(tmp_path))
    assert snapshot(tmp_path) == {"b.txt": b"kept"}


def test_a_hard_links_twin_changes_with_it(demo, tmp_path):
    twin = tmp_path / "twin.xml"
    twin.hardlink_to(demo.civ4.path / SPEEDS)
    old = twin.read_bytes()
    save_anarchy(opened(demo.civ4))
    assert b">777<" in twin.read_bytes()
    modkit.restore(demo.civ4.path)
    assert (twin.read_bytes(), twin.samefile(demo.civ4.path / SPEEDS)) == (old, True)


def test_but_not_a_twin_that_is_the_games(demo):
    file = demo.civ4.path / SPEEDS
    file.unlink()
    file.hardlink_to(next(demo.civ4.base.rglob(file.name)))
    before = snapshot(demo.civ4.base)
    save_anarchy(opened(demo.civ4))
    assert (snapshot(demo.civ4.base), b">777<" in file.read_bytes()) == (before, True)


@pytest.mark.parametrize("make", [make_link, Path.hardlink_to])
def test_two_names_of_one_file_cannot_be_saved_differently(tmp_path, make):
    first, second = write(tmp_path / "a.txt", "old"), tmp_path / "b.txt"
    make(second, first)
    with pytest.raises(ModkitError, match="links to one file"):
        save_files({first: b"one", second: b"two"}, Backups(tmp_path))
    save_files({first: b"new", second: b"new"}, Backups(tmp_path))
    assert snapshot(tmp_path) == {"a.txt": b"new", "b.txt": b"new"}


class TestWritingInPlaceStopsMidway:
    @pytest.fixture
    def stop(self, demo, tmp_path, monkeypatch):
        def save_until(error):
            def half(path, source):
                monkeypatch.setattr(disk, "write_in_place", whole)
                path.write_bytes(source.read_bytes()[:100])
                raise error

            (tmp_path / "twin.xml").hardlink_to(demo.civ4.path / SPEEDS)
            whole = disk.write_in_place
            monkeypatch.setattr(disk, "write_in_place", half)
            with pytest.raises((ModkitError, KeyboardInterrupt)):
                save_anarchy(opened(demo.civ4))
            return tmp_path / "twin.xml"

        return save_until

    def test_a_crash_is_mended_on_opening(self, demo, stop):
        twin = stop(KeyboardInterrupt())
        assert "been completed" in open_workspace(demo.civ4).notices[0]
        assert opened(demo.civ4).get("GAMESPEED_EPIC", "iAnarchyPercent")["value"] == "777"
        assert twin.samefile(demo.civ4.path / SPEEDS)

    def test_but_not_over_what_someone_wrote_since(self, demo, stop):
        twin = write(stop(KeyboardInterrupt()), "<theirs/>")
        assert "none of its changes" in open_workspace(demo.civ4).notices[0]
        assert twin.read_text() == "<theirs/>"

    def test_a_full_disk_changes_nothing(self, demo, stop):
        before = snapshot(demo.folder)
        stop(OSError(errno.ENOSPC, "No space left on device"))
        assert snapshot(demo.folder) == before


class TestAModLinkedIntoTheGame:
    @pytest.fixture
    def linked(self, demo, tmp_path):
        link = demo.civ4.base / "Beyond the Sword/Mods" / demo.civ4.path.name
        link.parent.mkdir()
        make_link(link, shutil.move(demo.civ4.path, tmp_path / "checkout"))
        return link

    def test_it_finds_the_game_and_keeps_its_name(self, linked):
        project = modkit.open(linked)
        assert project.inspect()["path"] == str(linked)
        assert save_anarchy(project) == [linked / SPEEDS]

    def test_the_ini_is_the_one_named_after_the_link(self, linked):
        for name, is_on in ((linked.name, 1), ("checkout", 0)):
            write(linked / f"{name}.ini", f"[CONFIG]\nModularLoading = {is_on}\n")
        assert open_workspace(Request(linked)).data.assets.loads_modules

    def test_also_from_a_shell_that_is_in_it(self, linked, monkeypatch):
        monkeypatch.chdir(linked)
        monkeypatch.setenv("PWD", str(linked))
        assert modkit.open(".").inspect()["path"] == str(linked)

    def test_both_of_its_paths_share_their_backups(self, linked, tmp_path):
        save_anarchy(modkit.open(linked))
        assert modkit.restore(tmp_path / "checkout") == [tmp_path / "checkout" / SPEEDS]

    def test_a_link_to_the_game_is_no_mod(self, demo, linked):
        make_link(linked.with_name("Trap"), demo.civ4.base / "Beyond the Sword")
        with pytest.raises(ModkitError, match="game's own files"):
            save_anarchy(modkit.open(linked.with_name("Trap")))


class TestDataInACheckout:
    @pytest.mark.parametrize("linked", ["Assets", "Assets/XML", SPEEDS])
    def test_it_is_saved_and_restored(self, demo, tmp_path, linked):
        move_and_link(demo.civ4.path / linked, tmp_path / "checkout" / linked)
        before = snapshot(tmp_path / "checkout")
        save_anarchy(opened(demo.civ4))
        assert b">777<" in (tmp_path / "checkout" / SPEEDS).read_bytes()
        modkit.restore(demo.civ4.path)
        assert snapshot(tmp_path / "checkout") == before

    def test_under_version_control_the_folder_may_have_any_name(self, demo, tmp_path):
        checkout = move_and_link(demo.old_world.path / "Infos", tmp_path / "repository")
        (checkout / ".git").mkdir()
        project = opened(demo.old_world)
        project.set("CULTURE_STRONG", "iThreshold", 777)
        project.save()
        assert b">777<" in (checkout / "culture-change.xml").read_bytes()

    @pytest.mark.parametrize("place", ["the game", "another install", "another mod", "a program"])
    def test_but_not_where_the_data_is_anothers(self, demo, tmp_path, place):
        folder = {
            "the game": demo.civ4.base,
            "another install": shutil.copytree(demo.civ4.base, tmp_path / "second"),
            "another mod": shutil.copytree(demo.civ4.path, tmp_path / "MODS/Other"),
            "a program": shutil.copytree(demo.civ4.path, tmp_path / "program"),
        }[place]
        write(tmp_path / "program/Colonization.exe", "")
        (demo.civ4.base / ".git").mkdir()
        shutil.rmtree(demo.civ4.path / "Assets")
        make_link(demo.civ4.path / "Assets", folder / "Assets")
        before = snapshot(folder)
        with pytest.raises(ModkitError, match="writes only inside"):
            save_anarchy(opened(demo.civ4))
        assert snapshot(folder) == before
