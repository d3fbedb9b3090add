from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from ui.widgets import theme


def go_to(user, typed, *keys, once=lambda dialog: True):
    """The box's lines when it closed."""

    def drive():
        if not (dialog := QApplication.activeModalWidget()):
            return
        waiting.stop()
        try:
            user.wait_until(dialog.text.hasFocus)
            user.type(typed)
            user.wait_until(lambda: bool(once(dialog)))
            user.press(*keys)
            lines.extend(choice[1:4] for choice in dialog.choices.shown)
        finally:
            if dialog.isVisible():
                dialog.reject()

    lines = []
    waiting = QTimer(interval=5, timeout=drive)
    waiting.start()
    user.press("Ctrl+P")
    user.wait_until(lambda: not waiting.isActive())
    return lines


def test_one_box_reaches_entries_fields_and_commands(user, demo):
    user.open(demo.civ4)
    user.wait_for_check()
    view, session = user.view, user.view.session
    assert go_to(user, "quick", "Return")[0] == ("Quick", "GAMESPEED_QUICK", "Game speed")
    assert view.tabs.currentWidget() is view.form
    go_to(user, "itrainpercent", "Return")
    assert session.selection == ("GameSpeedInfo", "GAMESPEED_QUICK", "iTrainPercent")

    go_to(
        user,
        "iNumCitiesAnarchyPercent",
        "Return",
        once=lambda box: box.chosen and box.chosen.detail.startswith("iNum"),
    )
    assert (session.selection.kind, session.selection.field) == (
        "WorldInfo",
        "iNumCitiesAnarchyPercent",
    )
    assert view.tabs.currentWidget() is view.table

    assert go_to(user, "")[0][1] == "GAMESPEED_QUICK"
    assert all(sort.startswith("Command") for _, _, sort in go_to(user, ">source", "Return"))
    assert view.tabs.currentWidget() is view.source


def test_enter_does_nothing_where_nothing_matches(user):
    assert go_to(user, "no such thing", "Return") == []
    assert user.view is None


def test_the_toolbar_has_what_the_game_can_do_in_the_themes_colours(user, demo):
    def buttons():
        return {each.iconText(): each for each in user.window.menus.toolbar.actions()}

    def ink():
        image = buttons()["Save"].icon().pixmap(20).toImage()
        return image.pixelColor(3, 10).lightness()

    user.open(demo.civ4)
    assert {"Save", "Undo", "Clone", "Compare", "Problems"} < {*buttons()}
    try:
        theme.apply("dark")
        user.wait_until(lambda: ink() > 200)
    finally:
        theme.apply("light")
    user.wait_until(lambda: ink() < 60)
    user.open(demo.civ2)
    assert "Compare" not in buttons()
