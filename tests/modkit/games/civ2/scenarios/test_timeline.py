import pytest

import modkit
from modkit import ModkitError
from modkit.rules.timeline import Timeline
from modkit.rules.written_dates import turns_dated
from tests.corpus import CIV2, needs_corpus
from tests.modkit.games.civ2.samples import create, events

WWII = CIV2 / "classic/wwii/wwii.scn"
YEARS = ["2000 BC", "1000 BC", "20 AD", "1941 AD", "1942 AD"]
MONTHS = ["Feb 1944", "Apr 1944", "Jun 1944", "Aug 1944"]
WEEKS = ["Week 1 Jan 1936", "Week 2 Jan 1936", "Week 1 Feb 1936"]
SEASONS = ["Winter 1936", "Spring 1936", "Winter 1937"]


def dated(labels, text):
    return turns_dated(Timeline(0, len(labels) - 1, labels.__getitem__), text)[0]


def firing(project):
    return [row["turn"] for row in project.calendar()["turns"] if row["events"]]


def turn_of(project, number):
    return int(project.get(f"event:{number}", "turn")["value"])


@pytest.mark.parametrize(
    ("labels", "text", "turns"),
    [
        (YEARS, "1,000 BC", [1]),
        (YEARS, "-1,000", [1]),
        (YEARS, "June 1941", [3]),
        (MONTHS, "6 June 1944", [2]),
        (MONTHS, "June 6th, 1944", [2]),
        (MONTHS, "06-Jun-1944", [2]),
        (MONTHS, "4th of July 1944", [2, 3]),
        (WEEKS, "week 2 January 1936", [1]),
        (SEASONS, "spring 1936", [1]),
    ],
)
def test_dates_as_people_write_them(labels, text, turns):
    assert dated(labels, text) == turns


@pytest.mark.parametrize(
    ("labels", "text"),
    [
        (MONTHS, "Agust 1944"),
        (MONTHS, "8/1944"),
        (MONTHS, "44 June 1944"),
        (MONTHS, "May June 1944"),
        (YEARS, "1 000 BC"),
        (WEEKS, "week 9 Jan 1936"),
        (SEASONS, "June 1936"),
    ],
)
def test_words_that_the_calendar_lacks_are_refused(labels, text):
    with pytest.raises(ModkitError, match="not a date of this calendar"):
        dated(labels, text)


def test_turns_end_with_their_16_bits(scenario):
    assert scenario.open().calendar(turn=32767)["turns"]
    with pytest.raises(ModkitError, match="turns end at 32,767"):
        scenario.open().calendar(turn=32768)


@pytest.mark.parametrize(
    ("condition", "actions", "turns"),
    [
        ("TURNINTERVAL\ninterval=20", "JustOnce", [20]),
        ("TURNINTERVAL\ninterval=20", "TEXT\nJUSTONCE\nENDTEXT", [20, 40]),
        ("TURN\nturn=every", "JUSTONCE", [1]),
    ],
)
def test_just_once(scenario, condition, actions, turns):
    scenario.beside("EVENTS.TXT", events(condition, actions=actions))
    assert firing(scenario.open()) == turns


def test_one_unreadable_line_costs_every_event(scenario):
    scenario.beside("EVENTS.TXT", events("TURN\nturn=3", "TURN\nturn = 5"))
    project = scenario.open()
    assert "cannot read line 14 of EVENTS.TXT" in project.add_event("turn 7", "Unread.")[0]
    assert firing(project) == []
    [finding] = project.calendar()["findings"]
    assert finding["key"] == "event-parameter-unreadable"
    assert "no events at all" in finding["message"]
    assert finding["entry"] == "event:2"


def test_no_event_fires_without_the_opening_line(scenario):
    scenario.beside("EVENTS.TXT", events("TURN\nturn=3").replace("@BEGINEVENTS", ""))
    project = scenario.open()
    assert firing(project) == []
    assert [f["key"] for f in project.calendar()["findings"]] == ["events-without-beginning"]


@needs_corpus
def test_writing_an_event_outside_the_game_warns():
    project = modkit.open(WWII)
    assert "ends as turn 46 begins" in project.add_event("Dec 1947", "Late.")[0]
    assert project.set("event:1", "date", "6 June 1944") == []
    assert turn_of(project, 1) == 25
    assert "ends as turn 46 begins" in project.set("event:1", "date", "Dec 1947")[0]
    assert "never fires" in project.set("event:1", "turn", 0)[0]


def test_events_keep_the_dates_that_they_were_timed_for(scenario):
    scenario.beside("EVENTS.TXT", events("TURN\nturn=13"))
    project = scenario.open()
    project.set("scenario", "increment", -3)
    project.add_event("Aug 1942", "Timed for the calendar as it is now.")
    for _ in range(2):
        project.set("scenario", "start", 1941 * 12 + 3, keep_event_dates=True)
        dates = [project.get(f"event:{number}", "date")["value"] for number in (1, 2)]
        assert dates == ["Jun 1942", "Sep 1942"]
        project.undo()


