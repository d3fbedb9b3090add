"""Each mistake in EVENTS.TXT is found once, at its line and field, and its fix mends it."""

import json
from typing import NamedTuple

import pytest

import modkit
from modkit.games.catalogue import open_workspace
from modkit.games.civ2.data.event_fields import events_in_file
from modkit.games.civ2.data.event_memory import bytes_taken
from modkit.workspace.game import Request
from tests.corpus import CIV2, needs_corpus
from tests.modkit.games.civ2.samples import create, events, labels, whole_rules

SOUND = f"""\
@BEGINEVENTS
@IF
CITYTAKEN
city=Highmoor
attacker=ANYBODY
defender=Highlanders
@THEN
{create(locations="20,14")}
MAKEAGGRESSION
who=TRIGGERATTACKER
whom=Islanders
@ENDIF

@IF
RANDOMTURN
denominator=9
@THEN
GIVETECHNOLOGY
receiver=Islanders
technology=1
CHANGETERRAIN
terraintype=3
maprect
2,2,6,2,6,8,2,8
PLAYCDTRACK
4
TEXT
^Hello.
ENDTEXT
@ENDIF

@IF
UNITKILLED
unit=Raft
attacker=Traders
defender=ANYBODY
@THEN
JUSTONCE
@ENDIF
@ENDEVENTS
"""
LATER = """\
@BEGINEVENTS
@INITFLAG
@IF
CHECKFLAG
who=Somebody
flag=3
state=on
@AND
TURN
continuous
turn=9
@THEN
GIVETECHNOLOGY
technology=1
receiver=Islanders
@ENDIF
@ENDEVENTS
"""


class Slip(NamedTuple):
    """A change to the sound file, and what is then said: at which line, and about what."""

    key: str
    old: str
    new: str
    line: str
    field: str
    is_mended: bool = False


