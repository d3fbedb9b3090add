from pathlib import Path

import pytest

from modkit.storage import stored


@pytest.mark.parametrize("name", ["", ".", "..", "a/../../b", "/mod/a", "/other", "a\0", "a" * 256])
def test_a_stored_name_must_be_a_file_under_its_folder(name):
    with pytest.raises(ValueError, match="no file in"):
        stored.path_under(Path("/mod"), name)


def test_the_longest_name_is_one():
    assert stored.path_under(Path("/mod"), f"in/{'a' * 255}") == Path("/mod/in", "a" * 255)


@pytest.mark.parametrize("record", [[], None, {}, {"copy": 1}])
def test_a_damaged_record_is_not_read_as_null(record):
    with pytest.raises(ValueError, match="'copy' is missing or damaged"):
        stored.optional_text(record, "copy")


def test_a_later_format_is_told_from_damage():
    assert stored.read_versioned(b'{"format": 2}', 2) == {"format": 2}
    with pytest.raises(stored.LaterFormatError, match="a later Modkit"):
        stored.read_versioned(b'{"format": 3}', 2)
