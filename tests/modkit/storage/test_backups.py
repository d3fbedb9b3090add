import json

import pytest

from modkit import ModkitError
from modkit.storage import backups
from modkit.storage.backups import Backups
from modkit.storage.contents import DiskFile
from modkit.storage.saving import save_files
from tests.helpers import write


@pytest.fixture
def store(tmp_path):
    write(tmp_path / "mod/a", "0")
    return Backups(tmp_path / "mod")


def save(store, **texts):
    save_files({store.root / name: text.encode() for name, text in texts.items()}, store)


def numbers(store):
    return [backup.number for backup in store.all()]


def test_a_backup_tells_a_missing_file_from_an_empty_one(store):
    contents = {store.root / "a": b"", store.root / "in/a": b"1", store.root / "b": None}
    made = store.store(contents, "why")
    assert (store.all(), made.reason, store.saves()) == ([made], "why", [])
    assert {path: (copy := made.copy_of(path)) and copy.read() for path in contents} == contents


def test_each_mod_and_each_saved_game_has_its_own(store, tmp_path):
    (tmp_path / "other/mod").mkdir(parents=True)
    every = [store, Backups(tmp_path / "other/mod"), Backups(store.root / "a")]
    assert (len({each.folder for each in every}), every[2].root) == (3, store.root)


def test_a_lost_copy_is_not_taken_for_a_file_that_did_not_exist(store):
    save(store, a="1")
    store.get(1).copies[store.root / "a"].unlink()
    with pytest.raises(ModkitError, match="part of the backup is gone"):
        store.get(1).copy_of(store.root / "a")


def test_a_file_that_changes_while_it_is_copied_leaves_no_backup(store):
    seen = DiskFile.at(store.root / "a")
    write(seen.path, "1")
    with pytest.raises(ModkitError, match="another program changed"):
        store.store({seen.path: seen}, "why")
    assert [*store.folder.iterdir()] == []


@pytest.mark.parametrize(
    "damage",
    [
        {"format": 3},
        {"time": "noon"},
        {"files": [{"path": "../a", "copy": None}]},
        {"files": [{"path": "a", "copy": "../../a"}]},
        {"files": [{"path": "a"}]},
    ],
)
def test_one_that_cannot_be_read_is_passed_over_and_keeps_its_number(store, damage):
    save(store, a="1")
    manifest = store.folder / "1/backup.json"
    write(manifest, json.dumps(json.loads(manifest.read_bytes()) | damage))
    save(store, a="2")
    assert numbers(store) == [2]
    with pytest.raises(ModkitError, match="no backup number 1"):
        store.get(1)


def test_pruning_spares_each_files_first_and_what_was_set_aside(store, monkeypatch):
    monkeypatch.setattr(backups, "RECENT_KEPT", 2)
    save(store, a="1")
    save(store, a="2")
    store.store({store.root / "a": b"theirs"}, "set aside")
    for text in "3456789":
        save(store, a=text, b=text)
    assert numbers(store) == [1, 3, 4, 9, 10]
    assert {path.name: each.number for path, each in store.firsts().items()} == {"a": 1, "b": 4}


def test_the_last_save_of_a_file_is_known_past_those_of_others(store):
    save(store, a="1")
    save(store, a="2")
    save(store, b="3")
    file = store.root / "a"
    assert (store.last_saved(file), store.last_saved(store.root / "c")) == (
        DiskFile.at(file).sha256,
        None,
    )


@pytest.mark.parametrize(
    ("events", "number", "is_changed"),
    [
        ("s1 s2", 1, False),
        ("s1 s2", 2, False),
        ("s1 b2 s3", 1, False),
        ("s1 h2", 1, True),
        ("s1 h2 s3", 1, True),
        ("s1 h2 s3", 2, False),
        ("s1 h0", 1, False),
        ("s1 h", 1, False),
    ],
)
def test_only_others_work_since_a_backup_is_set_aside(store, events, number, is_changed):
    """Modkit saves the file (s) or another (b), or it is written or deleted by hand (h)."""
    file = store.root / "a"
    for event in events.split():
        if event[0] == "h":
            write(file, event[1:]) if event[1:] else file.unlink()
        else:
            save(store, **{"a" if event[0] == "s" else "b": event[1:]})
    kept = store.set_aside({file: store.get(number)})
    assert (kept and kept.copy_of(file)) == (DiskFile.at(file) if is_changed else None)
