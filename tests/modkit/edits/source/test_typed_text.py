import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modkit.edits.source.text_changes import TextChange, change_between, followed_by
from modkit.edits.source.typed_text import TypedFile
from parsers.splice import spliced

LETTERS = st.text("ab\n😀Ā", max_size=3)


def applied(text, changes):
    for start, end, new in reversed(changes):
        text = text[:start] + new + text[end:]
    return text


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 20), st.integers(0, 4), LETTERS), max_size=6))
def test_changes_add_up_to_what_was_typed(edits):
    now = first = "ab\nāa😁\nbbab\nabab\n"
    changes = []
    for start, length, letters in edits:
        before, now = now, now[:start] + letters + now[start + length :]
        changes = followed_by(changes, change_between(before, now), now)
        assert applied(first, changes) == now


def test_what_lies_between_two_changes_is_not_typed_again():
    changes = followed_by([TextChange(0, 0, "xy")], TextChange(5, 6, ""), "xyabc")
    assert changes == [(0, 0, "xy"), (3, 4, "")]


LATIN = b'<?xml version="1.0" encoding="ISO-8859-1"?><a>\xe9|</a>'
RUSSIAN = b"<Civ4GameText><Russian>&#196;|</Russian></Civ4GameText>"


@pytest.mark.parametrize(
    ("data", "typed", "ascii_only", "stored"),
    [
        (b"<a>\r\n\n\r\r\n|\n</a>", "x\ny", False, b"x\ny"),
        (b"\xef\xbb\xbf<a>\xc3\xa9\r\n|</a>", "ü\n", False, b"\xc3\xbc\r\n"),
        (b"<a>|</a>", "ü", True, b"&#252;"),
        (b"<a><![CDATA[|]]></a>", "ü", True, b"\xc3\xbc"),
        (LATIN, "éł", False, b"\xe9&#322;"),
        (RUSSIAN, "\u0430", True, b"&#224;"),
        ("\ufeff<a>\r\n|</a>".encode("utf-16-le"), "\n", False, b"\r\0\n\0"),
    ],
)
def test_only_the_typed_bytes_change(data, typed, ascii_only, stored):
    file = TypedFile(data, "cp1252", is_xml=True, ascii_only=ascii_only)
    at = file.text.replace("\r\r\n", "\n").replace("\r\n", "\n").index("|")
    assert spliced(data, file.splices([TextChange(at, at, typed)])) == data.replace(
        b"|", stored + b"|"
    )
