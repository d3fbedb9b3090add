from tests.helpers import replace_in


def messages(user):
    user.wait_for_check()
    rows = user.view.problems.list
    return " ".join(rows.topLevelItem(n).text(2) for n in range(rows.topLevelItemCount()))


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
    problems.list.setCurrentItem(problems.list.topLevelItem(0))
    user.click(problems.fix)
    assert "left out" not in messages(user)
    user.press("Ctrl+S")
    assert file.read_bytes() == original
