import pytest
from PySide6.QtWidgets import QApplication

import modkit
from tests.ui.answering import when_asked
from ui.editor.text_panel import TextPanel

EPIC = ("GameSpeedInfo", "GAMESPEED_EPIC")


@pytest.fixture
def workspace(user, demo):
    user.open(demo.civ4)
    user.go_to(*EPIC)
    return user.view.session.workspace


def in_dialog(user, keys, fill):
    """Open a dialog, fill it in and accept it. Returns what `fill` does."""
    results = []

    def answer():
        dialog = QApplication.activeModalWidget()
        try:
            results.append(fill(dialog))
            dialog.accept_button.click()
        finally:
            dialog.close()

    when_asked(answer)
    user.press(keys)
    return results[0]


def test_a_clone_gets_its_name_and_companions_in_one_step(user, workspace):
    def fill(dialog):
        dialog.identifier.setText("GAMESPEED_SAGA")
        dialog.name.setText("Saga")

    in_dialog(user, "Ctrl+D", fill)
    assert workspace.data.name_of(EPIC[0], "GAMESPEED_SAGA") == "Saga"
    assert len(workspace.data.uses("GAMESPEED_SAGA")) == len(workspace.data.uses(EPIC[1])) > 0
    user.press("Ctrl+Z")
    assert not workspace.is_modified


def test_a_name_is_typed_in_each_language(user, workspace):
    user.press("Ctrl+T")
    user.type("Long")
    user.press("Return", "Return")
    user.type("Longue")
    user.press("Return", "Return")
    user.type("Dropped")
    user.press("Esc")
    text = workspace.data.find("TXT_KEY_GAMESPEED_EPIC").root
    assert [text.text_of(tag) for tag in ("English", "French")] == ["Long", "Longue"]
    assert text.text_of("German") != "Dropped"
    user.press("Ctrl+Z", "Ctrl+Z")
    assert not workspace.is_modified


def test_a_shared_name_is_marked_and_typing_over_it_spares_the_others(user, workspace):
    confirm = workspace.confirm
    modkit.Project(workspace).add(EPIC[0], "GAMESPEED_SAGA", clone=EPIC[1])
    workspace.confirm, name = confirm, workspace.data.name_of(*EPIC)
    user.view.session.note_change()
    user.go_to(EPIC[0], "GAMESPEED_SAGA")
    user.press("Ctrl+T")
    heading = user.view.findChild(TextPanel).tree.topLevelItem(0).text(0)
    assert heading.endswith("shared with GAMESPEED_EPIC")
    user.answers = ["Make the Edit"]
    user.type("Saga")
    user.press("Return")
    assert "also the text of GAMESPEED_EPIC" in user.messages[-1]
    names = [workspace.data.name_of(EPIC[0], speed) for speed in (EPIC[1], "GAMESPEED_SAGA")]
    assert names == [name, "Saga"]


@pytest.mark.parametrize("keys", ["Ctrl+S", "Ctrl+F", "Ctrl+1"])
def test_typed_text_is_kept_on_leaving(user, workspace, keys):
    user.press("Ctrl+T")
    user.type("Long")
    user.press(keys)
    assert workspace.data.name_of(*EPIC) == "Long"


def test_missing_text_leads_to_the_language(user, workspace):
    modkit.Project(workspace).set("TXT_KEY_GAMESPEED_EPIC", "English", "Long")

    def choose(dialog):
        dialog.language.setCurrentText("German")
        user.wait_until(dialog.accept_button.isEnabled)
        return dialog.count.text()

    assert in_dialog(user, "Ctrl+Shift+T", choose) == "1 to do"
    user.type("Episch")
    user.press("Return")
    assert workspace.data.find("TXT_KEY_GAMESPEED_EPIC").root.text_of("German") == "Episch"


def test_a_comment_is_checked_as_it_is_typed(user, workspace):
    def fill(dialog):
        dialog.box.setPlainText("a -- b")
        was_allowed = dialog.accept_button.isEnabled()
        dialog.box.setPlainText("was 150")
        return was_allowed

    user.go_to(*EPIC, "iGrowthPercent")
    assert not in_dialog(user, "Ctrl+/", fill)
    assert user.view.session.selected_field().comment == "was 150"


def test_a_rename_lists_its_uses_and_is_undone_at_once(user, workspace):
    def fill(dialog):
        dialog.identifier.setText("GAMESPEED_SAGA")
        assert not dialog.accept_button.isEnabled()
        user.wait_until(dialog.accept_button.isEnabled)
        return [row.cells[0] for row in dialog.uses.rows.rows]

    user.answers = ["Make the Edit"]
    assert in_dialog(user, "Ctrl+R", fill) == [*workspace.data.table("CultureLevelInfo").positions]
    assert user.view.session.selection.entry == "GAMESPEED_SAGA"
    user.press("Ctrl+Z")
    assert not workspace.is_modified
