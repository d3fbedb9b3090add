from modkit.workspace.game import Request
from tests.parsers.oldworld.samples import SAVE, SECRETS, zipped


def test_a_zipped_save_shows_its_map_and_its_xml_without_the_secrets(user, tmp_path):
    path = tmp_path / "OW-game.zip"
    path.write_bytes(zipped(SAVE))
    user.open(Request(path))
    view = user.view
    overview = view.overview.text.toPlainText()
    assert "4: Late Year 2" in overview
    assert view.map is not None
    user.go_to("city", "city:0", "citizens")
    user.type("5")
    user.press("Return")
    assert not view.session.workspace.is_modified
    view.tabs.setCurrentWidget(view.source)
    source = view.source.code.toPlainText()
    assert "<Citizens>2</Citizens>" in source
    assert [secret for secret in SECRETS if secret in source + overview] == []
