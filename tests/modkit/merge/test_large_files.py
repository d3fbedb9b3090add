"""Art and archives pass through a merge, a save and an undo without being read whole."""

import os
import shutil
import tracemalloc

import pytest

import modkit
from modkit.base.errors import ModkitError
from modkit.cli.main import main
from modkit.edits.upstream import propose
from modkit.games.catalogue import open_workspace
from modkit.workspace.unsaved import UnsavedCopy
from parsers import limits
from tests.corpus import snapshot
from tests.helpers import make_link, write

SIZE = 30_000_000


@pytest.fixture
def versions(demo, tmp_path):
    for name in ("gone.fpk", "changed.fpk"):
        write(demo.civ4.path / "Assets" / name, b"\0old")
    old, new = (shutil.copytree(demo.civ4.path, tmp_path / name) for name in ("old", "new"))
    (new / "Assets/gone.fpk").unlink()
    write(new / "Assets/changed.fpk", b"\0new")
    write(new / "source.zip", b"PK\0")
    return old, new


def merged(request, versions):
    workspace = open_workspace(request)
    propose(workspace, *versions, {}).draft.make(workspace)
    return workspace


def test_no_large_file_is_held_or_refused(demo, versions, monkeypatch):
    mod, (old, new) = demo.civ4.path, versions
    monkeypatch.setattr(limits, "FILE_BYTES", SIZE // 2)
    write(new / "notes.txt", b"line\n" * (SIZE // 5))
    for folder, name in ((mod, "Assets/gone.fpk"), (old, "Assets/gone.fpk"), (new, "source.zip")):
        os.truncate(folder / name, SIZE)
    before = snapshot(mod)
    tracemalloc.start()
    merged(demo.civ4, versions).save()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (snapshot(mod) == snapshot(new), peak < SIZE // 2) == (True, True)
    modkit.restore(mod)
    assert snapshot(mod) == before


def test_a_saved_merge_can_be_undone_and_redone(demo, versions):
    before, workspace = snapshot(demo.civ4.path), merged(demo.civ4, versions)
    workspace.save()
    workspace.history.undo()
    workspace.save()
    assert snapshot(demo.civ4.path) == before
    workspace.history.redo()
    workspace.save()
    assert snapshot(demo.civ4.path) == snapshot(versions[1])


def test_art_that_changes_before_the_save_stops_it(demo, versions):
    before, workspace = snapshot(demo.civ4.path), merged(demo.civ4, versions)
    write(versions[1] / "source.zip", b"other")
    with pytest.raises(ModkitError, match=r"source\.zip"):
        workspace.save()
    assert snapshot(demo.civ4.path) == before


def test_an_unsaved_merge_survives_a_crash(demo, versions):
    workspace = merged(demo.civ4, versions)
    copy = UnsavedCopy(workspace.files, workspace.backups)
    copy.note_edits(workspace.history.unsaved_changesets)
    copy.wait()
    [stored] = workspace.backups.folder.glob("*.zip")
    shutil.copy(stored, stored.with_name("unsaved-dead.zip"))
    copy.close()
    later = open_workspace(demo.civ4)
    [found] = UnsavedCopy(later.files, later.backups).recover()
    found.load(later.files, later.history)
    later.save()
    assert snapshot(demo.civ4.path) == snapshot(versions[1])


@pytest.mark.parametrize("fault", ["forbidden", "a link to nowhere"])
def test_a_folder_that_cannot_be_listed_deletes_nothing(demo, versions, fault, monkeypatch, capsys):
    folder, before = versions[1] / "Assets/XML/GameInfo", snapshot(demo.civ4.path)
    if fault == "forbidden":  # Imitated, since an administrator may list anything.
        monkeypatch.setattr("modkit.storage.retrying.PAUSES", ())
        for name in ("scandir", "listdir"):
            monkeypatch.setattr(os, name, refusing(getattr(os, name), folder))
    else:
        shutil.rmtree(folder)
        make_link(folder, folder.with_name("unplugged"))
    assert main(["merge", *map(str, (demo.civ4.path, *versions, "--base", demo.civ4.base))]) == 2
    assert (str(folder) in capsys.readouterr().err, snapshot(demo.civ4.path)) == (True, before)


def refusing(lister, folder):
    def refuse(path="."):
        if str(path) == str(folder):
            raise PermissionError(13, "Permission denied", str(path))
        return lister(path)

    return refuse
