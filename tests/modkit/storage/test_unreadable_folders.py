"""A folder that cannot be listed is an error, and one that is locked for a moment is waited for."""

import errno
import filecmp
import os
import shutil
from pathlib import Path

import pytest

from modkit import ModkitError
from modkit.cli.main import main
from modkit.games.catalogue import open_workspace
from modkit.storage import disk, retrying
from modkit.workspace.unsaved import UnsavedCopy
from tests.capped import on
from tests.corpus import snapshot
from tests.helpers import make_link, opened, write

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(retrying, "PAUSES", (0, 0, 0))


@pytest.fixture
def refuse(monkeypatch):
    """Makes a function fail for one path, as Windows does for a file that is in use."""

    def patch(owner, name, path, times=10**6, code=errno.EACCES):
        real, left = getattr(owner, name), iter(range(times))

        def failing(*arguments, **options):
            if str(path) in map(str, arguments) and next(left, None) is not None:
                raise OSError(code, os.strerror(code), str(path))
            return real(*arguments, **options)

        monkeypatch.setattr(owner, name, failing)

    return patch


@pytest.fixture(params=[errno.EACCES, errno.EIO, "link"], ids=str)
def close(request, refuse, tmp_path):
    def make_unlistable(folder):
        if request.param == "link":
            shutil.rmtree(folder)
            make_link(folder, tmp_path / "missing drive" / folder.name)
        else:
            for name in ("scandir", "listdir"):
                refuse(os, name, folder, code=request.param)
        return folder

    return make_unlistable


def complaint(capsys, words):
    assert main([*map(str, words)]) == 2
    return capsys.readouterr().err


@pytest.mark.parametrize("name", ["Assets/XML/GameInfo", "Assets/XML", "Assets", ""])
def test_in_a_mod(demo, close, capsys, name):
    folder = close(demo.civ4.path / name)
    for words in (["check"], ["get", "GAMESPEED_EPIC"]):
        assert f"{folder}: " in complaint(capsys, on(demo.civ4, *words))


def test_in_the_game(demo, close, capsys):
    folder = close(demo.civ4.base / "Warlords")
    assert f"{folder}: " in complaint(capsys, on(demo.civ4, "check"))


def test_in_old_world(demo, close, capsys):
    folder = close(demo.old_world.path / "Infos")
    assert f"{folder}: " in complaint(capsys, on(demo.old_world, "check"))


def test_beside_a_scenario(demo, close, capsys):
    folder = close(demo.civ2.path.parent)
    assert f"{folder}: " in complaint(capsys, ["check", demo.civ2.path])


@pytest.mark.parametrize("name", ["Assets/XML/GameInfo", "Assets/Python"])
def test_a_merge_deletes_nothing(demo, close, capsys, tmp_path, name):
    (demo.civ4.path / "Assets/Python").mkdir()
    (demo.civ4.path / "Assets/Python/Gifts.py").write_text("GOLD = 1")
    old, new = (shutil.copytree(demo.civ4.path, tmp_path / each) for each in ("old", "new"))
    before, folder = snapshot(demo.folder), close(new / name)
    assert f"{folder}: " in complaint(capsys, on(demo.civ4, "merge", old, new))
    assert snapshot(demo.folder) == before


def test_an_open_mod_keeps_its_values(demo, close):
    workspace = open_workspace(demo.civ4)
    revision = workspace.files.revision
    close(demo.civ4.path / "Assets/XML/GameInfo")
    with pytest.raises(ModkitError, match="GameInfo: "):
        workspace.outside.refresh()
    assert workspace.files.revision == revision


def test_where_a_crash_may_have_left_edits(demo, refuse):
    workspace = open_workspace(demo.civ4)
    workspace.backups.folder.mkdir(parents=True)
    refuse(os, "scandir", workspace.backups.folder)
    with pytest.raises(ModkitError, match="cannot list it"):
        next(UnsavedCopy(workspace.files, workspace.backups).recover(), None)


def test_a_closed_folder_above_is_no_obstacle(demo, refuse, tmp_path):
    for folder in (demo.civ4.path.parent.parent, demo.old_world.path.parent, tmp_path):
        refuse(os, "listdir", folder)
    for request in (demo.civ4, demo.old_world, demo.civ2):
        assert opened(request).inspect()["path"] == str(request.path)


@pytest.mark.parametrize("name", ["notes.txt", ".#CIV4GameSpeedInfo.xml"])
def test_nor_is_a_broken_link_to_a_file_that_is_not_read(demo, name):
    make_link((demo.civ4.path / SPEEDS).with_name(name), "nowhere")
    assert [path.name for path in disk.list_files(demo.civ4.path, ".xml", recursive=True)] == [
        "CIV4GameSpeedInfo.xml"
    ]


@pytest.mark.parametrize(
    ("owner", "name", "locked"),
    [(os, "scandir", "Assets/XML"), (Path, "open", SPEEDS), (Path, "replace", SPEEDS)],
)
def test_a_passing_lock_is_waited_for(demo, refuse, owner, name, locked):
    refuse(owner, name, demo.civ4.path / locked, times=3)
    project = opened(demo.civ4)
    project.set("GAMESPEED_EPIC", "iAnarchyPercent", 777)
    project.save()
    assert b">777<" in (demo.civ4.path / SPEEDS).read_bytes()


def test_also_on_comparing_two_versions(demo, refuse, tmp_path):
    art = write(demo.civ4.path / "Assets/Art/a.dds", b"\0\1")
    other = shutil.copytree(demo.civ4.path, tmp_path / "other")
    refuse(filecmp, "cmp", art, times=3)
    assert main([*map(str, on(demo.civ4, "diff", other))]) == 0


def test_also_on_deleting(demo, refuse):
    project = opened(demo.civ4)
    project.set("ERA_ANCIENT", "iAnarchyPercent", 7)
    [created] = project.save()
    refuse(Path, "unlink", created, times=3)
    assert (main(["restore", str(demo.civ4.path)]), created.exists()) == (0, False)


@pytest.mark.skipif(os.name != "nt", reason="only Windows lets a program hold a file")
class TestReallyHeld:
    def test_a_file_is_saved_once_its_reader_lets_go(self, demo, monkeypatch):
        project = opened(demo.civ4)
        project.set("GAMESPEED_EPIC", "iAnarchyPercent", 777)
        reader = (demo.civ4.path / SPEEDS).open("rb")
        monkeypatch.setattr(retrying.time, "sleep", lambda _: reader.close())
        project.save()
        assert reader.closed
        assert b">777<" in (demo.civ4.path / SPEEDS).read_bytes()

    def test_a_folder_is_not_taken_for_empty(self, demo, capsys):
        import _winapi as windows

        folder, as_folder = (demo.civ4.path / SPEEDS).parent, 0x02000000
        access, existing = windows.GENERIC_READ, windows.OPEN_EXISTING
        handle = windows.CreateFile(str(folder), access, 0, 0, existing, as_folder, 0)
        try:
            assert f"{folder}: cannot list it" in complaint(capsys, on(demo.civ4, "check"))
        finally:
            windows.CloseHandle(handle)
