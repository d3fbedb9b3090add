from tests.helpers import opened


def test_only_the_last_level_has_steps(demo):
    preview = opened(demo.old_world).preview("victory_points", {"level": "weak", "step": 1})
    assert preview["result"] is None
    assert "last level" in preview["no_result"]
