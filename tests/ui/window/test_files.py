import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage

from modkit.workspace.game import Request
from tests.helpers import replace_in, write
from ui.widgets import dialogs, theme
from ui.window.help import submenus

SPEEDS = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
EPIC_ANARCHY = "-->\n\t\t\t<iAnarchyPercent>"


def test_a_file_saved_by_renaming_reloads_and_the_preview_follows(user, demo):
    user.open(demo.civ4)
    file = demo.civ4.path / SPEEDS
    temporary = write(file.with_suffix(".tmp"), file.read_bytes())
    replace_in(temporary, f"{EPIC_ANARCHY}200", f"{EPIC_ANARCHY}800")
    temporary.replace(file)
    user.wait_until(lambda: user.result == 8)
    assert not user.window.isWindowModified()


def test_a_value_being_typed_survives_a_reload(user, demo):
    user.open(demo.civ4)
    user.type("500")
    replace_in(demo.civ4.path / SPEEDS, "GAMESPEED_QUICK<", "GAMESPEED_FAST<")
    workspace = user.view.session.workspace
    user.wait_until(lambda: workspace.data.search("GAMESPEED_FAST") is not None)
    assert (user.result, user.view.disk.isVisible()) == (5, False)


def test_a_broken_file_is_listed_and_leads_to_its_line(user, demo):
    replace_in(demo.civ4.path / SPEEDS, "</Description>", "</Descriptio>")
    user.open(demo.civ4)
    user.wait_for_check()
    problems = user.view.problems.list
    assert problems.model().index(0, 2).data() == "CIV4GameSpeedInfo.xml:6"
    problems.setFocus()
    user.press("Return")
    assert user.view.source.code.textCursor().block().text().endswith("</Descriptio>")


@pytest.mark.parametrize(
    ("answer", "closes", "stored"),
    [(None, False, 200), ("Discard", True, 200), ("Save", True, 500)],
)
def test_closing_asks_first_even_in_mid_typing(user, demo, answer, closes, stored):
    user.open(demo.civ4)
    user.type("500")
    user.answers = [answer]
    assert user.window.close() == closes
    assert f"{EPIC_ANARCHY}{stored}" in (demo.civ4.path / SPEEDS).read_text()


def test_the_games_folder_is_asked_for_once(user, demo, monkeypatch):
    picks = [demo.folder, demo.civ4.base]
    monkeypatch.setattr(dialogs, "pick_folder", lambda *_: picks.pop(0))
    user.answers = ["Choose", "Choose"]
    user.open(replace(demo.civ4, base=None))
    assert "is not the game's folder" in user.messages[1]
    user.window.close_workspace()
    user.open(replace(demo.civ4, base=None))
    assert (len(user.messages), user.result) == (2, 2)


def test_what_cannot_be_opened_leaves_the_open_mod_alone(user, demo):
    user.open(demo.civ4)
    user.open(Request(write(demo.folder / "notes.sav", "{}")))
    assert "notes.sav could not be opened" in user.messages[0]
    assert (user.view.isEnabled(), user.result) == (True, 2)


def test_a_dropped_file_opens_and_becomes_recent(user, demo):
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(str(demo.civ2.path))])
    user.window.dropEvent(
        QDropEvent(
            QPointF(),
            Qt.DropAction.CopyAction,
            dragged,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    user.wait_until(lambda: user.view is not None)
    user.window.close_workspace()
    user.window.menus.recent[0].trigger()
    user.wait_until(lambda: user.view is not None)
    assert user.view.session.workspace.path == demo.civ2.path


def test_the_dark_theme_reaches_the_chart_and_is_remembered(user, demo):
    user.open(demo.civ4)
    menu = user.window.menus.view
    themes = submenus(menu)[menu.actions()[-1]]
    next(a for a in themes.actions() if "Dark" in a.text()).trigger()
    user.press("Ctrl+2")
    assert user.view.previews.chart.plot.grab().toImage().pixelColor(3, 3).name() == theme.DARK.base
    assert theme.chosen() == "dark"


def test_without_a_display_the_demo_prints_and_writes_a_screenshot(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "ui", "--demo"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    for result in ("4 turns  (game: 3 turns)", "Legendary: 180 turns", "Jun 1941 to Jun 1945"):
        assert result in done.stdout
    assert QImage(str(tmp_path / "modkit-demo.png")).width() == 1366