def test_a_calendar_that_is_put_back_or_saved_suits_its_events(scenario):
    scenario.beside("EVENTS.TXT", events("TURN\nturn=13"))
    project = scenario.open()
    project.set("scenario", "increment", -3)
    assert project.set("scenario", "increment", -1) == []
    project.set("scenario", "increment", -3)
    project.save()
    assert "from Aug 1944 to Jun 1942" in project.set("scenario", "increment", -1)[0]


def test_events_dated_before_the_new_start_are_named_as_such(scenario):
    scenario.beside("EVENTS.TXT", events("TURN\nturn=1", "TURN\nturn=3", "TURN\nturn=13"))
    project = scenario.open()
    assert project.set("scenario", "start", 1942 * 12, keep_event_dates=True) == [
        "The date of 2 events is before the first turn, Jan 1942, so turn 1 is used."
    ]
    assert [turn_of(project, number) for number in (1, 2, 3)] == [1, 1, 6]


@needs_corpus
def test_an_event_that_stays_on_its_turn_can_miss_its_date_too():
    project = modkit.open(CIV2 / "classic/ww1/WW1.SCN")
    project.set("scenario", "increment", -3)
    [warning] = project.set("scenario", "start", 22973, keep_event_dates=True)
    assert warning.startswith("For 7 events no turn has just that date")
    assert firing(project) == [1, 2, 7, 8, 11, 22]


@needs_corpus
def test_moving_events_warns_of_the_scenarios_that_share_them():
    project = modkit.open(CIV2 / "fw/samurai/SAMURAI.SCN")
    warnings = project.set("scenario", "increment", 1, keep_event_dates=True)
    assert any("also serves SAMURAI2.ALT," in warning for warning in warnings)


@needs_corpus
def test_a_start_that_is_not_the_first_date_has_no_fix():
    findings = modkit.open(WWII)._workspace.data.problems()
    [note] = [finding for finding in findings if finding.key == "first-date-differs"]
    assert note.fix is None
    assert note.advice.startswith("If Jun 1940 is meant, nothing is wrong.")


def test_findings_give_months_no_era(scenario):
    scenario.patch(start=-528, stored_date=-528, max_turns=3)
    messages = [finding["message"] for finding in scenario.open().check()["findings"]]
    assert any("Dec 44," in message for message in messages)
    scenario.patch(start=32767, stored_date=32767)
    messages += [finding["message"] for finding in scenario.open().check()["findings"]]
    assert any("jumps to Apr 2730;" in message for message in messages)
    assert not any("BC" in message for message in messages)


@pytest.mark.parametrize(
    ("old", "new", "turns"),
    [
        ("@THEN", "THEN", [5]),
        ("@IF", "IF", [5]),
        ("turn=3", "turn=3\nTURN\nturn=4", [4, 5]),
        ("ENDTEXT", "ENDTEXT\nDELAY\ndelay=9", [3, 5]),
        ("ENDTEXT", f"ENDTEXT\n{create('Legion').removesuffix('endlocations')}", [3]),
        ("ENDTEXT", f"ENDTEXT\n{create('Legion', 'Nobody')}", []),
    ],
)
def test_only_what_the_game_reads_fires(scenario, old, new, turns):
    scenario.beside("EVENTS.TXT", events("TURN\nturn=3", "TURN\nturn=5").replace(old, new, 1))
    assert firing(scenario.open()) == turns


@pytest.mark.parametrize(
    ("condition", "actions", "listed"),
    [
        ("TURN\nturn=9", "DELAY\ndelay=3\nENDGAMEOVERRIDE", {12: "ENDGAMEOVERRIDE"}),
        ("TURN\nturn=9\n@AND\nTURN\nturn=11", "ENDGAMEOVERRIDE", {}),
        (
            "TURN\ncontinuous\nturn=9\n@AND\nTURN\nturn=11",
            "ENDGAMEOVERRIDE",
            {11: "ENDGAMEOVERRIDE"},
        ),
        (
            "TURN\ncontinuous\nturn=50\n@AND\nTURNINTERVAL\ninterval=40",
            "ENDGAMEOVERRIDE",
            {80: "ENDGAMEOVERRIDE"},
        ),
        (
            "RANDOMTURN\ndenominator=2\n@AND\nTURN\nturn=9",
            "ENDGAMEOVERRIDE",
            {9: "If RANDOMTURN: ENDGAMEOVERRIDE"},
        ),
    ],
)
def test_test_of_times_delays_and_second_triggers(later_edition, condition, actions, listed):
    later_edition.beside("EVENTS.TXT", events(condition, actions=actions))
    rows = later_edition.open().calendar()["turns"]
    assert {row["turn"]: row["events"][0] for row in rows if row["events"]} == listed
