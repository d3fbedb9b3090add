import json

import pytest
from PySide6.QtCore import Qt

from modkit.storage import settings
from tests.ui.conftest import settle
from ui.previews.solve_dialog import SolveDialog
from ui.window import memory
from ui.window.docks import LEFT, RIGHT
from ui.window.main_window import MainWindow


def is_on_screen(window):
    return window.screen().availableGeometry().intersects(window.frameGeometry())


def test_panes_stay_as_they_were_left_until_the_layout_is_reset(user, demo):
    def reopen():
        settle()
        user.window.close_workspace()
        user.open(demo.civ2)
        return parts()

    def parts():
        docks = user.view.docks
        return docks, docks.all[user.view.navigator], docks.all[user.view.problems]

    user.open(demo.civ2)
    docks, navigator, problems = parts()
    usual = navigator.size(), problems.size()
    docks.resizeDocks([problems], [250], Qt.Orientation.Vertical)
    navigator.switch.trigger()
    docks, navigator, problems = reopen()
    assert (navigator.isVisible(), problems.height()) == (False, 250)
    user.press("Ctrl+F")
    assert user.focused() is user.view.navigator.search

    docks.addDockWidget(RIGHT, navigator)
    problems.setFloating(True)
    problems.move(9000, 9000)
    docks, navigator, problems = reopen()
    assert docks.dockWidgetArea(navigator) == RIGHT
    assert problems.isFloating()
    assert is_on_screen(problems)

    docks.reset.trigger()
    settle()
    assert docks.dockWidgetArea(navigator) == LEFT
    assert (navigator.size(), problems.size()) == usual
    assert not user.view.second.isVisible()


def test_solving_brings_back_the_preview_that_it_is_about(user, demo, monkeypatch):
    asked = []
    monkeypatch.setattr(SolveDialog, "exec", lambda _: asked.append(user.view.previews.rule.name))
    user.open(demo.civ4)
    user.go_to("GameSpeedInfo", "GAMESPEED_EPIC", "iGrowthPercent")
    user.view.docks.all[user.view.side].close()
    user.go_to("GameSpeedInfo", "GAMESPEED_EPIC", "iAnarchyPercent")
    user.press("Ctrl+E")
    assert asked == ["anarchy"]


def test_a_window_from_a_screen_that_is_gone_comes_back_at_its_size(user):
    user.window.setGeometry(9000, 9000, 760, 600)
    assert not is_on_screen(user.window)
    user.window.close()
    again = MainWindow()
    again.show_fitted()
    assert again.height() == 600
    assert is_on_screen(again)
    again.close()


@pytest.mark.parametrize(
    "place",
    [
        7,
        {"entries": [["Gone", "A", ""], [1, 2, 3], "abc"], "tab": "Gone"},
        {"entries": [["scenario", "scenario", "no/such[9"]], "tab": ""},
    ],
)
def test_a_damaged_memory_is_passed_over_and_other_settings_are_kept(user, demo, place):
    user.open(demo.civ2)
    user.window.close_workspace()
    layouts = {panes: text[:40] for panes, text in settings.recall("window", {})["layouts"].items()}
    places = {str(demo.civ2.path): place}
    settings.remember("theme", "light")
    settings.remember("window", {"format": 1, "geometry": [], "layouts": layouts, "places": places})
    assert memory.geometry().isEmpty()
    user.open(demo.civ2)
    assert user.view.session.selection.entry == "scenario"
    assert user.view.navigator.isVisible()
    user.window.close_workspace()
    assert json.loads((settings.home() / "settings.json").read_text())["theme"] == "light"
    assert user.messages == []
