from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from modkit.base.errors import Place
from modkit.model.findings import Finding, Severity
from tests.helpers import replace_in, write
from tests.pictures import RED, add_units, picture
from tests.ui.conftest import settle
from ui.navigation.problem_rows import NEW


def messages(user):
    user.wait_for_check()
    return " ".join(problem.finding.text for problem in user.view.problems.rows.shown)


def test_findings_follow_edits_through_saving_and_undoing(user, demo):
    user.open(demo.civ4)
    assert "has no turns" not in messages(user)
    user.go_to("GameSpeedInfo", "GAMESPEED_QUICK", "GameTurnInfos/GameTurnInfo/iTurnsPerIncrement")
    user.type("0")
    user.press("Return")
    assert "GAMESPEED_QUICK: Step 1 has no turns" in messages(user)
    user.press("Ctrl+S", "Ctrl+Z")
    assert "has no turns" not in messages(user)


def test_one_click_mends_a_broken_file(user, demo):
    file = next(demo.civ4.path.rglob("CIV4GameSpeedInfo.xml"))
    original = file.read_bytes()
    replace_in(file, "</iTrainPercent>", "</iTrainpercent>")
    user.open(demo.civ4)
    assert "left out" in messages(user)
    problems = user.view.problems
    problems.list.selectRow(0)
    user.click(problems.fix)
    assert "left out" not in messages(user)
    user.press("Ctrl+S")
    assert file.read_bytes() == original


def test_findings_follow_scripts_and_pictures_on_disk(user, demo):
    def shows(words):
        user.wait_until(lambda: words in messages(user))

    assets = demo.civ4.path / "Assets"
    add_units(assets, "Art/Icon.dds")
    icon = write(assets / "Art/Icon.dds", picture(RED))
    user.open(demo.civ4)
    assert "Rules" not in messages(user)
    script = write(assets / "Python/Rules.py", "gc.getInfoTypeForString('UNIT_FIRST')")
    shows("Rules: No entry is called UNIT_FIRST")
    replace_in(script, "UNIT_FIRST", "UNIT_SECOND")
    shows("Rules: No entry is called UNIT_SECOND")
    write(icon, "no picture")
    shows("Art/Icon.dds is not a DDS picture")


def report(user, findings):
    checker = user.view.session.checker
    checker.findings = list(findings)
    checker.checked.emit()
    settle()


def listed(user):
    rows = user.view.problems.rows
    return [tuple(rows.cells(item)[:2]) for item in rows.shown]


def old_findings(file, count=2000, *, first_line=1):
    severities = (Severity.ERROR, Severity.NOTE)
    return [
        Finding(f"check-{n % 2}", severities[n % 2], Place(file, first_line + n), f"Fault {n}.")
        for n in range(count)
    ]


@pytest.fixture
def crowded(user, demo):
    """A mod that had 2,000 findings when it was opened."""
    user.open(demo.civ4)
    user.view.session.checker.stop()
    report(user, old_findings(next(demo.civ4.path.rglob("CIV4GameSpeedInfo.xml"))))
    return user.view.problems


def test_what_the_last_edit_caused_comes_first(user, crowded):
    file = crowded.rows.shown[0].finding.place.file
    moved = old_findings(file, first_line=7)
    first, second = (Finding("fresh", Severity.NOTE, Place(Path("B.xml")), t) for t in "12")
    crowded.list.scrollToBottom()
    report(user, [*moved, first])
    report(user, [*moved, first, second])
    assert listed(user)[:3] == [("new note", "2"), ("new note", "1"), ("error", "Fault 0.")]
    assert crowded.list.rowAt(0) == 0
    assert crowded.parent().windowTitle() == "Problems: 1,000 errors, 1,002 notes (2 new)"

    crowded.grouping.setCurrentText("By check")
    assert [title for _, title in listed(user)] == [NEW, "2", "1", "check-0", "check-1"]
    crowded.list.setFocus()
    user.press("Ctrl+End", "Return")
    assert listed(user)[4:6] == [("▾ 1,000", "check-1"), ("note", "Fault 1.")]


def test_the_list_is_filtered_by_words_severity_and_check(user, crowded):
    crowded.filter.setFocus()
    user.type("t 199.")
    assert listed(user) == [("note", "Fault 199."), ("note", "Fault 1199.")]
    assert crowded.windowTitle().endswith("(2 listed)")
    crowded.levels.setCurrentText("Only errors")
    assert listed(user) == []
    crowded.filter.clear()
    crowded.list.selectRow(1)
    crowded.copy.trigger()
    assert QApplication.clipboard().text().endswith("Info.xml:3: error: Fault 2.")
    crowded.only_alike.trigger()
    assert (crowded.filter.text(), len(listed(user))) == ("check-0", 1000)


def test_a_double_click_opens_the_problem_that_it_began_on(user, crowded):
    view, button = crowded.list, Qt.MouseButton.LeftButton
    point = view.viewport().mapToGlobal(view.visualRect(view.model().index(0, 1)).center())
    places = []
    crowded.place_chosen.connect(places.append)
    for click in (QTest.mouseClick, QTest.mouseDClick, QTest.mouseRelease):
        click(view.viewport(), button, pos=view.viewport().mapFromGlobal(point))
        settle()
    assert [place.line for place in places] == [1]
    assert user.view.tabs.currentWidget() is user.view.source


def test_a_problem_that_an_edit_caused_leads_back_to_its_entry(user, demo):
    user.open(demo.civ4)
    user.wait_for_check()
    user.go_to("GameSpeedInfo", "GAMESPEED_QUICK", "GameTurnInfos/GameTurnInfo/iTurnsPerIncrement")
    user.type("0")
    user.press("Return")
    user.go_to("EraInfo")
    user.wait_for_check()
    assert listed(user)[0][0].startswith("new ")
    user.view.problems.list.selectRow(0)
    user.view.problems.go_to_entry.trigger()
    assert user.view.session.selection[:2] == ("GameSpeedInfo", "GAMESPEED_QUICK")
