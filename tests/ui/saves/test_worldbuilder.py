from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from modkit.model.address import Address
from modkit.workspace.game import Request
from tests.modkit.games.civ4.scenarios.samples import scenario, text
from ui.widgets import dialogs


def ends(user):
    timeline = user.view.timeline.bar.timeline
    return timeline.label(timeline.first), timeline.label(timeline.last)


def test_the_timeline_redraws_as_the_calendar_is_typed_and_picked(user, tmp_path):
    path = scenario(tmp_path, "Calendar=CALENDAR_YEARS", "MaxTurns=24", "StartYear=1900")
    user.open(Request(path))
    user.type("1936")
    assert ends(user) == ("1936 AD", "1960 AD")
    user.press("Tab")
    user.type("6")
    assert ends(user) == ("1942 AD", "1966 AD")
    user.press("Esc")
    choice = user.view.timeline.choices["Calendar"]
    choice.setFocus()
    user.press("Space")
    for _ in range(2):
        QTest.keyClick(choice.view(), Qt.Key.Key_Down)
    assert ends(user) == ("Winter 1936", "Winter 1942")
    QTest.keyClick(choice.view(), Qt.Key.Key_Escape)
    assert ends(user) == ("1936 AD", "1960 AD")
    user.type("m")
    assert ends(user) == ("Jan 1936", "Jan 1938")
    user.press("Ctrl+S")
    saved = text("Calendar=CALENDAR_MONTHS", "MaxTurns=24", "StartYear=1936")
    assert path.read_bytes() == saved.encode()


def test_a_scenario_without_dates_says_why_and_can_be_mended(user, tmp_path):
    user.open(Request(scenario(tmp_path, "Speed=GAMESPEED_SNAIL")))
    assert "GAMESPEED_SNAIL" in user.view.timeline.findings.text()
    user.view.timeline.choices["Speed"].setFocus()
    user.type("q")
    assert ends(user) == ("4000 BC", "2050 AD")


def test_clicks_on_the_map_go_through_a_plot_and_a_lost_map_stays_drawn(user, tmp_path):
    user.open(Request(scenario(tmp_path)))
    user.view.tabs.setCurrentWidget(user.view.map)
    session, picked = user.view.session, []
    for _ in range(3):
        user.view.map.canvas.clicked.emit(QPointF(8, 8))
        picked.append(session.selection.entry)
    assert picked == ["city:0", "unit:0", "plot:0,0"]
    session.queue_value(Address("map", "map", "grid width"), "0")
    assert session.finish_editing()
    assert not user.view.map.canvas.picture.pixmap().isNull()


def test_a_step_that_reads_the_xml_leads_to_its_line_or_says_why_not(user, demo, tmp_path):
    path = scenario(tmp_path, "Era=ERA_ANCIENT")
    percent = Address("EraInfo", "ERA_ANCIENT", "iStartPercent")
    user.open(Request(path))
    user.view.previews.explanation.field_chosen.emit(percent)
    assert "is built in" in user.view.window().statusBar().currentMessage()
    user.open(Request(path, demo.civ4.base))
    explanation = user.view.previews.explanation
    assert percent in explanation.links
    assert not explanation.can_solve(percent)
    explanation.field_chosen.emit(percent)
    assert user.view.tabs.currentWidget() is user.view.source
    assert "<iStartPercent>" in user.view.source.code.textCursor().block().text()


def test_rows_and_units_are_deleted_and_a_table_is_exported(user, tmp_path, monkeypatch):
    user.open(Request(path := scenario(tmp_path), None))
    session, commands, file = user.view.session, user.view.commands, tmp_path / "city.csv"
    session.reveal(Address("unit", "unit:0"))
    assert not commands.add_entry.isEnabled()
    commands.delete_entry.trigger()
    session.reveal(Address("city", "city:0", "Religions/ReligionType"))
    commands.fields.remove_field.trigger()
    monkeypatch.setattr(dialogs, "pick_file", lambda *_, **__: file)
    assert user.view.table.commands.files.export in user.view.table.commands.for_files
    user.view.table.commands.files.export.trigger()
    user.press("Ctrl+S")
    assert b"BeginUnit" not in path.read_bytes()
    for data in (path.read_bytes(), file.read_bytes()):
        assert (b"JUDAISM" in data, b"TAOISM" in data) == (False, True)
