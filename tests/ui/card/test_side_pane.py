"""The card and the previews under it, in the real window."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from modkit.model.address import Address
from tests.modkit.games.civ4.small_tables import pairs, small_mod
from tests.ui.conftest import settle


def shown(user):
    return user.view.side.card.text.toPlainText()


def click_link(user, words):
    text = user.view.side.card.text
    cursor = text.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 1)
    at = text.cursorRect(cursor).center() + QPoint(1, 0)
    QTest.mouseClick(text.viewport(), Qt.MouseButton.LeftButton, pos=at)
    settle()


def test_selecting_a_planted_unique_unit_shows_why_it_cannot_be_trained(user, demo):
    markup = "&lt;b&gt;Bold&lt;/b&gt;"
    small_mod(demo, ROME={"Units": pairs(AXES="LEGION")}, LEGION={"Motto": markup})
    user.open(demo.civ4)
    user.go_to("UnitInfo", "LEGION")
    user.wait_until(lambda: user.view.side.card.access is not None)
    reason = "Its class is SWORDS, but the list of ROME has it under AXES."
    assert shown(user).startswith(f"No player can get it\n{reason}\n")
    assert "Motto: <b>Bold</b>" in shown(user)

    # The cure shows while it is still being typed, and goes with Escape.
    user.go_to("UnitInfo", "LEGION", "Class")
    user.type("AXES")
    assert "Compared with AXE\n" in shown(user)
    user.wait_until(lambda: "Who gets it\nOnly ROME\n" in shown(user))
    assert reason not in shown(user)
    assert not user.view.session.workspace.is_modified
    user.press("Escape", "Escape")
    user.wait_until(lambda: reason in shown(user))

    click_link(user, "ROME")
    assert user.view.session.selection.without_field == Address("CivilizationInfo", "ROME")
    assert "LEGION in place of AXE" in shown(user)


def test_the_previews_are_those_that_the_entry_feeds(user, demo):
    user.open(demo.civ4)
    previews = user.view.previews
    user.go_to("UnitInfo", "UNIT_ARCHER")
    assert [rule.name for rule in previews.fed.rules] == ["unit_production", "combat_odds"]
    assert previews.preview.inputs["unit"] == "UNIT_ARCHER"
    previews.fed.setCurrentIndex(1)
    assert previews.preview.inputs["attacker"] == "UNIT_ARCHER"

    user.go_to("UnitInfo", "UNIT_ARCHER", "iCombat")
    before = shown(user)
    user.type("77")
    assert shown(user).startswith("77 Strength\n")
    assert "→ 77\n" in shown(user)
    user.press("Escape")
    assert shown(user).splitlines()[0] == before.splitlines()[0]
    assert "77" not in shown(user)

    user.go_to("TEXT", "TXT_KEY_GAMESPEED_EPIC")
    assert previews.no_preview.isVisible()
    assert not previews.chart.isVisible()
    previews.topics.setCurrentText("Anarchy")
    settle()
    assert (previews.rule.name, previews.chart.isVisible()) == ("anarchy", True)

    user.go_to("CultureLevelInfo", "CULTURELEVEL_REFINED")
    assert previews.rule.name == "culture_thresholds"