FATAL = [
    Slip("events-without-beginning", "@BEGINEVENTS\n", "", "@IF", "", True),
    Slip("events-without-beginning", "@BEGINEVENTS", "@BEGINEVENT", "@BEGINEVENT", "", True),
    Slip("event-unknown-unit", "=Raft", "=Rafts", "unit=Rafts", "event:3/unit", True),
    Slip("event-unknown-unit", "=Raft", "=Ruft", "unit=Ruft", "event:3/unit"),
    Slip("event-unknown-unit", "=Raft", "=ANYUNIT", "unit=ANYUNIT", "event:3/unit"),
    Slip(
        "event-unknown-tribe",
        "owner=Traders",
        "owner=Ilsa",
        "owner=Ilsa",
        "event:1/createunit/owner",
        True,
    ),
    Slip(
        "event-parameter-unreadable", "veteran=no\n", "", "CREATEUNIT", "event:1/createunit/veteran"
    ),
    Slip(
        "event-parameter-unreadable",
        "veteran=",
        "vetran=",
        "vetran=no",
        "event:1/createunit/veteran",
        True,
    ),
    Slip(
        "event-parameter-unreadable",
        "tor=9",
        "tor = 9",
        "denominator = 9",
        "event:2/denominator",
        True,
    ),
    Slip(
        "event-parameter-unreadable",
        "gy=1",
        "gy=Charts",
        "technology=Charts",
        "event:2/givetechnology/technology",
        True,
    ),
    Slip(
        "event-parameter-unreadable",
        "maprect\n",
        "maprect ",
        "maprect 2,2,6,2,6,8,2,8",
        "event:2/changeterrain/maprect",
        True,
    ),
    Slip("event-parameter-unreadable", "20,14\n", "", "locations", "event:1/createunit/locations"),
    Slip("event-denominator", "tor=9", "tor=1001", "denominator=1001", "event:2/denominator"),
    Slip("event-not-closed", "ENDTEXT\n", "", "TEXT", "event:2/text/lines", True),
    Slip("event-not-closed", "ENDTEXT", "END TEXT", "TEXT", "event:2/text/lines", True),
]
SILENT = [
    Slip("event-tribe-not-in-play", "=Traders", "=Folk", "owner=Folk", "event:1/createunit/owner"),
    Slip("event-without-if", "@IF\nUNITK", "IF\nUNITK", "IF", "event:3/trigger", True),
    Slip(
        "event-without-trigger", "RANDOMTURN", "RANDOMTUNR", "RANDOMTUNR", "event:2/trigger", True
    ),
    Slip("event-without-trigger", "RANDOMTURN\n", "", "@IF", "event:2/trigger", True),
    Slip("event-without-then", "@THEN\nGIVE", "THEN\nGIVE", "THEN", "event:2/givetechnology", True),
    Slip(
        "event-without-then",
        "@THEN\nGIVE",
        "GIVE",
        "GIVETECHNOLOGY",
        "event:2/givetechnology",
        True,
    ),
    Slip(
        "event-word-misspelt",
        "AGGRESSION",
        "AGRESSION",
        "MAKEAGRESSION",
        "event:1/makeaggression",
        True,
    ),
    Slip("event-word-hidden", "JUSTONCE", "JUSTONCE ; !", "JUSTONCE ; !", "event:3/justonce"),
    Slip(
        "event-word-misplaced",
        "JUSTONCE\n@ENDIF",
        "@ENDIF\nJUSTONCE",
        "JUSTONCE",
        "event:3/justonce",
    ),
    Slip("event-word-swallowed", "whom=I", "JUSTONCE\nwhom=I", "JUSTONCE", "event:1/justonce"),
    Slip(
        "event-word-twice",
        "TEXT\n^",
        "PLAYCDTRACK\n5\nTEXT\n^",
        "PLAYCDTRACK",
        "event:2/playcdtrack",
    ),
    Slip("event-word-twice", "tor=9", "tor=9\nSCENARIOLOADED", "RANDOMTURN", "event:2/and/trigger"),
    Slip("event-test-of-time-word", "JUSTONCE", "DELAY\ndelay=2", "DELAY", "event:3"),
    Slip("event-test-of-time-word", "veteran", "count=2\nveteran", "count=2", "event:1/createunit"),
    Slip("event-test-of-time-word", "tor=9", "tor=9\n@AND\nSCENARIOLOADED", "@AND", "event:2/and"),
    Slip(
        "event-line-skipped",
        "gy=1",
        "gy=1\ntechnology=2",
        "technology=2",
        "event:2/givetechnology/technology",
    ),
    Slip("event-line-skipped", "ENDTEXT", "ENDTEXT\n^And more.", "^And more.", "event:2/text"),
    Slip("event-value-missing", "JUSTONCE", "PLAYWAVEFILE", "PLAYWAVEFILE", "event:3/playwavefile"),
    Slip(
        "event-locations-not-closed",
        "endlocations\n",
        "",
        "locations",
        "event:1/createunit/locations",
        True,
    ),
    Slip(
        "event-locations-not-closed",
        "endlocations",
        "endlocation",
        "locations",
        "event:1/createunit/locations",
        True,
    ),
    Slip(
        "event-locations-too-many",
        "20,14\n",
        "20,14\n" * 10 + "22,14\n",
        "22,14",
        "event:1/createunit/locations/location[11]",
    ),
    Slip(
        "event-text-too-long",
        "^Hello.",
        ";\n" * 20 + "^Last",
        "^Last",
        "event:2/text/lines/line[21]",
    ),
    Slip("events-not-read", "@ENDEVENTS", "@ENDEVENTS\n@if", "@if", ""),
    Slip("event-unknown-city", "=Highmoor", "=Himoor", "city=Himoor", "event:1/city"),
    Slip("event-unknown-city", "=Highmoor", "= Highmoor", "city= Highmoor", "event:1/city", True),
    Slip(
        "event-unknown-city",
        "=none",
        "=Atlantis",
        "homecity=Atlantis",
        "event:1/createunit/homecity",
    ),
    Slip(
        "event-wildcard-without-tribe",
        "ver=Islanders",
        "ver=TriggerReceiver",
        "receiver=TriggerReceiver",
        "event:2/givetechnology/receiver",
    ),
    Slip(
        "event-no-effect",
        "whom=Islanders",
        "whom=anybody",
        "whom=anybody",
        "event:1/makeaggression/whom",
    ),
    Slip(
        "event-no-effect",
        "whom=Islanders",
        "whom=Barbarians",
        "whom=Barbarians",
        "event:1/makeaggression/whom",
    ),
    Slip(
        "event-no-effect",
        "ker=Traders",
        "ker=TriggerAttacker",
        "attacker=TriggerAttacker",
        "event:3/attacker",
    ),
    Slip("event-no-effect", "=Militia", "=AnyUnit", "unit=AnyUnit", "event:1/createunit/unit"),
    Slip(
        "event-number-out-of-range",
        "type=3",
        "type=11",
        "terraintype=11",
        "event:2/changeterrain/terraintype",
    ),
    Slip("event-number-cut", "tor=9", "tor=1,000", "denominator=1,000", "event:2/denominator"),
    Slip(
        "event-place-misread",
        "20,14",
        "20.14",
        "20.14",
        "event:1/createunit/locations/location",
        True,
    ),
    Slip("event-place-misread", ",6,8,2,8", "", "2,2,6,2", "event:2/changeterrain/maprect"),
    Slip(
        "event-place-off-map",
        "20,14",
        "20,14\n20,30",
        "20,30",
        "event:1/createunit/locations/location[2]",
    ),
    Slip(
        "event-place-between-tiles",
        "20,14",
        "21,14",
        "21,14",
        "event:1/createunit/locations/location",
    ),
    Slip(
        "event-no-usable-location",
        "20,14",
        "0,0\n40,2",
        "0,0",
        "event:1/createunit/locations/location",
    ),
    Slip(
        "event-no-usable-location",
        "=Militia",
        "=Raft",
        "20,14",
        "event:1/createunit/locations/location",
    ),
    Slip(
        "event-corners-out-of-order",
        "2,2,6,2,6,8,2,8",
        "6,8,2,8,2,2,6,2",
        "6,8,2,8,2,2,6,2",
        "event:2/changeterrain/maprect",
        True,
    ),
]
IN_TEST_OF_TIME = [
    Slip(
        "event-text-too-long",
        "@ENDIF",
        "TEXT\n" + "^\n" * 10 + "^Last\nENDTEXT",
        "^Last",
        "event:1/text/lines/line[11]",
    ),
    Slip("event-flags-not-set-up", "@INITFLAG\n", "", "CHECKFLAG", "event:1/trigger", True),
    Slip(
        "event-combination-forbidden",
        "TURN\ncontinuous\nturn=9",
        "SCENARIOLOADED",
        "SCENARIOLOADED",
        "event:1/and/trigger",
    ),
    Slip(
        "event-combination-forbidden",
        "@ENDIF",
        "TAKETECHNOLOGY\nwhom=Islanders\ntechnology=2\n@ENDIF",
        "TAKETECHNOLOGY",
        "event:1/taketechnology",
    ),
    Slip("event-number-out-of-range", "flag=3", "flag=32", "flag=32", "event:1/flag"),
    Slip(
        "event-line-skipped",
        "continuous\nturn=9",
        "turn=9\ncontinuous",
        "continuous",
        "event:1/and/continuous",
    ),
]
EVENT_KEYS = {slip.key for slip in (*FATAL, *SILENT, *IN_TEST_OF_TIME)} | {
    "events-too-large",
    "events-may-be-too-large",
    "several-event-files",
    "event-unit-not-in-stock-rules",
    "event-units-unchecked",
}


