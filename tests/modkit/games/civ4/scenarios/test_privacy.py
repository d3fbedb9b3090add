"""Secrets inside the values of keys that the game does read."""

import pytest

import modkit
from modkit.base.errors import Place
from modkit.cli.main import main
from modkit.games.catalogue import open_workspace
from modkit.workspace.excerpts import excerpt_at
from modkit.workspace.game import Request
from tests.helpers import changed_lines, replace_in
from tests.modkit.games.civ4.scenarios.samples import scenario

CITY = "CityName=hunter2@example.org\n\t\tScriptData={'password': 'hunter2'}"


@pytest.fixture
def planted(tmp_path):
    lines = "Description=By hunter2@example.org, and others", "TargetScore=Password: hunter2"
    return scenario(tmp_path / "planted", *lines, swap=("CityName=Roma", CITY))


def test_no_command_shows_them(planted, demo, tmp_path, capsys):
    file = tmp_path / "cities.csv"
    for command in (
        ["inspect", planted],
        ["inspect", planted, "--table", "city"],
        ["get", planted, "game"],
        ["get", planted, "city:0"],
        ["check", planted],
        ["diff", scenario(tmp_path), planted],
        ["remove", planted, "city:0", "--dry-run"],
        ["export", planted, "city", "-o", file],
        ["preview", demo.civ4.path, "--save", planted, "--base", demo.civ4.base],
    ):
        for flags in ([], ["--json"]):
            assert main([*map(str, command), *flags]) == (command[0] == "check")
    source = excerpt_at(open_workspace(Request(planted)), Place(planted, 1)).text
    assert "Description=By (private), and others" in source
    assert "hunter2" not in "".join([*capsys.readouterr(), source, file.read_text("utf-8")])


def test_the_file_keeps_them_through_an_export_and_an_import(planted, tmp_path):
    before, file = planted.read_bytes(), tmp_path / "cities.csv"
    main(["export", str(planted), "city", "-o", str(file)])
    replace_in(file, '"3"', '"4"')
    main(["import", str(planted), str(file)])
    changes = ["-\t\tCityPopulation=3\n", "+\t\tCityPopulation=4\n"]
    assert changed_lines(before, planted.read_bytes()) == changes


def test_the_mask_is_never_written_in_their_place(planted):
    project = modkit.open(planted)
    with pytest.raises(modkit.ModkitError, match="hidden text"):
        project.set("game", "Description", "Made by (private)")
    project.set("city:0", "CityName", "Roma")
    assert project.get("city:0", "CityName")["value"] == "Roma"
