import pytest

from modkit.model.address import Address
from tests.helpers import write
from tests.modkit.games.civ2.samples import create, events, whole_rules
from tests.ui.editor.test_content import in_dialog
from ui.navigation.search_windows import SearchWindow, UsesWindow

TEXT = events("TURN\nturn=5", actions=create())
UNIT = Address("event", "event:1", "createunit/unit")


@pytest.fixture
def file(user, demo):
    write(demo.civ2.path.with_name("RULES.TXT"), whole_rules())
    file = write(demo.civ2.path.with_name("EVENTS.TXT"), TEXT)
    user.open(demo.civ2)
    return file


def first_target(user, kind, title):
    window = user.view.navigation.window(kind)
    user.wait_until(lambda: not window.is_running)
    return window.lists[title].rows.rows[0].target


def test_an_action_is_added_in_the_form(user, file):
    user.go_to("event", "event:1", "playcdtrack")
    user.type("7")
    user.press("Return", "Ctrl+S")
    assert file.read_text() == TEXT.replace("@ENDIF", "PLAYCDTRACK\n7\n@ENDIF")


def test_a_search_and_the_uses_lead_to_an_events_field(user, file):
    user.go_to("unit_type", "unit_type:2")
    user.press("Shift+F12")
    assert first_target(user, UsesWindow, "Uses") == UNIT
    user.view.navigation.search.trigger()
    search = user.view.navigation.window(SearchWindow)
    search.text.setText("militia")
    search.text.returnPressed.emit()
    assert first_target(user, SearchWindow, "Matches") == UNIT


def test_a_unit_type_is_renamed_with_its_events(user, file):
    def fill(dialog):
        dialog.identifier.setText("Home Guard")
        user.wait_until(dialog.accept_button.isEnabled)
        return [row.target for row in dialog.uses.rows.rows]

    user.go_to("unit_type", "unit_type:2")
    assert in_dialog(user, "Ctrl+R", fill) == [UNIT]
    user.press("Ctrl+S")
    assert file.read_text() == TEXT.replace("Militia", "Home Guard")
