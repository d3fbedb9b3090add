import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest

from modkit.rules.grid import Grid
from tests.helpers import write


def test_the_lit_path_follows_a_cost_as_it_is_typed(user, demo):
    user.open(demo.civ4)
    user.go_to("TechInfo", "TECH_CODE_OF_LAWS", "OrPreReqs")
    view = user.view.previews.pictures.graph
    assert set(view.graph.lit) == {
        "TECH_STARGAZING",
        "TECH_RITUAL",
        "TECH_SCRIPT",
        "TECH_CODE_OF_LAWS",
    }
    view.point_at("TECH_RITUAL")
    corner = view.drawing.rects["TECH_RITUAL"].center().toPoint()
    corner.setX(corner.x() - view.horizontalScrollBar().value())
    corner.setY(corner.y() - view.verticalScrollBar().value())
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=corner)
    assert user.view.session.selection == ("TechInfo", "TECH_RITUAL", "iCost")
    user.view.focus_editor()
    user.type("1000")
    assert view.graph.values["TECH_RITUAL"] == 1950  # Standard map, Epic speed.
    assert ("TECH_RITUAL" in view.graph.lit, "TECH_MARKETS" in view.graph.lit) == (False, True)
    user.press("Escape")
    view.setFocus()
    user.press("Left", "Space")
    assert user.result["techs"] == ["TECH_STARGAZING"]


def test_a_grid_follows_typing_and_warns_of_a_dll(user, demo):
    write(demo.civ4.path / "Assets/CvGameCoreDLL.dll", b"MZ")
    user.open(demo.civ4)
    user.go_to("GameSpeedInfo", "GAMESPEED_QUICK", "iGrowthPercent")
    user.press("Ctrl+G")
    user.view.focus_editor()
    user.type("50")
    previews = user.view.previews
    grid = previews.pictures.grid
    user.wait_until(lambda: not grid.filling.is_running)
    assert [grid.table.item(0, n).text() for n in range(2)] == ["● 11 food", "22 food"]
    assert previews.caveats.isVisible()
    assert "stock rules" in previews.caveats.text()


def test_a_choice_is_not_carried_to_a_rule_where_it_means_something_else(user, demo):
    user.open(demo.civ4)
    previews = user.view.previews
    previews.choose({"civics": "2"})
    user.go_to("HandicapInfo", "HANDICAP_NOBLE", "iCivicUpkeepPercent")
    assert previews.rule.name == "civic_upkeep"
    previews.choose({"population": "200"})
    user.go_to("GameSpeedInfo", "GAMESPEED_EPIC", "iGrowthPercent")
    assert user.result == 33
    user.go_to("GameSpeedInfo", "GAMESPEED_EPIC", "iAnarchyPercent")
    assert previews.preview.inputs["civics"] == 2


def test_a_grid_that_is_put_away_computes_no_more_cells(user, demo, monkeypatch):
    user.open(demo.civ4)
    previews, computed = user.view.previews, []
    previews.as_grid.trigger()
    previews.as_grid.trigger()
    monkeypatch.setattr(Grid, "cell", lambda *cell: computed.append(cell))
    QTest.qWait(50)
    assert not computed


def test_repainting_only_the_changed_boxes_leaves_nothing_stale(user, demo):
    user.open(demo.civ4)
    user.go_to("TechInfo", "TECH_CODE_OF_LAWS", "OrPreReqs")
    user.go_to("TechInfo", "TECH_SCRIPT", "iCost")
    window, view = user.window, user.view.previews.pictures.graph
    area = QRect(view.viewport().mapTo(window, QPoint()), view.viewport().size())

    def on_screen():
        return window.screen().grabWindow(window.winId()).toImage().copy(area)

    user.view.focus_editor()
    user.type("7")
    before = on_screen()
    user.type("1")
    typed = on_screen()
    view.viewport().repaint()
    assert before != typed == on_screen()


