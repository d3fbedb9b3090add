import pytest

from parsers.civ2.labels_txt import LabelsFile


def test_labels_are_whole_lines_and_may_be_blank():
    file = LabelsFile(b"@LABELS\n\n3 ; a remark\nB.C.\n\n Yes, sire; at once \n")
    assert (file.declared_count, file.marker.line, file.count_line.line) == (3, 1, 3)
    assert [file.word(n) for n in range(4)] == ["B.C.", "", "Yes, sire; at once", ""]


def test_only_comments_among_the_labels_are_noted():
    file = LabelsFile(b"; above\n@LABELS\n2\nB.C.\n; among\nA.D.\n; below\n")
    assert ([line.line for line in file.comments], file.word(1)) == ([5], "A.D.")


@pytest.mark.parametrize("text", ["", "B.C.\nA.D.", "@LABELS", "@LABELS\nmany", "@LABELS\n²"])
def test_a_file_without_a_count_declares_none(text):
    file = LabelsFile(text.encode())
    assert (file.declared_count, file.labels) == (None, [])
