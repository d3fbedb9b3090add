from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import modkit
from modkit.model.address import Address
from modkit.model.maps import Label
from tests.helpers import write
from tests.modkit.games.civ2.samples import events
from tests.ui.answering import when_asked
from ui.widgets import dialogs

LEFT = Qt.MouseButton.LeftButton


def in_dialog(fill):
    def answer():
        dialog = QApplication.activeModalWidget()
        fill(dialog)
        dialog.accept_button.click()

    when_asked(answer)


def marks(user):
    timeline = user.view.timeline.bar.timeline
    return [(mark.turn, timeline.label(mark.turn)) for mark in timeline.marks]


def test_the_timeline_redraws_while_typing_and_offers_to_keep_events(user, demo):
    write(demo.civ2.path.with_name("EVENTS.TXT"), events("TURN\nturn=13"))
    user.open(demo.civ2)
    assert marks(user) == [(1, "Jun 1941"), (13, "Jun 1942"), (49, "Jun 1945")]
    user.press("Tab")
    user.type("1942")
    assert marks(user)[0] == (1, "Nov 161")
    assert "The start counts months" in user.view.timeline.findings.text()
    user.press("Esc")
    user.type(str(1941 * 12))
    user.answers = ["Yes"]
    user.press("Return")
    assert marks(user) == [(1, "Jan 1941"), (18, "Jun 1942"), (49, "Jan 1945")]
    user.press("Ctrl+Z")
    assert not user.window.isWindowModified()


def test_an_event_is_added_and_dragged(user, demo):
    def fill(dialog):
        dialog.when.setText("June 1942")
        dialog.message.setPlainText("Summer.")

    user.open(demo.civ2)
    in_dialog(fill)
    user.view.timeline.add_event.trigger()
    bar = user.view.timeline.bar
    [(_, dot)] = bar.dots()
    target = QPoint(round(bar.x_of(25)), round(dot.y()))
    QTest.mousePress(bar, LEFT, pos=dot.toPoint())
    QTest.mouseMove(bar, target)
    QTest.mouseRelease(bar, LEFT, pos=target)
    user.press("Ctrl+S")
    assert "turn=25" in demo.civ2.path.with_name("EVENTS.TXT").read_text()


def test_a_refused_message_stays_in_its_dialog(user, demo):
    seen = []

    def fill(dialog):
        dialog.message.setPlainText("East → west")
        dialog.accept_button.click()
        seen.extend([dialog.isVisible(), dialog.message.toPlainText(), dialog.objection.text()])
        dialog.message.setPlainText("East to west")

    user.open(demo.civ2)
    in_dialog(fill)
    user.view.timeline.add_event.trigger()
    assert seen[:2] == [True, "East → west"]
    assert "→" in seen[2]
    assert [mark.text for mark, _ in user.view.timeline.bar.dots()] == ["East to west"]


def test_dots_and_findings_that_do_not_fit_are_counted(user, demo):
    write(demo.civ2.path.with_name("EVENTS.TXT"), events(*["TURN\nturn=60"] * 8))
    user.open(demo.civ2)
    panel = user.view.timeline
    assert panel.bar.covered() == {panel.bar.x_of(60): 4}
    assert "and 5 more" in panel.findings.text()
    assert panel.findings.toolTip().count("plays on.") == 8


def test_the_csv_gets_its_extension_and_spares_another_file(user, demo, monkeypatch, tmp_path):
    monkeypatch.setattr(dialogs, "pick_file", lambda *_, **__: tmp_path / "turns")
    user.open(demo.civ2)
    user.view.timeline.export.trigger()
    assert "Jun 1941" in (tmp_path / "turns.csv").read_text()
    kept = write(tmp_path / "turns.csv", "mine")
    user.view.timeline.export.trigger()
    assert kept.read_text() == "mine"


