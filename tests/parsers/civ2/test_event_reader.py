"""The expected readings are those of Multiplayer Gold's code, and of Test of Time's own log."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parsers.civ2.event_reader import Dialect, Skipped, read_events
from parsers.civ2.events_txt import EventsFile
from schemas.civ2.events import WORDS
from tests.modkit.games.civ2.samples import create, events

GOLD = Dialect(False, {"traders", "épées"}, {"militia", "raft"})
LATER = Dialect(True, GOLD.tribes, GOLD.units)
PAY = "CHANGEMONEY\nreceiver=Traders\namount="


def read(actions="", condition="TURN\nturn=3", dialect=GOLD):
    return read_events(EventsFile(events(condition, actions=actions).encode()), dialect)[0]


def missing(reading):
    return [name for clause in reading.clauses for name in clause.missing]


def test_parameters_come_in_any_order_and_case():
    reading = read("changemoney\nAMOUNT=-5 gold\nReceiver=TRADERS")
    assert (missing(reading), reading.clause("CHANGEMONEY").number("amount")) == ([], -5)


@pytest.mark.parametrize(
    "line",
    ["receiver =Traders", "receiver= Traders", "receiver=Traders ; rich", "receiver=ÉPÉES", ""],
)
def test_what_the_game_does_not_take_for_a_tribe(line):
    assert missing(read(f"CHANGEMONEY\n{line}\namount=1")) == ["receiver"]


def test_a_bad_value_makes_the_game_read_on_through_other_actions():
    reading = read("DESTROYACIVILIZATION\nwhom=Nobody\nMAKEAGGRESSION\nwho=Traders\nwhom=Traders")
    destroy, war = reading.actions
    assert (missing(reading), destroy.text("whom"), war.skipped) == (
        [],
        "Traders",
        Skipped.SWALLOWED,
    )


def test_of_an_action_that_comes_twice_one_counts():
    assert read(f"{PAY}1\n{PAY}2").clause("CHANGEMONEY").text("amount") == "1"
    assert read(f"{create('Raft')}\n{create()}").clause("CREATEUNIT").text("unit") == "Militia"


def test_the_last_of_two_triggers_counts_unless_test_of_time_joins_them():
    condition = "TURN\nturn=3\n@AND\nRANDOMTURN\ndenominator=2"
    for dialect, words in ((GOLD, ["RANDOMTURN"]), (LATER, ["TURN", "RANDOMTURN"])):
        assert [clause.word.name for clause in read("", condition, dialect).in_effect] == words


def test_what_createunit_found_is_not_asked_of_moveunit_again():
    move = "MOVEUNIT\nmaprect\n0,0,2,0,2,2,0,2\nmoveto\n1,1\nnumbertomove=all"
    assert missing(read(move)) == ["unit", "owner"]
    assert missing(read(f"{create()}\n{move}")) == []


def test_open_locations_swallow_the_next_event_or_else_end_the_file():
    unclosed = create().removesuffix("endlocations")
    text = events("TURN\nturn=1", "TURN\nturn=2", actions=unclosed)
    first, second = read_events(EventsFile(text.encode()), GOLD)
    assert (missing(first), first.is_lost, second.is_lost) == ([], False, True)
    assert missing(read(unclosed)) == ["locations"]


@pytest.mark.parametrize(
    ("condition", "actions", "lacking"),
    [
        ("NEGOTIATION\ntalkermask=0b1\nlistenermask=0b10", "", []),
        ("NEGOTIATION\ntalkermask=0b1", "", ["listenermask"]),
        ("CHECKFLAG\nflag=0\nstate=on", "", ["who"]),
        ("CITYPRODUCTION\nbuilder=anybody\nimprovement=13", "", []),
        ("BRIBEUNIT\nwho=anybody\nwhom=anybody\nunittype=anyunit", "", ["unittype"]),
        ("SCENARIOLOADED", create().partition("locations")[0] + "incapital", []),
        ("SCENARIOLOADED", "MODIFYREPUTATION\nwho=Traders\nwhom=Traders", ["modifier"]),
    ],
)
def test_test_of_times_alternatives(condition, actions, lacking):
    assert missing(read(actions, condition, LATER)) == lacking


LINES = [*WORDS, "@IF", "@THEN", "@AND", "@ENDIF", "ENDTEXT", "locations", "endlocations", "1,1"]
LINES += ["maprect", "moveto", "turn=1", "unit=Raft", "whom=Traders", "denominator=0", "", ";"]


@given(st.lists(st.sampled_from(LINES), max_size=30), st.sampled_from([GOLD, LATER]))
def test_no_two_actions_in_effect_share_a_line(lines, dialect):
    for reading in read_events(EventsFile("\n".join(["@IF", *lines]).encode()), dialect):
        taken = [value for clause in reading.in_effect for value in clause.read]
        assert len(taken) == len(set(taken))
