"""Each mistake in RULES.TXT is found once, at its line and field, and its fix mends it."""

import pytest

from tests.modkit.games.civ2.samples import events, whole_rules

SOUND = whole_rules()
# The key and severity, a change to the sound file, how its line starts, what it is about, and
# whether its fix gives the sound file back.
SLIPS = [
    ("rules-section-missing", "error", "@TERRAIN", "@TERAIN", "@TERAIN", "", True),
    ("rules-section-missing", "error", "@LEADERS", "LEADERS", "LEADERS", "", True),
    ("rules-section-missing", "warning", "@COSMIC", "@COSMIC ; numbers", "@COSMIC", "", False),
    ("blank-line-in-table", "warning", "Militia", "\nMilitia", "", "unit_type:2", True),
    ("blank-line-in-table", "error", "Hall 9,", "\nHall 9,", "", "improvement:9", True),
    ("comment-in-table", "warning", "Lore 7,", "; old\nLore 7,", "; old", "advance:7", False),
    ("comment-in-table", "error", "Ground 3,", "; wet\nGround 3,", "; wet", "terrain:3", False),
    ("rules-table-short", "error", "Hall 9, 4, 1, nil,\n", "", "@IMPROVE", "", False),
    ("rules-table-short", "warning", "Ground 20, 1, 2, 1, 1, 0, \n", "", "@TERRAIN", "", False),
    ("rules-table-short", "warning", "Salt,\n", "", "@CARAVAN", "", False),
    (
        "rules-table-long",
        "warning",
        "Hall 9,",
        "New, 1, 1, nil,\nHall 9,",
        "Hall 66",
        "improvement:67",
        False,
    ),
    (
        "unknown-prerequisite",
        "error",
        "4, AFl,",
        "4, afl,",
        "Raft",
        "unit_type:1/prerequisite",
        True,
    ),
    (
        "unknown-prerequisite",
        "error",
        "0, AFl,",
        "0, Sailing,",
        "Charts",
        "advance:1/prerequisite",
        True,
    ),
    (
        "unknown-prerequisite",
        "error",
        "1a,2d",
        "1a 2d",
        "Militia",
        "unit_type:2/prerequisite",
        False,
    ),
    (
        "unknown-prerequisite",
        "error",
        "nil, ; wonder 2\n",
        "nil ; wonder 2\n",
        "nil ;",
        "endwonder:2/obsoleted_by",
        True,
    ),
    ("unknown-terrain-code", "error", "Pln,", "pln,", "Ground 0", "terrain:0/transform", True),
    (
        "rules-number-missing",
        "warning",
        "AFl, nil, 0, 1",
        "AFl, nil, 0 1",
        "Charts",
        "advance:1/category",
        True,
    ),
    ("rules-number-overflow", "warning", "3h", "13h", "Militia", "unit_type:2/hit_points", False),
    ("rules-number-overflow", "warning", " 3.,", "43.,", "Raft", "unit_type:1/moves", False),
    (
        "cosmic-number-limited",
        "warning",
        "@COSMIC\n3",
        "@COSMIC\n11",
        "11",
        "cosmic:0/value",
        False,
    ),
    (
        "prerequisite-cycle",
        "error",
        "Sailing, 4, 0, nil",
        "Sailing, 4, 0, Alp",
        "Sailing",
        "advance:0/prerequisite",
        False,
    ),
    (
        "prerequisite-cycle",
        "warning",
        "Lore 2, 4, 0, nil, nil",
        "Lore 2, 4, 0, nil, Amp",
        "Lore 2",
        "advance:2/prerequisite_2",
        False,
    ),
    (
        "prerequisite-disabled",
        "note",
        "Sailing, 4, 0, nil",
        "Sailing, 4, 0, no",
        "Charts",
        "advance:1/prerequisite",
        False,
    ),
]
RULES_KEYS = {slip[0] for slip in SLIPS}


def findings(scenario, text, **options):
    file = scenario.beside("RULES.TXT", text)
    project = scenario.open()
    found = project.check(**options)["findings"]
    project.save()
    return [finding for finding in found if finding["file"] == str(file)]


def test_the_sound_files_are_sound(scenario, later_edition):
    assert findings(scenario, SOUND) == []
    assert findings(later_edition, whole_rules(test_of_time=True)) == []


@pytest.mark.parametrize(("key", "severity", "old", "new", "start", "about", "is_mended"), SLIPS)
def test_slips(scenario, key, severity, old, new, start, about, is_mended):
    assert old in SOUND
    faulty = SOUND.replace(old, new, 1)
    [found] = findings(scenario, faulty)
    assert (found["key"], found["severity"]) == (key, severity)
    assert "/".join(filter(None, [found["entry"], found["field"]])) == about
    line = faulty.splitlines()[found["line"] - 1]
    assert line.startswith(start) if start else not line
    if found["fixable"]:
        assert findings(scenario, faulty, fix=True) == []
    if is_mended:
        assert scenario.path.with_name("RULES.TXT").read_text() == SOUND


def test_a_comment_that_is_moved_out_of_a_table_is_kept(scenario):
    assert findings(scenario, SOUND.replace("Raft", "; ships\nRaft"), fix=True) == []
    mended = SOUND.replace("@UNITS", "; ships\n@UNITS")
    assert scenario.path.with_name("RULES.TXT").read_text() == mended


def test_test_of_time_needs_its_longer_tables(later_edition):
    short = [finding["message"].split()[0] for finding in findings(later_edition, SOUND)]
    assert sorted(short) == ["@COSMIC", "@IMPROVE", "@ORDERS"]


def test_an_advance_that_is_known_or_given_cuts_nothing_off(scenario):
    cut = SOUND.replace("Sailing, 4, 0, nil", "Sailing, 4, 0, no")
    gift = "GIVETECHNOLOGY\nreceiver=Traders\ntechnology=1"
    scenario.beside("EVENTS.TXT", events("TURN\nturn=3", actions=gift))
    assert findings(scenario, cut) == []
    scenario.beside("EVENTS.TXT", events())
    project = scenario.open()
    project.set("tribe:1", "advances/Charts", 1)
    assert project.check()["findings"] == []
