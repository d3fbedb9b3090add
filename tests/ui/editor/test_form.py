from PySide6.QtWidgets import QApplication

import modkit
from modkit.model.address import Address
from modkit.workspace.game import Request
from tests.corpus import CIV4_GAME, needs_corpus
from tests.list_mod import add_lists
from tests.ui.answering import when_asked
from tests.ui.editor.test_editing import form_text, reader
from ui.editor.form_model import Column, Role

ROME, GAUL = (("CivilizationInfo", f"CIVILIZATION_{name}") for name in ("ROME", "GAUL"))
TANKS = ("UNIT_TANK", "UNIT_GERMAN_PANZER", "UNIT_MODERN_ARMOR")
FLANKED = {
    "UNITCLASS_CANNON": "100",
    "UNITCLASS_ARTILLERY": "75",
    "UNITCLASS_MOBILE_ARTILLERY": "50",
}


@needs_corpus
def test_three_tanks_get_three_flanking_rows_in_twelve_actions(user, tmp_path):
    """An action is a key, a shortcut, or a text that is typed in one go."""
    modkit.new(tmp_path / "Tanks", game="civ4", base=CIV4_GAME)
    user.open(Request(tmp_path / "Tanks", CIV4_GAME))
    user.wait_until(lambda: user.view.session.checker.has_index)
    actions = []

    def do(act, what):
        actions.append(what)
        act(what)

    def name_the_others():
        do(user.type, "panzer, modern armor")
        do(user.press, "Return")

    do(user.press, "Ctrl+F")
    do(user.type, "UNIT_TANK")
    user.wait_until(lambda: user.view.navigator.tree.topLevelItemCount() < 9)
    do(user.press, "Return")
    actions.append("a click in the filter")
    user.view.form.filter.setFocus()
    do(user.type, "flank")
    do(user.press, "Return")
    do(user.type, "cannon 100, artillery 75, mobile artillery 50")
    do(user.press, "Return")
    when_asked(name_the_others)
    do(user.press, "Ctrl+Shift+C")

    project = reader(user)
    assert [project.get(tank, "FlankingStrikes")["value"] for tank in TANKS] == [FLANKED] * 3
    assert len(actions) <= 12
    user.press("Ctrl+Z", "Ctrl+Z")
    assert project.changes() == {}


def test_the_form_names_marks_and_filters_its_fields(user, demo):
    user.open(add_lists(demo.civ4))
    user.wait_for_check()
    user.go_to(*ROME)
    form = user.view.form

    def picture(field, column):
        index = form.model.index_of(Address(*ROME, field))
        return index.siblingAtColumn(column).data(Role.DecorationRole)

    headings = [line.heading for _, line in form.model.lines() if line.heading]
    assert headings == ["Identity", "At the start", "Cities", "Art and sound", "Other fields"]
    assert form_text(user, (*ROME, "iOwnLuck"), Column.FIELD) == "Own luck"
    colour = picture("DefaultPlayerColor", Column.VALUE).pixmap(32).toImage().pixelColor(8, 8)
    assert colour.name() == "#ff3300"
    assert picture("FreeTechs/FreeTech", Column.FIELD)
    assert picture("FreeTechs", Column.FIELD)
    assert picture("FreeUnitClasses", Column.FIELD) is None
    user.go_to(*ROME, "FreeTechs/FreeTech/bFreeTech")
    assert "no TechInfo called TECH_NOWHERE" in user.view.notes.text.toPlainText()

    user.press("Left")
    user.type("herd")
    user.press("Return")
    assert reader(user).get(ROME[1], "FreeTechs")["value"] == {"TECH_HERDING": "1"}
    user.wait_for_check()
    assert picture("FreeTechs", Column.FIELD) is None

    form.filter.setFocus()
    user.type("grid")
    assert form.nothing.text() == "No field is left by the filter 'grid'."
    user.go_to("UnitInfo", "UNIT_ARCHER")
    assert (form.filter.text(), form.nothing.isVisible()) == ("", False)


def test_rows_are_asked_for_selected_copied_and_cleared(user, demo):
    user.open(add_lists(demo.civ4))
    project = reader(user)

    def value(entry, field):
        return project.get(entry[1], field)["value"]

    user.go_to(*ROME, "FreeUnitClasses/FreeUnitClass/iFreeUnits")
    user.press("Ins", "Esc")
    assert project.changes() == {}
    user.press("Ins")
    user.type("arch")
    user.press("Return")
    user.type("3")
    user.press("Return")
    assert value(ROME, "FreeUnitClasses") == {"UNITCLASS_SETTLER": "1", "UNITCLASS_ARCHER": "3"}

    user.go_to(*ROME, "OurYields")
    user.type("production 2")
    user.press("Ctrl+S")
    assert (value(ROME, "OurYields"), project.changes()) == (["0", "2"], {})
    assert form_text(user, (*ROME, "OurYields"), Column.VALUE) == "Production 2"
    assert form_text(user, (*ROME, "OurYields/iYield"), Column.FIELD) == "Food"

    user.go_to(*ROME, "Cities/City[2]")
    user.press("Shift+Down", "Ctrl+C", "Del")
    assert (QApplication.clipboard().text(), value(ROME, "Cities")) == ("Antium\nCumae", ["Rome"])
    user.go_to(*GAUL)
    user.press("Ctrl+V")
    assert value(GAUL, "Cities") == ["Alesia", "Antium", "Cumae"]
    user.press("Ctrl+Shift+Del")
    assert value(GAUL, "Cities") == [""]
    user.press("Ctrl+Z")
    user.go_to(*GAUL, "Cities")
    user.press("Del")
    assert value(GAUL, "Cities") == [""]
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert project.changes() == {}
