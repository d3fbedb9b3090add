import pytest

from parsers.oldworld.filenames import Mode, role_of


@pytest.mark.parametrize(
    ("stem", "table", "mode"),
    [
        ("unit", "unit", Mode.MAIN),
        ("improvementClass", "improvementClass", Mode.MAIN),
        ("change", "change", Mode.MAIN),
        ("teamColor-nation-add", "teamColor", Mode.ADD),
        ("bonus-event-btt", "bonus", Mode.ADD),
        ("unit-change-old", "unit", Mode.ADD),
        ("project-event-change", "project", Mode.CHANGE),
        ("Unit-CHANGE", "Unit", Mode.CHANGE),
        ("improvement-event-append", "improvement", Mode.APPEND),
        ("preload-text", "preload-text", Mode.MAIN),
        ("preload-text-add", "preload-text", Mode.ADD),
        ("preload-texture", "preload", Mode.ADD),
        ("Remove", "", Mode.REMOVE),
    ],
)
def test_the_start_names_the_table_and_the_ending_what_is_done(stem, table, mode):
    assert role_of(stem) == (table, mode)
