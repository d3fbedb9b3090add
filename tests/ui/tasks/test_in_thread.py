"""Work on a thread, while the window waits."""

import threading
from contextlib import suppress

import pytest
import shiboken6
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QLabel

from modkit.base.errors import ModkitError
from modkit.base.progress import Cancelled
from modkit.edits.field_edits import set_value
from modkit.edits.xml.editor import XmlEditor
from modkit.model.address import Address
from modkit.model.table_columns import TableColumns
from modkit.model.tables import GameData
from modkit.workspace.workspace import DeclinedError
from tests.ui.conftest import settle
from tests.ui.slowing import escape, keys, progress, slowed
from ui.editor import entry_form, table_layout
from ui.session import session as session_module
from ui.tasks.event_blocker import EventBlocker
from ui.tasks.waiting import in_thread, in_window
from ui.widgets.building import LiveLabel, timer
from ui.widgets.dialogs import ask

EPIC = Address("GameSpeedInfo", "GAMESPEED_EPIC", "iGrowthPercent")
QUICK = EPIC._replace(entry="GAMESPEED_QUICK")
MARATHON = EPIC._replace(entry="GAMESPEED_MARATHON")
CULTURE = "CultureLevelInfo"


@pytest.fixture
def session(user, demo):
    user.open(demo.civ4)
    user.view.session.select(EPIC)
    user.focused()
    return user.view.session


def value(session, address):
    return session.workspace.locate(address).node.text


def click_cell(user, address):
    view = user.view.table.view
    centre = view.visualRect(view.model().index_of(address)).center()
    place = view.viewport().mapTo(user.window, centre)
    QTest.mouseClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)


def test_quick_work_shows_nothing_and_its_fault_comes_through(user):
    def fail():
        raise ModkitError("no")

    assert in_thread("", threading.current_thread) is not threading.main_thread()
    with pytest.raises(ModkitError, match="no"):
        in_thread("", fail)
    assert progress() is None


def test_a_question_is_asked_in_the_window_and_may_itself_wait(user):
    def question():
        return threading.current_thread(), in_thread("", lambda: 7)

    assert in_thread("", lambda: in_window(question)) == (threading.main_thread(), 7)


def test_keys_typed_meanwhile_arrive_afterwards_in_order(user, session):
    def type_ahead():
        keys(user, "4", "2", Qt.Key.Key_Return, (Qt.Key.Key_2, Qt.KeyboardModifier.ControlModifier))
        early.append((session.workspace.is_modified, user.view.tabs.currentIndex()))

    early = []
    with slowed(GameData, "table", type_ahead) as seen:
        assert session.select(QUICK)
    user.wait_until(lambda: user.view.form.isVisible())
    assert (seen, early) == (["Reading GAMESPEED_QUICK…"], [(False, 0)])
    assert session.workspace.locate(QUICK).node.text == "42"


def test_no_timer_or_click_reaches_the_workspace_meanwhile(user, session):
    def click():
        QTest.mouseClick(user.view.table.hide_defaults, Qt.MouseButton.LeftButton)
        ticks.start()
        QApplication.processEvents()
        order.append("read")

    order = []
    ticks = timer(user.window, 0, lambda: order.append("timer"))
    with slowed(GameData, "table", click):
        session.select(QUICK)
    settle()
    assert order == ["read", "timer"]
    assert not user.view.table.hide_defaults.isChecked()
    assert user.window.updatesEnabled()


@pytest.mark.parametrize("by_button", [False, True])
def test_a_cancelled_table_leaves_everything_as_it_was(user, session, by_button):
    def cancel():
        keys(user, "9")
        if by_button:
            user.click(progress().buttons.button(QDialogButtonBox.StandardButton.Cancel))
        else:
            keys(user, Qt.Key.Key_Escape)

    tree = user.view.navigator.tree
    [culture] = tree.findItems(
        "Culture Level", Qt.MatchFlag.MatchEndsWith | Qt.MatchFlag.MatchRecursive
    )
    with slowed(GameData, "table", cancel):
        tree.setCurrentItem(culture)
    settle()
    assert (session.selection, user.view.table.model.kind) == (EPIC, EPIC.kind)
    assert (tree.currentItem().address.entry, session.close_editor) == (EPIC.entry, None)
    tree.setCurrentItem(culture)
    assert user.view.table.model.kind == CULTURE


