import pytest

from modkit import ModkitError
from modkit.storage.exports import export, write_output
from tests.helpers import make_link, write


def export_table(path, data=b"table\n2\n"):
    return export(path, data, "table", lambda present: present.startswith(b"table")).read_bytes()


@pytest.mark.parametrize("present", [b"", b"table\nfrom another computer\n"])
def test_an_empty_file_or_one_like_ours_is_replaced(tmp_path, present):
    assert export_table(write(tmp_path / "a", present)) == b"table\n2\n"


@pytest.mark.parametrize(("written", "present"), [(b"1\n", b"1\r\n"), (b"1\r\n", b"1\n")])
def test_so_is_an_earlier_export_whatever_its_line_ends(tmp_path, written, present):
    export_table(tmp_path / "a", written)
    assert export_table(write(tmp_path / "a", present)) == b"table\n2\n"


@pytest.mark.parametrize(("present", "why"), [(b"table\n9\n", "been changed"), (b"x", "no table")])
def test_the_users_work_is_left_alone(tmp_path, present, why):
    export_table(file := tmp_path / "a")
    with pytest.raises(ModkitError, match=why):
        export_table(write(file, present))
    assert file.read_bytes() == present


def test_nothing_is_made_where_a_broken_link_leads(tmp_path):
    make_link(tmp_path / "link", tmp_path / "away/a")
    with pytest.raises(ModkitError, match="cannot be reached"):
        write_output(tmp_path / "link", b"table")
