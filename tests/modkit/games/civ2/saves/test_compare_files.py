import shutil

import pytest

import modkit
from tests.helpers import replace_in, write
from tests.modkit.games.civ2.samples import RULES, events, labels


@pytest.fixture
def later(scenario, tmp_path):
    scenario.beside("RULES.TXT", RULES)
    scenario.beside("LABELS.TXT", labels())
    scenario.beside("EVENTS.TXT", events("TURN\nturn=3", "TURN\nturn=7"))
    scenario.beside("UNITS.GIF", b"GIF")
    return shutil.copytree(scenario.path.parent, tmp_path / "later")


def changes(scenario, later):
    found = scenario.open().diff(modkit.open(later))["changes"]
    return [(change["entry"], change["field"], change["old"], change["new"]) for change in found]


@pytest.mark.parametrize(
    ("file", "old", "new", "change"),
    [
        ("RULES.TXT", "1a,2d", "17a,2d", ("unit_type:2", "attack", "1", "17")),
        ("RULES.TXT", "3      ;", "4 ;", ("cosmic:0", "value", "3", "4")),
        ("RULES.TXT", "\n1, 2", "\n1, 5", ("units_advanced:0", "column_2", "2", "5")),
        ("RULES.TXT", "Sorcery,", ";", ("advance:2", "", "Sorcery", None)),
        ("LABELS.TXT", "Word 77", "Other", ("label:77", "word", "Word 77", "Other")),
        ("EVENTS.TXT", "turn=7", "turn=8", ("event:2", "turn", "7", "8")),
        ("EVENTS.TXT", "@THEN", "@THEN\nJUSTONCE", ("event:1", "justonce", None, "1")),
        ("EVENTS.TXT", "@THEN", "THEN", ("event:1", "line", "@THEN", "THEN")),
        (
            "EVENTS.TXT",
            "^Hello.",
            "^Hi,\nyou.",
            ("event:1", "message", "Hello. turn=99", "Hi, you. turn=99"),
        ),
        (
            "EVENTS.TXT",
            "^Hello.",
            "^^Hello.",
            ("event:1", "text/lines/line", "^Hello.", "^^Hello."),
        ),
        ("EVENTS.TXT", "@IF", "@IF\nNOSCHISM\n@IF", ("event:1", "", None, "NOSCHISM event")),
        ("UNITS.GIF", "GIF", "PNG", ("UNITS.GIF", "", "UNITS.GIF", "UNITS.GIF")),
    ],
)
def test_one_change_to_a_scenarios_files_is_one_difference(scenario, later, file, old, new, change):
    replace_in(later / file, old, new)
    assert changes(scenario, later) == [change]


def test_line_ends_comments_and_the_case_of_names_make_no_difference(scenario, later):
    for name in ("RULES.TXT", "EVENTS.TXT"):
        text = (later / name).read_text().replace("@THEN", "; why\n@THEN").replace("\n", "\r\n")
        (later / name).unlink()
        write(later / name.lower(), text)
    assert changes(scenario, later) == []


def test_a_file_that_one_side_lacks_is_named(scenario, later):
    (later / "RULES.TXT").unlink()
    assert changes(scenario, later) == [("RULES.TXT", "", "RULES.TXT", None)]
