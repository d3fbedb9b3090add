import pytest

from parsers.civ2.rules_txt import RulesFile, number_in
from parsers.splice import spliced
from tests.modkit.games.civ2.samples import RULES

FILE = RulesFile(RULES.encode())


def names(file, table):
    return [row.text(0) for row in file.rows(table)]


def test_tables_go_by_their_whole_word_and_end_before_stray_prose():
    assert [*FILE.tables] == ["COSMIC", "CIVILIZE", "UNITS", "UNITS_ADVANCED"]
    assert names(FILE, "UNITS") == ["Farmers", "Raft", "Militia"]
    assert (FILE.rows("TERRAIN"), FILE.gaps) == ([], [])


def test_a_row_is_cut_at_commas_up_to_its_comment():
    [row] = RulesFile(b"@IMPROVE\n City Walls , ,8, ; a, b").rows("IMPROVE")
    assert [cell.text for cell in row.cells] == ["City Walls", "", "8"]
    assert (row.comment, row.text(3)) == ("a, b", "")


@pytest.mark.parametrize(("cell", "number"), [("2h", "2"), ("1.", "1"), ("-3", "-3"), ("no", "no")])
def test_a_number_is_read_without_its_letter(cell, number):
    [row] = RulesFile(f"@UNITS\n{cell}".encode()).rows("UNITS")
    assert number_in(row.cells[0]).text == number


def test_rows_past_a_blank_line_are_read_and_the_gap_is_noted():
    file = RulesFile(b"@IMPROVE\nPalace, 10, 0\n\n\nGranary, 6, 1\n")
    assert (names(file, "IMPROVE"), file.gaps) == (["Palace", "Granary"], [("IMPROVE", 1, 3)])


def test_the_first_of_two_tables_counts():
    assert names(RulesFile(b"@COSMIC\n3\n@COSMIC\n9\n"), "COSMIC") == ["3"]


def test_an_edit_changes_only_the_digits():
    hit_points = number_in(FILE.rows("UNITS")[2].cells[7])
    edited = spliced(FILE.data, [FILE.replacing(hit_points, "12")])
    assert edited == RULES.replace("3h", "12h").encode()
