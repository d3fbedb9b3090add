import difflib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from modkit.storage.contents import DiskFile
from modkit.storage.file_changes import change_text
from modkit.storage.working_copy import WorkingCopy
from tests.helpers import write


@pytest.fixture
def described(tmp_path):
    def describe(old, new, inherited=None):
        file, files = tmp_path / "f", WorkingCopy()
        file.unlink(missing_ok=True) if old is None else write(file, old)
        files.write(file, new)
        return change_text(files, file, lambda path: inherited).replace(str(file), "f")

    return describe


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (b"a", None, "f is deleted"),
        (None, b"\0\1", "f is added: 2 bytes"),
        (b"\0", b"\0\1", "f is replaced: 2 bytes"),
        (b"\0\1\2", b"\0\xff\2", "f\noffset 1: 01 -> ff"),
        (None, b"a\n", "--- (no file)\n+++ f\n@@ -0,0 +1 @@\n+a"),
        ("a".encode("utf-16"), "b".encode("utf-16"), "--- f\n+++ f\n@@ -1 +1 @@\n-a\n+b"),
        (b"a\n", b"a\r\n", ""),
        (b"\0\0", b"ab", "f\noffset 0: 00 -> 61\noffset 1: 00 -> 62"),
    ],
)
def test_each_kind_of_change(described, old, new, expected):
    assert described(old, new) == expected


def test_a_new_file_is_compared_with_the_one_that_it_copies(described):
    expected = "--- (the inherited file)\n+++ f\n@@ -1,2 +1,2 @@\n a\n-b\n+c"
    assert described(None, b"a\nc\n", b"a\nb\n") == expected


def test_art_is_only_measured_and_text_is_read(described, tmp_path):
    art, text = (DiskFile.at(write(tmp_path / n, d)) for n, d in (("a", b"\0\2"), ("t", b"b")))
    assert described(b"\0\1", art) == "f is replaced: 2 bytes"
    assert described(b"a", art) == "f is replaced: 2 bytes"
    assert described(b"\0\1", text) == "f is replaced: 1 bytes"
    assert described(b"a", text).endswith("-a\n+b")


@given(st.sets(st.integers(0, 29), min_size=1), st.sets(st.integers(0, 29)))
def test_hunks_are_those_of_difflib(described, gone, new):
    before = [str(n) for n in range(30)]
    after = [f"{n}{end}" for n in range(30) for end in [""] * (n not in gone) + ["+"] * (n in new)]
    expected = "\n".join(difflib.unified_diff(before, after, "f", "f", lineterm=""))
    assert described(*("\n".join(side).encode() for side in (before, after))) == expected
