import zipfile

import pytest

from parsers.errors import ParseError
from parsers.oldworld import archive
from tests.parsers.oldworld.samples import SAVE, with_directory_field, zipped

XML = SAVE.encode()


@pytest.mark.parametrize(
    "data",
    [
        XML,
        zipped(XML),
        zipped(XML, "SAVE.XML", method=zipfile.ZIP_STORED),
        zipped(XML, "../../outside.xml", "__MACOSX/._outside.xml", "notes.txt"),
        with_directory_field(zipped(XML), 24, "<I", 10),
    ],
    ids=["plain", "deflated", "stored", "repacked", "wrong size"],
)
def test_the_xml_comes_out_whole(data):
    assert archive.unpacked(data) == XML


def test_an_archive_cut_anywhere_is_refused():
    whole = zipped(XML)
    for length in range(2, len(whole)):
        with pytest.raises(ParseError, match="cut short: its end is missing"):
            archive.unpacked(whole[:length])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped(XML, "notes.txt"), "holds 0 XML files"),
        (zipped(XML, "a.xml", "b.xml"), "holds 2 XML files"),
        (with_directory_field(zipped(XML), 16, "<I", 1), "damaged: it does not unpack"),
        (with_directory_field(zipped(XML), 8, "<H", 1), "encrypted"),
        (zipped(XML, method=zipfile.ZIP_BZIP2), "not packed with Deflate"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_other_archive_is_refused_with_its_cause(data, cause):
    with pytest.raises(ParseError, match=cause):
        archive.unpacked(data)


def test_inflating_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(archive, "FILE_BYTES", 1_000_000)
    assert len(archive.unpacked(zipped(bytes(1_000_000)))) == 1_000_000
    with pytest.raises(ParseError, match="limit of 1 MB"):
        archive.unpacked(zipped(bytes(1_000_001)))
