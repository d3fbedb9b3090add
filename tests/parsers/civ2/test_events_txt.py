import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parsers.civ2.events_txt import EventsFile, read_number, text_event
from parsers.splice import spliced
from tests.modkit.games.civ2.samples import events

EVENT = """\
@IF
turn ; a remark
Turn=12
turn=13
@AND
RANDOMTURN
denominator = 5
@THEN
JustOnce
delay=3
TEXT
^First; in full
ENDTEXT
CREATEUNIT
unit=Raft
TEXT
^Second
ENDTEXT
@ENDIF
"""


def read(text):
    return EventsFile(text.encode())


def test_an_event_is_read_with_its_lines():
    [event] = read(f"@IF\n@BEGINEVENTS\n{EVENT}\n@ENDEVENTS\n@IF\n").events
    turn, chance = event.triggers
    assert (event.line, event.last_line, turn.line, chance.line) == (3, 21, 4, 8)
    assert (turn.word, turn.number("turn"), chance.word) == ("TURN", 12, "RANDOMTURN")
    assert (chance.parameters, [span.line for span in chance.unread]) == ({}, [9])
    assert (event.is_once, event.delay.text, event.actions) == (True, "3", ["CREATEUNIT"])
    assert [line.text for line in event.text] == ["^First; in full"]
    assert (event.parameters[-1][0], event.parameters[-1][1].text) == ("unit", "Raft")


def test_the_next_event_ends_one_that_is_left_open():
    first, second = read("@IF\nTURN\n@THEN\nTEXT\n^Hello\n\n@IF\nWHENEVER\n").events
    assert (first.last_line, second.line, second.triggers[0].word) == (5, 7, "")


@pytest.mark.parametrize(
    ("text", "number"),
    [("012", 12), ("-1", -1), ("Every", -1), ("0x1F", 31), ("0b101", 5), ("1.5", None), ("", None)],
)
def test_numbers(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize("position", range(3))
def test_an_event_that_is_taken_out_and_put_back_leaves_the_file_as_it_was(position):
    conditions = [f"TURN\nturn={turn}" for turn in (1, 2, 3)]
    file = read(events(*conditions))
    event = file.events[position]
    without = EventsFile(spliced(file.data, [file.removing(event)]))
    assert without.text == events(*conditions[:position], *conditions[position + 1 :])
    assert spliced(without.data, [without.adding(file.text_of(event), position)]) == file.data


@given(
    st.lists(
        st.sampled_from(
            [
                "@IF",
                "@AND",
                "@THEN",
                "@ENDIF",
                "TURN",
                "turn=",
                "turn=1",
                "TEXT",
                "ENDTEXT",
                "",
                ";",
            ]
        )
    )
)
def test_an_event_can_be_added_to_any_untidy_file(lines):
    before = EventsFile("\n".join(lines).encode())
    start, end, added = before.adding("@IF\nTURN\nturn=77\n@THEN\n@ENDIF\n")
    after = EventsFile(before.data[:start] + added + before.data[end:])
    assert (len(after.events), after.events[-1].triggers[0].number("turn")) == (
        len(before.events) + 1,
        77,
    )


@pytest.mark.parametrize("ending", [b"@ENDEVENTS\x1a", b"@ENDEVENTS\r\n\x1a\x1a", b"\x1a"])
def test_an_event_goes_before_the_end_marker_and_ctrl_z(ending):
    file = EventsFile(b"@BEGINEVENTS\r\n" + ending)
    data = spliced(file.data, [file.adding(text_event(5, "Hello"))])
    assert data.count(b"@ENDEVENTS") == 1
    assert data.index(b"Hello") < data.index(b"@ENDEVENTS") < data.index(b"\x1a")


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
def test_text_added_to_an_ascii_file_is_single_byte(mark):
    file = EventsFile(mark + EventsFile.EMPTY)
    data = spliced(file.data, [file.adding(text_event(5, "Café"))])
    assert data.startswith(mark + b"@BEGINEVENTS\r\n\r\n@IF")
    assert b"^Caf\xe9\r\n" in data
    assert EventsFile(data).events[0].text[0].text == "^Café"
