import json
import shutil
import zipfile

import pytest

from modkit.storage.contents import DiskFile
from modkit.workspace.unsaved import UnsavedCopy
from tests.helpers import write
from tests.modkit.workspace.plain import Folder, lines


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "mod", a="abc", b="xyz", c="123")


@pytest.fixture
def copy(folder):
    yield (copy := UnsavedCopy(folder.files, folder.backups))
    copy.close()


def keep(folder, copy):
    copy.note_edits(folder.history.unsaved_changesets)
    copy.wait()
    return [*folder.backups.folder.glob("*.zip")]


def crash(folder, copy):
    [file] = keep(folder, copy)
    return shutil.copy(file, file.with_name("unsaved-dead.zip"))


def reopened(folder):
    later = Folder(folder.root)
    found = [*UnsavedCopy(later.files, later.backups).recover()]
    for each in found:
        each.load(later.files, later.history)
    return later, found


def left(folder):
    return sorted(path.name for path in folder.backups.folder.glob("unsaved-*"))


def test_changed_new_and_deleted_files_come_back_with_a_backup(folder, copy):
    folder.edit(a="Abc", b=None, d="")
    crash(folder, copy)
    copy.close()
    later, [found] = reopened(folder)
    assert later.shown("abcd") == ["Abc", None, "123", ""]
    kept = {path.name: file and file.read_bytes() for path, file in found.backup.copies.items()}
    assert (kept, left(folder)) == ({"a": lines("Abc"), "b": None, "d": b""}, [])


def test_files_that_were_edited_together_are_undone_together(folder, copy):
    folder.edit(a="Abc", b="Xyz")
    folder.edit(c="023")
    crash(folder, copy)
    later, _ = reopened(folder)
    assert [later.history.undo() and later.shown("abc") for _ in range(3)] == [
        ["Abc", "Xyz", "123"],
        ["abc", "xyz", "123"],
        None,
    ]


def test_what_changed_since_the_crash_is_merged(folder, copy):
    folder.edit(a="Abc", d="d")
    crash(folder, copy)
    folder.on_disk(a="abC", d="D")
    later, _ = reopened(folder)
    later.meanwhile()
    assert [conflict.file for conflict in later.outside.conflicts] == ["d"]
    later.meanwhile(d=None)
    assert later.shown("ad") == ["AbC", "d"]


def test_edits_that_reached_the_disk_are_not_offered(folder, copy):
    folder.edit(a="Abc", b=None)
    crash(folder, copy)
    copy.close()
    folder.on_disk(a="Abc", b=None)
    assert (reopened(folder)[1], folder.backups.all(), left(folder)) == ([], [], [])


def test_a_living_windows_copy_is_left_alone(folder, copy):
    folder.edit(a="Abc")
    [file] = keep(folder, copy)
    assert (reopened(folder)[1], file.exists()) == ([], True)


def test_the_copy_follows_the_edits(folder, copy):
    folder.edit(a="Abc")
    keep(folder, copy)
    folder.edit(a="ABc")
    crash(folder, copy)
    assert reopened(folder)[0].shown("a") == ["ABc"]
    folder.edit(a="abc")
    assert keep(folder, copy) == []


def test_it_is_written_unasked_and_once(folder, copy):
    folder.edit(a="Abc")
    copy.note_edits()
    copy._writer.submit(int).result()
    [file] = folder.backups.folder.glob("*.zip")
    file.unlink()
    assert keep(folder, copy) == []


def test_a_failure_is_told_until_a_copy_succeeds(folder, copy):
    obstacle = write(folder.backups.folder, "a file in place of the folder")
    folder.edit(a="Abc")
    assert (keep(folder, copy), bool(copy.failure)) == ([], True)
    obstacle.unlink()
    assert (len(keep(folder, copy)), copy.failure) == (1, "")


@pytest.mark.parametrize("source", ["kept", "changed", "deleted"])
def test_art_comes_back_from_its_source_or_else_the_rest_is_only_a_backup(
    folder, copy, tmp_path, source
):
    art = write(tmp_path / "art", "art")
    folder.edit(a="Abc")
    folder.files.write(folder.root / "b", DiskFile.at(art))
    crash(folder, copy)
    art.unlink() if source == "deleted" else write(art, "art" if source == "kept" else "other")
    later, [found] = reopened(folder)
    assert later.shown("ab") == (["Abc", "art"] if source == "kept" else ["abc", "xyz"])
    assert found.backup.copies[folder.root / "a"].read_bytes() == lines("Abc")


def archive(folder, compression=zipfile.ZIP_STORED, version=1, **changes):
    file = write(folder.backups.folder / "unsaved-dead.zip", "")
    with zipfile.ZipFile(file, "w", compression) as stream:
        stream.writestr("1", "mine")
        files = [{"path": "new", "copy": "1", "over": None} | changes]
        stream.writestr("edits.json", json.dumps({"format": version, "files": files}))
    return file


def test_edits_of_a_file_that_is_not_known_any_more_are_only_a_backup(folder):
    archive(folder, path="a", over="0" * 64)
    later, [found] = reopened(folder)
    assert (later.files.edits, [*found.backup.copies]) == ({}, [folder.root / "a"])


@pytest.mark.parametrize(
    "fault",
    [
        {"version": 3},
        {"compression": zipfile.ZIP_DEFLATED},
        {"copy": "missing"},
        {"path": "../outside"},
        None,
    ],
)
def test_a_copy_that_cannot_be_read_is_left(folder, fault):
    file = archive(folder, **fault) if fault else write(archive(folder), "PK")
    assert (reopened(folder)[1], file.exists()) == ([], True)


def test_a_copy_that_cannot_be_deleted_yet_is_offered_only_once_it_can(folder, monkeypatch):
    def refuse(path, missing_ok=False):
        raise OSError("read-only")

    archive(folder)
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.unlink", refuse)
        assert reopened(folder)[1] == []
    assert reopened(folder)[0].shown(["new"]) == ["mine"]
