import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QAccessible, QAction
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit

from modkit.demo import DEMOS, writable_copy
from tests.ui.answering import when_asked
from tests.ui.conftest import settle
from ui.widgets import dialogs
from ui.widgets.focus_ring import FocusRing
from ui.window.file_dialogs import ListDialog
from ui.window.help import CommandsDialog
from ui.window.panes import tab_stops

each_demo = pytest.mark.parametrize("demo", DEMOS, ids=lambda demo: demo.title)


def tabbed_through(user, key="Tab"):
    """Each control once, up to the first again. A text with links takes a press for each."""
    visited = [user.focused()]
    for _ in range(150):
        user.press(key)
        if user.focused() is not visited[-1]:
            if user.focused() is visited[0]:
                return visited
            visited.append(user.focused())
    pytest.fail(f"the focus is trapped at {visited[-1]}")


def spoken_name(control):
    """On Linux, Qt gives a combo box's current text as its name."""
    if isinstance(control, QComboBox):
        return control.accessibleName()
    return QAccessible.queryAccessibleInterface(control).text(QAccessible.Text.Name)


def in_commands(user, *, typed, keys):
    def drive():
        dialog = QApplication.activeModalWidget()
        try:
            user.wait_until(dialog.filter.hasFocus)
            user.type(typed)
            user.press(*keys)
            stayed_open.append(dialog.isVisible())
        finally:
            if dialog.isVisible():
                dialog.reject()

    stayed_open = []
    when_asked(drive)
    user.press("F1")
    return stayed_open == [True]


def test_the_welcome_page_opens_a_demo_by_keys_alone(user):
    user.press("Tab", "Tab", "Tab", "Return")
    user.wait_until(lambda: user.view is not None)
    assert user.view.session.workspace.path.name == "Long Revolutions"


@each_demo
def test_tab_goes_all_the_way_round_from_every_tab(user, demo):
    user.open(demo.request(writable_copy()))
    view = user.view
    for tab in range(view.tabs.count()):
        view.show_tab(tab)
        visited = tabbed_through(user)
        assert {view.navigator.tree, view.previews.topics, view.tabs.tabBar()} < {*visited}


def test_tab_follows_the_page_after_the_conditions_are_rebuilt(user, demo):
    user.open(demo.civ4)
    previews = user.view.previews
    user.wait_for_check()
    first = previews.rule
    previews.show_rule(previews.rules[-1])
    previews.show_rule(first)
    settle()
    forward = tabbed_through(user)
    controls = previews.conditions.controls
    wanted = [previews.rule_box, controls["speed"], controls["cities"], previews.explanation]
    assert [control for control in forward if control in wanted] == wanted
    assert tabbed_through(user, "Shift+Tab")[1:] == forward[:0:-1]


@each_demo
def test_every_control_has_a_name_for_screen_readers(user, demo):
    user.open(demo.request(writable_copy()))
    for tab in range(user.view.tabs.count()):
        user.view.show_tab(tab)
        settle()
        assert [stop for stop in tab_stops(user.view) if not spoken_name(stop)] == []


def test_f6_goes_from_pane_to_pane_and_marks_the_focus(user, demo):
    user.open(demo.civ4)
    view = user.view
    for control in (view.problems.list, view.side.card.text, view.navigator.tree, view.table.view):
        user.press("F6")
        assert user.focused() is control
        assert [r.parent() for r in view.findChildren(FocusRing) if r.isVisible()] == [control]
    user.press("Shift+F6")
    assert user.focused() is view.navigator.tree


def test_the_mark_stays_after_an_edit(user, demo):
    user.open(demo.civ4)
    user.press("Shift+F6", "F6")
    user.type("300")
    user.press("Return")
    assert [ring.isVisible() for ring in user.view.table.view.findChildren(FocusRing)].count(
        True
    ) == 1


def test_a_narrow_column_widens_to_show_the_old_value(user, demo):
    user.open(demo.civ2)
    user.go_to("city", "city:0", "size")
    user.view.show_tab(0)
    user.type("9")
    user.press("Return")
    view = user.view.table.view
    cell = view.currentIndex()
    assert cell.data() == "9  (saved: 8)"
    assert view.columnWidth(cell.column()) > view.fontMetrics().horizontalAdvance(cell.data())


def test_leaving_a_pane_commits_what_is_being_typed(user, demo):
    user.open(demo.civ4)
    user.type("300")
    assert isinstance(user.focused(), QLineEdit)
    user.press("Shift+F6")
    assert user.focused() is user.view.navigator.tree
    assert user.view.session.selected_field().text == "300"


def test_the_tabs_can_be_stepped_through_without_digits(user, demo):
    user.open(demo.civ4)
    user.press("Ctrl+PgDown")
    assert user.focused() is user.view.form.view
    user.press("Ctrl+PgUp", "Ctrl+PgUp")
    assert user.view.tabs.currentWidget() is user.view.mod_overview


def test_no_command_needs_a_digit_or_a_sign_which_some_layouts_shift(user, demo):
    user.open(demo.civ4)
    view = user.view
    reached_otherwise = {*map(view.tabs.tabText, range(view.tabs.count())), "Saved Game"}
    needing = {
        command.iconText()
        for command in user.window.findChildren(QAction)
        if (keys := command.shortcut().toString().rpartition("+")[2])
        and len(keys) == 1
        and not keys.isalpha()
    }
    assert needing == reached_otherwise


def test_the_list_of_commands_has_their_keys(user, demo):
    user.open(demo.civ4)
    tree = CommandsDialog(user.window).list
    items = map(tree.topLevelItem, range(tree.topLevelItemCount()))
    listed = {tuple(map(item.text, range(3))) for item in items}
    assert {("View", "Next Pane", "F6"), ("View", "Follow Reference", "F12")} < listed
    assert ("Edit > Move", "Move Entry To…", "") in listed


def test_a_command_is_found_and_run_from_the_list(user, demo):
    user.open(demo.civ4)
    assert not in_commands(user, typed="view tab", keys=["Down", "Return"])
    assert user.view.tabs.currentWidget() is user.view.form


@pytest.mark.parametrize("typed", ["redo", "no such thing"])
def test_enter_runs_nothing_that_is_disabled_or_filtered_out(user, demo, typed):
    user.open(demo.civ4)
    assert in_commands(user, typed=typed, keys=["Return"])


def test_about_says_where_the_settings_are(user, monkeypatch):
    monkeypatch.setattr(dialogs, "inform", user.tell)
    user.window.menus.help.actions()[-1].trigger()
    assert str(writable_copy().parent) in user.messages[0]


@each_demo
def test_opening_does_not_grow_a_small_window(user, demo):
    """1366 by 768 at Windows' 125%, less the title bar and the task bar."""
    small = QSize(1093, 540)
    user.window.resize(small)
    user.open(demo.request(writable_copy()))
    assert user.window.size() == small


def test_a_dialog_shrinks_to_the_screen(user):
    dialog = ListDialog(user.window, "Long", ["A line"])
    dialog.resize(5000, 5000)
    dialog.show()
    room = dialog.screen().availableSize()
    assert dialog.width() < room.width()
    assert dialog.height() < room.height()
    dialog.close()
