"""Events stay as they were meant when names and calendars change."""

import shutil

import pytest

import modkit
from modkit import ModkitError
from tests.corpus import CIV2, needs_corpus, writable
from tests.modkit.games.civ2.samples import RULES, events

NAMING = events(
    "CITYTAKEN\ncity=westhaven\nattacker=Traders\ndefender=Islanders",
    actions="CREATEUNIT\nunit=Raft\nowner=Traders\nhomecity=Westhaven\nTEXT\ncity=Westhaven\nENDTEXT",
)


@pytest.mark.parametrize(
    ("entry", "lines"),
    [
        ("city:0", ["city=westhaven", "homecity=Westhaven"]),
        ("tribe:3", ["attacker=Traders", "owner=Traders"]),
        ("unit_type:1", ["unit=Raft"]),
        ("city:1", []),
    ],
)
def test_events_follow_a_new_name(scenario, entry, lines):
    scenario.beside("RULES.TXT", RULES)
    file, wanted = scenario.beside("EVENTS.TXT", NAMING), NAMING
    project = scenario.open()
    assert project.set(entry, "name", "Newer") == []
    project.save()
    for line in lines:
        wanted = wanted.replace(line, f"{line.partition('=')[0]}=Newer")
    assert file.read_text() == wanted


@pytest.mark.parametrize(
    ("entry", "name", "reason"),
    [
        ("unit_type:1", "Farmers", "could not tell"),
        ("unit_type:0", "Raft", "could not tell"),
        ("tribe:3", "", "needs a name"),
        ("city:0", "Newer", "also serves other.scn"),
    ],
)
def test_a_name_that_events_could_not_follow_is_refused(scenario, entry, name, reason):
    scenario.beside("RULES.TXT", RULES)
    scenario.beside("EVENTS.TXT", NAMING)
    shutil.copy(scenario.path, scenario.path.with_name("other.scn"))
    project = scenario.open()
    with pytest.raises(ModkitError, match=reason):
        project.set(entry, "name", name)
    assert project.changes() == {}


@needs_corpus
def test_a_name_in_a_saves_own_events_is_kept():
    with pytest.raises(ModkitError, match="own events name Rome"):
        modkit.open(CIV2 / "tot/macrotest/ca_b3000.sav").set("city:0", "name", "Ostia")


@pytest.mark.parametrize("message", ["Line\n" * 21, "Line\n" * 19 + "x" * 254])
def test_a_message_that_the_game_would_cut_is_refused(scenario, message):
    project = scenario.open()
    with pytest.raises(ModkitError, match="only 20 lines"):
        project.add_event("turn 3", message)
    assert project.changes() == {}
    assert project.add_event("turn 3", "Line\n" * 19 + "x" * 253) == []


@pytest.mark.parametrize(
    ("increment", "interval", "says"),
    [(-2, 6, "the same time"), (-5, 2, "as nearly"), (-24, 1, "as nearly")],
)
def test_a_yearly_interval_stays_yearly(scenario, increment, interval, says):
    scenario.beside("EVENTS.TXT", events("TURNINTERVAL\ninterval=12", "TURNINTERVAL\ninterval=1"))
    project = scenario.open()
    assert "each interval" in project.set("scenario", "increment", -3)[0]
    assert project.get("event:1", "interval")["value"] == "12"
    assert says in project.set("scenario", "increment", increment, keep_event_dates=True)[0]
    assert [project.get(f"event:{n}", "interval")["value"] for n in (1, 2)] == [str(interval), "1"]


@needs_corpus
def test_a_delay_keeps_its_length(tmp_path):
    folder = writable(CIV2 / "tot/lotr", tmp_path)
    (folder / "Events.txt").write_text(events("TURN\nturn=9", actions="DELAY\ndelay=4"))
    project = modkit.open(folder / "Lotr.scn")
    project.set("scenario", "increment", 2, keep_event_dates=True)
    project.save()
    assert "delay=2\n" in (folder / "Events.txt").read_text()


@pytest.mark.parametrize(
    ("file", "content", "increment", "left"),
    [
        ("Events.LUA", "-- a script", -2, "events.lua"),
        ("EVENTS.TXT", events("RANDOMTURN\ndenominator=9"), -2, "RANDOMTURN"),
        ("EVENTS.TXT", events("TURNINTERVAL\ninterval=12"), 0, "each interval"),
    ],
)
def test_what_cannot_keep_its_dates_is_named(scenario, file, content, increment, left):
    scenario.beside(file, content)
    project = scenario.open()
    assert project.set("scenario", "max_turns", 60) == []
    [warning] = project.set("scenario", "increment", increment, keep_event_dates=True)
    assert left in warning
