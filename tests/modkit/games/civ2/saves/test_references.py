"""Searching a scenario's rules and events, listing what uses an entry, and renaming it."""

import pytest

import modkit
from modkit import ModkitError
from tests.modkit.games.civ2.samples import create, events, labels, whole_rules

EVENTS = events(
    "CITYTAKEN\ncity=westhaven\nattacker=Barbarians\ndefender=Islanders",
    "RECEIVEDTECHNOLOGY\nreceiver=Traders\ntechnology=0",
    actions=create("raft", locations="0,0") + "\n; a raft is cheap\nTEXT\n^A Raft; look!\nENDTEXT",
)


@pytest.fixture
def project(scenario):
    scenario.beside("RULES.TXT", whole_rules().replace("nil, ; wonder 2\n", "AFl, ; wonder 2\n"))
    scenario.beside("LABELS.TXT", labels().replace("Word 15\n", "Barbarians\n"))
    scenario.beside("EVENTS.TXT", EVENTS)
    return scenario.open()


def used(project, entry):
    return [f"{use['entry']}/{use['field']}" for use in project.references(entry)["references"]]


def matched(project, text):
    found = project.search(text)["matches"]
    return [(match["entry"], match["field"], match["comment"]) for match in found]


def test_search_finds_values_messages_and_comments(project):
    in_event = [("createunit/unit", False), (None, True), ("text/lines/line", False)]
    in_events = [(f"event:{number}", *match) for number in (1, 2) for match in in_event]
    assert matched(project, "RAFT") == [*in_events, ("unit_type:1", "name", False)]
    assert matched(project, "look") == [(f"event:{n}", "text/lines/line", False) for n in (1, 2)]


def test_search_finds_names_and_lines_that_are_no_entries(project):
    assert matched(project, "westhaven") == [("city:0", "name", False), ("event:1", "city", False)]
    assert matched(project, "word 77") == [(None, None, False)]
    assert matched(project, "wonder 27") == [("endwonder:27", None, True)]


@pytest.mark.parametrize(
    ("entry", "uses"),
    [
        ("unit_type:1", ["event:1/createunit/unit", "event:2/createunit/unit"]),
        ("Westhaven", ["event:1/city"]),
        ("tribe:Islanders", ["event:1/defender"]),
        ("Militia", []),
        (
            "sailing",
            [
                "unit_type:1/prerequisite",
                "advance:1/prerequisite",
                "endwonder:2/obsoleted_by",
                "event:2/technology",
            ],
        ),
        ("terrain:1", [f"terrain:{number}/transform" for number in range(11)]),
    ],
)
def test_references(project, entry, uses):
    assert used(project, entry) == uses


def test_messages_and_scripts_are_mentions(project, scenario):
    script = scenario.beside("events.lua", '-- ships\nlocal ship = find("Raft")\n')
    mentions = scenario.open().references("Raft")["mentions"]
    assert len(mentions) == 5
    assert mentions[-1] == {"file": str(script), "line": 2}


@pytest.mark.parametrize(
    ("old", "files"),
    [
        ("Raft", {"RULES.TXT", "EVENTS.TXT"}),
        ("Westhaven", {"Island War.scn", "EVENTS.TXT"}),
        ("Traders", {"Island War.scn", "EVENTS.TXT"}),
        ("Barbarians", {"LABELS.TXT", "EVENTS.TXT"}),
        ("Sailing", {"RULES.TXT"}),
    ],
)
def test_renaming_is_one_step_that_keeps_every_use(project, old, files):
    before, found = used(project, old), project.check()["findings"]
    project.rename(old, "New Name")
    assert {path.name for path in project.changes()} == files
    assert (used(project, "New Name"), project.check()["findings"]) == (before, found)
    project.undo()
    assert project.changes() == {}


def test_renaming_says_where_the_old_name_is_left(project):
    [warning] = project.rename("unit_type:1", "Canoe")
    assert warning.startswith("Raft is still written in EVENTS.TXT:16, EVENTS.TXT:18")


@pytest.mark.parametrize(
    ("entry", "name", "reason"),
    [
        ("event:1", "Landing", "no name of its own"),
        ("Raft", "AnyUnit", "needs a name of its own"),
        ("Raft", "militia", "could not tell"),
    ],
)
def test_what_cannot_be_renamed(project, entry, name, reason):
    with pytest.raises(ModkitError, match=reason):
        project.rename(entry, name)
    assert project.changes() == {}


def test_a_name_that_several_entries_have_is_not_guessed(project):
    project.set("city:1", "name", "Militia")
    with pytest.raises(ModkitError, match="Say which: city:1, unit_type:2"):
        project.references("Militia")


def test_the_barbarians_cannot_be_renamed_without_labels(scenario):
    with pytest.raises(ModkitError, match=r"LABELS\.TXT"):
        modkit.open(scenario.path).rename("tribe:0", "Pirates")
