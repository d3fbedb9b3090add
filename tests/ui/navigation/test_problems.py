from tests.helpers import replace_in, write
from tests.pictures import RED, add_units, picture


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
