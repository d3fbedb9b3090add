"""Saves that fail or die at a chosen file. `test_faults` kills real processes."""

import errno
import json
import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from modkit import ModkitError
from modkit.storage import disk
from modkit.storage.backups import Backups
from modkit.storage.contents import DiskFile
from modkit.storage.journal import Journal, Replacement, recover_all
from modkit.storage.saving import save_files
from tests.corpus import snapshot
from tests.helpers import write

OLD = {"changed": b"old", "deleted": b"old", "linked": b"old text", "last": b"old"}
EDITS = {"changed": b"new", "added": b"new", "deleted": None, "linked": b"new text", "last": b"new"}
NEW = {name: data for name, data in EDITS.items() if data}
LOCKED = PermissionError(errno.EACCES, "Access is denied")


@pytest.fixture
def mod(tmp_path):
    for name, data in OLD.items():
        write(tmp_path / "mod" / name, data)
    os.link(tmp_path / "mod/linked", tmp_path / "twin")
    return tmp_path.resolve() / "mod"


@contextmanager
def failing(name, error):
    """Putting that file in place raises the error."""
    commit = Replacement.commit

    def fail(replacement):
        if replacement.path.name == name:
            raise error
        commit(replacement)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Replacement, "commit", fail)
        yield


def save(mod):
    return save_files({mod / name: data for name, data in EDITS.items()}, Backups(mod))


def die_at(mod, name):
    with failing(name, KeyboardInterrupt), pytest.raises(KeyboardInterrupt):
        save(mod)
    return Backups(mod).folder / "saving.json"


def assert_holds(mod, files):
    """With no stray file, no note of a save, and the hard link still one."""
    assert (snapshot(mod), (mod.parent / "twin").read_bytes()) == (files, files["linked"])
    assert recover_all([mod]) == []


def test_a_save_leaves_no_trace_but_its_backup(mod):
    assert [path.name for path in save(mod)] == [*EDITS]
    assert_holds(mod, NEW)
    assert (save(mod), len(Backups(mod).all())) == ({}, 1)


@pytest.mark.parametrize("name", EDITS)
@pytest.mark.parametrize("error", [LOCKED, OSError(errno.EIO, "Input/output error")])
def test_a_save_that_fails_at_any_file_changes_nothing(mod, name, error):
    with failing(name, error), pytest.raises(ModkitError, match="Nothing was changed") as raised:
        save(mod)
    assert raised.value.place.file == mod / name
    assert ("another program" in raised.value.cause) == (error is LOCKED)
    assert_holds(mod, OLD)
    assert Backups(mod).all() == []


def test_a_hard_link_that_was_half_written_is_put_back(mod, monkeypatch):
    write_in_place = disk.write_in_place

    def fill_disk(path, data):
        monkeypatch.setattr(disk, "write_in_place", write_in_place)
        path.write_bytes(b"ne")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(disk, "write_in_place", fill_disk)
    with pytest.raises(ModkitError, match=r"No space left.*Nothing was changed"):
        save(mod)
    assert_holds(mod, OLD)


def test_a_save_that_cannot_be_taken_back_is_completed_later(mod):
    def refuse(replacement, copy):
        raise LOCKED

    with failing("last", LOCKED), pytest.MonkeyPatch.context() as patch:
        patch.setattr(Replacement, "roll_back", refuse)
        with pytest.raises(ModkitError, match="already replaced"):
            save(mod)
    assert (len(recover_all([mod])), len(Backups(mod).all())) == (1, 1)
    assert_holds(mod, NEW)


def test_a_source_that_changed_leaves_no_backup_and_no_note(mod, tmp_path):
    source = DiskFile.at(write(tmp_path / "art", "new"))
    write(source.path, "newer")
    with pytest.raises(ModkitError, match="another program changed"):
        save_files({mod / "changed": b"new", mod / "last": source}, Backups(mod))
    assert_holds(mod, OLD)
    assert Backups(mod).all() == []


@pytest.mark.parametrize("name", EDITS)
def test_a_save_that_died_at_any_file_is_completed(mod, name):
    die_at(mod, name)
    assert "now been completed" in recover_all([mod])[0]
    assert_holds(mod, NEW)


def test_the_next_save_completes_it_first(mod):
    die_at(mod, "deleted")
    save_files({mod / "other": b"other"}, Backups(mod))
    assert_holds(mod, NEW | {"other": b"other"})


@pytest.mark.parametrize("name", EDITS)
def test_it_is_taken_back_if_a_new_file_is_incomplete(mod, name):
    staged = json.loads(die_at(mod, name).read_bytes())["files"][-1]["staged"]
    write(mod / staged, "ne")
    assert "none of its changes" in recover_all([mod])[0]
    assert_holds(mod, OLD)


@pytest.mark.parametrize("name", ["changed", "last", "linked"])
@pytest.mark.parametrize("theirs", [b"theirs", b"new text and more"])
def test_it_is_taken_back_around_what_another_program_wrote(mod, name, theirs):
    die_at(mod, "last")
    write(mod / name, theirs)
    recover_all([mod])
    assert_holds(mod, OLD | {name: theirs})


def test_only_a_hard_link_can_be_half_written(mod):
    die_at(mod, "last")
    write(mod / "last", "ne")
    recover_all([mod])
    assert_holds(mod, OLD | {"last": b"ne"})


