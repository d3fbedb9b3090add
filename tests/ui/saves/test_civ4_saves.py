from modkit.workspace.game import Request
from tests.corpus import CIV4_GAME, CORPUS, needs_corpus

SAVES = CORPUS / "civ4-saves" / "saves"


@needs_corpus
def test_a_save_opens_on_its_overview_and_cannot_be_typed_into(user):
    user.open(Request(SAVES / "churchill-random-roll.CivBeyondSwordSave", CIV4_GAME))
    assert user.view.tabs.currentWidget() is user.view.overview
    assert "15: 3400 BC" in user.view.overview.text.toPlainText()
    assert user.view.map is not None
    user.go_to("player", "player:0", "gold")
    user.type("5")
    user.press("Return")
    assert not user.view.session.workspace.is_modified
    user.go_to("player", "player:0", "gold")
    user.view.tabs.setCurrentWidget(user.view.source)
    assert ">24 00 00 00" in user.view.source.code.toPlainText()


@needs_corpus
def test_a_save_whose_body_does_not_fit_says_so(user):
    user.open(Request(SAVES / "Example_v10.CivBeyondSwordSave"))
    assert "--mod" in user.view.overview.text.toPlainText()
    assert user.view.map is None
