import pytest

from modkit.base.errors import ModkitError
from tests.helpers import opened
from tests.tech_mods import with_eras


def test_results_are_rounded_to_a_multiple(demo):
    def results(field, **how):
        cells = project.bulk_edit("UnitInfo", field, **how)["cells"]
        project.undo()
        return [int(cell["new"]) for cell in cells]

    project = opened(with_eras(demo))  # The costs are 15, 0, -1, 35 and 40.
    assert results("iCost", scale=150, round_to=5) == [25, 55, 60]
    assert results("iCost", scale=150, round_to=5, rounding="toward-zero") == [20, 50, 60]
    assert results("iCost", add=1, round_to=10, where="iCost>15") == [40]
    assert results("iCost", scale=10, round_to=5) == [5, 5, 5]


def test_an_unclear_bulk_edit_is_refused(demo):
    project = opened(with_eras(demo))
    for field, how, reason in (
        ("iCost", {"scale": 150, "round_to": 2.5}, "whole number"),
        ("iCost", {"scale": 150, "round_to": 0}, "above 0"),
        ("iCost", {"scale": 150, "add": 1}, "exactly one"),
        ("iCost", {"set": 7, "round_to": 5}, "can be rounded"),
        ("iCost", {"set": 7, "where": "iCost>"}, "needs a value"),
        ("Era", {"set": "ERA_MODERN"}, "cannot be changed"),
        ("Type", {"set": "UNIT_X"}, "cannot be changed"),
    ):
        with pytest.raises(ModkitError, match=reason):
            project.bulk_edit("UnitInfo", field, **how)
    assert project.changes() == {}
