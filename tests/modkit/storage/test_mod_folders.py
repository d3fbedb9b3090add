import os

import pytest

from modkit.storage import mod_folders
from modkit.storage.backups import Backups
from modkit.storage.contents import DiskFile
from modkit.storage.mod_folders import SETTINGS, ModFolder, contents_of
from modkit.storage.working_copy import WorkingCopy
from parsers import limits
from tests.helpers import write


@pytest.fixture
def mod(tmp_path):
    (tmp_path / "Mod").mkdir()
    return ModFolder(tmp_path / "Mod", WorkingCopy())


@pytest.mark.parametrize(
    ("names", "own"),
    [
        (["Other.ini", "desktop.ini", "in/a.ini", "a.txt"], "Other.ini"),
        (["A.ini", "MOD.INI", "Z.ini"], "MOD.INI"),
        (["a.ini", "b.ini"], None),
    ],
)
def test_the_mods_own_ini_goes_by_one_name(mod, names, own):
    keys = {SETTINGS if n == own else n.lower(): write(mod.path / n, "") for n in names}
    write(mod.path / ".git/config", "")
    assert mod.listing() == keys


def test_a_listing_of_given_files_has_those_that_exist(mod):
    ini, _ = write(mod.path / "Mod.ini", ""), write(mod.path / "other", "")
    assert mod.listing([ini, mod.path / "missing"]) == {"mod.ini": ini}


@pytest.mark.parametrize(
    ("name", "data", "is_text"),
    [
        ("a.py", b"text", True),
        ("a.py", b"texts", False),
        ("a.txt", b"\xff\xfea\0", True),
        ("a.dds", b"DD\0", False),
        ("a.xml", b"\0amage", True),
        ("a.xml", b"<large>", False),
    ],
)
def test_only_text_of_a_fair_size_is_read(mod, monkeypatch, name, data, is_text):
    file = write(mod.path / name, data)
    backup = Backups(mod.path).store({file: DiskFile.at(file)}, "")
    monkeypatch.setattr(mod_folders, "_LARGEST_TEXT", 4)
    monkeypatch.setattr(limits, "FILE_BYTES", 6)
    expected = data if is_text else DiskFile.at(file)
    assert mod.contents(file) == contents_of(backup, is_mod=True)[file] == expected


def test_a_saved_games_backup_is_read_whatever_it_holds(mod):
    contents = {mod.path / "a.sav": b"\0", mod.path / "b.sav": None}
    assert contents_of(Backups(mod.path).store(contents, ""), is_mod=False) == contents


@pytest.mark.parametrize(
    ("first", "second", "is_same", "reads_alike"),
    [
        (b"\0a", b"\0a", True, True),
        (b"a\n", b"a\r\n", False, True),
        (b"a", b"b", False, False),
        (b"\0\n", b"\0\r\n", False, False),
    ],
)
@pytest.mark.parametrize("is_saved", [True, False])
def test_comparing_two_files(mod, first, second, is_same, reads_alike, is_saved):
    one, other = write(mod.path / "a", first), write(mod.path / "b", second if is_saved else "old")
    if not is_saved:
        mod.files.write(other, second)
    for a, b in ((one, other), (other, one)):
        assert (mod.has_same(a, mod, b), mod.reads_alike(a, mod, b)) == (is_same, reads_alike)
    assert [mod.has_same(None, mod, path) for path in (None, one)] == [True, False]


def test_unsaved_edits_count(mod):
    new, deleted = mod.path / "new", write(mod.path / "deleted", "text")
    mod.files.write(new, b"text")
    mod.files.write(deleted, None)
    assert [mod.is_text(path) for path in (new, deleted, None)] == [True, False, False]
    assert (mod.listing([new, deleted]), mod.contents(deleted)) == ({"new": new}, None)


def test_a_file_is_compared_anew_though_its_time_and_size_are_as_before(mod):
    one, other = write(mod.path / "a", "1"), write(mod.path / "b", "1")
    assert mod.has_same(one, mod, other)
    time = other.stat().st_mtime_ns
    os.utime(write(other, "2"), ns=(time, time))
    assert not mod.has_same(one, mod, other)
