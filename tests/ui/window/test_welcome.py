import gc
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from modkit.demo import DEMOS
from modkit.storage import log
from tests.helpers import write
from tests.installed_games import install_civ4, install_mod, my_games
from ui.widgets import dialogs
from ui.widgets.lists import items_of
from ui.window import game_search
from ui.window.help import LogDialog, show_log


def searched(user):
    user.wait_until(lambda: not user.window.game_search.is_running)
    QApplication.processEvents()
    return user.window.centralWidget()


def rows(links):
    return [item.text(0) for item in items_of(links)]


@pytest.fixture
def page(user, demo, private_home):
    install_civ4(demo, private_home)
    install_mod(demo, my_games(private_home) / "MODS/Mine")
    write(my_games(private_home) / "Saves/single/Willem.CivBeyondSwordSave", "")
    user.window.find_games()
    return searched(user)


def test_one_click_opens_a_mod_of_an_installed_game(user, page):
    assert rows(page.mods) == ["Civilization IV: Beyond the Sword", "Mine", "The unmodded game"]
    assert rows(page.saves)[1:] == ["Willem"]
    middle = page.mods.visualItemRect(items_of(page.mods)[1]).center()
    QTest.mouseClick(page.mods.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    user.wait_until(lambda: user.view is not None)
    assert user.view.session.workspace.path.name == "Mine"
    user.window.close_workspace()
    assert "Mine" in rows(searched(user).mods)


def test_so_do_the_keys(user, page):
    user.press(*["Tab"] * (3 + len(DEMOS)), "Down", "Return")
    user.wait_until(lambda: user.view is not None)
    assert user.view.session.workspace.data.read_only()


def test_a_game_that_is_not_found_can_be_added(user, demo, monkeypatch):
    user.window.find_games()
    page = searched(user)
    assert page.status.isVisible()
    assert "No game was found" in page.status.text()
    monkeypatch.setattr(dialogs, "pick_folder", lambda *_: demo.old_world.base)
    user.click(page.add_game)
    assert rows(searched(user).mods) == ["Old World", "The unmodded game"]
    assert not page.status.isVisible()


def test_a_drive_that_does_not_answer_holds_nothing_up(user, demo, monkeypatch):
    answer = threading.Event()
    monkeypatch.setattr(game_search, "installed_games", lambda: answer.wait(60) and [])
    user.window.find_games()
    assert user.window.game_search.is_running
    user.open(demo.civ2)
    answer.set()
    assert (bool(user.view), user.window.game_search.is_running, gc.isenabled()) == (
        True,
        False,
        True,
    )


def test_the_log_is_copied_from_the_help_menu(user, monkeypatch):
    write(log.file(), "<b>A fault</b>")
    monkeypatch.setattr(LogDialog, "exec", lambda dialog: True)
    show_log(user.window)
    assert QApplication.clipboard().text() == "<b>A fault</b>"
