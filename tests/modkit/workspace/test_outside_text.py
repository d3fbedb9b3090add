"""`OutsideChanges` by itself, on plain text."""

import pytest

from modkit import ModkitError
from modkit.merge.changesets import WHOLE_EDIT
from modkit.merge.conflicts import Side
from modkit.storage.backups import Backups
from modkit.storage.saving import save_files
from modkit.workspace.outside_changes import ChangedOutsideError, FolderGoneError, OutsideChanges
from tests.helpers import write
from tests.modkit.workspace.plain import Folder, lines, merge


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "mod", a="abc", b="xyz", c="123")


def questions(folder, choices=None):
    return folder.outside.settle(choices or {}).open_questions


def fields(folder):
    return [(question.file, question.field) for question in questions(folder)]


def answer(folder, side):
    return folder.outside.settle(dict.fromkeys(questions(folder), side))


def their_save(folder, **texts):
    save_files({folder.root / n: lines(text) for n, text in texts.items()}, Backups(folder.root))


def test_a_change_is_taken_in_once_and_is_no_edit(folder):
    folder.shown("ab")
    assert folder.meanwhile(a="abC", b=None) == [folder.root / "a", folder.root / "b"]
    assert (folder.shown("ab"), folder.files.edits, folder.meanwhile()) == (["abC", None], {}, [])


def test_a_conflict_keeps_all_out_until_it_is_gone(folder):
    folder.edit(a="1bc")
    folder.shown("b")
    assert (folder.meanwhile(a="2bc", b="xyZ"), folder.shown("ab")) == ([], ["1bc", "xyz"])
    assert [conflict.values for conflict in folder.outside.conflicts] == [("a", "1", "2")]
    folder.meanwhile(a="abC")
    assert (folder.outside.conflicts, folder.shown("ab")) == ([], ["1bC", "xyZ"])


def test_a_save_is_refused_with_every_conflict_named(folder):
    folder.edit(a="1bc")
    folder.edit(b="1yz")
    folder.on_disk(a="2bc")
    with pytest.raises(ModkitError, match=r"a line 1 .* it is 2 there, and 1 here\. Nothing was"):
        folder.outside.require_merged()
    folder.on_disk(b="2yz")
    with pytest.raises(ModkitError, match=r"here\. It also changed b line 1\. Nothing was"):
        folder.outside.require_merged()


@pytest.mark.parametrize(
    ("side", "shown", "lost"), [(Side.MINE, "1bC", "2bC"), (Side.THEIRS, "2bC", "1bc")]
)
def test_only_the_version_that_loses_gets_a_backup(folder, side, shown, lost):
    folder.edit(a="1bc")
    folder.edit(b="Xyz")
    folder.shown("c")
    folder.meanwhile(a="2bC", c="023")
    [backup] = answer(folder, side).backups
    assert {p.name: copy.read_bytes() for p, copy in backup.copies.items()} == {"a": lines(lost)}
    assert (folder.shown("abc"), folder.outside.conflicts) == ([shown, "Xyz", "023"], [])


def test_nothing_changes_until_every_question_is_answered(folder):
    folder.edit(a="1b1")
    folder.on_disk(a="2b2")
    first, second = questions(folder)
    assert (questions(folder, {first: Side.THEIRS}), folder.shown("a")) == ([second], ["1b1"])
    done = folder.outside.settle({first: Side.THEIRS, second: Side.MINE})
    assert (done.open_questions, len(done.backups), folder.shown("a")) == ([], 2, ["2b1"])


def test_an_answer_does_not_hold_for_a_value_that_changed_again(folder):
    folder.edit(a="1bc")
    folder.on_disk(a="2bc")
    choices = dict.fromkeys(questions(folder), Side.MINE)
    folder.on_disk(a="3bc")
    assert [question.values.theirs for question in questions(folder, choices)] == ["3"]


@pytest.mark.parametrize(
    ("side", "shown"), [(Side.MINE, ["1bC", "1yz"]), (Side.THEIRS, ["2bC", "xyz"])]
)
def test_my_edit_of_several_files_stays_or_goes_whole(folder, side, shown):
    folder.edit("both", a="1bc", b="1yz")
    folder.edit(a="1bC")
    folder.on_disk(a="2bc")
    [question] = questions(folder)
    assert (question.entry, question.field, question.values) == ("both", WHOLE_EDIT, (*"a12",))
    assert question.note == "Theirs takes back all of 'both', in 2 files."
    answer(folder, side)
    assert folder.shown("ab") == shown


def test_conflicts_beside_a_whole_edit_are_asked_with_it(folder):
    folder.edit(a="1bc", b="1yz")
    folder.edit(a="1b1")
    folder.edit(c="M23")
    folder.on_disk(a="2b2", c="T23")
    assert fields(folder) == [("a", WHOLE_EDIT), ("a", "line 3"), ("c", "line 1")]
    whole, second, third = questions(folder)
    assert questions(folder, {second: Side.MINE}) == [whole, third]


def test_an_edit_that_causes_no_conflict_is_no_question(folder):
    folder.edit(a="1bc", b="1yz")
    folder.edit(a="1b1")
    folder.on_disk(a="ab2")
    assert fields(folder) == [("a", "line 3")]


