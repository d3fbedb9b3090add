from tests.helpers import replace_in


def test_checking_can_be_stopped_and_started_again(user, demo):
    replace_in(next(demo.civ4.path.rglob("CIV4GameSpeedInfo.xml")), "</iTrainPercent>", "</iTrain>")
    user.open(demo.civ4)
    problems, surveyor = user.view.problems, user.view.session.surveyor
    surveyor.start()
    assert problems.stop.isVisible()
    problems.stop.click()
    assert not surveyor.is_checking
    assert problems.title.text() == "Problems: not checked"
    problems.resume.click()
    user.wait_for_survey()
    assert "unreadable-file" in {finding.key for finding in surveyor.findings}
    assert not problems.stop.isVisible()
    assert not problems.resume.isVisible()


def test_a_search_says_so_if_checking_stopped_before_the_names_were_read(user, demo):
    user.window.open(demo.civ4)
    user.view.session.surveyor.cancel()
    navigator = user.view.navigator
    navigator.search.setText("axeman")
    navigator.show_data()
    assert navigator.tree.topLevelItem(0).text(0) == "Check Again to search all"
