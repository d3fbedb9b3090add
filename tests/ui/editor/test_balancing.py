from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from modkit.model.address import Address
from modkit.storage import settings
from tests.tech_mods import with_eras
from tests.ui.answering import when_asked
from tests.ui.conftest import settle
from tests.ui.editor.test_table import accepting
from ui.editor.table_choices import ColumnChoice, recall_choice, remember_choice

UNITS, LEFT = "UnitInfo", Qt.MouseButton.LeftButton


def open_units(user, demo):
    user.open(with_eras(demo))
    user.view.session.select(Address(UNITS, "UNIT_WARRIOR"))
    user.press("Ctrl+1")
    return user.view.table


def costs(user):
    units = user.view.session.workspace.data.table(UNITS).entries
    return [int(unit.root.text_of("iCost")) for unit in units]


def heading(table, name):
    header = table.view.horizontalHeader()
    left = header.sectionViewportPosition(table.model.layout.fields.index(name))
    return QPoint(left + 15, header.height() // 2)


def choose(table, name, text):
    menu = table.columns.menu_for(table.model.layout.fields.index(name))
    next(each for each in menu.actions() if each.iconText() == text).trigger()
    settle()


def find_column(user, typed):
    user.press("Ctrl+Shift+K")
    user.focused().setText(typed)
    user.press("Return")


def test_all_costs_are_raised_by_half_and_rounded_to_fives(user, demo):
    def fill(dialog):
        QTest.keyClicks(dialog.value, "150")
        QTest.keyClicks(dialog.multiple, "5")

    table = open_units(user, demo)
    find_column(user, "cost")
    QTest.mouseClick(table.view.horizontalHeader().viewport(), LEFT, pos=heading(table, "iCost"))
    accepting(fill)
    user.press("Ctrl+Shift+X")
    assert costs(user) == [25, 0, -1, 55, 60]
    user.press("Ctrl+Z")
    assert costs(user) == [15, 0, -1, 35, 40]


def test_rows_are_filtered_and_plotted(user, demo):
    table = open_units(user, demo)
    table.pictures.show_plot.trigger()
    plot = table.pictures.plot
    assert plot.shown.axes == ("iCost", "iCombat")
    assert "UNIT_ARCHER" not in plot.shown.scatter.points
    table.filter.setText("Era>")
    assert table.nothing_shown.text() == "Era> needs a value after it."
    table.filter.setText("Era>=ancient")
    settle()
    assert table.model.layout.fields[1] == "Era"
    assert table.model.index(1, 1).data() == "ERA_MODERN"
    assert plot.shown.scatter.points == {"UNIT_AXEMAN": (35, 5), "UNIT_SWORDSMAN": (40, 6)}
    point = plot.plot.mapFromScene(plot.plot.getViewBox().mapViewToScene(QPointF(40, 6)))
    QTest.mouseClick(plot.plot.viewport(), LEFT, pos=point)
    assert user.view.session.selection.entry == "UNIT_SWORDSMAN"


def test_columns_are_moved_pinned_hidden_and_remembered(user, demo):
    def tick_strength():
        dialog = QApplication.activeModalWidget()
        dialog.search.setText("iCombatLimit")
        dialog.all.click()
        dialog.accept_button.click()

    remember_choice("civ4", UNITS, ColumnChoice(("", "iCost", "iOfAnotherMod", "iCombat")))
    table, session = open_units(user, demo), user.view.session
    find_column(user, "iCost/iCombat")
    user.press("Ctrl+C")
    assert QApplication.clipboard().text() == "7.5\n"
    header = table.view.horizontalHeader().viewport()
    QTest.mousePress(header, LEFT, pos=heading(table, "iCombat"))
    for name in ("iCost", "iCost/iCombat"):
        QTest.mouseMove(header, heading(table, name))
    QTest.mouseRelease(header, LEFT, pos=heading(table, "iCost/iCombat"))
    settle()
    assert table.model.layout.fields == ["", "iCombat", "iCost/iCombat", "iCost"]
    choose(table, "iCost", "Pin")
    choose(table, "iCombat", "Hide")
    when_asked(tick_strength)
    table.columns.choose.trigger()
    chosen = ["iCost", "", "iCost/iCombat", "iCombatLimit"]
    assert recall_choice("civ4", UNITS) == ((*chosen, "iOfAnotherMod"), ("iCost",))

    user.focused()
    pinned = table.view.pinned
    QTest.mouseClick(
        pinned.viewport(), LEFT, pos=pinned.visualRect(table.model.index(3, 0)).center()
    )
    user.type("70")
    assert pinned.isAncestorOf(user.focused())
    user.press("Return")
    assert (costs(user)[3], user.focused()) == (70, table.view)

    session.select(Address("TechInfo"))
    session.select(Address(UNITS, "UNIT_ARCHER", "bFound"))
    assert table.model.layout.fields == [*chosen[:2], "bFound", *chosen[2:]]
    assert table.model.address(table.view.currentIndex()) == session.selection
    table.view.setColumnWidth(4, 2000)
    table.view.horizontalScrollBar().setValue(1000)
    user.press("Left")
    assert table.view.visualRect(table.view.currentIndex()).left() >= pinned.width() > 0


def test_a_damaged_choice_is_ignored():
    for kinds in (7, {"civ4/UnitInfo": {"shown": [1], "pinned": []}}, {"civ4/UnitInfo": "all"}):
        settings.remember("table_columns", {"format": 1, "kinds": kinds})
        assert recall_choice("civ4", UNITS) == ColumnChoice()


def test_technologies_are_dragged_in_their_tree(user, demo):
    def middle(tech):
        return view.mapFromScene(view.drawing.rects[tech].center())

    def drag(tech, to):
        QTest.mousePress(view.viewport(), LEFT, pos=middle(tech))
        QTest.mouseMove(view.viewport(), to)
        QTest.mouseRelease(view.viewport(), LEFT, pos=to)
        settle()

    user.open(demo.civ4)
    session, pictures = user.view.session, user.view.table.pictures
    session.select(Address("TechInfo", "TECH_HERDING"))
    user.press("Ctrl+1")
    pictures.show_tree.trigger()
    settle()
    view = pictures.tree.view
    drag("TECH_HERDING", QPoint(middle("TECH_RITUAL").x(), middle("TECH_SCRIPT").y()))
    assert view.graph.boxes["TECH_HERDING"][:2] == (2, 1.5)
    view.setFocus()
    user.press("Shift+Up")
    assert "Ritual is in column 2, row 1" in session.refusal
    drag("TECH_QUARRYING", middle("TECH_RITUAL"))
    user.press("Down", "Return")
    assert view.graph.boxes["TECH_RITUAL"].needs_all == ("TECH_QUARRYING",)
    view.menu_requested.emit("TECH_RITUAL", QPoint())
    user.press("Down", "Down", "Return")
    assert view.graph.boxes["TECH_RITUAL"].needs == ("TECH_QUARRYING",)
    session.undo()
    session.undo()
    assert view.graph.boxes["TECH_RITUAL"].needs == ("TECH_STARGAZING",)