@pytest.mark.parametrize(
    ("side", "shown"), [(Side.MINE, ["1bc", "xyz"]), (Side.THEIRS, ["2bc", "2yz"])]
)
def test_their_save_of_several_files_stays_or_goes_whole(folder, side, shown):
    folder.edit(a="1bc")
    folder.shown("b")
    their_save(folder, a="2bc", b="2yz")
    assert [(each.entry, each.field) for each in questions(folder)] == [("a", WHOLE_EDIT)]
    answer(folder, side)
    assert folder.shown("ab") == shown


def test_both_sides_edits_of_several_files_are_one_question(folder):
    folder.edit(a="1bc", b="1yz")
    their_save(folder, a="2bc", c="223")
    assert fields(folder) == [("a", WHOLE_EDIT)]
    answer(folder, Side.MINE)
    assert folder.shown("abc") == ["1bc", "1yz", "123"]


@pytest.mark.parametrize("texts", [{"a": "2bc"}, {"a": "2bc", "b": "2yz"}])
def test_their_save_is_no_whole_if_it_is_of_one_file_or_was_edited_since(folder, texts):
    folder.edit(a="1bc")
    their_save(folder, **texts)
    folder.on_disk(b="3yz")
    assert fields(folder) == [("a", "line 1")]


@pytest.mark.parametrize(("theirs", "field"), [("2bc", "line 1"), ("bc", WHOLE_EDIT)])
def test_in_a_mod_only_their_removal_takes_other_files_along(folder, theirs, field):
    parts = folder.files, folder.history, folder.backups, merge
    folder.outside = OutsideChanges(*parts, lambda: None, is_mod=True)
    folder.edit(a="1bc")
    their_save(folder, a=theirs, b="2yz")
    assert fields(folder) == [("a", field)]


def test_a_file_may_be_saved_over_if_it_is_as_read_or_as_edited(folder):
    folder.edit(a="1bc")
    for text in ("abc", "1bc"):
        folder.on_disk(a=text)
        folder.outside.require_unchanged(folder.files.edits)
    folder.on_disk(a="2bc")
    with pytest.raises(ChangedOutsideError):
        folder.outside.require_unchanged(folder.files.edits)


def test_a_folder_that_is_gone_is_not_taken_for_deleted_files(folder):
    folder.shown("a")
    folder.root.rename(folder.root.with_name("away"))
    with pytest.raises(FolderGoneError):
        folder.outside.refresh()
    assert folder.shown("a") == ["abc"]


def test_a_save_that_another_modkit_left_half_done_is_mended_first(folder, monkeypatch):
    def die(path, missing_ok=False):
        raise KeyboardInterrupt

    folder.shown("ab")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr("pathlib.Path.unlink", die)
        their_save(folder, a="2bc", b=None)
    folder.meanwhile()
    assert folder.shown("ab") == ["2bc", None]


def test_new_files_of_the_game_are_no_part_of_a_merge(folder, tmp_path):
    folder.edit(a="1bc")
    folder.files.list(tmp_path, ".txt", recursive=True)
    own, _ = write(folder.root / "new.txt", "new"), write(tmp_path / "game/new.txt", "new")
    assert folder.meanwhile() == [own]
    assert len(folder.files.list(tmp_path, ".txt", recursive=True)) == 2


def test_edits_that_have_conflicts_of_their_own_are_separate_questions(folder):
    folder.edit("first", a="1bc", b="1yz")
    folder.edit("second", a="1b1", c="023")
    folder.on_disk(a="2b2")
    assert [(each.entry, each.values) for each in questions(folder)] == [
        ("second", ("c", "1", "2")),
        ("first", ("a", "1", "2")),
    ]


def test_edits_that_share_a_conflict_bring_all_their_others(folder):
    folder.edit(a="1bc", b="1yz")
    folder.edit(c="023")
    folder.on_disk(b="2yz")
    their_save(folder, a="2bc", c="923")
    assert [each.values.mine for each in questions(folder)] == ["1; 1; 0"]


def test_equal_conflicts_are_told_apart(folder):
    folder.on_disk(a="aba")
    folder.edit(a="1ba", b="1yz")
    folder.edit(a="1b1")
    folder.on_disk(a="2b2")
    assert fields(folder) == [("a", WHOLE_EDIT), ("a", "line 3")]


def test_a_version_that_cannot_be_shown_is_not_taken_in(folder):
    def verify():
        if folder.shown("a") == ["bad"]:
            raise ModkitError("half written")

    parts = folder.files, folder.history, folder.backups, merge
    folder.outside = OutsideChanges(*parts, verify, is_mod=False)
    folder.shown("a")
    with pytest.raises(ModkitError, match="half written"):
        folder.meanwhile(a="bad")
    assert (folder.shown("a"), folder.files.edits) == (["abc"], {})


def test_a_file_that_both_made_is_merged_as_new(folder):
    folder.files.list(folder.root, "", recursive=True)
    folder.edit(d="m")
    folder.on_disk(d="t")
    assert [each.values for each in questions(folder)] == [(None, "m", "t")]
