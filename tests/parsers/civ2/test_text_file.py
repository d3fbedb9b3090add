import codecs

import pytest

from parsers.civ2.event_reader import Dialect, read_events
from parsers.civ2.events_txt import EventsFile
from parsers.civ2.labels_txt import LabelsFile
from parsers.civ2.rules_txt import RulesFile
from parsers.civ2.text_file import TextFile, read_number
from parsers.errors import ParseError
from parsers.splice import spliced
from tests.modkit.games.civ2.samples import RULES, events, labels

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
    file = EventsFile(write(events("TURN\nturn=0x10", "TURNINTERVAL\ninterval=3")))
    found = read_events(file, Dialect(False, (), None))
    triggers = [trigger for reading in found for trigger in reading.triggers]
    timing = [(t.word.name, t.number("turn"), t.number("interval")) for t in triggers]
    assert timing == [("TURN", 16, None), ("TURNINTERVAL", None, 3)]
    lines = [row.text.lower() for row in found[0].clause("TEXT").value("lines").rows]
    assert [line for line in lines if line[:1] not in ("", ";")] == ["^hello.", "turn=99"]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("012", 12),
        ("-1", -1),
        ("0x1F", 31),
        ("0b101", 5),
        ("0d17", 17),
        ("76.74", 76),
        ("4294967297", 1),
        ("ten", None),
        ("", None),
    ],
)
def test_numbers(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize("save_as", [*SAVED_AS, "comments"])
def test_labels_are_counted_from_their_marker(save_as):
    file = LabelsFile((SAVED_AS | WITH_GAPS)[save_as]("; a remark\n\n@POPUPS\nOK\n" + labels()))
    assert (file.declared_count, file.word(0).lower(), file.word(420).lower()) == (
        440,
        "before",
        "word 420",
    )


@pytest.mark.parametrize("save_as", SAVED_AS)
def test_an_edit_keeps_the_files_encoding_and_line_ends(save_as):
    write = SAVED_AS[save_as]
    file = TextFile(write("One\n2\nThree\n"))
    edited = spliced(file.data, [file.replacing(file.lines[1].stripped(), "20")])
    assert edited == write("One\n20\nThree\n")


@pytest.mark.parametrize("ending", [b"\r\n", b"\n", b"\r", b"\r\r\n"])
def test_a_new_line_ends_like_the_others(ending):
    file = TextFile(b"One" + ending + b"Two")
    edited = spliced(file.data, [file.replacing(file.lines[1], "2\n3")])
    assert edited == ending.join([b"One", b"2", b"3"])


def test_text_is_in_the_code_page_and_what_that_lacks_is_refused():
    file = TextFile("Рим".encode("cp1251"), "cp1251")
    assert file.replacing(file.lines[0], file.text * 2).replacement == "РимРим".encode("cp1251")
    with pytest.raises(ValueError, match="é"):
        file.replacing(file.lines[0], "Café")


def test_a_flood_of_lines_is_refused():
    with pytest.raises(ParseError, match="50,000"):
        TextFile(b"\n" * 50_001)
