import pytest

from modkit.merge.conflicts import Resolver, Side, ThreeWay
from modkit.merge.plain_files import merge_text


def merged(*contents, in_blocks=False):
    resolver = Resolver({}, Side.THEIRS)
    data = merge_text("f", ThreeWay(*contents), resolver, "cp1252", in_blocks=in_blocks)
    return data, [conflict.field for conflict in resolver.conflicts]


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        ("é\nb\n".encode("cp1252"), "a\nü\n".encode(), "é\nü\n".encode("cp1252")),
        ("A\nb\n".encode("utf-16"), "a\nü\n".encode(), "A\nü\n".encode("utf-16")),
        ("A\nb\n".encode("utf-8-sig"), "a\nü\n".encode("cp1252"), "A\nü\n".encode("utf-8-sig")),
        (b"A\nb\n", "a\nü\n".encode("cp1252"), "A\nü\n".encode("cp1252")),
        (b"A\nb\n", "a\nB\n".encode("utf-16"), b"A\nB\n"),
        (b"a\r\nb\r\n", b"a\nB\n", b"a\r\nB\r\n"),
        (b"A\nb\n", b"a\r\nb\r\n", b"A\nb\n"),
        (b"a\r\nb\r\n", None, None),
        (None, b"a\r\nb\r\n", None),
        (b"a\nb\n", b"\0", b"\0"),
    ],
)
def test_encoding_and_line_ends_are_mine_and_no_change(mine, theirs, expected):
    assert merged(b"a\nb\n", mine, theirs) == (expected, [])


def test_my_bytes_stay_if_they_only_saved_it_anew():
    assert merged("é".encode(), b"e", "é".encode("cp1252")) == (b"e", [])


@pytest.mark.parametrize(
    "contents",
    [
        (b"a\nb\n", "é\nb\n".encode("cp1252"), "a\nЖ\n".encode()),
        (b"a\nb\n", b"A\nb\n", None),
        (b"a\nb\n", None, b"a\nB\n"),
        (b"a\nb\n", b"A\nb\n\1", b"a\nB\n"),
        (b"a\nb\n\1", b"A\nb\n", b"a\nB\n"),
        (b"a\nb\n", b"A\nb\n", b"\xff\xfea"),
        [text.encode("utf-16-le") for text in ("a\nb\n", "A\nb\n", "a\nB\n")],
    ],
)
def test_what_cannot_be_merged_as_text_is_one_conflict(contents):
    assert merged(*contents) == (contents[2], [""])


def test_markup_in_utf_16_needs_no_mark():
    *contents, expected = (
        f"<\n{a}\n{b}\n".encode("utf-16-le") for a, b in ("ab", "Ab", "aB", "AB")
    )
    assert merged(*contents) == (expected, [])


@pytest.mark.parametrize("in_blocks", [False, True])
def test_a_file_that_both_add_is_not_mixed(in_blocks):
    assert merged(None, b"m\n", b"t\n", in_blocks=in_blocks) == (b"t\n", ["line 1"])


def test_only_a_scenario_is_merged_by_cell():
    contents = b"1,1\n", b"2,1\n", b"1,2\n"
    assert merged(*contents, in_blocks=True) == (b"2,2\n", [])
    assert merged(*contents) == (b"1,2\n", ["line 1"])
