"""Another program changes what is being edited in the window, or its folder is moved."""

import pytest

from tests.helpers import opened, replace_in
from tests.ui.window.test_faults import EPIC_ANARCHY, SPEEDS, edit
from ui.compare.conflict_list import ConflictsDialog
from ui.widgets import dialogs


def test_a_change_to_another_field_is_merged_without_a_question(user, demo):
    edit(user, demo.civ4)
    other = opened(demo.civ4)
    other.set("GAMESPEED_EPIC", "iGrowthPercent", 77)
    other.save()
    user.wait_until(lambda: "kept your edits" in user.window.statusBar().currentMessage())
    assert (user.result, user.view.disk.isVisible()) == (5, False)
    user.press("Ctrl+Z")
    assert (user.result, user.window.isWindowModified()) == (2, False)
    user.press("Ctrl+Y", "Ctrl+S")
    text = (demo.civ4.path / SPEEDS).read_text()
    assert (f"{EPIC_ANARCHY}500" in text, ">77<" in text) == (True, True)


@pytest.mark.parametrize(("key", "result"), [("Alt+M", 5), ("Alt+T", 8), ("Escape", 8)])
def test_saving_asks_about_the_field_in_conflict(user, demo, monkeypatch, key, result):
    def answer(dialog):
        dialog.show()
        dialog.activateWindow()
        user.wait_until(dialog.isActiveWindow)
        row = dialog.conflicts.tree.topLevelItem(0)
        cells = ["GAMESPEED_EPIC", "iAnarchyPercent", "200", "500", "800"]
        assert [row.text(number) for number in range(5)] == cells
        user.press(key)
        if key != "Escape":
            user.wait_until(dialog.accept_button.isEnabled)
            user.click(dialog.accept_button)
        return dialog.result()

    monkeypatch.setattr(ConflictsDialog, "exec", answer)
    edit(user, demo.civ4)
    file = demo.civ4.path / SPEEDS
    replace_in(file, f"{EPIC_ANARCHY}200", f"{EPIC_ANARCHY}800")
    user.wait_until(user.view.disk.isVisible)
    assert "GAMESPEED_EPIC iAnarchyPercent" in user.view.disk.question.text()
    assert user.view.disk.save() == (key != "Escape")
    assert f"{EPIC_ANARCHY}{result}00" in file.read_text()
    assert user.view.disk.isVisible() == (key == "Escape")


@pytest.mark.parametrize("way", ["the bar", "saving", "closing"])
def test_the_edits_follow_a_moved_folder(user, demo, tmp_path, monkeypatch, way):
    edit(user, demo.civ4)
    old, new = demo.civ4.path, demo.civ4.path.rename(tmp_path.resolve() / "Moved")
    monkeypatch.setattr(dialogs, "pick_folder", lambda *_: new)
    user.wait_until(user.view.disk.find_folder.isVisible)
    if way == "the bar":
        user.click(user.view.disk.find_folder)
        assert (user.result, user.window.isWindowModified()) == (5, True)
        user.press("Ctrl+S")
    else:
        user.answers = ["Save"] * (way == "closing") + ["Find the Folder…"]
        user.press("Ctrl+S") if way == "saving" else user.window.close_workspace()
        user.press("Shift")
    assert (f"{EPIC_ANARCHY}500" in (new / SPEEDS).read_text(), old.exists()) == (True, False)
    if way == "closing":
        assert user.view is None
    else:
        assert (user.view.session.workspace.path, user.window.isWindowModified()) == (new, False)
        user.press("Ctrl+Z")
        assert user.result == 2


def test_a_cancelled_search_for_the_folder_writes_nothing(user, demo, tmp_path):
    edit(user, demo.civ4)
    demo.civ4.path.rename(tmp_path / "Moved")
    user.answers = [None]
    assert (user.view.disk.save(), demo.civ4.path.exists(), user.result) == (False, False, 5)
