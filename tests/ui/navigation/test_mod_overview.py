import re

from PySide6.QtCore import QUrl

from tests.helpers import write
from tests.ui.conftest import settle


def follow(overview, text):
    html = overview.text.toHtml()
    target = re.findall(rf'href="(link:\d+)"><span[^>]*>{text}<', html)[0]
    overview.text.anchorClicked.emit(QUrl(target))


def test_a_mod_opens_on_its_changes_and_findings_as_they_come(user, demo):
    write(demo.civ4.path / "Assets/Python/Rules.py", "gc.getInfoTypeForString('UNIT_NOBODY')")
    user.window.open(demo.civ4)
    settle()
    view, overview = user.view, user.view.mod_overview
    assert view.tabs.currentWidget() is overview
    assert "Counting… It has files for 1 kind" in overview.text.toPlainText()

    user.wait_until(lambda: not view.is_busy)
    assert "1 entry differs from the game's" in overview.text.toPlainText()
    (finding,) = (each for each in view.session.checker.findings if "NOBODY" in each.message)
    follow(overview, finding.key)
    assert [row.finding for row in view.problems.rows.shown] == [finding]
    follow(overview, "Game speed")
    assert view.table.model.kind == "GameSpeedInfo"
    assert view.tabs.currentWidget() is view.table


def test_the_overview_leads_back_to_where_the_mod_was_left(user, demo):
    field = ("culture", "CULTURE_STRONG", "iThreshold")
    user.open(demo.old_world)
    user.go_to(*field)
    user.window.close_workspace()
    user.window.open(demo.old_world)
    settle()
    view = user.view
    assert view.session.selection == field
    assert "Where you left off\nCULTURE_STRONG" in view.mod_overview.text.toPlainText()
    user.press("Tab", "Return")
    assert user.focused() is view.form.view
    assert view.session.selection == field


def test_a_demo_opens_on_the_field_of_its_tour(user, demo):
    user.window.open(demo.civ4, {"cities": 13})
    assert user.view.tabs.currentWidget() is user.view.table
