import struct
from io import BytesIO

import pytest

from parsers import limits
from parsers.civ4.fpk import read_index
from parsers.errors import ParseError
from tests.pictures import archive

FILES = {"Art\\Café.dds": b"first", "a/b.nif": b"", "four": b"last"}


def read(contents):
    return read_index(BytesIO(contents), len(contents), "cp1252")


@pytest.mark.parametrize("shift", [0, 1])
def test_each_file_is_found(shift):
    contents = archive(FILES, shift)
    found = {name: contents[at : at + size] for name, (at, size) in read(contents).items()}
    assert found == {"art/café.dds": b"first", "a/b.nif": b"", "four": b"last"}


def test_an_archive_that_is_cut_anywhere_is_refused():
    contents = archive(FILES)
    for length in range(len(contents)):
        with pytest.raises(ParseError):
            read(contents[:length])


@pytest.mark.parametrize(
    ("offset", "cause"),
    [(0, "does not start"), (9, "too short for the"), (13, "damaged at file 1")],
)
def test_a_wild_number_asks_for_no_memory(offset, cause):
    contents = bytearray(archive(FILES))
    struct.pack_into("<I", contents, offset, 0xFFFFFFFF)
    with pytest.raises(ParseError, match=cause):
        read(contents)


def test_an_endless_index_is_not_read_to_its_end(monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_INDEX_BYTES", 50)
    with pytest.raises(ParseError, match="larger than the limit"):
        read(archive(FILES))
