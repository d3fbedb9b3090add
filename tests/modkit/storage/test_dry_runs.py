"""A dry run's diff leads from the old file to the new."""

import re

from hypothesis import given
from hypothesis import strategies as st

from modkit.storage.file_changes import change_text
from modkit.storage.working_copy import WorkingCopy
from tests.helpers import write

LINES = st.lists(st.sampled_from("aaabbcdefghijk").map("<{}>".format), max_size=40)


def diff(file, old, new):
    files = WorkingCopy()
    files.write(write(file, old), new)
    return change_text(files, file, lambda path: None).splitlines()


def test_the_form_is_a_unified_diff(tmp_path):
    old = "".join(f"line {number}\n" for number in range(1, 21))
    new = old.replace("line 2\n", "two\n").replace("line 20\n", "")
    assert diff(tmp_path / "a.xml", old, new.encode())[2:] == [
        *("@@ -1,5 +1,5 @@", " line 1", "-line 2", "+two", " line 3", " line 4", " line 5"),
        *("@@ -17,4 +17,3 @@", " line 17", " line 18", " line 19", "-line 20"),
    ]


@given(LINES, LINES)
def test_applying_it_gives_the_new_lines(tmp_path, old, new):
    result, read = [], 0
    for line in diff(tmp_path / "a.xml", "\n".join(old), "\n".join(new).encode())[2:]:
        if hunk := re.match(r"@@ -(\d+)(,0)?", line):
            start = int(hunk[1]) - (not hunk[2])
            result, read = result + old[read:start], start
            continue
        if line[0] != "+":
            assert old[read] == line[1:]
            read += 1
        result += [line[1:]] * (line[0] != "-")
    assert result + old[read:] == new


def test_a_picture_of_another_size_is_not_listed_byte_by_byte(tmp_path):
    file = tmp_path / "a.dds"
    assert diff(file, b"DDS \0\0", b"DDS \0\0\1") == [f"{file} is replaced: 7 bytes"]
