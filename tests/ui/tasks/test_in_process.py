"""What another process works out, while the window waits."""

import multiprocessing
import time
from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from modkit.base.progress import report_progress
from modkit.edits.cloning import add_whole
from modkit.workspace.workspace import DeclinedError
from tests.ui.conftest import settle
from tests.ui.slowing import at_progress, escape, keys
from ui.editor import table_commands
from ui.editor.delete_dialog import DeleteDialog
from ui.editor.entry_dialogs import RenameDialog
from ui.tasks.waiting import in_process

SPEEDS, SAGA = "GameSpeedInfo", "GAMESPEED_SAGA"


def never_ending(workspace, **_):
    time.sleep(600)


@pytest.fixture
def workspace(user, demo):
    user.open(demo.civ4)
    workspace = user.view.session.workspace
    data = workspace.data
    add_whole(workspace, data.kind(SPEEDS), SAGA, data.find("GAMESPEED_EPIC"), name="Saga")
    user.view.session.note_change()
    user.go_to(SPEEDS, SAGA)
    return workspace


@pytest.mark.parametrize("whole", [True, False, None])
def test_deleting_a_clone_offers_its_text_and_companions(user, workspace, monkeypatch, whole):
    def answer(dialog):
        dialog.whole.setChecked(bool(whole))
        fates = {row.cells[0]: row.cells[1] for row in dialog.list.rows.rows}
        assert fates["TXT_KEY_GAMESPEED_SAGA"] == ("Is deleted too" if whole else "Stays, unused")
        assert fates["CULTURELEVEL_LEGENDARY"] == "Its row goes"
        return whole is not None and dialog.accept_button.isEnabled()

    monkeypatch.setattr(DeleteDialog, "exec", answer)
    user.view.commands.delete_entry.trigger()
    data = workspace.data
    assert bool(data.table(SPEEDS).get(SAGA)) == bool(data.uses(SAGA)) == (whole is None)
    assert bool(data.table("TEXT").get("TXT_KEY_GAMESPEED_SAGA")) == (not whole)
    assert user.messages == []  # One dialog has said it all.


@pytest.mark.parametrize(("choice", "left"), [("take_out", 1), ("keep", 2), (None, 2)])
def test_deleting_a_prerequisite_asks_about_its_uses(user, workspace, monkeypatch, choice, left):
    def answer(dialog):
        assert not dialog.accept_button.isEnabled()
        assert "TECH_CODE_OF_LAWS" in [row.cells[0] for row in dialog.list.rows.rows]
        if choice:
            getattr(dialog, choice).click()
        return dialog.accept_button.isEnabled()

    monkeypatch.setattr(DeleteDialog, "exec", answer)
    workspace.confirm = lambda warnings: True
    user.go_to("TechInfo", "TECH_RITUAL")
    user.view.commands.delete_entry.trigger()
    assert bool(workspace.data.search("TECH_RITUAL")) == (choice is None)
    assert len(workspace.data.find("TECH_CODE_OF_LAWS").root.child("OrPreReqs").children) == left


def test_cancelling_ends_the_process_and_changes_nothing(user, workspace):
    edits, processes = workspace.files.edits, multiprocessing.active_children()
    with at_progress(escape(user)) as seen, pytest.raises(DeclinedError):
        in_process("Starting…", workspace, never_ending)
    assert (len(seen), user.messages, workspace.files.edits) == (1, [], edits)
    assert {*multiprocessing.active_children()} <= {*processes}


def test_enter_renames_although_the_dialog_opened_with_nothing_to_accept(user, workspace):
    dialog = RenameDialog(user.view, workspace, user.view.session.selection)
    dialog.show()
    dialog.activateWindow()
    user.wait_until(lambda: dialog.is_listed and dialog.isActiveWindow())
    user.type("EDDA")
    user.press("Return")
    settle()
    assert (dialog.entry_id, dialog.result()) == ("GAMESPEED_EDDA", dialog.DialogCode.Accepted)


def test_many_cells_change_in_another_process_as_they_do_in_this_one(user, workspace, monkeypatch):
    def paste_and_revert():
        table.commands.paste.trigger()
        pasted = workspace.files.edits, user.window.statusBar().currentMessage()
        table.commands.revert.trigger()
        reverted = workspace.files.edits, user.window.statusBar().currentMessage()
        user.view.session.undo()
        user.view.session.undo()
        return pasted, reverted

    def counting(*arguments):
        waited.append(arguments)
        return in_process(*arguments)

    table, before, waited = user.view.table, workspace.files.edits, []
    monkeypatch.setattr(table_commands, "in_process", counting)
    user.view.show_tab(0)
    column = table.model.layout.fields.index("iGrowthPercent")
    QApplication.clipboard().setText("123")
    table.view.selectColumn(column)
    here = paste_and_revert()
    assert (here[0][1], waited, workspace.files.edits) == ("Changed 5 values.", [], before)

    monkeypatch.setattr(table_commands, "MOST_CELLS_HERE", 1)
    table.view.selectColumn(column)
    assert (paste_and_revert(), len(waited)) == (here, 2)

    table.view.selectColumn(column)
    monkeypatch.setattr(table_commands, "drafted", never_ending)
    with at_progress(escape(user)):
        table.commands.paste.trigger()
    assert (workspace.files.edits, user.view.session.refusal) == (before, "")


def until_there_is(workspace, path):
    report_progress("Waiting for the file…")
    while not path.exists():
        time.sleep(0.01)
    return "found"


def test_keys_typed_during_the_wait_cannot_accept_what_it_finds(user, workspace, tmp_path):
    def type_and_let_it_end():
        keys(user, "4", Qt.Key.Key_Return)
        painted.append(user.window.updatesEnabled())
        (tmp_path / "gate").touch()

    user.go_to(SPEEDS, SAGA, "iGrowthPercent")
    painted, edits = [], workspace.files.edits
    with at_progress(type_and_let_it_end):
        work = partial(until_there_is, path=tmp_path / "gate")
        assert in_process("Starting…", workspace, work) == "found"
    settle()
    assert (painted, workspace.files.edits) == ([True], edits)
    assert user.view.session.close_editor is None
