import importlib
import pkgutil
import struct

import pytest

import modkit
from modkit.games.civ2 import checks
from modkit.model.findings import FindingType
from parsers.civ2.save import SaveFile
from parsers.splice import spliced
from tests.corpus import CIV2, needs_corpus, writable
from tests.helpers import write
from tests.modkit.games.civ2.checks.test_events import EVENT_KEYS
from tests.modkit.games.civ2.checks.test_rules import RULES_KEYS
from tests.modkit.games.civ2.samples import events, labels

YEARLY = {"increment": 1, "start": 1990}
# Each key, with values that provoke it and the nearest that do not.
BY_NUMBERS = {
    "months-without-start": ({"start": 0}, {"start": 1}),
    "increment-ignored": ({"increment": 2, "start": 0}, {"increment": 0, "start": 0}),
    "start-ignored": ({"increment": 0}, {"increment": 0, "start": 0}),
    "stale-stored-date": ({"stored_date": 5}, {}),
    "date-overflow": ({"start": 32720}, {"start": 32719}),
    "turn-limit-passed": ({"turn": 50}, {"turn": 50, "decided": 1}),
    "no-turn-to-play": ({"turn": 49}, {"turn": 48}),
    "no-end-notice": ({"turn": 45}, {"turn": 44}),
    "no-retirement": (YEARLY | {"increment": 2, "max_turns": 0}, YEARLY | {"max_turns": 0}),
    "retires-in-2020": (YEARLY | {"max_turns": 0}, YEARLY),
    "unannounced-retirement": (
        {"increment": 3, "start": 1991, "max_turns": 0},
        {"increment": 5, "start": 1991, "max_turns": 0},
    ),
    "first-date-differs": (
        {"increment": -2},
        {"increment": -2, "flags": 0x80},
    ),
    "start-looks-like-year": ({"start": 1942}, {"start": 1942, "increment": 1}),
    "months-before-year-1": ({"start": -5}, {"start": 1}),
    "year-zero": ({"increment": 1, "start": -10}, {"increment": 2, "start": -10}),
    "depends-on-difficulty": ({"increment": 0, "start": 0}, {}),
    "launch-in-scenario": ({"launch_turn": 0}, {"launch_turn": -1}),
    "map-flags-differ": ({"large_map": 1, "increment": 0}, {"large_map": 1}),
    "turn-negative": ({"turn": -1}, {"turn": 0}),
    "difficulty-too-high": ({"difficulty": 6}, {"difficulty": 5}),
}
# The same for text files, with the line that is at fault.
BY_TEXT = {
    "labels-missing": ("labels.txt", labels(431), labels(432), 1),
    "labels-short": ("LABELS.TXT", labels(440, 441), labels(440, 439), 2),
    "labels-comment": (
        "LABELS.TXT",
        labels().replace("Before", "; eras\nBefore"),
        f"; eras\n{labels()}; the end\n",
        3,
    ),
    "labels-shifted": (
        "LABELS.TXT",
        labels().replace("After", "\nAfter"),
        labels().replace("After", "") + "\n\n",
        4,
    ),
    "text-file-is-unicode": (
        "EVENTS.TXT",
        events("TURN\nturn=3").encode("utf-8-sig"),
        events("TURN\nturn=3", actions="TEXT\nCafé\nENDTEXT").encode("cp1252"),
        1,
    ),
    "event-before-start": ("Events.txt", events("TURN\nturn=0"), events("TURN\nturn=-1"), 4),
    "event-after-end": ("EVENTS.TXT", events("TURN\nturn=49"), events("TURN\nturn=0x30"), 4),
    "event-turn-is-year": ("EVENTS.TXT", events("TURN\nturn=1943"), events("TURN\nturn=1946"), 4),
    "event-interval-never": (
        "EVENTS.TXT",
        events("TURNINTERVAL\ninterval=49"),
        events("TURNINTERVAL\ninterval=48"),
        4,
    ),
    "event-interval-zero": (
        "EVENTS.TXT",
        events("TURNINTERVAL\ninterval=0"),
        events("TURNINTERVAL\ninterval=1"),
        4,
    ),
}
BY_TEST_OF_TIME = {
    "event-number-too-large": (events("TURN\nturn=1001"), events("TURN\nturn=1000")),
    "event-delayed-past-end": (
        events("TURN\nturn=150", actions="DELAY\ndelay=5"),
        events("TURN\nturn=150", actions="DELAY\ndelay=4"),
    ),
}
ELSEWHERE = ("first-turn-money-bug", "unexplained-bytes", "embedded-events-differ")


