import pytest

import modkit
from modkit.workspace.game import Request
from modkit.workspace.workspace import Workspace
from tests.corpus import CIV4_GAME, CORPUS, needs_corpus
from tests.ui.slowing import escape, slowed
from ui.app import launch, main
from ui.widgets import dialogs

pytestmark = needs_corpus
SAVE = CORPUS / "civ4-saves/saves/bismark-emperor-turn86.CivBeyondSwordSave"


@pytest.fixture
def mod(tmp_path):
    modkit.new(tmp_path / "Trial", game="civ4")
    return (tmp_path / "Trial").resolve()


def shown(user, heading, line=0):
    user.wait_until(lambda: not user.view.save_panel.filling.is_running)
    table = user.view.save_panel.tabs.currentWidget()
    headings = [table.horizontalHeaderItem(n).text() for n in range(table.columnCount())]
    return table.item(line, headings.index(heading)).text()


def test_attach_type_override_and_detach(user, mod, monkeypatch):
    monkeypatch.setattr(dialogs, "pick_file", lambda *_: SAVE)
    user.open(Request(mod, CIV4_GAME))
    assert not user.view.save_panel.isVisible()
    user.press("Ctrl+Shift+P")
    previews = user.view.previews
    assert user.view.session.selection.entry == "GAMESPEED_NORMAL"
    assert previews.conditions.captions["speed"].text() == "Speed ◆"
    user.type("400")  # 2 points × 400% × 50% for Ancient.
    assert shown(user, "Anarchy for a civic") == "● 4 turns (1 turn)"
    assert not user.view.session.workspace.is_modified
    user.press("Return")

    previews.conditions.controls["golden_age"].click()
    assert user.result == 0
    assert previews.conditions.captions["golden_age"].text() == "In a golden age"
    assert shown(user, "Preview: Changing civics") == "No anarchy"
    previews.from_save.restore.trigger()
    assert user.result == 4

    user.view.save_panel.save.detach.trigger()
    assert not user.view.save_panel.isVisible()
    assert previews.conditions.captions["speed"].text() == "Speed"
    assert previews.preview.inputs["golden_age"] is False
    assert user.view.session.workspace.is_modified


def test_a_city_follows_its_threshold_and_the_preview_follows_the_city(user, mod):
    user.open(Request(mod, CIV4_GAME, save=SAVE))
    field = "SpeedThresholds/SpeedThreshold[3]/iThreshold"
    user.go_to("CultureLevelInfo", "CULTURELEVEL_DEVELOPING", field)
    user.type("200")
    assert shown(user, "Level") == "● Fledgling (Developing)"
    assert shown(user, "To the next") == "● 30 (330)"
    user.press("Escape")
    assert shown(user, "Level") == "Developing"

    user.view.previews.show_rule(user.view.session.workspace.rule("culture_level"))
    user.press("Ctrl+0", "Down")
    assert str(user.view.previews.preview.inputs["culture"]) == shown(user, "Culture", 1)
    table = user.view.save_panel.tabs.currentWidget()
    table.horizontalHeader().sectionClicked.emit(2)
    sizes = [int(shown(user, "Size", line)) for line in range(table.rowCount())]
    assert sizes == sorted(sizes)


def test_a_file_that_is_no_save_is_refused_and_the_mod_stays(user, mod):
    user.open(Request(mod, CIV4_GAME, save=SAVE))
    user.view.save_panel.save.try_on(mod / "Trial.ini")
    assert "not a saved game" in user.messages[-1]
    assert user.view.save_panel.save.game_state.path == SAVE.resolve()


def test_from_a_save_to_a_mod(user, mod, monkeypatch):
    monkeypatch.setattr(dialogs, "pick_folder", lambda *_: mod)
    user.open(Request(SAVE, CIV4_GAME))
    user.press("Ctrl+Shift+P")
    assert user.view.session.workspace.path == mod
    user.wait_until(user.view.save_panel.isVisible)


def test_either_order_of_arguments_opens_the_mod(mod, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr(launch, "render", lambda request, *_: opened.append(request))
    for words in ([mod, "--save", SAVE], [SAVE, "--mod", mod]):
        assert main.main([*map(str, words), "--screenshot", str(tmp_path / "a.png")]) == 0
    assert opened == [Request(mod, save=SAVE)] * 2


def test_the_games_side_of_the_preview_keeps_the_leaders_own_traits(user, mod):
    project = modkit.open(mod, base=CIV4_GAME)
    project.set("LEADER_BISMARCK", "Traits/Trait[1]/TraitType", "TRAIT_SPIRITUAL")
    project.save()
    user.open(Request(mod, CIV4_GAME, save=SAVE))
    assert (user.result, user.view.previews.preview.baseline.result) == (0, 1)


def test_cancelling_leaves_the_mod_without_a_save(user, mod):
    user.open(Request(mod, CIV4_GAME))
    with slowed(Workspace, "game_state_in", escape(user)):
        user.view.save_panel.save.try_on(SAVE)
    assert user.view.save_panel.save.game_state is None