def findings(scenario, text=None, **options):
    if text is not None:
        scenario.beside("EVENTS.TXT", text)
    found = scenario.open().check(**options)["findings"]
    return [finding for finding in found if "event" in finding["key"]]


def keys(scenario, text):
    return [finding["key"] for finding in findings(scenario, text)]


def assert_found(scenario, sound, slip, severity):
    assert slip.old in sound
    [found] = findings(scenario, sound.replace(slip.old, slip.new, 1))
    about = "/".join(filter(None, [found["entry"], found["field"]]))
    assert (found["key"], found["source"], about) == (slip.key, slip.line, slip.field)
    assert found["severity"] == severity
    if slip.is_mended:
        project = scenario.open()
        project.check(fix=True)
        project.save()
        assert scenario.path.with_name("EVENTS.TXT").read_text() == sound


@pytest.fixture
def ruled(scenario):
    scenario.beside("RULES.TXT", whole_rules())
    return scenario


def test_the_sound_files_are_sound(ruled, later_edition):
    assert findings(ruled, SOUND) == findings(later_edition, LATER) == []


@pytest.mark.parametrize("slip", FATAL, ids=lambda slip: f"{slip.key} {slip.line}")
def test_what_costs_every_event(ruled, slip):
    assert_found(ruled, SOUND, slip, "error")


@pytest.mark.parametrize("slip", SILENT, ids=lambda slip: f"{slip.key} {slip.line}")
def test_what_the_game_passes_over(ruled, slip):
    assert_found(ruled, SOUND, slip, "warning")


@pytest.mark.parametrize("slip", IN_TEST_OF_TIME, ids=lambda slip: f"{slip.key} {slip.line}")
def test_test_of_time(later_edition, slip):
    assert_found(later_edition, LATER, slip, "warning")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("ENDTEXT", "ENDTEXT\nENDTEXT"),
        ("JUSTONCE", "JUSTONCE\nJUSTONCE"),
        ("@THEN\nJUSTONCE", "THEN"),
        ("@ENDIF\n\n", "@ENDIF\nWords between events.\n"),
        ("@ENDIF\n", ""),
        ("tor=9", "tor=9 ; now and then"),
        ("20,14", "0,0\n20,14 ; the hills"),
        ("20,14", "2,2"),
    ],
)
def test_untidy_but_harmless(ruled, old, new):
    assert findings(ruled, SOUND.replace(old, new)) == []


def test_a_comment_after_a_name_moves_to_its_own_line(ruled):
    file = ruled.beside("EVENTS.TXT", SOUND.replace("unit=Raft", "unit=Raft ; small"))
    project = ruled.open()
    assert "no events at all" in project.check(fix=True)["fixed"][0]["message"]
    project.save()
    assert file.read_text() == SOUND.replace("unit=Raft", "; small\nunit=Raft")


