from tests.modkit.api.test_plugins import installed  # noqa: F401


def test_a_plugins_rule_and_check_are_in_the_window(user, demo, installed):  # noqa: F811
    installed()
    user.open(demo.civ4)
    user.view.previews.topics.setCurrentText("Team")
    user.wait_until(lambda: user.view.previews.preview.rule.name == "army_cost")
    assert user.result == 75
    user.wait_for_check()
    assert "cheap-unit" in [finding.key for finding in user.view.session.checker.findings]
