"""A calendar, a map, a report or a baseline replaces only one of its own kind, with a backup."""

import shutil

import pytest

import modkit
from modkit.cli.main import main
from tests.capped import on
from tests.helpers import write


@pytest.fixture(params=["turns.csv", "map.png", "report.html"])
def output(request, demo, tmp_path):
    file = tmp_path / request.param
    words = {
        ".csv": on(demo.civ2, "calendar", "--csv"),
        ".png": on(demo.civ2, "inspect", "--map"),
        ".html": on(demo.old_world, "report", "-o"),
    }[file.suffix]
    flag = next(n for n, word in enumerate(words) if word in ("--csv", "--map", "-o")) + 1
    return file, lambda path=file: main([*map(str, [*words[:flag], path, *words[flag:]])])


def test_anothers_file_of_that_type_is_spared(output):
    file, run = output
    write(file, "unit,idea\r\nAxeman,cheaper\r\n")
    assert (run(), file.read_text()) == (2, "unit,idea\nAxeman,cheaper\n")


def test_its_own_is_replaced_unless_it_was_edited(output):
    file, run = output
    assert (run(), run()) == (0, 0)
    assert run(shutil.copy(file, file.with_stem("copy"))) == 0
    edited = file.read_bytes().replace(b"1", b"2")
    write(file, edited)
    assert (run(), file.read_bytes()) == (2, edited)


def test_a_calendar_from_elsewhere_is_spared_if_it_has_notes(demo, tmp_path):
    ours, theirs = tmp_path / "a.csv", tmp_path / "b.csv"
    main(["calendar", str(demo.civ2.path), "--csv", str(ours)])
    write(theirs, ours.read_bytes() + b"Landing here?\r\n")
    assert main(["calendar", str(demo.civ2.path), "--csv", str(theirs)]) == 2


def test_a_replaced_baseline_can_be_restored(demo, tmp_path):
    old = '{"format": 1, "accepted": [{"key": "a", "subject": "b"}]}'
    file = write(tmp_path / "accepted.json", old)
    assert main([*map(str, on(demo.civ4, "check", "--write-baseline", file))]) == 0
    assert file.read_text() != old
    modkit.restore(file)
    assert file.read_text() == old
