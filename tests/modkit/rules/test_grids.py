import pytest

from modkit import ModkitError
from modkit.games.catalogue import open_workspace
from modkit.rules.graph import Box, laid_out
from modkit.rules.grid import Grid, axis_inputs
from tests.helpers import opened, write


def column(report, key):
    return [[cell[key] for cell in row] for row in report["grid"]["cells"]]


def test_only_the_changed_speed_is_marked(demo):
    inputs = {"civics": 2, "cities": "1,13"}
    report = opened(demo.civ4).preview("anarchy", inputs, grid=["speed", "cities"])
    assert report["grid"]["axes"][0]["labels"] == ["Quick", "Normal", "Epic", "Marathon"]
    assert column(report, "result") == [[1, 1], [1, 2], [3, 4], [3, 4]]
    assert column(report, "differs") == [[False] * 2, [False] * 2, [True] * 2, [False] * 2]
    assert [cell["result"] for cell in column(report, "baseline")[2]] == [2, 3]


def test_a_grid_follows_a_tried_value(demo):
    trying = {"GAMESPEED_QUICK/iGrowthPercent": 50}
    report = opened(demo.civ4).preview("growth_threshold", trying=trying, grid=["speed"])
    assert column(report, "result") == [[11], [22], [33], [66]]


@pytest.mark.parametrize("game", ["civ4", "old_world", "civ2"])
def test_a_cell_of_any_input_is_what_the_preview_gives(demo, game):
    workspace = open_workspace(getattr(demo, game))
    for rule in workspace.rules:
        for item in axis_inputs(rule):
            grid = Grid(rule, [item.name], {}, workspace.data, workspace.baseline)
            *_, last = grid.places()
            whole = workspace.preview(rule, {item.name: grid.axes[0].values[-1]}, {}).edited
            assert grid.cell(last, {}).edited.result == whole.result


@pytest.mark.parametrize(
    ("names", "reason"),
    [(["speed", "speed"], "two different"), ([], "one input"), (["sped"], "Did you mean speed")],
)
def test_bad_axes(demo, names, reason):
    with pytest.raises(ModkitError, match=reason):
        opened(demo.civ4).preview("anarchy", grid=names)


def test_with_a_dll_every_preview_says_that_it_shows_the_stock_rules(demo):
    assert opened(demo.civ4).preview("anarchy")["notes"] == []
    write(demo.civ4.path / "Assets/CvGameCoreDLL.dll", b"MZ")
    project = opened(demo.civ4)
    for rule in project.rules():
        for grid in (None, [next(iter(rule["inputs"]))]):
            assert "stock rules" in " ".join(project.preview(rule["name"], grid=grid)["notes"])


def test_boxes_without_places_are_placed_by_their_links():
    boxes = {"c": Box(0, 0, ("a",), ("b",)), "a": Box(0, 0), "b": Box(0, 0)}
    assert laid_out(boxes) == {"a": (0, 0), "b": (0, 1), "c": (1, 0)}
