from PySide6.QtWidgets import QInputDialog

from modkit.data.address import Address
from ui.forms import ChoiceDialog


def test_following_a_reference_and_coming_back(user, demo):
    user.open(demo.old_world)
    user.go_to("culture", "CULTURE_WEAK", "EffectCity")
    session = user.view.session
    user.press("F12")
    assert session.selection.entry == "EFFECTCITY_CULTURE_WEAK"
    user.press("Alt+Left")
    assert session.selection == Address("culture", "CULTURE_WEAK", "EffectCity")
    user.press("Alt+Right")
    assert session.selection.entry == "EFFECTCITY_CULTURE_WEAK"


def test_used_by_leads_to_the_use(user, demo, monkeypatch):
    monkeypatch.setattr(ChoiceDialog, "exec", lambda dialog: 1)
    user.open(demo.old_world)
    user.go_to("effectcity", "EFFECTCITY_CULTURE_STRONG")
    user.press("Shift+F12")
    assert user.view.session.selection == Address("culture", "CULTURE_STRONG", "EffectCity")


def test_a_rename_is_shown_first_and_undone_at_once(user, demo, monkeypatch):
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("GAMESPEED_SAGA", True))
    user.open(demo.civ4)
    user.go_to("GameSpeedInfo", "GAMESPEED_EPIC")
    user.answers = ["Make the Edit"]
    user.press("Ctrl+R")
    assert "This also changes CULTURELEVEL_" in user.messages[-1]
    assert user.view.session.selection.entry == "GAMESPEED_SAGA"
    user.press("Ctrl+Z")
    assert not user.view.session.workspace.is_modified
