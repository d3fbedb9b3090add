import shutil

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QLineEdit

from modkit.base.errors import Place
from tests.helpers import replace_in, write
from ui.widgets import dialogs
from ui.widgets.forms import FormDialog

CROWDING = "WorldInfo", "WORLDSIZE_STANDARD", "iCrowdingPercent"


def show_growth(user):
    user.go_to(*CROWDING)
    user.view.previews.choose({"population": 10, "speed": "GAMESPEED_NORMAL"})
    return user.view.previews


def test_a_new_tag_is_previewed_by_the_mods_cpp_which_is_linked_and_watched(
    user, demo, monkeypatch
):
    user.open(demo.cpp)
    previews = show_growth(user)
    assert user.result == 52
    assert "own C++" in previews.headline.text()
    assert previews.source_question.isHidden()
    user.type("10")
    assert user.result == 64
    user.press("Escape")

    monkeypatch.setattr(FormDialog, "ask", lambda box: box.findChild(QLineEdit).setText("huge"))
    previews.explanation.anchorClicked.emit(QUrl("assumed:0"))
    assert user.result == 47  # 3% on a huge map.

    previews.explanation.anchorClicked.emit(QUrl("code:0"))
    assert user.view.source.current_place() == Place(demo.cpp.path / "Source/CvCity.cpp", 5)
    replace_in(demo.cpp.path / "Source/CvCity.cpp", "iSize - 4", "iSize")
    user.wait_until(lambda: user.result == 52)


def test_the_window_asks_once_for_the_source_and_remembers_the_answer(user, demo, monkeypatch):
    moved = shutil.move(demo.cpp.path / "Source", demo.folder.parent / "elsewhere")
    write(demo.cpp.path / "Assets/CvGameCoreDLL.dll", b"MZ")
    user.open(demo.cpp)
    assert "stock formula" in user.view.previews.headline.text()
    user.click(user.view.previews.source_question.no)
    user.open(demo.cpp)
    view = user.view
    assert view.previews.source_question.isHidden()

    monkeypatch.setattr(dialogs, "pick_folder", lambda *_: moved)
    view.previews.source_question.choose.trigger()
    user.wait_until(lambda: user.view is not view)
    user.open(demo.cpp)
    show_growth(user)
    assert user.result == 52
    shutil.rmtree(moved)
    user.open(demo.cpp)
    assert user.view.session.workspace.data.lacks_source
