import codecs

import pytest

from parsers.errors import ParseError
from parsers.splice import Splice
from parsers.text import Encoding, decode, require_few_lines, searchable

TEXT = "Größe: 5 €\r\n"


@pytest.mark.parametrize(
    ("mark", "codec"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
    ],
)
def test_unicode_is_read_whatever_the_code_page(mark, codec):
    data = mark + TEXT.encode(codec)
    assert decode(data, code_page="cp1251") == (TEXT, Encoding(codec, mark))
    assert b"e: 5" in searchable(data)


def test_a_mark_overrules_the_declaration():
    for text in (TEXT, "plain"):
        found = decode(text.encode("utf-8-sig"), "ISO-8859-1")
        assert found == (text, Encoding("utf-8", codecs.BOM_UTF8))


def test_a_declaration_overrules_utf_8_and_means_what_it_does_on_windows():
    assert decode(b"\xc3\xa9\x80", "ISO-8859-1") == ("Ã©€", Encoding("cp1252"))
    assert decode(b"plain", "Shift_JIS") == ("plain", Encoding("cp932"))


@pytest.mark.parametrize(
    ("text", "page"), [(TEXT, "cp1252"), ("Воин", "cp1251"), ("戦士", "cp932")]
)
def test_other_text_is_in_the_code_page_and_never_guessed(text, page):
    data = text.encode(page)
    assert decode(data, code_page=page) == (text, Encoding(page, is_fallback=True))
    assert decode(data)[1].codec == "cp1252"


def test_the_bytes_that_the_western_page_lacks_are_read_as_on_windows():
    assert decode(b"\x80\x81", "windows-1252") == ("€\x81", Encoding("cp1252"))


@pytest.mark.parametrize("page", ["cp1252", "cp1253", "cp936"])
@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
def test_any_bytes_come_back_as_they_were(page, mark):
    data = mark + b"ab" + bytes(range(1, 256))
    text, encoding = decode(data, code_page=page)
    assert encoding.mark + encoding.encode(text) == data


@pytest.mark.parametrize("declared", [None, "ISO-8859-1"])
def test_utf_16_that_is_cut_short_is_refused(declared):
    with pytest.raises(ParseError, match="cut short"):
        decode(TEXT.encode("utf-16")[:-1], declared)


def test_utf_16_that_is_cut_short_can_still_be_searched():
    assert b"e: 5" in searchable(TEXT.encode("utf-16")[:-1])


def test_a_span_of_the_text_is_found_in_the_bytes():
    text, encoding = decode("é=1 ü=2".encode("utf-8-sig"))
    assert encoding.splices(text, [(2, 3), (6, 7)], b"9") == (
        Splice(6, 7, b"9"),
        Splice(11, 12, b"9"),
    )


def test_a_letter_that_the_page_lacks_is_named():
    with pytest.raises(ValueError, match="cp1252, has no 'Ж'"):
        Encoding("cp1252").encode_for_game("aЖ")


def test_too_many_lines_are_refused():
    assert require_few_lines(b"a\r\r\n" * 3, 3)
    with pytest.raises(ParseError, match="limit of 3 lines"):
        require_few_lines(b"a\n" * 4, 3)