def test_technologies_in_one_cell_are_drawn_as_a_pile(user, demo):
    user.open(demo.civ4)
    user.go_to("TechInfo", "TECH_HERDING", "iGridY")
    drawing = user.view.previews.pictures.graph.drawing
    pair = ("TECH_STARGAZING", "TECH_HERDING")
    assert not drawing.rects[pair[0]].intersects(drawing.rects[pair[1]])
    user.view.focus_editor()
    user.type("1")
    under, over = (drawing.rects[name] for name in pair)
    assert under.contains(over.center())
    assert all("2 here" in drawing.texts(under)[name][1] for name in pair)
    assert drawing.box_at(under.topLeft()) == pair[0]


def test_a_ship_gets_an_opponent_that_it_can_fight(user, demo):
    [stock] = demo.civ4.base.rglob("CIV4UnitInfos.xml")
    text = stock.read_text()
    for unit, domain in {"ARCHER": "LAND", "WARRIOR": "SEA", "AXEMAN": "SEA"}.items():
        line = f"<Type>UNIT_{unit}</Type>"
        text = text.replace(line, f"{line}<Domain>DOMAIN_{domain}</Domain>")
    text = text.replace("SWORDSMAN</Type>", "SWORDSMAN</Type><Domain>DOMAIN_LAND</Domain>")
    write(demo.civ4.path / "Assets/XML/Units/CIV4UnitInfos.xml", text)
    user.open(demo.civ4)
    user.go_to("UnitInfo", "UNIT_AXEMAN", "iCombat")
    assert (user.result["attacker_strength"], user.result["defender_strength"]) == (500, 133)


def test_a_civilization_counts_only_while_it_is_selected(user, demo):
    free = "<FreeTechs><FreeTech><Tech>TECH_STARGAZING</Tech><b>1</b></FreeTech></FreeTechs>"
    entry = f"<CivilizationInfo><Type>CIVILIZATION_OURS</Type>{free}</CivilizationInfo>"
    text = f"<Civ4CivilizationInfos>{entry}</Civ4CivilizationInfos>"
    write(demo.civ4.path / "Assets/XML/Civilizations/CIV4CivilizationInfos.xml", text)
    user.open(demo.civ4)
    user.go_to("TechInfo", "TECH_RITUAL", "OrPreReqs")
    user.go_to("CivilizationInfo", "CIVILIZATION_OURS", "FreeTechs")
    assert user.result["techs"] == ["TECH_RITUAL"]
    user.go_to("TechInfo", "TECH_RITUAL", "OrPreReqs")
    assert user.result["techs"] == ["TECH_RITUAL", "TECH_STARGAZING"]


def test_the_tree_is_zoomed_dragged_and_given_a_goal(user, demo):
    def middle_of(name):
        return view.mapFromScene(view.drawing.rects[name].center())

    user.open(demo.civ4)
    user.go_to("TechInfo", "TECH_CODE_OF_LAWS", "OrPreReqs")
    view, left = user.view.previews.pictures.graph, Qt.MouseButton.LeftButton
    view.setFocus()
    user.type("+" * 9)
    assert view.zoom == pytest.approx(2.5)
    view.centerOn(view.drawing.rects["TECH_RITUAL"].center())
    middle, selection = middle_of("TECH_RITUAL"), user.view.session.selection
    start = view.mapFromScene(view.drawing.rects["TECH_RITUAL"].topRight()) + QPoint(9, 9)
    QTest.mousePress(view.viewport(), left, pos=start)
    QTest.mouseMove(view.viewport(), start - QPoint(30, 0))
    QTest.mouseRelease(view.viewport(), left, pos=start - QPoint(30, 0))
    assert (middle_of("TECH_RITUAL").x(), user.view.session.selection) == (
        middle.x() - 30,
        selection,
    )
    for event in (QTest.mouseDClick, QTest.mouseRelease):  # Or later tests find the button down.
        event(view.viewport(), left, pos=middle_of("TECH_RITUAL"))
    assert view.graph.goal == "TECH_RITUAL"