@pytest.mark.parametrize("start", [b"", b"new t", b"old t", b"new\0\0\0\0\0"])
@pytest.mark.parametrize("can_complete", [True, False])
def test_a_half_written_hard_link_is_made_whole(mod, start, can_complete):
    die_at(mod, "linked")
    write(mod / "linked", start)
    theirs = {} if can_complete else {"last": write(mod / "last", "theirs").read_bytes()}
    recover_all([mod])
    assert_holds(mod, NEW if can_complete else OLD | theirs)


def test_a_hard_link_that_was_deleted_since_stays_so(mod):
    die_at(mod, "linked")
    (mod / "linked").unlink()
    recover_all([mod])
    assert snapshot(mod) == {name: data for name, data in OLD.items() if name != "linked"}


def test_a_locked_file_puts_the_recovery_off(mod):
    die_at(mod, "last")
    with failing("last", LOCKED), pytest.raises(ModkitError, match="Backup 1 has the old ones"):
        recover_all([mod])
    recover_all([mod])
    assert_holds(mod, NEW)


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        ({"path": "../twin"}, "no file in"),
        ({"target": str(Path("twin").absolute())}, "no longer leads to"),
        ({"staged": "last"}, "no temporary file"),
        ({"staged": "in/.1.modkit-tmp"}, "no temporary file"),
        ({"new": 1}, "'new' is missing or damaged"),
    ],
)
def test_a_damaged_note_changes_nothing(mod, damage, why):
    note = json.loads((file := die_at(mod, "last")).read_bytes())
    note["files"][0] |= damage
    write(file, json.dumps(note))
    before = snapshot(mod)
    with pytest.raises(ModkitError, match=f"{why}.*Delete it to go on"):
        recover_all([mod])
    assert snapshot(mod) == before


def test_nothing_is_taken_back_from_a_backup_of_other_files(mod):
    note = json.loads((file := die_at(mod, "last")).read_bytes())
    write(file, json.dumps(note | {"backup": Backups(mod).store({mod / "x": None}, "").number}))
    write(mod / "last", "theirs")
    with pytest.raises(ModkitError, match="backup 2 is of other files"):
        recover_all([mod])


def test_a_half_written_hard_link_outlasts_a_second_crash(mod):
    def die(path, data):
        raise KeyboardInterrupt

    die_at(mod, "linked")
    write(mod / "linked", "new t")
    write(mod / "last", "theirs")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(disk, "write_in_place", die)
        with pytest.raises(KeyboardInterrupt):
            recover_all([mod])
    recover_all([mod])
    assert_holds(mod, OLD | {"last": b"theirs"})


def test_a_half_written_hard_link_is_taken_back_if_it_is_all_that_was_written(mod):
    edits = {mod / "linked": b"new text"}
    with failing("linked", KeyboardInterrupt), pytest.raises(KeyboardInterrupt):
        save_files(edits, Backups(mod))
    write(mod / "linked", "old t")
    next(mod.glob(".*")).unlink()
    recover_all([mod])
    assert_holds(mod, OLD)


def test_a_save_that_wrote_nothing_is_given_up_without_its_backup(mod):
    die_at(mod, "changed")
    Backups(mod).discard(Backups(mod).get(1))
    write(mod / "last", "theirs")
    recover_all([mod])
    assert_holds(mod, OLD | {"last": b"theirs"})


def test_a_failed_save_leaves_what_another_program_wrote_meanwhile(mod, monkeypatch):
    def fail(temporary, data, path):
        if path.name == "linked":
            write(path, "theirs")
            raise LOCKED
        write_temporary(temporary, data, path)

    write_temporary = disk.write_temporary
    monkeypatch.setattr(disk, "write_temporary", fail)
    with pytest.raises(ModkitError, match="Nothing was changed"):
        save(mod)
    assert_holds(mod, OLD | {"linked": b"theirs"})


def test_one_save_at_a_time(mod, monkeypatch):
    monkeypatch.setattr("modkit.storage.journal.WAIT_SECONDS", 0)
    with Journal(Backups(mod)).locked(), pytest.raises(ModkitError, match="another Modkit"):
        save(mod)
    assert snapshot(mod) == OLD


def test_opening_needs_no_folder_for_backups(mod):
    assert (recover_all([mod]), Backups(mod).folder.exists()) == ([], False)


def test_a_file_that_another_program_made_alike_is_taken_back_in_one_step(mod):
    die_at(mod, "changed")
    before = write(mod / "changed", "new").stat().st_ino
    write(mod / "last", "theirs")
    recover_all([mod])
    assert (mod / "changed").stat().st_ino != before
    assert_holds(mod, OLD | {"last": b"theirs"})


def test_a_file_that_another_program_holds_and_writes_is_not_put_back(mod, monkeypatch):
    def fail(replacement):
        if replacement.path.name == "last" and replacement.new != replacement.old:
            write(replacement.path, "theirs")
            raise LOCKED
        commit(replacement)

    commit = Replacement.commit
    monkeypatch.setattr(Replacement, "commit", fail)
    with pytest.raises(ModkitError, match="Nothing was changed"):
        save(mod)
    assert_holds(mod, OLD | {"last": b"theirs"})
