import zlib

import pytest

from parsers.civ4.save import file as save_file
from parsers.civ4.save.file import HUMAN, SaveFile, text_of
from parsers.errors import ParseError
from tests.parsers.civ4.save.samples import SECRET, Sample, deflated, ints, wide

SAMPLE, FOR_MOD = Sample(), Sample(mod=b"Mods\\Caf\xe9\\")
BODY = b"".join(SAMPLE.sections().values())
PARTS = SAMPLE.parts()
BODY_START = len(PARTS["header"])


def refusal(data):
    with pytest.raises(ParseError) as caught:
        SaveFile(data)
    return caught.value


def test_the_header_is_read_without_any_xml():
    file = SaveFile(SAMPLE.packed())
    settings, setup = file.settings, file.setup
    assert (file.version, file.mod) == (302, "")
    assert [text_of(settings, name) for name in ("name", "map_script")] == ["Ann's Game", "Pangaea"]
    assert [settings[name] for name in ("world", "sea_level", "speed", "calendar")] == [3, 1, 2, 0]
    assert list(settings.raw("victories")) == [0, 1, 1, 0, 0, 0, 0]
    assert (setup["turn"], setup["max_turns"]) == (160, 500)
    assert setup.numbers("civilization")[:3] == (27, 28, -1)
    assert setup.numbers("status")[:3] == (HUMAN, 1, 2)
    assert text_of(setup.parts["leader_names"][0], "text") == "Ann"


@pytest.mark.parametrize(("slots", "options"), [(19, 24), (19, 23), (53, 24), (4, 64), (127, 1)])
def test_the_numbers_of_slots_and_options_are_worked_out(slots, options):
    file = SaveFile(Sample(slots=slots, options=options).packed(body=b"body"))
    assert (file.slots, file.options) == (slots, bytes(options - 1) + b"\1")


@pytest.mark.parametrize("chunk", [65536, 100, 1])
def test_the_chunks_are_one_stream(chunk):
    parts = SAMPLE.parts(chunk=chunk)
    file = SaveFile(b"".join(parts.values()))
    assert file.data == parts["header"] + BODY
    assert (file.body_start, file.trailer_start) == (BODY_START, BODY_START + len(parts["body"]))


def test_a_finished_stream_and_a_line_end_after_the_checksum_do_no_harm():
    assert SaveFile(SAMPLE.packed(compressed=zlib.compress(BODY)) + b"\n").data.endswith(BODY)


def test_the_mods_name_is_in_the_code_page():
    names = [SaveFile(FOR_MOD.packed(), page).mod for page in ("cp1252", "cp1251")]
    assert names == ["Mods\\Café\\", "Mods\\Cafй\\"]


def test_a_header_of_unknown_layout_is_damage_unless_the_save_is_for_a_mod():
    core = SAMPLE.core() + b"extra"
    assert "list of players is damaged" in refusal(SAMPLE.packed(core=core)).cause
    file = SaveFile(FOR_MOD.packed(core=core))
    assert (file.settings["speed"], file.setup, file.slots, file.options) == (2, None, 0, b"")
    assert "the DLL of Mods\\Café\\" in refusal(FOR_MOD.packed(core=core[:30])).cause


@pytest.mark.parametrize("extra", [b"", b"extra"], ids=["stock header", "unknown header"])
def test_the_private_spans_cover_every_secret(extra):
    file = SaveFile(FOR_MOD.packed(core=SAMPLE.core() + extra, body=wide(f"{SECRET}@example.org")))
    assert file.data.replace(b"\0", b"").count(SECRET.encode()) == 5
    shown = bytearray(file.data)
    for span in file.private_spans():
        shown[span] = bytes(span.stop - span.start)
    assert SECRET.encode() not in shown.replace(b"\0", b"")


@pytest.mark.parametrize(
    ("stored", "shown"), [(f"Ann\0{SECRET}", "Ann"), ("Ask ann@example.org", "Ask (private)")]
)
def test_a_name_gives_nothing_private_away(stored, shown):
    core = SAMPLE.core().replace(wide("Ann's Game"), wide(stored))
    assert text_of(SaveFile(SAMPLE.packed(core=core)).settings, "name") == shown


def test_a_file_that_is_cut_short_is_refused_with_the_part_that_is_missing():
    parts = SAMPLE.parts(body=b"body", chunk=5)
    data = b"".join(parts.values())
    body, trailer = BODY_START - 4, len(data) - len(parts["trailer"])  # Padding leads the body.
    for length in (*range(60), *range(60, body, 97), *range(body - 4, len(data))):
        part = "header" if length < body else "body" if length < trailer else "trailer"
        error = refusal(data[:length])
        assert error.cause.startswith(f"{part}: the file is cut short")
        assert error.offset <= length


@pytest.mark.parametrize(
    ("data", "cause", "offset"),
    [
        (Sample(version=201).packed(), "save version 201", 0),
        (ints(302, 2**31 - 1) + bytes(99), "a count is larger", 4),
        (SAMPLE.packed(core=bytes(256_000)), "too large", 36 + len(SECRET)),
        (SAMPLE.packed(compressed=b"no zlib"), "damaged (incorrect header check)", BODY_START),
        (SAMPLE.packed(compressed=deflated(BODY)[:-9]), "data is cut short", BODY_START),
    ],
    ids=["warlords", "count", "header", "not deflated", "no flush mark"],
)
def test_a_damaged_file_is_refused_with_its_place(data, cause, offset):
    error = refusal(data)
    assert cause in error.cause
    assert error.offset == offset


def test_inflating_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(save_file, "CIV4_SAVE_BODY_BYTES", 1_000_000)
    assert len(SaveFile(SAMPLE.packed(body=bytes(1_000_000))).data) == BODY_START + 1_000_000
    assert "limit of 1 MB" in refusal(SAMPLE.packed(body=bytes(1_000_001))).cause