def found(project, key):
    return [finding for finding in project.check()["findings"] if finding["key"] == key]


def test_every_kind_of_finding_is_tested():
    names = (f"checks.{module.name}" for module in pkgutil.iter_modules(checks.__path__))
    modules = (f"modkit.games.civ2.{name}" for name in (*names, "data.event_faults"))
    values = (value for name in modules for value in vars(importlib.import_module(name)).values())
    keys = {value.key for value in values if isinstance(value, FindingType)}
    assert keys == {*BY_NUMBERS, *BY_TEXT, *BY_TEST_OF_TIME, *ELSEWHERE, *EVENT_KEYS, *RULES_KEYS}


@pytest.mark.parametrize("key", BY_NUMBERS)
@pytest.mark.parametrize("is_provoked", [True, False])
def test_by_numbers(scenario, key, is_provoked):
    scenario.patch(**BY_NUMBERS[key][not is_provoked])
    findings = found(scenario.open(), key)
    assert len(findings) == is_provoked
    assert all(finding["fix"] and finding["offset"] for finding in findings)


@pytest.mark.parametrize("key", BY_TEXT)
def test_by_text(scenario, key):
    name, faulty, sound, line = BY_TEXT[key]
    file = scenario.beside(name, faulty)
    assert [(f["file"], f["line"]) for f in found(scenario.open(), key)] == [(str(file), line)]
    scenario.beside(name, sound)
    assert found(scenario.open(), key) == []


@needs_corpus
@pytest.mark.parametrize("key", BY_TEST_OF_TIME)
def test_by_test_of_time(tmp_path, key):
    file = writable(CIV2 / "tot/africa1889/1889.scn", tmp_path)
    for text, count in zip(BY_TEST_OF_TIME[key], (1, 0), strict=True):
        write(tmp_path / "Events.txt", text)
        assert len(found(modkit.open(file), key)) == count


def test_embedded_events_are_used_and_compared(scenario):
    record = struct.pack("<I40xi396x", 0x04, 60)
    scenario.path.write_bytes(scenario.path.read_bytes() + b"EVNT" + struct.pack("<i", 1) + record)
    scenario.beside("EVENTS.TXT", events("TURN\nturn=60"))
    [late] = found(scenario.open(), "event-after-end")
    assert (late["file"], found(scenario.open(), "embedded-events-differ")) == (
        str(scenario.path),
        [],
    )
    project = scenario.open()
    project.set("event:1", "date", "August 1941")
    assert [finding["key"] for finding in project.check()["findings"]] == ["embedded-events-differ"]
    assert project.calendar(turn=3)["turns"][0]["events"] == ["TURN event"]


def test_fix_mends_the_money_bug_and_the_stored_date_and_nothing_else(scenario):
    sound = scenario.path.read_bytes()
    scenario.path.write_bytes(
        spliced(sound, [SaveFile(sound).tribes[2].with_number("sum_of_city_sizes", 0)])
    )
    scenario.patch(stored_date=-4000)
    project = scenario.open()
    assert "Highlanders" in found(project, "first-turn-money-bug")[0]["message"]
    report = project.check(fix=True)
    project.save()
    assert (len(report["fixed"]), report["findings"], scenario.path.read_bytes()) == (2, [], sound)


def test_a_guess_is_offered_but_not_applied(scenario):
    scenario.patch(start=1942, stored_date=1942)
    project = scenario.open()
    [finding] = project.check(fix=True)["findings"]
    assert (finding["fix"], project.changes()) == ("To begin in Jan 1942, set start to 23304.", {})


def test_a_file_that_does_not_walk_to_its_end_is_read_only(scenario):
    assert found(scenario.open(), "unexplained-bytes") == []
    scenario.path.write_bytes(scenario.path.read_bytes() + b"extra")
    project = scenario.open()
    assert "5 bytes follow" in project.inspect()["read_only"]
    assert len(found(project, "unexplained-bytes")) == 1
    with pytest.raises(modkit.ModkitError, match="5 bytes follow"):
        project.set("game", "turn", 2)
