import pytest

from modkit import ModkitError
from modkit.merge.conflicts import Resolver, Side
from modkit.storage.contents import DiskFile
from tests.helpers import write
from tests.modkit.workspace.plain import Folder


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "mod", a="abc", b="xyz")


def changesets(folder):
    return [step.label for step in folder.history.unsaved_changesets]


def test_steps_go_back_and_forth_in_order(folder):
    folder.edit("first", a="Abc")
    folder.edit("second", a="ABc", b=None, c="")
    history = folder.history
    moves = [history.undo] * 3 + [history.redo] * 3
    assert [(getattr(move(), "label", None), *folder.shown("abc")) for move in moves] == [
        ("second", "Abc", "xyz", None),
        ("first", "abc", "xyz", None),
        (None, "abc", "xyz", None),
        ("first", "Abc", "xyz", None),
        ("second", "ABc", None, ""),
        (None, "ABc", None, ""),
    ]


def test_a_new_edit_ends_redo(folder):
    folder.edit(a="Abc")
    folder.history.undo()
    folder.edit(b="Xyz")
    assert (folder.history.redo(), folder.shown("ab")) == (None, ["abc", "Xyz"])


@pytest.mark.parametrize("texts", [[], ["abc"], ["Abc", "abc"]])
def test_an_edit_that_changes_nothing_is_no_step_and_keeps_redo(folder, texts):
    folder.edit("real", b="Xyz")
    folder.history.undo()
    with folder.history.step("nothing"):
        for text in texts:
            folder.files.write(folder.root / "a", "".join(f"{c}\n" for c in text).encode())
    assert (folder.history.next_undo, folder.history.next_redo.label) == (None, "real")


def test_a_file_that_ends_as_it_began_is_no_part_of_the_step(folder):
    a, b = folder.root / "a", folder.root / "b"
    with folder.history.step("edit"):
        for path, data in ((a, b"other"), (b, b"other"), (a, a.read_bytes())):
            folder.files.write(path, data)
    assert folder.history.next_undo.forward.keys() == {b}


def test_an_edit_that_fails_leaves_nothing(folder):
    def fail():
        with folder.history.step("edit"):
            folder.files.write(folder.root / "a", b"half")
            raise ModkitError("refused")

    with pytest.raises(ModkitError):
        fail()
    assert (folder.files.edits, folder.history.next_undo) == ({}, None)


@pytest.mark.parametrize("name", "ab")
def test_a_step_that_does_not_fit_one_file_changes_none(folder, name):
    folder.edit(a="Abc", b="Xyz")
    folder.files.write(folder.root / name, b"other")
    before = folder.files.edits
    with pytest.raises(ModkitError, match=f"{name}: this step no longer fits"):
        folder.history.undo()
    assert folder.files.edits == before


def test_only_my_unsaved_edits_of_several_files_are_changesets(folder):
    folder.edit("saved", a="1bc", b="1yz")
    folder.save()
    folder.edit("older", a="2bc", b="2yz")
    folder.edit("single", a="3bc")
    folder.meanwhile(a="1bC", b="1yZ")
    folder.edit("newer", a="4bC", b="4yZ")
    assert changesets(folder) == ["newer", "older"]


@pytest.mark.parametrize("theirs", [{}, {"a": "abC"}])
def test_an_edit_in_place_of_a_saved_one_is_unsaved(folder, theirs):
    folder.edit("saved", a="1bc", b="1yz")
    folder.meanwhile(**theirs)
    folder.save()
    folder.history.undo()
    folder.edit("new", a="2bc", b="2yz")
    assert changesets(folder) == ["new"]


