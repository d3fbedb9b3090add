import pytest

import modkit
from modkit.games.catalogue import open_workspace
from modkit.model.maps import MapOptions
from modkit.workspace.game import Request
from tests.corpus import CIV4, CIV4_GAME, CORPUS, cases, expected, needs_corpus, writable
from tests.helpers import changed_lines
from tests.modkit.games.civ4.scenarios.samples import scenario

pytestmark = needs_corpus
FOLDER = CORPUS / "civ4-saves"
FILES = expected("civ4-saves/expected.json").get("files", {})
SCENARIOS = [name for name in FILES if name.startswith("scenarios/")]


def path_of(stem):
    return next(FOLDER.glob(f"scenarios/{stem}.*"))


@cases("name", SCENARIOS)
@pytest.mark.parametrize("base", [CIV4_GAME, None], ids=["with the game", "without"])
def test_inspect_gives_the_expected_values(name, base):
    report = modkit.open(FOLDER / name, base=base).inspect()
    report["first_city_names"] = [city["name"] for city in report["cities"][:5]]
    assert {key: report[key] for key in FILES[name]} == FILES[name]


@cases("name", SCENARIOS)
def test_edits_and_their_undo_are_byte_exact(name, tmp_path):
    path = writable(FOLDER / name, tmp_path)
    original, project = path.read_bytes(), modkit.open(path)
    edits = [("game", "StartYear", "1234")]
    edits += [(city, "CityName", "Málaga") for city in project.entries("city")[-1:]]
    edits += [(plot, "Landmark", "Here") for plot in project.entries("plot")[-1:]]
    for entry, field, value in edits:
        project.set(entry, field, value)
    project.save()
    again = modkit.open(path)
    assert [again.get(*edit[:2])["value"] for edit in edits] == [edit[2] for edit in edits]
    assert len(path.read_bytes().splitlines()) - len(original.splitlines()) <= 2
    assert len(set(original.splitlines(True)) - set(path.read_bytes().splitlines(True))) <= 2
    assert len(modkit.open(FOLDER / name).diff(again)["changes"]) == len(edits)
    while project.undo():
        pass
    project.save()
    assert path.read_bytes() == original


def test_a_latin_1_name_is_read_and_stays_latin_1(tmp_path):
    path = writable(path_of("Battle_of_the_Bobs"), tmp_path)
    original, project = path.read_bytes(), modkit.open(path)
    players = project.entries("player")
    spain = next(p for p in players if project.get(p, "CivShortDesc")["value"] == "España")
    project.set(spain, "CivShortDesc", "Aragón")
    project.save()
    assert [line.strip() for line in changed_lines(original, path.read_bytes())] == [
        "-\tCivShortDesc=España",
        "+\tCivShortDesc=Aragón",
    ]


@pytest.mark.parametrize(
    ("stem", "key"),
    [
        ("Desert_Planet_fixed", "dangling-reference"),
        ("a_DebugImprovements", "unusual-start-year"),
        ("PAE_PeloponnesianWar", "bc-years-shifted"),
        ("Battle_of_the_Bobs", "limit-past-calendar"),
        ("Crusades", "mod-missing"),
    ],
)
def test_known_faults_are_found_and_are_no_errors(stem, key):
    findings = modkit.open(path_of(stem), base=CIV4_GAME).check()["findings"]
    assert key in {finding["key"] for finding in findings}
    assert "error" not in {finding["severity"] for finding in findings}


def test_the_games_own_scenario_has_no_findings():
    project = modkit.open(path_of("Earth1000AD"), base=CIV4_GAME)
    assert project.check(everything=True)["findings"] == []


def test_the_built_in_calendar_is_the_games(tmp_path):
    projects = [modkit.open(scenario(tmp_path), base=base) for base in (None, CIV4_GAME)]
    for speed in ("marathon", "epic", "normal", "quick"):
        alone, with_game = (project.calendar({"speed": speed})["turns"] for project in projects)
        assert alone == with_game
    for era in modkit.open(CIV4_GAME).entries("EraInfo"):
        alone, with_game = (
            project.preview("game_length", trying={"game/Era": era})["result"]
            for project in projects
        )
        assert alone == with_game


def test_an_identifier_is_an_error_against_the_scenarios_own_mod(tmp_path):
    path = scenario(tmp_path, swap=("UNIT_WARRIOR", "UNIT_WARIOR"))
    for mods, severity in (([], "warning"), ([CIV4 / "mods/PBMod_v10"], "error")):
        (finding,) = modkit.open(path, base=CIV4_GAME, mods=mods).check()["findings"]
        assert (finding["severity"], finding["source"].strip()) == (
            severity,
            "UnitType=UNIT_WARIOR, UnitOwner=0",
        )
        assert "UNIT_WARRIOR?" in finding["fix"]


def test_the_map_shows_each_city_on_its_plot():
    data = open_workspace(Request(path_of("Earth1000AD"), CIV4_GAME)).data
    points = {label.text: label.point for label in data.map.labels(MapOptions())}
    assert len(points) == FILES["scenarios/Earth1000AD.CivBeyondSwordWBSave"]["city_count"]
    (london_x, london_y), (cairo_x, cairo_y) = points["London"], points["Cairo"]
    assert london_x < cairo_x
    assert london_y < cairo_y
    assert data.name_of(*data.map.things_at(0, (cairo_x, cairo_y - 1))[0][:2]) == "Cairo"
