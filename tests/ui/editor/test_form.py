from PySide6.QtCore import QTimer

import modkit
from modkit.workspace.game import Request
from tests.corpus import CIV4_GAME, needs_corpus
from tests.ui.editor.test_editing import reader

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
    QTimer.singleShot(0, name_the_others)
    do(user.press, "Ctrl+Shift+C")

    project = reader(user)
    assert [project.get(tank, "FlankingStrikes")["value"] for tank in TANKS] == [FLANKED] * 3
    assert len(actions) <= 12
    user.press("Ctrl+Z", "Ctrl+Z")
    assert project.changes() == {}