def test_a_cancelled_tab_goes_back_to_the_one_before(user, session):
    with slowed(entry_form, "outline", escape(user)):
        user.view.show_tab(1)
    user.wait_until(user.view.table.isVisible)
    user.view.show_tab(1)
    assert EPIC.entry in user.view.form.title.text()


def test_a_cancelled_filter_or_sort_is_taken_back(user, session):
    table = user.view.table
    header, rows = table.view.horizontalHeader(), table.model.layout.ids
    with slowed(table_layout, "searched_texts", escape(user)):
        table.filter.setText("epic")
    with slowed(TableColumns, "sorted", escape(user)):
        header.setSortIndicator(2, Qt.SortOrder.DescendingOrder)
    assert (table.filter.text(), header.sortIndicatorSection()) == ("", -1)
    assert table.model.layout.ids == rows


def test_a_cancelled_edit_is_not_made(user, session):
    with slowed(XmlEditor, "write", escape(user)):
        session.queue_value(EPIC, "42")
        assert not session.finish_editing()
    assert (session.workspace.is_modified, session.workspace.history.next_undo) == (False, None)


def test_an_edit_that_is_cancelled_too_late_counts_as_made(user, session):
    def edit():
        set_value(session.workspace, EPIC, "42")
        return session_module.nearest(session.workspace, EPIC)

    with slowed(session_module, "nearest", escape(user)):
        assert session.edit(edit)
    assert session.workspace.locate(EPIC).node.text == "42"
    assert user.view.commands.undo.isEnabled()


def test_cancelled_opening_keeps_what_was_open(user, session, demo):
    with slowed(GameData, "table", escape(user)) as seen:
        user.open(demo.old_world)
    assert seen == [f"Opening {demo.old_world.path.name}…"]
    assert (user.view.session, user.messages) == (session, [])


def test_closing_the_window_loses_no_edit(user, session):
    def type_and_close():
        keys(user, Qt.Key.Key_Down, "7")
        user.window.close()

    user.answers = [None]
    with slowed(XmlEditor, "write", type_and_close):
        session.queue_value(EPIC, "42")
        session.finish_editing()
    user.wait_until(lambda: bool(user.messages))
    assert user.messages[0].startswith("Save your edits first?")
    assert (value(session, EPIC), value(session, MARATHON)) == ("42", "7")


def test_keys_after_an_ignored_click_do_not_go_to_another_cell(user, session):
    def click_and_type():
        keys(user, "4", "2", Qt.Key.Key_Return)
        click_cell(user, MARATHON)
        keys(user, "7")

    with slowed(GameData, "table", click_and_type):
        session.select(QUICK)
    keys(user, "7", Qt.Key.Key_Return)
    user.wait_until(lambda: session.workspace.is_modified)
    for _ in range(5):
        settle()
    assert (value(session, QUICK), session.close_editor) == ("42", None)
    click_cell(user, MARATHON)
    keys(user, "7", Qt.Key.Key_Return)
    user.wait_until(lambda: value(session, MARATHON) == "7")


def test_a_click_does_not_overtake_the_keys_that_were_kept(user, session):
    with slowed(GameData, "table", lambda: keys(user, "4", "2", Qt.Key.Key_Return)):
        session.select(QUICK)
    view = user.view.table.view
    centre = view.visualRect(view.model().index_of(MARATHON)).center()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=centre)
    user.wait_until(lambda: session.workspace.is_modified)
    assert (value(session, QUICK), value(session, MARATHON)) == ("42", "300")


def test_keys_typed_ahead_do_not_answer_a_question(user, session):
    def decline():
        if box := QApplication.activeModalWidget():
            turns.append(box)
            if len(turns) == 10:
                box.reject()

    turns, ticks = [], timer(user.window, 0, decline, repeats=True)
    with slowed(GameData, "table", lambda: keys(user, "4", Qt.Key.Key_Return)):
        session.select(QUICK)
    ticks.start()
    assert ask(user.window, "Make this edit?", "", ["Make the Edit"]) is None
    ticks.stop()


