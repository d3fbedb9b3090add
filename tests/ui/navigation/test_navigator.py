from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from modkit.model.address import Address

EPIC = Address("GameSpeedInfo", "GAMESPEED_EPIC", "iAnarchyPercent")


def test_enter_opens_the_best_match_and_the_focus_does_not_take_it_away(user, demo):
    user.open(demo.civ4)
    user.wait_for_check()
    view = user.view
    user.press("Ctrl+F")
    user.type("quick")
    user.press("Return")
    assert view.session.selection[:2] == ("GameSpeedInfo", "GAMESPEED_QUICK")
    assert view.tabs.currentWidget() is view.form

    # As after cloning: the list is made anew, and what is selected is not in it.
    view.form.setFocus()
    view.session.note_change(EPIC)
    view.navigator.tree.setFocus(Qt.FocusReason.ActiveWindowFocusReason)
    assert view.session.selection == EPIC


def test_the_context_menu_opens_an_entry_beside_the_selected_one(user, demo):
    user.open(demo.civ4)
    tree = user.view.navigator.tree
    point = tree.visualItemRect(tree.itemBelow(tree.currentItem())).center()
    QTest.mouseClick(tree.viewport(), Qt.MouseButton.RightButton, pos=point)
    asking = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, tree.mapToGlobal(point))
    QApplication.sendEvent(tree.viewport(), asking)
    offered = {item.text() for item in QApplication.activePopupWidget().actions()}
    assert {"&Clone Entry…", "&Used By…"} < offered
    user.press("Down", "Return")
    assert user.view.session.selection == EPIC
    assert user.view.second.form.session.selection.entry == "GAMESPEED_MARATHON"
    assert user.view.second.isVisible()
