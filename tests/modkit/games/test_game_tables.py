"""The tables of saves and scenarios in a spreadsheet."""

import csv

import pytest

from modkit.cli.main import main
from modkit.games.catalogue import open_workspace
from tests.corpus import CORPUS, needs_corpus
from tests.helpers import changed_lines, changed_offsets, replace_in
from tests.modkit.games.civ4.scenarios.samples import NAME, scenario


def run(*words):
    return main([*map(str, words)])


def exported(path, kind, file):
    assert run("export", path, kind, "-o", file) == 0
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def test_a_scenarios_table_goes_out_and_its_changed_cell_comes_back(tmp_path):
    path, file, copy = scenario(tmp_path), tmp_path / "cities.csv", tmp_path / f"Other {NAME}"
    before = path.read_bytes()
    assert exported(path, "city", file)[0]["# name"] == "Roma"
    replace_in(file, '"3"', '"12"')
    assert run("import", path, file, "-o", copy) == 0
    assert path.read_bytes() == before
    changes = ["-\t\tCityPopulation=3\n", "+\t\tCityPopulation=12\n"]
    assert changed_lines(before, copy.read_bytes()) == changes


def test_a_civilization_ii_city_is_renamed_by_an_import(demo, tmp_path):
    file, path = tmp_path / "cities.csv", open_workspace(demo.civ2).path
    before, name = path.read_bytes(), exported(path, "city", file)[0]["name"]
    replace_in(file, f'"{name}","{name}"', f'"{name}","#{name[1:]}"')
    assert run("import", path, file) == 0
    (offset,) = changed_offsets(before, path.read_bytes())
    assert path.read_bytes()[offset:].startswith(f"#{name[1:]}".encode())


@needs_corpus
@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("civ4-saves/saves/dutch.CivBeyondSwordSave", {"x": "30", "culture": "5603.5"}),
        ("oldworld/saves/GallicWars1Map.xml", {"# name": "Narbo", "level": "CULTURE_DEVELOPING"}),
    ],
)
def test_a_read_only_save_is_exported_but_takes_no_import(tmp_path, capsys, name, wanted):
    file = tmp_path / "cities.csv"
    assert wanted.items() <= exported(CORPUS / name, "city", file)[0].items()
    assert run("import", CORPUS / name, file) == 2
    assert "never changes them" in capsys.readouterr().err
