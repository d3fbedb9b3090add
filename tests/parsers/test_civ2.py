import codecs
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from modkit.demo.scenario import build_scenario
from parsers.civ2.events_txt import EventsFile, text_event
from parsers.civ2.grid import MapFile
from parsers.civ2.labels_txt import LabelsFile
from parsers.civ2.rules_txt import RulesFile
from parsers.civ2.save import SaveFile
from parsers.errors import ParseError
from parsers.splice import spliced
from tests.corpus import CIV2, needs_corpus
from tests.modkit.games.civ2.samples import RULES, events, labels

SCENARIO = build_scenario()
SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "swapped-case": lambda text: text.swapcase().encode(),
    "padded": lambda text: "".join(f" {line}\t\n" for line in text.splitlines()).encode(),
    "no-final-line-end": lambda text: text.rstrip().encode(),
    "ctrl-z": lambda text: text.rstrip().encode() + b"\x1a",
}
WITH_GAPS = {
    "blank-lines": lambda text: text.replace("\n", "\n\n").encode(),
    "comments": lambda text: text.replace("\n", "\n; a remark, with @ and 1\n").encode(),
}


@pytest.mark.parametrize("save_as", SAVED_AS | WITH_GAPS)
def test_rules_and_events_read_alike_however_they_are_saved(save_as):
    write = (SAVED_AS | WITH_GAPS)[save_as]
    rules = RulesFile(write(RULES))
    assert [(row.text(0).lower(), len(row.cells)) for row in rules.rows("UNITS")] == [
        ("farmers", 14),
        ("raft", 14),
        ("militia", 14),
    ]
    assert [row.text(0) for row in rules.rows("COSMIC")] == ["3", "2"]
    found = EventsFile(write(events("TURN\nturn=0x10", "TURNINTERVAL\ninterval=3"))).events
    timing = [
        (t.word, t.number("turn"), t.number("interval")) for event in found for t in event.triggers
    ]
    assert timing == [("TURN", 16, None), ("TURNINTERVAL", None, 3)]
    assert [line.text.lower() for line in found[0].text] == ["^hello.", "turn=99"]


@pytest.mark.parametrize("save_as", [*SAVED_AS, "comments"])
def test_labels_are_counted_from_their_marker(save_as):
    file = LabelsFile((SAVED_AS | WITH_GAPS)[save_as]("; a remark\n\n@POPUPS\nOK\n" + labels()))
    assert (file.declared_count, file.word(0).lower(), file.word(420).lower()) == (
        440,
        "before",
        "word 420",
    )


@pytest.mark.parametrize(
    "section", [name for name, span in SaveFile(SCENARIO).sections.items() if span.start]
)
def test_a_cut_in_any_section_is_named_with_its_offset(section):
    span = SaveFile(SCENARIO).sections[section]
    with pytest.raises(ParseError, match=f"^{section}: ") as refusal:
        SaveFile(SCENARIO[: span.stop - 1])
    assert refusal.value.offset == span.start


@pytest.mark.parametrize(
    ("offset", "value", "cause"),
    [
        (10, 0x2A, "version 0x2A"),
        (58, 0x7FFF, "units: the section needs"),
        (60, -1, "cannot be -1 cities"),
        (13702, -2, "map_header"),
    ],
)
def test_impossible_counts_are_refused_before_anything_is_read(offset, value, cause):
    data = bytearray(SCENARIO)
    struct.pack_into("<h", data, offset, value)
    with pytest.raises(ParseError, match=cause):
        SaveFile(bytes(data))


def test_a_map_must_be_just_as_long_as_its_header_says():
    data = struct.pack("<7H", 4, 2, 4, 0, 0, 1, 1) + bytes(84 + 24)
    assert len(list(MapFile(data).grid.positions(0))) == 4
    with pytest.raises(ParseError, match="tiles_0: the section needs 24 bytes"):
        MapFile(data[:-1])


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


@needs_corpus
@pytest.mark.parametrize(
    ("name", "strings_size"),
    [
        ("tot/africa1889/Cr_Auto.SAV", 4039),
        ("tot/macrotest/ca_b3000.sav", 633),
        ("mge/nova/ALL_UNITS_2025-07-09.sav", 6334),
        ("totpp/boudicca/_b4000.sav", 716),
    ],
)
def test_a_cut_in_the_event_strings_is_refused(name, strings_size):
    data = (CIV2 / name).read_bytes()
    start, before_last = len(data) - strings_size, data.rindex(b"\0", 0, -1) + 1
    for size in (start, start + 100, before_last, len(data) - 1):
        with pytest.raises(ParseError, match=r"^events: .* cut short") as refusal:
            SaveFile(data[:size])
        assert refusal.value.offset == start