def test_solving_sets_all_three_numbers_as_one_step(user, demo):
    def fill(dialog):
        for box, text in ((dialog.first, "1900"), (dialog.step, "5 years"), (dialog.last, "1950")):
            box.setText(text)

    user.open(demo.civ2)
    in_dialog(fill)
    user.view.timeline.solve.trigger()
    assert [box.text() for box in user.view.timeline.boxes.values()] == ["5", "1896", "12"]
    user.press("Ctrl+Z")
    assert not user.window.isWindowModified()


def test_the_map_and_its_table_select_in_each_other(user, demo):
    user.open(demo.civ2)
    panel = user.view.map
    user.view.tabs.setCurrentWidget(panel)
    user.view.session.select(Address("city", "city:1"))
    zoom = panel.canvas.zoom
    panel.canvas.zoom_by(2)
    assert panel.canvas.zoom > zoom
    panel.canvas.fit()
    centre, chosen = panel.canvas.outline.boundingRect().center(), []
    assert centre == QPointF(22 * 16, 14 * 8)
    for _ in range(3):
        QTest.mouseClick(panel.canvas.viewport(), LEFT, pos=panel.canvas.mapFromScene(centre))
        chosen.append(panel.table.model.address(panel.table.view.currentIndex()).entry)
    assert chosen == ["unit:1", "tile:21,13", "city:1"]
    panel.table.view.setCurrentIndex(panel.table.model.index(0, 0))
    assert panel.canvas.outline.boundingRect().center() == QPointF(11 * 16, 11 * 8)


def test_a_tile_edit_and_the_overlays_redraw_the_map(user, demo):
    def colour():
        return panel.canvas.picture.pixmap().toImage().pixelColor(21 * 16 + 8, 11 * 8).name()

    user.open(demo.civ2)
    panel, session = user.view.map, user.view.session
    user.view.tabs.setCurrentWidget(panel)
    seen = [colour()]
    for field, value in (("terrain", "Desert"), ("pollution", "1")):
        session.queue_value(Address("tile", "tile:20,10", field), value)
        session.finish_editing()
    seen.append(colour())
    panel.overlays["improvements"].click()
    assert len({*seen, colour()}) == 3


def test_a_problem_is_fixed_in_one_click(user, demo):
    project = modkit.open(demo.civ2.path)
    project.set("tribe:1", "sum_of_city_sizes", 0)
    project.save()
    user.open(demo.civ2)
    problems = user.view.problems
    problems.list.selectRow(0)
    user.click(problems.fix)
    assert problems.windowTitle() == "Problems: none found"


def test_a_watched_save_reloads_into_the_overview(user, demo):
    user.open(demo.civ2)
    user.view.tabs.setCurrentWidget(user.view.overview)
    project = modkit.open(demo.civ2.path)
    project.set("tribe:2", "treasury", 12345)
    project.save()
    user.wait_until(lambda: "12,345" in user.view.overview.text.toPlainText())
    assert not user.window.isWindowModified()


def test_the_map_opens_above_its_cities_and_keeps_the_selection(user, demo):
    user.open(demo.civ2)
    selection = user.view.session.selection
    user.view.tabs.setCurrentWidget(user.view.map)
    assert (user.view.map.table.model.kind, user.view.session.selection) == ("city", selection)


def test_a_name_at_the_maps_edge_is_shown_whole(user, demo):
    user.open(demo.civ2)
    user.view.tabs.setCurrentWidget(user.view.map)
    canvas = user.view.map.canvas
    inside = canvas.sceneRect().adjusted(4, 4, -4, -4)
    for corner in (inside.topLeft(), inside.bottomRight()):
        assert (
            canvas.viewport().rect().contains(canvas.label_box(Label(corner.toTuple(), "New York")))
        )


def test_the_navigator_shortens_a_long_message(user, demo):
    long = events("TURN\nturn=13", actions=f"TEXT\n^{'They have landed. ' * 9}\nENDTEXT")
    write(demo.civ2.path.with_name("EVENTS.TXT"), long)
    user.open(demo.civ2)
    user.go_to("event", "event:1")
    text = user.view.navigator.tree.currentItem().data(0, Qt.ItemDataRole.DisplayRole)
    assert text == "They have landed. They have landed. They have la…  ·  event:1"
