from modkit.model.address import Address
from ui.navigation.search_windows import UsesWindow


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


def test_used_by_leads_to_the_use(user, demo):
    user.open(demo.old_world)
    user.go_to("effectcity", "EFFECTCITY_CULTURE_STRONG")
    user.press("Shift+F12")
    uses = user.view.navigation.window(UsesWindow)
    user.wait_until(lambda: not uses.is_running)
    user.press("Return")
    assert user.view.session.selection == Address("culture", "CULTURE_STRONG", "EffectCity")