class TestAfterOutsideChanges:
    def test_theirs_stay(self, folder):
        folder.edit(a="Abc")
        folder.edit(b="Xyz")
        folder.meanwhile(a="abC")
        folder.meanwhile(a="aBC", b="xyZ")
        moves = [folder.history.undo] * 2 + [folder.history.redo] * 2
        assert [move() and folder.shown("ab") for move in moves] == [
            ["ABC", "xyZ"],
            ["aBC", "xyZ"],
            ["ABC", "xyZ"],
            ["ABC", "XyZ"],
        ]

    def test_redo_ends_if_its_file_changed(self, folder):
        folder.edit(a="Abc")
        folder.history.undo()
        folder.meanwhile(a="abC")
        assert folder.history.redo() is None

    @pytest.mark.parametrize("theirs", [{}, {"b": "xyZ"}])
    def test_redo_outlasts_a_change_to_another_file(self, folder, theirs):
        folder.edit(a="Abc")
        folder.history.undo()
        folder.shown("b")
        folder.meanwhile(**theirs)
        assert (bool(folder.history.redo()), folder.shown("a")) == (True, ["Abc"])

    def test_redo_outlasts_a_look_at_the_disk_while_there_are_edits(self, folder):
        folder.edit(a="Abc")
        folder.edit(a="ABc")
        folder.history.undo()
        folder.meanwhile()
        assert (bool(folder.history.redo()), folder.shown("a")) == (True, ["ABc"])

    def test_a_merge_sees_their_other_files_which_may_use_what_i_renamed(self, folder):
        folder.edit(a="Abc")
        folder.shown("b")
        folder.meanwhile(b="xyZ")
        state = folder.history.without(folder.history.next_undo, {}, Resolver({}, Side.MINE))
        assert state == {folder.root / "a": b"a\nb\nc\n", folder.root / "b": b"x\ny\nZ\n"}

    def test_an_edit_after_several_steps_were_passed_is_unsaved(self, folder):
        for text in ("1bc", "2bc", "3bc"):
            folder.edit(a=text)
        folder.save()
        folder.meanwhile(a="Tbc")
        assert folder.history.undo() is None
        folder.edit("new", a="4bc", b="4yz")
        assert changesets(folder) == ["new"]

    def test_a_step_that_they_wrote_over_is_passed(self, folder):
        folder.edit("first", b="Xyz")
        folder.edit("lost", a="1bc")
        folder.save()
        folder.meanwhile(a="2bc")
        assert (folder.history.undo().label, folder.shown("ab")) == ("first", ["2bc", "xyz"])

    def test_so_is_one_of_several_files(self, folder):
        folder.edit(a="1bc", b="1yz")
        folder.save()
        folder.meanwhile(a="2bc", b="2yz")
        assert (folder.history.undo(), folder.shown("ab")) == (None, ["2bc", "2yz"])

    def test_what_is_left_of_a_step_in_one_file_is_undone(self, folder):
        folder.edit(a="1b1")
        folder.save()
        folder.meanwhile(a="2b1")
        assert (bool(folder.history.undo()), folder.shown("a")) == (True, ["2bc"])

    def test_a_step_of_several_files_is_undone_whole(self, folder):
        folder.edit(a="1bc", b="1yz")
        folder.meanwhile(a="abC")
        assert (bool(folder.history.undo()), folder.shown("ab")) == (True, ["abC", "xyz"])

    def test_or_not_at_all_and_the_one_before_it_still_is(self, folder):
        folder.edit(b="xyZ")
        folder.edit("both", a="1bc", b="1yZ")
        folder.save()
        folder.meanwhile(a="2bc")
        with pytest.raises(ModkitError, match="'both' can no longer be undone as a whole"):
            folder.history.undo()
        assert folder.shown("ab") == ["2bc", "1yZ"]
        assert (bool(folder.history.undo()), folder.shown("ab")) == (True, ["2bc", "1yz"])

    def test_a_step_that_gave_way_does_not_come_back(self, folder):
        folder.edit(a="1bc")
        folder.meanwhile(a="2bc")
        folder.outside.settle(dict.fromkeys(folder.outside.conflicts, Side.THEIRS))
        assert (folder.history.undo(), folder.history.redo()) == (None, None)
        assert folder.shown("a") == ["2bc"]


class TestFilesLeftOnDisk:
    @pytest.fixture
    def art(self, folder, tmp_path):
        with folder.history.step("copy"):
            folder.files.write(folder.root / "a", DiskFile.at(write(tmp_path / "new", "new")))
        return folder.root / "a"

    def test_undo_does_not_read_them(self, folder, art):
        folder.history.undo()
        assert folder.files.edits == {}
        folder.history.redo()
        assert isinstance(folder.files.edits[art], DiskFile)

    def test_after_a_save_the_old_one_comes_from_the_backup(self, folder, art):
        folder.save()
        folder.history.undo()
        folder.save()
        assert art.read_bytes() == b"a\nb\nc\n"

    def test_a_step_fits_the_same_bytes_on_disk(self, folder):
        folder.edit(a="1")
        folder.save()
        folder.files.note_on_disk(folder.root / "a", DiskFile.at(folder.root / "a"))
        assert (bool(folder.history.undo()), folder.shown("a")) == (True, ["abc"])

    def test_other_contents_are_not_replaced(self, folder, art):
        folder.files.write(art, b"other")
        with pytest.raises(ModkitError, match="no longer fits"):
            folder.history.undo()


def test_steps_follow_a_moved_folder(folder):
    folder.edit("saved", a="1bc", b="1yz")
    folder.save()
    folder.edit("unsaved", a="2bc", b="2yz")
    folder.edit("undone", a="3bc")
    folder.history.undo()
    moved = Folder(folder.root.rename(folder.root.with_name("moved")))
    moved.files.take_over(folder.files, lambda path: moved.root / path.name)
    moved.history.take_over(folder.history, lambda path: moved.root / path.name)
    assert changesets(moved) == ["unsaved"]
    moves = [moved.history.redo] + [moved.history.undo] * 3
    assert [move() and moved.shown("a")[0] for move in moves] == ["3bc", "2bc", "1bc", "abc"]
