import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QApplication

import modkit
from modkit.model.address import Address
from tests.helpers import replace_in
from tests.ui.answering import when_asked
from ui.editor.form_model import Column

EPIC = ("GameSpeedInfo", "GAMESPEED_EPIC")


@pytest.fixture
def project(user, demo):
    user.open(demo.civ4)
    return reader(user)


def reader(user):
    workspace = user.view.session.workspace
    confirm, project = workspace.confirm, modkit.Project(workspace)
    workspace.confirm = confirm
    return project


def form_text(user, address, column):
    return user.view.form.model.index_of(Address(*address)).siblingAtColumn(column).data()


def test_escape_takes_back_what_was_typed(user, project):
    user.type("900")
    assert user.result == 9
    user.press("Esc")
    assert (user.result, project.changes()) == (2, {})


def test_arrow_keys_step_a_number_and_cost_one_undo(user, project):
    user.press("F2", "PgUp", "Up", "Up", "Return")
    assert project.get(EPIC[1], "iAnarchyPercent")["value"] == "212"
    assert user.window.isWindowModified()
    user.press("Ctrl+Z")
    assert not user.window.isWindowModified()
    user.press("Ctrl+Y")
    assert user.view.table.view.currentIndex().data() == "212  (game: 150)"


def test_a_wrong_value_is_refused_with_the_reason(user, project):
    user.type("1.5")
    assert "takes a whole number" in user.view.notes.text.toPlainText()
    user.press("Ctrl+S")
    assert "takes a whole number" in user.view.notes.text.toPlainText()
    assert (project.changes(), user.result) == ({}, 2)


def test_a_check_box_and_a_completed_reference(user, project):
    user.go_to("VictoryInfo", "VICTORY_CULTURAL", "bEndScore")
    user.press("Space")
    user.go_to("VictoryInfo", "VICTORY_CULTURAL", "CityCulture")
    user.type("influ")
    user.press("Down", "Return")
    user.view.session.finish_editing()
    victory = project.get("VICTORY_CULTURAL")["value"]
    assert (victory["bEndScore"], victory["CityCulture"]) == ("1", "CULTURELEVEL_INFLUENTIAL")
    assert user.result["culture"] == 7500


def test_a_warning_can_be_declined(user, project):
    user.go_to("CivicInfo", "CIVIC_SLAVERY", "CivicOptionType")
    user.answers = [None]
    user.type("ZZZ")
    user.press("Return")
    assert "no CivicOptionInfo called ZZZ" in user.messages[0]
    assert project.changes() == {}


def test_calendar_steps_are_added_moved_and_removed(user, project):
    def months():
        return [
            int(row["iMonthIncrement"]) for row in project.get(EPIC[1], "GameTurnInfos")["value"]
        ]

    user.go_to(*EPIC, "GameTurnInfos/GameTurnInfo[2]/iTurnsPerIncrement")
    user.press("Ins")
    assert (months()[:4], user.result["total_turns"]) == ([300, 180, 180, 120], 840)
    user.press("Alt+Down")
    assert months()[:4] == [300, 180, 120, 180]
    user.press("Del")
    assert project.changes() == {}


def test_entries_are_cloned_moved_and_deleted(user, project):
    def name_it():
        dialog = QApplication.activeModalWidget()
        dialog.identifier.setText("GAMESPEED_QUICK")
        refused.append(not dialog.accept_button.isEnabled())
        dialog.identifier.setText("GAMESPEED_SAGA")
        for box in (dialog.own_text, *dialog.companions):
            box.setChecked(False)
        dialog.position.setCurrentText("After GAMESPEED_EPIC")
        dialog.accept_button.click()

    refused = []
    when_asked(name_it)
    user.view.commands.clone_entry.trigger()
    assert refused == [True]
    user.view.commands.raise_entry.trigger()
    assert user.view.table.model.layout.ids[2:4] == ["GAMESPEED_SAGA", EPIC[1]]
    assert user.view.previews.preview.inputs["speed"] == "GAMESPEED_SAGA"
    user.view.commands.delete_entry.trigger()
    assert (project.changes(), user.view.previews.preview.inputs["speed"]) == ({}, EPIC[1])