def test_a_guess_at_a_name_is_not_applied(ruled):
    [found] = findings(ruled, SOUND.replace("=Raft", "=Ruft"), fix=True)
    assert found["fix"] == "Did you mean Raft?"


def test_a_city_that_may_yet_be_founded_is_no_mistake(ruled):
    ruled.beside("City.txt", "@TRADERS\nNewport\n@STOP\n")
    assert findings(ruled, SOUND.replace("=Highmoor", "=newport")) == []


def test_the_barbarians_go_by_their_label(ruled):
    ruled.beside("LABELS.TXT", labels().replace("Word 15\n", "Pirates\n"))
    assert keys(ruled, SOUND.replace("owner=Traders", "owner=Pirates")) == []
    [found] = findings(ruled, SOUND.replace("owner=Traders", "owner=Barbarians"))
    assert (found["key"], found["fix"]) == ("event-unknown-tribe", "Write Pirates.")


def test_a_unit_past_a_break_in_the_rules_is_unknown(ruled):
    ruled.beside("RULES.TXT", whole_rules().replace("Militia", "\nMilitia"))
    assert "Mend RULES.TXT" in findings(ruled, SOUND)[0]["fix"]


def test_a_foreign_city_is_in_the_way_only_as_play_begins(ruled):
    assert keys(ruled, events("TURN\nturn=1", actions=create())) == ["event-no-usable-location"]
    assert keys(ruled, events("TURN\nturn=2", actions=create())) == []


def test_without_its_rules_a_scenario_is_held_to_the_stock_units(scenario):
    killed = "UNITKILLED\nunit={}\nattacker=anybody\ndefender=anybody"
    assert keys(scenario, events(killed.format("Legion"))) == []
    assert keys(scenario, events(killed.format("Legio"))) == ["event-unit-not-in-stock-rules"]
    own = map(killed.format, ("Ent", "Orc", "Elf"))
    assert keys(scenario, events(*own)) == ["event-units-unchecked"]


def test_the_111th_event_is_one_too_many(scenario):
    conditions = ["TURN\nturn=3"] * 111
    assert findings(scenario, events(*conditions[1:], actions="JUSTONCE")) == []
    [found] = findings(scenario, events(*conditions, actions="JUSTONCE"))
    assert (found["key"], found["entry"]) == ("events-too-large", "event:111")


def test_test_of_time_has_more_room_and_picks_among_files(later_edition):
    conditions = ["TURN\nturn=9"] * 375
    assert keys(later_edition, events(*conditions[1:], actions="JUSTONCE")) == []
    later_edition.beside("Events2.txt", "")
    found = keys(later_edition, events(*conditions, actions="JUSTONCE"))
    assert sorted(found) == ["events-may-be-too-large", "several-event-files"]


def test_a_baseline_from_before_still_accepts_its_findings(scenario):
    scenario.beside(
        "RULES.TXT", whole_rules().replace("4, AFl,", "4, Xyz,").replace("\nMil", "\n\nMil")
    )
    scenario.beside("EVENTS.TXT", events("TURN\nturn = 5", "TRUN"))
    accepted = {
        "event-parameter-unreadable": "TURN has no turn that can be read. The game reports a bad "
        "events file, and reads no further.",
        "event-without-trigger": "This names no trigger that the game knows, so the event never "
        "fires.",
        "unknown-prerequisite": "Raft names the advance 'Xyz', and no row has that code.",
        "blank-line-in-table": "A blank line ends @UNITS after 2 rows. Modkit shows the later "
        "rows, but the game may not read them.",
    }
    stored = [{"key": key, "subject": subject} for key, subject in accepted.items()]
    baseline = scenario.beside("baseline.json", json.dumps({"format": 1, "accepted": stored}))
    report = scenario.open().check(baseline=baseline)
    assert (report["findings"], report["accepted"]) == ([], 4)


@needs_corpus
@pytest.mark.parametrize(
    ("name", "size"), [("fw/midgard/MIDGARD.SCN", 27_713), ("mge/nova/NOVA.scn", 19_741)]
)
def test_memory_is_counted_as_the_game_counts_it(name, size):
    save = open_workspace(Request(CIV2 / name)).data.save
    assert sum(map(bytes_taken, events_in_file(save))) == size


@needs_corpus
def test_published_scenarios_have_no_error():
    scenarios = [path for path in CIV2.rglob("*") if path.suffix.lower() == ".scn"]
    found = [finding for path in scenarios for finding in modkit.open(path).check()["findings"]]
    assert len(scenarios) > 20
    assert [finding for finding in found if finding["severity"] == "error"] == []
