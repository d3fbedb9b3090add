from parsers import limits
from tests.helpers import replace_in


def test_the_form_shows_the_deepest_field_that_is_allowed(user, demo):
    levels = limits.XML_DEPTH - 2
    nested = f"{'<a>' * levels}1{'</a>' * levels}</Entry>"
    replace_in(demo.old_world.path / "Infos" / "culture-change.xml", "</Entry>", nested)
    user.open(demo.old_world)
    field = "/".join("a" * levels)
    user.go_to("culture", "CULTURE_STRONG", field)
    user.type("7")
    user.press("Return")
    [edited] = user.view.session.workspace.files.edits.values()
    assert b"<a>7</a>" in edited
