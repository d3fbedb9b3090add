import pytest
from PySide6.QtWidgets import QDialog

from tests.ui.conftest import settle

EPIC = "GameSpeedInfo", "GAMESPEED_EPIC", "iAnarchyPercent"


@pytest.fixture
def in_dialog(user, monkeypatch):
    """Has a function play the user's part while the next dialog is open."""

    def expect(act):
        def run(dialog):
            dialog.show()
            dialog.activateWindow()
            user.wait_until(dialog.isActiveWindow)
            act(dialog)
            user.wait_until(dialog.isHidden)
            return dialog.result()

        monkeypatch.setattr(QDialog, "exec", run)

    return expect


def test_solving_for_the_selected_field_is_one_undo_step(user, demo, in_dialog):
    user.open(demo.civ4)
    user.go_to(*EPIC)
    user.view.previews.choose({"civics": 2, "cities": 20})
    before = user.result

    def act(dialog):
        user.wait_until(lambda: dialog.answer is not None)
        assert dialog.target.text() == str(before) != "1"
        user.type("1")
        user.press("Return")

    in_dialog(act)
    user.press("Ctrl+E")
    assert user.result == 1
    user.press("Ctrl+Z")
    assert user.result == before
    assert not user.view.session.workspace.is_modified


@pytest.mark.parametrize("keys", [("Tab", "Return"), ("Ctrl+E",)])
def test_the_keyboard_solves_for_a_link_in_the_steps(user, demo, in_dialog, keys):
    user.open(demo.civ4)
    user.go_to(*EPIC)
    explanation, fields = user.view.previews.explanation, []
    in_dialog(lambda dialog: (fields.append(dialog.field.currentText()), dialog.reject()))
    explanation.setFocus()
    user.press("Tab", *keys)
    assert fields == [str(explanation.links[0])] == ["BASE_CIVIC_ANARCHY_LENGTH/value"]


def test_deriving_a_speed(user, demo, in_dialog):
    user.open(demo.civ4)

    def act(dialog):
        dialog.controls["name"].setFocus()
        user.type("<b>Saga")
        user.wait_until(lambda: "<b>Saga" in dialog.shown.toPlainText())
        user.press("Return")

    in_dialog(act)
    user.view.solving.commands[-1].trigger()
    settle()
    assert user.view.session.selection.entry == "GAMESPEED_B_SAGA"
    user.press("Ctrl+Z")
    assert not user.view.session.workspace.is_modified