def test_cancelled_work_asks_nothing(user, session):
    def work():
        with suppress(Cancelled):
            session.workspace.data.table(CULTURE)
        in_window(lambda: asked.append(True))

    asked = []
    with slowed(GameData, "table", escape(user)), pytest.raises(DeclinedError):
        in_thread("", work)
    assert not asked


def test_text_from_an_input_method_is_kept_like_keys(user, session):
    def compose():
        event = QInputMethodEvent()
        event.setCommitString("é")
        QApplication.sendEvent(box, event)
        early.append(box.text())

    early, box = [], user.view.table.filter
    box.setFocus()
    with slowed(GameData, "table", compose):
        session.select(QUICK)
    user.wait_until(lambda: box.text() == "é")
    assert early == [""]


def test_minimising_meanwhile_does_not_reach_the_workspace(user, session, monkeypatch):
    def minimise():
        with monkeypatch.context() as patch:
            patch.setattr(user.view.table.commands, "update", lambda: updates.append(True))
            for state in (Qt.WindowState.WindowMinimized, Qt.WindowState.WindowNoState):
                user.window.windowHandle().setWindowState(state)
                settle()

    updates = []
    with slowed(GameData, "table", minimise):
        session.select(QUICK)
    assert not updates


def test_a_cancelled_click_leaves_the_current_cell_highlighted(user, session):
    with slowed(GameData, "table", escape(user)):
        click_cell(user, QUICK)
    settle()
    view = user.view.table.view
    assert view.selectedIndexes() == [view.model().index_of(EPIC)]


def test_a_cancelled_click_in_the_list_keeps_the_tab(user, session):
    tree = user.view.navigator.tree
    centre = tree.visualItemRect(tree.itemAbove(tree.currentItem())).center()
    with slowed(GameData, "table", escape(user)):
        QTest.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=centre)
    settle()
    assert user.view.table.isVisible()
    assert tree.selectedItems() == [tree.currentItem()]


def test_a_click_is_completed_after_one_wait_upon_another(user, session):
    box, handle, button = (
        user.view.table.hide_defaults,
        user.window.windowHandle(),
        Qt.MouseButton.LeftButton,
    )
    place = {"pos": box.mapTo(user.window, QPoint(8, box.height() // 2))}
    QTest.mousePress(handle, button, **place)
    with EventBlocker(can_paint=False):
        QTest.mouseRelease(handle, button, **place)
    with EventBlocker(can_paint=False):
        QApplication.processEvents()
    settle()
    assert box.isChecked()


def test_the_window_is_painted_again_after_one_wait_upon_another(user, session):
    class Paints(QObject):
        count = 0

        def eventFilter(self, watched, event):  # noqa: N802
            self.count += event.type() == QEvent.Type.Paint
            return False

    paints = Paints()
    user.view.table.view.viewport().installEventFilter(paints)
    for _ in range(2):
        with EventBlocker(can_paint=False):
            QApplication.processEvents()
    assert paints.count == 0
    settle()
    assert paints.count > 0


def test_a_click_that_starts_a_wait_is_completed_afterwards(user, session):
    tree, handle, button = (
        user.view.navigator.tree,
        user.window.windowHandle(),
        Qt.MouseButton.LeftButton,
    )
    centre = tree.visualItemRect(tree.itemAbove(tree.currentItem())).center()
    place = {"pos": tree.viewport().mapTo(user.window, centre)}
    with slowed(GameData, "table", lambda: QTest.mouseRelease(handle, button, **place)):
        QTest.mousePress(handle, button, **place)
    user.wait_until(user.view.form.isVisible)
    assert session.selection == EPIC._replace(entry="GAMESPEED_NORMAL")


def test_an_event_put_off_for_a_widget_that_is_deleted_meanwhile_is_dropped(user):
    label = QLabel(user.window)
    with EventBlocker(can_paint=True) as blocker:
        assert blocker.eventFilter(label, QEvent(QEvent.Type.LayoutRequest))
        shiboken6.delete(label)
    assert user.window.updatesEnabled()


def test_a_resize_that_was_put_off_does_not_undo_a_later_one(user):
    holder = LiveLabel(1)
    holder.setParent(user.window)
    holder.show()
    with EventBlocker(can_paint=True):
        holder.resize(50, holder.height())
    holder.resize(300, holder.height())
    settle()
    assert holder.label.width() == 300