def test_the_table_sorts_numbers_by_value_and_filters(user, project):
    table = user.view.table

    def order():
        return [name.removeprefix("GAMESPEED_") for name in table.model.layout.ids]

    column = table.model.index_of(Address(*EPIC, "iGrowthPercent")).column()
    table.view.horizontalHeader().setSortIndicator(column, Qt.SortOrder.DescendingOrder)
    assert order() == ["MARATHON", "EPIC", "NORMAL", "QUICK"]
    table.filter.setText("speed 67")
    assert order() == ["QUICK"]


def test_the_form_shows_units_comments_and_the_games_value(user, demo):
    user.open(demo.old_world)
    threshold = ("culture", "CULTURE_STRONG", "iThreshold")
    user.go_to(*threshold)
    assert [form_text(user, threshold, column) for column in Column] == [
        "Threshold",
        "iThreshold",
        "3000",
        "2000",
        "culture",
        "Raised from 2000: Legendary should be rare.",
    ]
    iron = ("effectcity", "EFFECTCITY_CULTURE_STRONG", "aiYieldRatePopulation/Pair[2]/iValue")
    user.go_to(*iron)
    assert form_text(user, iron, Column.UNIT) == "= -1 Iron a turn per citizen"
    lines = user.view.form.model.rowCount()
    user.view.form.hide_defaults.setChecked(True)
    assert user.view.form.model.rowCount() == lines - 1


def test_a_steps_link_leads_to_its_field_and_its_line(user, project):
    explanation = user.view.previews.explanation
    number = [address.kind for address in explanation.links].index("WorldInfo")
    explanation.anchorClicked.emit(QUrl(f"field:{number}"))
    assert user.view.session.selection == (
        "WorldInfo",
        "WORLDSIZE_STANDARD",
        "iNumCitiesAnarchyPercent",
    )
    user.press("Ctrl+3")
    marked = user.view.source.code.extraSelections()[0]
    assert (
        marked.cursor.block().text().strip()
        == "<iNumCitiesAnarchyPercent>8</iNumCitiesAnarchyPercent>"
    )


def test_conditions_change_the_preview(user, project):
    controls = user.view.previews.conditions.controls
    controls["cities"].setText("50")
    controls["speed"].setCurrentText("Marathon")
    assert user.result == 6
    controls["traits"].menu.aboutToShow.emit()
    controls["traits"].menu.actions()[0].trigger()
    assert user.result == 0


@pytest.mark.parametrize("game", ["civ4", "old_world", "civ2"])
def test_every_preview_and_every_kind_can_be_shown(user, demo, game):
    user.open(getattr(demo, game))
    view, data = user.view, user.view.session.workspace.data
    for rule in view.previews.rules:
        view.previews.show_rule(rule)
        assert not user.window.grab().isNull()
        assert view.previews.preview.edited.headline in view.previews.headline.text()
    for kind in data.kinds():
        for entry in data.table(kind.name).entries[:1]:
            view.session.select(entry.address)
            for tab in range(view.tabs.count()):
                view.tabs.setCurrentIndex(tab)
                view.tabs.grab()
            assert view.form.model.rowCount() > 0


def test_search_finds_an_in_game_name(user, project):
    user.wait_for_check()
    user.press("Ctrl+F")
    user.type("cristo red")
    user.press("Return")
    assert user.view.session.selection[:2] == ("BuildingInfo", "BUILDING_CRISTO_REDENTOR")


def test_text_from_a_file_stays_text(user, demo):
    texts = demo.civ4.base / "Beyond the Sword/Assets/XML/Text/DemoText.xml"
    replace_in(texts, ">Epic<", ">&lt;h1&gt;Epic<")
    replace_in(next(demo.civ4.path.rglob("*.xml")), "Raised", "<img src=x>")
    user.open(demo.civ4)
    assert "<h1>Epic speed" in user.view.previews.explanation.toPlainText()
    assert "<img src=x>" in user.view.notes.text.toPlainText()
    assert "&lt;img" in user.view.table.view.currentIndex().data(Qt.ItemDataRole.ToolTipRole)


def test_delete_removes_nothing_from_a_panel_that_does_not_edit(user, project):
    user.go_to(*EPIC, "GameTurnInfos/GameTurnInfo[2]/iMonthIncrement")
    user.press("Ctrl+5", "Del", "Shift+Del")
    user.view.navigator.tree.setFocus()
    user.press("Del")
    assert project.changes() == {}
