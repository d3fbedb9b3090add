import shutil
import subprocess

import pytest

from modkit.model.address import Address
from tests.helpers import replace_in
from tests.pictures import BLUE, add_units, paint
from ui.compare.compare_window import CompareWindow
from ui.compare.earlier_version import Earlier
from ui.editor.icons import icon_for
from ui.navigation.search_windows import SearchWindow
from ui.widgets import dialogs
from ui.widgets.forms import ChoiceDialog

ANARCHY = Address("GameSpeedInfo", "GAMESPEED_EPIC", "iAnarchyPercent")


def opened_with(user, keys, kind):
    user.press(keys)
    window = user.view.navigation.window(kind)
    user.wait_until(window.isActiveWindow)
    return window


def rows(user, window, title):
    user.wait_until(lambda: not window.is_running)
    return [row.cells for row in window.lists[title].rows.shown]


def test_a_search_sees_unsaved_edits_and_leads_to_the_field(user, demo):
    user.open(demo.civ4)
    user.go_to(*ANARCHY)
    user.type("4321")
    user.press("Return")
    user.go_to("GameSpeedInfo", "GAMESPEED_QUICK")
    window = opened_with(user, "Ctrl+Shift+F", SearchWindow)
    user.type("4321")
    user.press("Return")
    assert [row[:2] for row in rows(user, window, "Matches")] == [ANARCHY[1:]]
    window.lists["Matches"].setFocus()
    user.press("Return")
    assert user.view.session.selection == ANARCHY
    assert window.isVisible()
    user.view.session.undo()
    assert "has changed" in window.status.text()


def test_closing_a_search_stops_it(user, demo):
    user.open(demo.civ4)
    window = opened_with(user, "Ctrl+Shift+F", SearchWindow)
    user.type("e")
    user.press("Return")
    assert window.is_running
    user.press("Escape")
    assert not window.is_running


def test_comparing_with_the_game_and_a_folder(user, demo, tmp_path):
    earlier = shutil.copytree(demo.old_world.path, tmp_path / "Earlier")
    replace_in(earlier / "Infos/culture-change.xml", ">3000<", ">2500<")
    user.open(demo.old_world)
    window = opened_with(user, "Ctrl+Shift+D", CompareWindow)
    assert rows(user, window, "Changes") == [("CULTURE_STRONG", "iThreshold", "2000 -> 3000")]
    window.lists["Changes"].setFocus()
    user.press("Return")
    assert user.view.session.selection == Address("culture", "CULTURE_STRONG", "iThreshold")
    window.earlier.kind.setCurrentIndex(Earlier.FOLDER)
    window.earlier.folder.setText(str(earlier))
    window.compare()
    assert rows(user, window, "Changes")[0][2] == "2500 -> 3000"
    window.earlier.folder.setText(str(tmp_path / "Nowhere"))
    window.compare()
    user.wait_until(lambda: not window.is_running)
    assert "Nowhere" in window.status.text()


@pytest.mark.skipif(not shutil.which("git"), reason="git is absent")
def test_comparing_with_a_revision_warns_about_saves(user, demo):
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], [*who, "commit", "-m", "Start"]):
        subprocess.run(["git", *words], cwd=demo.civ4.path, check=True, capture_output=True)
    user.open(demo.civ4)
    user.go_to(*ANARCHY)
    user.answers = ["Make the Edit"]
    user.press("Ctrl+Shift+Down")
    window = user.view.navigation.window(CompareWindow)
    window.earlier.kind.setCurrentIndex(Earlier.REVISION)
    opened_with(user, "Ctrl+Shift+D", CompareWindow)
    assert ["moved" in row[2] for row in rows(user, window, "Changes")] == [True]
    assert "by position" in rows(user, window, "Existing saves")[0][0]


def test_the_layers_of_the_selected_field_are_shown_and_lead_to_their_files(
    user, demo, monkeypatch
):
    monkeypatch.setattr(ChoiceDialog, "exec", lambda dialog: 1)
    user.open(demo.civ4)
    user.go_to(*ANARCHY)
    user.wait_until(lambda: "Sword: 150 (original)" in user.view.notes.text.toPlainText())
    user.press("Ctrl+L")
    assert user.view.tabs.currentWidget() is user.view.source


def test_a_chosen_icon_is_shown_checked_and_saved(user, demo, tmp_path, monkeypatch):
    add_units(demo.civ4.path / "Assets", "Art/packed.dds")
    monkeypatch.setattr(dialogs, "pick_file", lambda *_: paint(tmp_path / "axe.png", BLUE))
    user.open(demo.civ4)
    user.go_to("UnitInfo", "UNIT_A")
    user.wait_for_check()
    session = user.view.session
    keys = {finding.key for finding in session.checker.findings}
    user.answers = ["Make the Edit"]
    user.click(user.view.form.icon)
    assert not user.view.form.icon.icon().isNull()
    assert not user.view.navigator.tree.currentItem().icon(0).isNull()
    image = icon_for(session, Address("UnitInfo", "UNIT_B")).pixmap(16).toImage()
    assert image.pixelColor(8, 8).getRgb() == BLUE
    user.wait_for_check()
    assert {finding.key for finding in session.checker.findings} == keys
    user.press("Ctrl+S")
    assert [path.name for path in demo.civ4.path.rglob("*.dds")] == ["axe.dds"]
