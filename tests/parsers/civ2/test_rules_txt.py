import pytest

from parsers.civ2.rules_txt import RulesFile
from parsers.splice import spliced
from tests.modkit.games.civ2.samples import RULES

FILE = RulesFile(RULES.encode())


def names(file, table):
    return [row.text(0) for row in file.rows(table)]


def test_tables_go_by_their_whole_word_and_end_before_stray_prose():
    assert [*FILE.tables] == ["COSMIC", "CIVILIZE", "UNITS", "UNITS_ADVANCED"]
    assert names(FILE, "UNITS") == ["Farmers", "Raft", "Militia"]
    assert (FILE.rows("TERRAIN"), FILE.gaps("UNITS", 62)) == ([], [])


def test_a_row_is_cut_at_commas_up_to_its_comment():
    [row] = RulesFile(b"@IMPROVE\n City Walls , ,8, ; a, b").rows("IMPROVE")
    assert [cell.text for cell in row.cells] == ["City Walls", "", "8"]
    assert (row.comment, row.text(3)) == ("a, b", "")


@pytest.mark.parametrize(("cell", "number"), [("2h", "2"), ("1.", "1"), ("-3", "-3"), ("no", "no")])
def test_a_number_is_read_without_its_letter(cell, number):
    [row] = RulesFile(f"@UNITS\n{cell}".encode()).rows("UNITS")
    assert row.cells[0].digits().text == number


def test_rows_past_a_blank_line_are_read_and_the_gap_is_noted():
    file = RulesFile(b"@IMPROVE\nPalace, 10, 0\n\n; food\nGranary, 6, 1\n")
    assert names(file, "IMPROVE") == ["Palace", "Granary"]
    assert [gap.line for gap in file.gaps("IMPROVE", 2)] == [3, 4]
    assert (file.gaps("IMPROVE", 1), len(file.unbroken_rows("IMPROVE", 2))) == ([], 1)


def test_the_first_of_two_tables_counts():
    assert names(RulesFile(b"@COSMIC\n3\n@COSMIC\n9\n"), "COSMIC") == ["3"]


def test_an_edit_changes_only_the_digits():
    hit_points = FILE.rows("UNITS")[2].cells[7].digits()
    edited = spliced(FILE.data, [FILE.replacing(hit_points, "12")])
    assert edited == RULES.replace("3h", "12h").encode()
