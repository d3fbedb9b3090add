import multiprocessing

from tests.helpers import replace_in


def test_checking_can_be_stopped_and_started_again(user, demo):
    replace_in(next(demo.civ4.path.rglob("CIV4GameSpeedInfo.xml")), "</iTrainPercent>", "</iTrain>")
    user.open(demo.civ4)
    problems, checker = user.view.problems, user.view.session.checker
    checker.start()
    assert problems.stop.isVisible()
    problems.stop.click()
    assert not checker.is_checking
    assert problems.windowTitle() == "Problems: not checked"
    problems.resume.click()
    user.wait_for_check()
    assert "unreadable-file" in {finding.key for finding in checker.findings}
    assert not problems.stop.isVisible()
    assert not problems.resume.isVisible()


def test_a_search_says_so_if_checking_stopped_before_the_names_were_read(user, demo):
    user.window.open(demo.civ4)
    user.view.session.checker.cancel()
    navigator = user.view.navigator
    navigator.search.setText("axeman")
    navigator.show_data()
    assert navigator.tree.topLevelItem(0).text(0) == "Check Again to search all"


def test_a_checker_that_dies_is_listed_as_a_problem_and_can_be_started_again(user, demo):
    others = multiprocessing.active_children()
    user.open(demo.civ4)
    checker = user.view.session.checker
    [worker] = {*multiprocessing.active_children()} - {*others}
    worker.kill()
    user.type("500")
    user.press("Return")
    user.wait_for_check()
    assert [finding.key for finding in checker.findings] == ["check-failed"]
    checker.start()
    user.wait_for_check()
    assert "check-failed" not in [finding.key for finding in checker.findings]
