import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parsers.civ2.events_txt import EventsFile, text_event
from parsers.splice import spliced
from tests.modkit.games.civ2.samples import events


def read(text):
    return EventsFile(text.encode())


def extents(text):
    return [(event.line, event.last_line) for event in read(text).events]


def test_only_the_events_between_the_markers_count():
    file = read("@IF\n@BEGINEVENTS\n@DEBUG\n@IF\nTURN\n@ENDIF\nprose\n@ENDEVENTS\n@IF\n")
    assert [(event.line, event.last_line) for event in file.events] == [(4, 6)]
    assert [line.line for line in file.unread_events] == [1, 9]
    assert [token.name for token in file.preamble] == ["@DEBUG"]


def test_the_next_event_ends_one_that_is_left_open():
    assert extents("@IF\nTURN\n@THEN\nTEXT\n^Hello\n\n@IF\nWHENEVER\n") == [(1, 5), (7, 8)]


def test_a_trigger_starts_an_event_even_without_its_marker():
    assert extents("@IF\nTURN\n@ENDIF\nTURN\nturn=3\n@ENDIF\nIF\nTURN\n") == [
        (1, 3),
        (4, 6),
        (7, 8),
    ]


def test_a_message_holds_all_up_to_its_end_or_else_up_to_the_next_action():
    closed, unclosed = read(
        "@IF\nTEXT\n; one\n\nTURN\nENDTEXT\n@IF\nTEXT\nTwo\n\nJUSTONCE\n"
    ).events
    assert [row.text for row in closed.tokens[2].rows] == ["; one", "", "TURN"]
    assert [row.text for row in unclosed.tokens[2].rows] == ["Two"]
    assert (unclosed.tokens[2].closing, unclosed.tokens[3].word.name) == (None, "JUSTONCE")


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
    assert len(after.events) == len(before.events) + 1
    assert after.events[-1].tokens[2].span.text == "77"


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
    assert "^Café" in EventsFile(data).text
